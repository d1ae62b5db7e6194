// Entering actions, and changing those that have been entered. Any change may be previewed.
#include <nlohmann/json.hpp>
#include <set>

#include "api/json/audit.h"
#include "api/json/body.h"
#include "api/json/play.h"
#include "api/json/state.h"
#include "api/route.h"
#include "replay/club/forces.h"
#include "replay/club/permissions.h"
#include "replay/error.h"
#include "rules/error.h"

namespace adjutant::api {
namespace {

using replay::ActionId;
using replay::Draft;
using replay::Line;
namespace deed = replay::deed;

constexpr std::size_t kMaxChangedShown = 200;

// `touched` has every action that the change's events are about.
JsonText change_json(const Line& line, ActionId id, std::set<ActionId> touched,
                     const std::function<JsonText(ActionId)>& render) {
  std::erase_if(touched, [&](ActionId one) { return !one || one == id || one > line.last(); });
  JsonText changed = JsonText::array();
  std::size_t shown = 0;
  for (const ActionId other : touched) {
    if (shown++ == kMaxChangedShown) break;
    changed.push_back(render(other));
  }
  return JsonText::object({{"id", spell(id)},
                           {"action", render(id)},
                           {"changed", changed},
                           {"changed_count", touched.size()}});
}

Response preview(const Call& call, const replay::Change& change) {
  Line before;
  ActionId id;
  const Draft draft = call.club.preview(call.key(), call.caller.reader, [&](Draft& trial) {
    before = trial.line();
    return id = change(trial);
  });
  std::set<ActionId> touched;
  for (const replay::Event& event : draft.events()) touched.insert(event.action);

  const Line& line = draft.line();
  JsonText reply = change_json(line, id, touched, [&](ActionId shown) {
    JsonText play = play_json(line, shown);
    if (shown <= before.last()) play.add({{"before", play_json(before, shown)}});
    return play;
  });
  // The head is the real one, with which the change can then be made only if nothing has moved.
  reply.add({{"head", before.head()},
             {"preview", true},
             {"state", state_json(line, replay::moment_at(line, {}), before.head())}});
  return with_head(Response::json(reply), before.head());
}

Response write(const Call& call, int status, const replay::Change& change) {
  if (call.flag("preview")) return preview(call, change);
  const bool with_state = call.flag("state");
  const replay::Receipt receipt = call.club.write(call.key(), call.writer(), change);
  const Line& line = *receipt.line;
  JsonText reply = change_json(line, receipt.action, receipt.touched,
                               [&](ActionId shown) { return play_json(line, shown); });
  reply.add(
      {{"head", line.head()}, {"preview", false}, {"receipt", signed_receipt(call.club, receipt)}});
  if (with_state) reply.add({{"state", state_json(line)}});
  return with_head(Response::json(reply, status), line.head());
}

void permit(const Call& call, const Draft& draft, const replay::Deed& deed) {
  replay::permit(call.club, call.caller, call.key(), draft.line(), deed);
}

// Makes a change to the action that the path names.
Response revise(const Call& call, const std::function<void(Draft&, ActionId)>& change) {
  return write(call, http::kOk, [&](Draft& draft) {
    const ActionId id = draft.line().find(call.request.parameter("action")).id;
    change(draft, id);
    return id;
  });
}

Response declare(const Call& call) {
  const rules::Entry entry = entry_from(http::parse_json(call.request.body));
  return write(call, http::kCreated, [&](Draft& draft) {
    rules::Action action = rules::read_action(draft.line().system(), entry);
    permit(call, draft, deed::Declare{action});
    return draft.declare(std::move(action));
  });
}

ActionId declare_parts(const Call& call, const Body& body, Draft& draft) {
  const Line& line = draft.line();
  const rules::System& system = line.system();
  replay::StatedActions actions;
  for (const std::string& name : body.texts("forces")) {
    replay::add_forces(actions, call.club.shelves(), system, name, line.battle());
  }
  if (const auto csv = body.text("csv")) {
    // The sheet is read against the battle with the saved forces in it.
    if (!actions.empty()) replay::declare_all(draft, actions);
    const std::string side = body.text("side").value_or(call.text("side").value_or(""));
    actions = replay::read_sheet(system, *csv, line.battle(), side);
  }
  const replay::StatedActions typed =
      replay::read_actions(system, body.text("notation").value_or(""));
  actions.insert(actions.end(), typed.begin(), typed.end());
  add_actions(actions, system, body.list("actions"));
  return replay::declare_all(draft, actions);
}

Body batch_from(const Call& call) {
  const Names parts{"forces", "csv", "side", "notation", "actions"};
  const bool sheet = call.request.media_type() == "text/csv";
  if (!sheet && call.sent_json()) return Body::parse(call.request.body, parts);
  return Body(Json::object({{sheet ? "csv" : "notation", call.request.body}}), parts);
}

Response declare_batch(const Call& call) {
  const Body body = batch_from(call);
  return write(call, http::kCreated,
               [&](Draft& draft) { return declare_parts(call, body, draft); });
}

Response answer(const Call& call) {
  const rules::Fields answers = fields_from(http::parse_json(call.request.body));
  return revise(call, [&](Draft& draft, ActionId id) {
    permit(call, draft, deed::Answer{id, answers});
    draft.answer(id, answers);
  });
}

Response amend(const Call& call) {
  const Body body = Body::parse(call.request.body, {"set", "why"});
  return revise(call, [&](Draft& draft, ActionId id) {
    const rules::Fields changes = body.fields("set");
    permit(call, draft, deed::Amend{id, changes});
    draft.amend(id, changes, body.text("why").value_or(""));
  });
}

// For a change that takes only a reason.
template <class Deed>
Routes::Handler with_reason(void (Draft::*change)(ActionId, const std::string&)) {
  return [change](const Call& call) {
    const std::string why = Body::parse(call.request.body, {"why"}).text("why").value_or("");
    return revise(call, [&](Draft& draft, ActionId id) {
      permit(call, draft, Deed{id});
      (draft.*change)(id, why);
    });
  };
}

Response reveal(const Call& call) {
  Body::parse(call.request.body, {});
  return revise(call, [&](Draft& draft, ActionId id) {
    permit(call, draft, deed::Reveal{id});
    draft.reveal(id);
  });
}

void require_branch(const Call& call, const std::string& name) {
  try {
    static_cast<void>(call.club.branch({call.game(), name}));
  } catch (const replay::Error& unknown) {
    throw rules::Error("what_if", unknown.what());
  }
}

Response dispute(const Call& call) {
  const Body body = Body::parse(call.request.body, {"claim", "what_if", "decision"});
  const replay::DisputeUpdate update{body.text("claim"), body.text("what_if"),
                                     body.text("decision")};
  if (update.what_if && !update.what_if->empty()) require_branch(call, *update.what_if);
  return revise(call, [&](Draft& draft, ActionId id) {
    permit(call, draft, deed::Dispute{update});
    draft.dispute(id, update);
  });
}

}  // namespace

void add_actions_routes(Routes& routes) {
  const Names query{"preview", "state"};
  routes.post(kBranchPath + "/actions", Need::play, query, declare);
  routes.post(kBranchPath + "/batch", Need::umpire, {"preview", "state", "side"}, declare_batch,
              http::kImportBodyLimit);
  routes.post(kActionPath + "/answers", Need::play, query, answer);
  routes.post(kActionPath + "/amend", Need::play, query, amend);
  routes.post(kActionPath + "/retract", Need::play, query,
              with_reason<deed::Retract>(&Draft::retract));
  routes.post(kActionPath + "/keep", Need::play, query,
              with_reason<deed::ClearFlag>(&Draft::keep_as_played));
  routes.post(kActionPath + "/accept", Need::play, query,
              with_reason<deed::ClearFlag>(&Draft::accept));
  routes.post(kActionPath + "/reveal", Need::play, query, reveal);
  routes.post(kActionPath + "/dispute", Need::play, query, dispute);
}

}  // namespace adjutant::api
