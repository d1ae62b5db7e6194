// Changing who knows of an action: hiding a unit during the set-up, and revealing a secret.
#include <algorithm>
#include <utility>

#include "replay/history/draft.h"
#include "replay/history/error.h"
#include "replay/history/premise.h"
#include "rules/error.h"
#include "rules/secrets.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

rules::UnitId unit_mustered_by(const rules::Action& action) {
  const rules::Value* id = action.is(rules::Verb::unit) ? rules::find(action.facts, "id") : nullptr;
  return {id != nullptr ? rules::to_string(*id) : ""};
}

// The action with the unit taken out of each fact that names it.
rules::Action without_unit(rules::Action action, const rules::ActionType& type,
                           const rules::UnitId& unit) {
  using Kind = rules::FieldType::Kind;
  for (const rules::FieldType& fact : type.facts) {
    const rules::Value* value = rules::find(action.facts, fact.name);
    if (value == nullptr || (fact.kind != Kind::unit && fact.kind != Kind::units)) continue;
    std::vector<std::string> names = rules::split(rules::to_string(*value), ",");
    const auto is_it = [&](const std::string& name) { return rules::same_word(name, unit.text); };
    if (std::erase_if(names, is_it) == 0) continue;
    if (names.empty()) {
      action.facts.erase(fact.name);
    } else {
      action.facts[fact.name] = rules::join(names, ",");
    }
  }
  return action;
}

bool is_about(const rules::Action& action, const rules::ActionType& type,
              const rules::UnitId& unit) {
  return rules::same_word(unit_mustered_by(action).text, unit.text) ||
         without_unit(action, type, unit).facts != action.facts;
}

// The action as it is once the unit has that audience. One that is always public loses the unit.
rules::Action as_secret_as(rules::Action action, const rules::ActionType& type,
                           const rules::UnitId& unit, const rules::Audience& audience) {
  if (!audience.secret()) {
    action.audience = {};
  } else if (type.may_be_secret) {
    action.audience = audience;
    action.label.clear();
  } else {
    return without_unit(std::move(action), type, unit);
  }
  return action;
}

bool names_a_hidden_unit(rules::Action action, const rules::System& system,
                         const rules::Battle& battle) {
  action.audience = {};
  return rules::audience_for(action, system.action(action.verb), battle).secret();
}

}  // namespace

void Draft::rehide(ActionId muster, Amended amended) {
  Change change{history_, Mode::correction, muster, history_.place_of(muster)};
  const rules::Action& was = change.played.load(muster).action;
  const rules::UnitId unit = unit_mustered_by(was);
  if (!unit || history_.battle().turn > 0) {
    throw rules::Error("secret", unit ? "a unit can be hidden only before the first turn; to bring "
                                        "a hidden one into view, reveal it"
                                      : "who knows of an action cannot be amended; reveal it, or "
                                        "retract it");
  }
  check_statement(amended.revised, muster, change.first);
  const rules::Action revised = amended.revised;
  record_concealed(change.played.load(muster), std::move(amended));
  stage();
  change.edited = restate_mentions(unit, was.audience, revised.audience);
  change.edited[muster] = revised;
  follow_through(change);
}

// A unit that was removed, and comes back hidden, must not show in what was undone.
void Draft::conceal_removed(const rules::Action& muster) {
  const rules::UnitId unit = unit_mustered_by(muster);
  if (!unit || !muster.audience.secret() || history_.battle().turn > 0 ||
      history_.battle().find(unit) != nullptr) {
    return;
  }
  Change change{history_, Mode::correction, {}, kFirstPlace};
  change.edited = restate_mentions(unit, {}, muster.audience);
  if (change.edited.empty()) return fold_in();
  follow_through(change);
}

// Gives the new audience to the actions about the unit that had its old one. Returns those that
// must be worked out again.
std::map<ActionId, rules::Action> Draft::restate_mentions(const rules::UnitId& unit,
                                                          const rules::Audience& was,
                                                          const rules::Audience& now) {
  std::map<ActionId, rules::Action> edited;
  for (ActionId id{1}; id <= history_.newest(); id = id.next()) {
    const ActionRecord& stated = history_.load(id);
    if (!stated.seen || stated.action.audience != was) continue;
    const rules::ActionType& type = history_.system().action(stated.action.verb);
    if (type.sees_hidden_units || !is_about(stated.action, type, unit)) continue;
    const rules::Action revised = as_secret_as(stated.action, type, unit, now);
    record_concealed(stated, {revised});
    if (stated.struck()) {
      record(id, revised.audience, Retracted{stated.resolved.reason});
    } else {
      edited[id] = revised;
    }
  }
  stage();
  return edited;
}

void Draft::record_concealed(const ActionRecord& stated, Amended amended) {
  const rules::Audience audience = amended.revised.audience;
  // One that stays public has lost a mention of the unit.
  if (audience.secret() || !stated.action.audience.secret()) record(stated.id, {}, Concealed{});
  record(stated.id, audience, std::move(amended));
}

bool can_reveal(const History& history, const ActionRecord& record) {
  const rules::Action& action = record.action;
  return record.seen && !record.struck() && !record.disclosed && action.audience.secret() &&
         !action.is(rules::Verb::unit) &&
         !names_a_hidden_unit(action, history.system(), history.battle());
}

void Draft::reveal(ActionId id) {
  ActionRecord secret = changeable(id);
  rules::Action& action = secret.action;
  if (!action.audience.secret() || secret.disclosed) return;
  if (!can_reveal(history_, secret)) {
    throw Error(Error::Kind::conflict,
                to_string(id) + " is about a hidden unit; the reveal action brings that into view");
  }
  const ActionId cause = cause_of(history_, action);
  if (cause && history_.load(cause).action.audience.secret()) action.because.clear();

  const rules::Battle before = history_.before(id);
  if (!names_a_hidden_unit(action, history_.system(), before)) {
    action.audience = {};
    return correct(id, action, Revealed{action, secret.author, secret.time});
  }
  secret.disclosed = true;
  record(id, {}, Revealed{action, secret.author, secret.time});
  record_resolved(secret, action.audience, before, secret.resolved);
  fold_in();
}

}  // namespace adjutant::replay
