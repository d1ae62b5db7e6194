// Who did what and when, and the proof of it.
#include "api/json/audit.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "api/route.h"
#include "journal/proofs.h"
#include "replay/audit/transfer.h"

namespace adjutant::api {
namespace {

using replay::Position;

[[noreturn]] void refuse(const std::string& parameter, const std::string& detail) {
  throw http::Problem(http::kBadRequest, "Bad parameter", detail).with("field", parameter);
}

Position after_in(const Call& call) {
  return call.number("after", 0, journal::kMaxEventsPerBranch).value_or(0);
}

// One past the head is not found, which tells the holder of a receipt that the log is too short.
std::optional<Position> position_in(const Call& call, const std::string& name, Position head) {
  const std::optional<Position> position = call.number(name, 1, journal::kMaxEventsPerBranch);
  if (position > head) {
    throw http::Problem(http::kNotFound, "Not found",
                        fmt::format("{} is {}, but the branch has only {} events", name,
                                    position.value_or(0), head));
  }
  return position;
}

// The two numbers of a proof: one that must be given, and a size that is by default the head.
std::pair<Position, Position> span_in(const Call& call, const std::string& first,
                                      const std::string& last) {
  const Position head = call.line()->head();
  const std::optional<Position> start = position_in(call, first, head);
  const Position size = position_in(call, last, head).value_or(head);
  if (!start) refuse(first, first + " is needed");
  if (*start > size) refuse(first, fmt::format("{} must not be more than {}", first, last));
  return {*start, size};
}

Response list_deeds(replay::AuditTrails& trails, const Call& call) {
  replay::TrailQuery query{.person = call.text("person"),
                           .unit = call.text("unit"),
                           .rerolls_only = call.flag("rerolls"),
                           .after = after_in(call),
                           .limit = call.page_size()};
  if (const auto kind = call.text("kind")) query.kind = replay::read_deed_kind(*kind);
  const replay::TrailPage page = trails.page(call.club, call.key(), call.caller.reader, query);
  return Response::json({{"items", list_json(page.deeds, deed_json)},
                         {"next", page.next ? Json(std::to_string(*page.next)) : Json()}});
}

Response get_checkpoint(const Call& call) {
  const Position head = call.line()->head();
  const Position size = position_in(call, "size", head).value_or(head);
  return Response::json(checkpoint_json(call.club, call.key(), size));
}

// Visits the leaves in (after, upto], as the caller may see them, until `visit` says false.
void visit_leaves(const Call& call, Position after, Position upto,
                  const std::function<bool(Position, Json)>& visit) {
  const replay::Reader reader = call.club.in_game(call.game(), call.caller.reader);
  call.club.journal().scan(call.key(), after, upto, [&](const journal::Record& record) {
    return visit(record.position, leaf_json(record, reader));
  });
}

Response list_leaves(const Call& call) {
  Page page(call);
  visit_leaves(call, after_in(call), call.line()->head(), [&](Position position, Json leaf) {
    return page.add(std::to_string(position), std::move(leaf));
  });
  return Response::json(page.json());
}

Response prove_inclusion(const Call& call) {
  const auto [position, size] = span_in(call, "position", "size");
  Json reply;
  visit_leaves(call, position - 1, position, [&](Position, Json leaf) {
    reply["leaf"] = std::move(leaf);
    return false;
  });
  reply["proof"] = proof_json(call.club.journal().proofs().inclusion(call.key(), position, size));
  reply["checkpoint"] = checkpoint_json(call.club, call.key(), size);
  return Response::json(reply);
}

Response prove_consistency(const Call& call) {
  const auto [from, to] = span_in(call, "from", "to");
  return Response::json(
      {{"from", from},
       {"to", to},
       {"proof", proof_json(call.club.journal().proofs().consistency(call.key(), from, to))},
       {"checkpoint", checkpoint_json(call.club, call.key(), to)}});
}

Response get_dice(const Call& call) {
  const replay::LinePtr line =
      call.club.line({call.game(), replay::kMainBranch}, call.caller.reader);
  const std::optional<std::string> seed = call.club.reveal_dice_seed(call.game());
  return Response::json({{"commitment", line->opened().dice_commitment},
                         {"seed", seed ? Json(journal::to_hex(*seed)) : Json()},
                         {"rolling", !seed && call.club.shelves().dice_seed(call.game())}});
}

Response get_verifier_key(const Call& call) {
  return Response::json({{"key", call.club.journal().proofs().verifier_key()}});
}

Response export_archive(const Call& call) {
  if (call.text("as_of")) refuse("as_of", "an archive is the whole game, so it takes no as_of");
  static_cast<void>(call.line());  // which says so if there is no such branch
  return download(replay::kArchiveMediaType, call.game() + ".adjutant",
                  write_archive(archive_of(call.club, call.game(), call.caller.reader)));
}

}  // namespace

void add_audit_routes(Routes& routes) {
  const auto trails = std::make_shared<replay::AuditTrails>();
  routes.get(kBranchPath + "/audit", Need::read,
             {"person", "unit", "kind", "rerolls", "after", "limit"},
             [trails](const Call& call) { return list_deeds(*trails, call); });
  routes.get(kBranchPath + "/checkpoint", Need::read, {"size"}, get_checkpoint);
  routes.get(kBranchPath + "/proofs/inclusion", Need::read, {"position", "size"}, prove_inclusion);
  routes.get(kBranchPath + "/proofs/consistency", Need::read, {"from", "to"}, prove_consistency);
  routes.get(kBranchPath + "/proofs/leaves", Need::read, {"after", "limit"}, list_leaves);
  routes.get(kGamePath + "/dice", Need::read, {}, get_dice);
  routes.get("/verifier-key", Need::anyone, {}, get_verifier_key);
  routes.export_as("archive", export_archive);
}

}  // namespace adjutant::api
