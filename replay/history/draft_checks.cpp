// What a draft refuses.
#include "replay/history/draft_checks.h"

#include <fmt/core.h>

#include "replay/history/draft.h"
#include "replay/history/error.h"
#include "replay/history/premise.h"
#include "rules/error.h"
#include "rules/secrets.h"

namespace adjutant::replay {
namespace {

std::vector<rules::Face> server_faces(const rules::Action& action, const std::string& step) {
  const rules::Roll* roll = rules::find(action.rolls, step);
  std::vector<rules::Face> faces = roll != nullptr ? roll->faces : std::vector<rules::Face>{};
  std::erase_if(faces,
                [](const rules::Face& face) { return face.source != rules::Source::server; });
  return faces;
}

const ActionRecord& find_cause(const History& history, const std::string& name) {
  try {
    return history.find(name);
  } catch (const Error& unknown) {
    if (unknown.kind() != Error::Kind::not_found) throw;
    throw rules::Error("because", unknown.what());
  }
}

}  // namespace

std::string checked_text(const char* name, const std::string& text) {
  return rules::to_string(rules::read_value(rules::field::text("", ""), name, text));
}

void check_whole(const rules::System& system, const rules::Action& action) {
  rules::read_action(system, rules::entry_of(system, action));
}

const ActionRecord& Draft::changeable(ActionId id) const {
  const ActionRecord& stated = history_.load(id);
  if (!stated.seen) throw Error(Error::Kind::forbidden, to_string(id) + " is secret");
  if (stated.struck()) {
    throw Error(Error::Kind::conflict,
                fmt::format("{} has been {}", to_string(id), to_string(stated.resolved.standing)));
  }
  return stated;
}

// Checks its label and its cause, and names the cause by id, since a label can change hands.
void Draft::check_statement(rules::Action& action, ActionId id, Place place) const {
  const ActionId holder = history_.labelled(action.label);
  if (holder && holder != id && !history_.load(holder).struck()) {
    throw rules::Error("as", fmt::format("{} already labels {}", rules::in_quotes(action.label),
                                         to_string(holder)));
  }
  if (action.because.empty()) return;
  const ActionRecord& cause = find_cause(history_, action.because);
  action.because = to_string(cause.id);
  if (history_.place_of(cause.id) >= place) {
    throw rules::Error("because", action.because + " does not come before this action");
  }
  if (!cause.seen || !action.audience.sees(cause.action.audience)) {
    throw rules::Error("because", action.because + " is secret, and this would give it away");
  }
}

// Also gives it its audience.
void Draft::check_new(rules::Action& action, Place place, const rules::Battle& battle) const {
  check_sources({}, action);
  action.audience = rules::audience_for(action, history_.system().action(action.verb), battle);
  check_statement(action, history_.newest().next(), place);
  if (action.audience.secret() && !action.label.empty()) {
    throw rules::Error(
        "as", "an action by a hidden unit has no label, since labels are known to everyone");
  }
}

void Draft::check_sources(const rules::Action& before, const rules::Action& after) const {
  if (!server_dice_) return;
  for (const auto& [step, roll] : after.rolls) {
    const std::vector<rules::Face> claimed = server_faces(after, step);
    const bool counted = roll.summary() && roll.source == rules::Source::server;
    const rules::Roll* known = rules::find(before.rolls, step);
    if ((known != nullptr && *known == roll) ||
        (!counted && (claimed.empty() || claimed == server_faces(before, step)))) {
      continue;
    }
    throw rules::Error(step + ".source",
                       "only the server gives the server's dice: leave the faces out "
                       "for it to roll them, or give their source as table");
  }
}

void Draft::check_causes_come_first(ActionId moved) const {
  for (const ActionId id : history_.dependents()) {
    const ActionRecord& stated = history_.load(id);
    const ActionId cause = cause_of(history_, stated.action);
    // Somebody else's secret must not be the reason for a refusal.
    const bool concerned = id == moved || (cause == moved && !stated.action.audience.secret());
    if (!concerned || stated.struck() || history_.place_of(cause) < history_.place_of(id)) continue;
    throw Error(Error::Kind::conflict,
                fmt::format("{} happened because of {}, so it cannot come before it", to_string(id),
                            to_string(cause)));
  }
}

}  // namespace adjutant::replay
