// Running an action's rule, with the checks that are the same for every action.
#include <fmt/core.h>

#include "rules/among.h"
#include "rules/named_units.h"
#include "rules/secrets.h"
#include "rules/table/table.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

Effects changes_before(const Action& action) {
  Effects effects;
  for (const auto& [name, value] : action.options) effects += OptionSet{name, value};
  for (const auto& [cell, value] : action.cells) effects += CellSet{cell, {value}};
  return effects;
}

}  // namespace

Resolution Table::resolve(const Scene& scene, const Action& action) {
  const ActionType& type = scene.system.action(action.verb);
  Effects effects = changes_before(action);
  const bool secrets = action.audience.secret() || has_secrets(scene.battle);
  if (effects.empty() && !secrets) return run(scene, action, type);

  const Battle battle = after(as_known_to(scene.battle, action, type), effects);
  Resolution resolution = run({scene.system, battle, scene.later_cells}, action, type);
  effects += resolution.effects;
  resolution.effects = std::move(effects);
  keep_secret(resolution.effects, action, type, scene.battle);
  return resolution;
}

Resolution Table::run(const Scene& scene, const Action& action, const ActionType& type) {
  scene_ = &scene;
  action_ = &action;
  type_ = &type;
  working_ = {};
  faces_taken_.clear();

  Resolution resolution;
  check_units();
  check_phase();
  try {
    resolution.effects = type.rule(scene.battle, action, *this);
    report_unused();
  } catch (Waiting& waiting) {
    resolution.prompt = std::move(waiting.prompt);
  }
  resolution.working = std::move(working_);
  return resolution;
}

void Table::check_units() {
  const Unit* actor = nullptr;
  for (const auto& [fact, unit] : named_units(*action_, *type_, scene_->battle)) {
    if (fact.role == FieldType::Role::any) continue;
    if (unit.gone()) bar("", unit, "are " + unit.status);
    if (fact.role == FieldType::Role::actor) {
      actor = &unit;
    } else if (actor != nullptr &&
               (actor->side == unit.side) == (fact.role == FieldType::Role::enemy)) {
      warn("", unit, actor->side == unit.side ? "are on the same side" : "are on another side");
    }
  }
}

void Table::check_phase() {
  const Battle& battle = scene_->battle;
  if (battle.result && !type_->shared) warn("", "The game has ended");
  // A club that does not log phases is not nagged about them.
  if (type_->phases.empty() || battle.phase == kStartPhase) return;
  if (among(battle.phase, type_->phases)) return;
  warn(system().sequence_rule,
       fmt::format("Out of phase: {} is not part of the {} phase", type_->name, battle.phase));
}

void Table::report_unused() {
  for (const auto& [step, roll] : action_->rolls) {
    const int* taken = find(faces_taken_, step);
    const int used = taken != nullptr ? *taken : 0;
    if (used >= std::ssize(roll.faces)) continue;
    const std::vector<int> surplus = values({roll.faces.begin() + used, roll.faces.end()});
    working_.struck.push_back({step, surplus});
    // Dice for a step that never came up are often thrown with the rest, to save time.
    if (used == 0) continue;
    warn("", fmt::format("{} more than needed for {}: struck {}",
                         counted(static_cast<int>(surplus.size()), "die", "dice"), step,
                         join(surplus, ",")));
  }
  for (const auto& [name, value] : action_->rulings) {
    if (find_named(working_.calculations, name) != nullptr) continue;
    warn("", fmt::format("rule.{} played no part", name));
  }
  for (const auto& [name, value] : action_->outcomes) {
    if (!among(name, working_.outcomes)) warn("", fmt::format("outcome.{} played no part", name));
  }
}

}  // namespace adjutant::rules
