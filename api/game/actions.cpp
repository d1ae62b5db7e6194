// Entering actions, and changing those that have been entered. Any change may be previewed.
#include "api/game/actions.h"

#include <nlohmann/json.hpp>

#include "api/encoding/encoding.h"
#include "api/game/minimal_reply.h"
#include "api/game/routes.h"
#include "api/json/body.h"
#include "api/json/change.h"
#include "api/json/state.h"
#include "club/games/action_lists.h"
#include "replay/history/bad_lines.h"
#include "rules/error.h"

namespace adjutant::api {
namespace {

namespace command = replay::command;

Response minimal_change(const club::Receipt& receipt, bool merged, int status) {
  const std::string id = to_string(receipt.action);
  JsonText fields = JsonText::object({{"id", id}, {"branch", receipt.branch.branch}});
  if (receipt.history->waiting().contains(receipt.action)) fields.add({{"waiting", true}});
  if (merged) fields.add({{"merged", true}});
  return minimal_reply(std::move(fields), status, receipt,
                       path_of(receipt.branch) + "/actions/" + id);
}

Response apply(const GameCall& call, const club::Command& asked, int status = http::kOk) {
  const club::Request request = call.club_request();
  const bool with_state = call.flag("state");
  const club::Receipt receipt = call.games.apply(call.key(), request, asked);
  const replay::History& history = *receipt.history;
  // A preview has the real head, with which the change can then be made only if nothing has moved.
  if (request.preview) return with_head(Response::json(preview_json(receipt)), receipt.after);

  const bool merged = status == http::kCreated && !receipt.touched.contains(receipt.action);
  if (merged) status = http::kOk;
  if (!with_state && prefers_minimal(call.request)) return minimal_change(receipt, merged, status);

  JsonText reply = change_json(receipt, {call.games, call.caller, receipt.branch, history});
  reply.add({{"receipt", call.games.proof_of(receipt)}});
  if (with_state) reply.add({{"state", state_json(history)}});
  if (merged) reply.add({{"merged", true}});
  return with_head(Response::json(reply, status), history.head());
}

replay::ActionRef action_in(const GameCall& call) { return call.request.parameter("action"); }

replay::Where where_in(const GameCall& call) {
  for (const char* name : {"before", "after", "turn"}) {
    if (call.request.query(name) == "") throw bad_parameter(name, "say where the action goes");
  }
  const std::optional<std::string> before = call.text("before");
  const std::optional<std::string> after = call.text("after");
  const std::optional<rules::Turn> turn = call.point().turn;
  if ((before && after) || (turn && (before || after))) {
    throw bad_parameter(turn ? "turn" : "after", "give only one of before, after and turn");
  }
  if (before) return replay::Before{*before};
  if (after) return replay::After{*after};
  if (turn) return replay::EndOfTurn{*turn};
  return replay::AtEnd{};
}

std::optional<replay::PlayedIn> played_in(const GameCall& call) {
  const auto turn = call.number("played_turn", 0, rules::kMaxNumber);
  const std::optional<std::string> phase = call.text("played_phase");
  const std::optional<std::string> after = call.text("played_after");
  if (!turn) {
    if (phase || after) throw bad_parameter("played_turn", "say in which turn it was played");
    return std::nullopt;
  }
  if (!std::holds_alternative<replay::AtEnd>(where_in(call))) {
    throw bad_parameter("played_turn", "give played_turn without before, after or turn");
  }
  const replay::ActionId seen = replay::read_action_id(after.value_or(""));
  if (after && !seen && *after != "a0") {
    throw bad_parameter("played_after", "expected an action's id, such as a12");
  }
  return replay::PlayedIn{static_cast<rules::Turn>(*turn), phase.value_or(""), seen};
}

Response enter(const GameCall& call) {
  return enter_entry(call, entry_from(http::parse_json(call.request.body)));
}

Response enter_parts(const GameCall& call, const Body& body, std::string_view notation) {
  const auto system = call.games.system(call.key());
  replay::ActionStream lines = club::stream_actions(*system, notation);
  club::EnterBatch batch{body.texts("forces"), body.text("csv"),
                         body.text("side").value_or(call.text("side").value_or("")),
                         joined(std::move(lines), body.actions(system)), where_in(call)};
  return apply(call, std::move(batch), http::kCreated);
}

Response enter_batch(const GameCall& call) {
  const Names parts{"forces", "csv", "side", "notation", "actions"};
  const std::string& sent = call.request.body;
  const bool sheet = call.request.media_type() == "text/csv";
  const bool json = !sheet && call.sent_json();
  const Body body = sheet ? Body(Json::object({{"csv", decode_file(sent)}}), parts)
                          : Body::parse_import(json ? std::string_view(sent) : "", parts);
  const std::string notation =
      sheet || json ? body.text("notation").value_or("") : decode_file(sent);
  try {
    return enter_parts(call, body, notation);
  } catch (const rules::Error& first) {
    // The lines can be checked on their own only if they were to follow the game directly.
    const bool alone = !body.find("forces") && !body.find("csv") && !body.find("actions");
    if (!alone || !std::holds_alternative<replay::AtEnd>(where_in(call))) throw;
    const club::HistoryPtr history = call.history();
    throw replay::bad_lines_in(notation, *history, first,
                               call.games.handover_from(*history, "", {}));
  }
}

Response answer(const GameCall& call) {
  return apply(call,
               command::Answer{action_in(call), fields_from(http::parse_json(call.request.body))});
}

Response amend(const GameCall& call) {
  const Body body = Body::parse(call.request.body, {"set", "why"});
  return apply(call,
               command::Amend{action_in(call), body.fields("set"), body.text("why").value_or("")});
}

Response move_action(const GameCall& call) {
  const Body body = Body::parse(call.request.body, {"before", "after", "why"});
  const std::optional<std::string> before = body.text("before");
  const std::optional<std::string> after = body.text("after");
  if (before.has_value() == after.has_value()) {
    throw rules::Error("before", "say where it goes: give one of before and after");
  }
  const replay::Where where =
      before ? replay::Where(replay::Before{*before}) : replay::After{*after};
  return apply(call, command::Move{action_in(call), where, body.text("why").value_or("")});
}

// For a command that takes only a reason.
template <class Command>
Response with_reason(const GameCall& call) {
  const Body body = Body::parse(call.request.body, {"why"});
  return apply(call, Command{action_in(call), body.text("why").value_or("")});
}

Response reveal(const GameCall& call) {
  Body::parse(call.request.body, {});
  return apply(call, command::Reveal{action_in(call)});
}

Response dispute(const GameCall& call) {
  const Body body = Body::parse(call.request.body, {"claim", "what_if", "decision"});
  std::optional<std::string> what_if = body.text("what_if");
  if (what_if) what_if = as_stored(*what_if);
  return apply(call, command::Dispute{action_in(call),
                                      {body.text("claim"), what_if, body.text("decision")}});
}

}  // namespace

Response enter_entry(const GameCall& call, const rules::Entry& entry) {
  std::vector<rules::Action> actions = rules::actions_of(*call.games.system(call.key()), entry);
  if (actions.size() == 1) {
    return apply(call, command::Enter{std::move(actions.front()), where_in(call), played_in(call)},
                 http::kCreated);
  }
  command::EnterAll all{.where = where_in(call), .played = played_in(call)};
  for (rules::Action& action : actions) all.actions.push_back({std::move(action)});
  return apply(call, std::move(all), http::kCreated);
}

void add_actions_routes(GameRoutes& routes) {
  const Names query{"preview", "state", "follow"};
  routes.post(kBranchPath + "/actions", Need::play,
              {"preview", "state", "follow", "before", "after", "turn", "suppose", "played_turn",
               "played_phase", "played_after"},
              enter);
  routes.post(kBranchPath + "/batch", Need::umpire,
              {"preview", "state", "follow", "before", "after", "turn", "side"}, enter_batch,
              http::kImportBodyLimit);
  routes.post(kActionPath + "/answers", Need::play, query, answer);
  routes.post(kActionPath + "/amend", Need::play, query, amend);
  routes.post(kActionPath + "/move", Need::play, query, move_action);
  routes.post(kActionPath + "/retract", Need::play, query, with_reason<command::Retract>);
  routes.post(kActionPath + "/restore", Need::play, query, with_reason<command::Restore>);
  routes.post(kActionPath + "/keep", Need::play, query, with_reason<command::KeepAsPlayed>);
  routes.post(kActionPath + "/accept", Need::play, query, with_reason<command::Accept>);
  routes.post(kActionPath + "/reveal", Need::play, query, reveal);
  routes.post(kActionPath + "/dispute", Need::play, query, dispute);
}

}  // namespace adjutant::api
