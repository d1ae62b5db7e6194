// Running an action's rule, with the checks that are the same for every action.
#include <fmt/core.h>

#include <algorithm>

#include "rules/among.h"
#include "rules/named_units.h"
#include "rules/secrets.h"
#include "rules/table/table.h"
#include "rules/text.h"
#include "rules/victory.h"
#include "rules/words.h"

namespace adjutant::rules {
namespace {

// A rule that rolls until something comes up might never end on throw-away dice.
constexpr int kMostThrownAway = 32;

// Unlike assigning a new one, this keeps the memory for the next action.
void clear(Working& working) {
  working.calculations.clear();
  working.throws.clear();
  working.struck.clear();
  working.remarks.clear();
  working.cells.clear();
  working.outcomes.clear();
}

// An answer that a person could have given, if the description shows one.
std::optional<Value> some_answer(const Prompt& prompt, const FieldType& type) {
  const bool number = type.kind == FieldType::Kind::number;
  if (!prompt.choices.empty()) {
    if (!number) return prompt.choices.front();
    return whole_number(prompt.choices.front());
  }
  if (!type.examples.empty()) return type.examples.front();
  if (number) return std::clamp(1, type.min, type.max);
  return std::nullopt;
}

Effects changes_before(const Action& action) {
  Effects effects;
  for (const auto& [name, value] : action.options) effects += OptionSet{name, value};
  for (const auto& [cell, value] : action.cells) effects += CellSet{cell, {value}};
  return effects;
}

}  // namespace

Attempt Table::resolve(const Scene& scene, const Action& action) {
  try {
    PreparedAction prepared(scene.system, action);
    Effects effects = play(scene, prepared);
    if (prompt_)
      return attempt::Waiting{*std::move(prompt_), std::move(effects), std::move(working_)};
    return attempt::Resolved{std::move(effects), std::move(working_)};
  } catch (const Error& error) {
    return attempt::Invalid{error};
  }
}

// Runs the rule on what the action's audience knows, under the house rules that it carries.
Effects Table::play(const Scene& scene, PreparedAction& prepared) {
  const Action& action = prepared.action;
  const bool secrets = action.audience.secret() || has_secrets(scene.battle);
  if (action.options.empty() && action.cells.empty() && !secrets) return run(scene, prepared);

  Effects effects = changes_before(action);
  const Battle battle = after(as_known_to(scene.battle, action, prepared.type), effects);
  effects += run({scene.system, battle, scene.later_cells, scene.later_cells_sought}, prepared);
  keep_secret(effects, action, prepared.type, scene.battle);
  return effects;
}

Effects Table::run(const Scene& scene, PreparedAction& prepared) {
  scene_ = &scene;
  prepared_ = &prepared;
  action_ = &prepared.action;
  type_ = &prepared.type;
  wants_working_ = detail_ == Detail::all;
  abandoned_ = false;
  clear(working_);
  faces_taken_.clear();
  prompt_.reset();
  thrown_away_ = 0;

  check_units();
  if (abandoned_) return {};
  if (wants_working_) check_phase();
  try {
    Effects effects = type_->rule(scene.battle, *action_, *this);
    if (!prompt_) {
      if (scene.battle.terms || type_->shared) effects += sides_breaking(scene.battle, effects);
      if (wants_working_) report_unused();
      return effects;
    }
  } catch (Suspended& suspended) {
    if (!prompt_) {
      prompt_ = std::move(suspended.prompt);
      return {};
    }
  } catch (const std::exception&) {
    if (!prompt_) throw;  // otherwise it comes of the throw-away answers
  }
  working_ = std::move(working_at_prompt_);
  return {};
}

void Table::suspend(Prompt prompt) {
  // A ruling stands in for whatever its calculation lacks, and `record` must see the throw for
  // that.
  if (!may_run_on() || !action_->rulings.empty() || ++thrown_away_ > kMostThrownAway) {
    wait_for(prompt);
  }
  if (prompt_) return;
  prompt_ = std::move(prompt);
  working_at_prompt_ = working_;
  wants_working_ = false;
  abandoned_ = true;
}

Value Table::throw_away_answer(const Prompt& prompt, const FieldType& type) {
  std::optional<Value> answer = some_answer(prompt, type);
  if (!answer) wait_for(prompt);
  suspend(prompt);
  return *std::move(answer);
}

void Table::check_units() {
  const Battle& battle = scene_->battle;
  const Unit* actor = nullptr;
  for (const auto& [fact, id] : prepared_->units) {
    const Unit* unit = fact.role != FieldType::Role::any ? battle.find(id) : nullptr;
    if (unit == nullptr) continue;
    if (!type_->admits(battle, *unit)) bar("", *unit, "are " + in_words(unit->status));
    if (fact.role == FieldType::Role::actor) {
      actor = unit;
    } else if (actor != nullptr &&
               (actor->side == unit->side) == (fact.role == FieldType::Role::enemy)) {
      warn("", *unit, actor->side == unit->side ? "are on the same side" : "are on another side");
    }
  }
}

void Table::check_phase() {
  const Battle& battle = scene_->battle;
  if (battle.result && !type_->shared) warn("", "The game has ended");
  // A club that does not log phases is not nagged about them.
  if (type_->phases.empty() || battle.phase == kStartPhase) return;
  if (among(battle.phase, type_->phases)) return;
  if (type_->forced != nullptr && type_->forced(unit_named(battle, *action_, "unit"))) return;
  warn(system().sequence_rule, fmt::format("Out of phase: {} is not part of the {} phase",
                                           in_words(type_->name), in_words(battle.phase)));
}

void Table::report_unused() {
  for (const auto& [step, roll] : action_->rolls) {
    const int* taken = faces_taken(step);
    const int used = taken != nullptr ? *taken : 0;
    if (used >= std::ssize(roll.faces)) continue;
    const std::vector<Face> surplus(roll.faces.begin() + used, roll.faces.end());
    working_.struck.push_back({step, values(surplus), face_names(surplus)});
    // Dice for a step that never came up are often thrown with the rest, to save time.
    if (used == 0) continue;
    warn("", fmt::format("{} more than needed ({}): struck {}",
                         counted(static_cast<int>(surplus.size()), "die", "dice"),
                         phrase_for(scene_->battle, *find_named(type_->steps, step), step),
                         join(shown(surplus), ",")));
  }
  const auto phrase = [&](const std::vector<FieldType>& types, const std::string& name) {
    const FieldType* type = find_named(types, name);
    return type != nullptr && !type->label.empty() ? phrase_for(scene_->battle, *type, name)
                                                   : in_words(name);
  };
  for (const auto& [name, value] : action_->rulings) {
    if (find_named(working_.calculations, name) != nullptr) continue;
    warn("", fmt::format("The ruling on {} played no part", phrase(type_->calculations, name)));
  }
  for (const auto& [name, value] : action_->outcomes) {
    if (among(name, working_.outcomes)) continue;
    warn("", fmt::format("The stated {} played no part", phrase(type_->outcomes, name)));
  }
}

}  // namespace adjutant::rules
