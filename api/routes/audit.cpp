// Who did what and when, and the proof of it.
#include "api/routes/json/audit.h"

#include <fmt/core.h>

#include "api/game/heavy.h"
#include "api/http/header_values.h"
#include "api/route.h"
#include "club/audit/game_export.h"
#include "club/heavy_reads.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

using replay::Position;

Position after_in(const Call& call) {
  return call.number("after", 0, club::kMaxEventsPerBranch).value_or(0);
}

// One past the head is not found, which tells the holder of a receipt that the log is too short.
std::optional<Position> position_in(const Call& call, const std::string& name, Position head) {
  const std::optional<Position> position = call.number(name, 1, club::kMaxEventsPerBranch);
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
  const Position head = call.history()->head();
  const std::optional<Position> start = position_in(call, first, head);
  const Position size = position_in(call, last, head).value_or(head);
  if (!start) throw bad_parameter(first, first + " is needed");
  if (*start > size)
    throw bad_parameter(first, fmt::format("{} must not be more than {}", first, last));
  return {*start, size};
}

// "12" is a position in the log. "12.3" also says how many joins and removals have been passed.
void read_cursor(const Call& call, club::TrailQuery& query) {
  const std::string cursor = call.text("after").value_or("");
  const std::size_t dot = cursor.find('.');
  const int position = rules::whole_number(cursor.substr(0, dot)).value_or(-1);
  const int passed = rules::whole_number(cursor.substr(dot + 1)).value_or(-1);
  if (dot == std::string::npos || position < 0 || passed < 0) {
    query.after = call.after_position();
    return;
  }
  query.after = position;
  query.people_passed = passed;
}

JsonText cursor_json(const club::TrailPage& page) {
  if (!page.next) return {};
  if (!page.people_passed) return std::to_string(*page.next);
  return fmt::format("{}.{}", *page.next, *page.people_passed);
}

Response list_trail(club::AuditTrails& trails, const Call& call) {
  club::TrailQuery query{.person = call.text("person"),
                         .unit = call.word("unit"),
                         .rerolls_only = call.flag("rerolls"),
                         .limit = call.page_size()};
  read_cursor(call, query);
  if (const auto kind = call.text("kind")) query.kind = club::read_trail_kind(*kind);
  const club::TrailPage page = trails.page(call.club, call.key(), call.caller.reader, query);
  return Response::json(JsonText::object(
      {{"items", array_of(page.entries, trail_entry_json)}, {"next", cursor_json(page)}}));
}

Response get_checkpoint(const Call& call) {
  const Position head = call.history()->head();
  const Position size = position_in(call, "size", head).value_or(head);
  return Response::json(checkpoint_json(club::checkpoint_at(call.club, call.key(), size)));
}

Response list_leaves(const Call& call) {
  Page page(call);
  club::visit_leaves(call.club, call.key(), call.caller.reader, after_in(call),
                     call.history()->head(), [&](const club::PublishedLeaf& leaf) {
                       return page.add(std::to_string(leaf.position), leaf_json(leaf));
                     });
  return Response::json(page.json());
}

Response get_inclusion_proof(const Call& call) {
  const auto [position, size] = span_in(call, "position", "size");
  const club::InclusionProof proof =
      club::prove_inclusion(call.club, call.key(), call.caller.reader, position, size);
  return Response::json(JsonText::object({{"leaf", leaf_json(proof.leaf)},
                                          {"proof", proof.hashes},
                                          {"checkpoint", checkpoint_json(proof.checkpoint)}}));
}

Response get_consistency_proof(const Call& call) {
  const auto [from, to] = span_in(call, "from", "to");
  const club::ConsistencyProof proof = club::prove_consistency(call.club, call.key(), from, to);
  return Response::json(JsonText::object({{"from", from},
                                          {"to", to},
                                          {"proof", proof.hashes},
                                          {"checkpoint", checkpoint_json(proof.checkpoint)}}));
}

Response get_dice(const Call& call) {
  const club::DiceSeed dice = club::dice_seed_of(call.club, call.game());
  return Response::json(JsonText::object(
      {{"commitment", dice.commitment}, {"seed", dice.seed}, {"rolling", dice.rolling}}));
}

Response get_verifier_key(const Call& call) {
  return Response::json(JsonText::object({{"key", club::verifier_key(call.club)}}));
}

Response export_archive(const Call& call) {
  if (call.text("as_of"))
    throw bad_parameter("as_of", "an archive is the whole game, so it takes no as_of");
  static_cast<void>(call.history());  // which says so if there is no such branch
  const club::GameExport archive(call.club, call.game(), call.caller.reader);
  const auto ticket = call.club.heavy_reads().admit();  // now, while a refusal can still be sent
  // The game is read once for its size, so that a download that stops short cannot look complete.
  return answer_heavy(call, [&] {
    const auto write = [archive, ticket, gone = call.request.client_gone](
                           const std::function<void(std::string_view)>& send) {
      ticket->run(gone, [&] {
        archive.write([&](std::string_view piece) { ticket->while_idle([&] { send(piece); }); });
      });
    };
    return Response::stream(club::kArchiveMediaType, archive.size(), write)
        .with_header("Content-Disposition", http::attachment(call.game() + ".adjutant"));
  });
}

}  // namespace

void add_audit_routes(Routes& routes) {
  const auto trails = std::make_shared<club::AuditTrails>();
  routes.get(kBranchPath + "/audit", Need::read,
             {"person", "unit", "kind", "rerolls", "after", "limit"},
             heavy([trails](const Call& call) { return list_trail(*trails, call); }));
  routes.get(kBranchPath + "/checkpoint", Need::read, {"size"}, get_checkpoint);
  routes.get(kBranchPath + "/proofs/inclusion", Need::read, {"position", "size"},
             get_inclusion_proof);
  routes.get(kBranchPath + "/proofs/consistency", Need::read, {"from", "to"},
             get_consistency_proof);
  routes.get(kBranchPath + "/proofs/leaves", Need::read, {"after", "limit"}, list_leaves);
  routes.get(kGamePath + "/dice", Need::read, {}, get_dice);
  routes.get("/verifier-key", Need::anyone, {}, get_verifier_key);
  routes.export_as("archive", export_archive);
}

}  // namespace adjutant::api
