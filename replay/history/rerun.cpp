#include "replay/history/rerun.h"

#include <algorithm>
#include <set>

#include "rules/concat.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using rules::Action;
using rules::Remark;
using rules::Working;

std::string reason_for(const Remark& bar) {
  return bar.rule.empty() ? bar.text : rules::concat({bar.text, " (", bar.rule, ")"});
}

Rerun set_aside(std::string reason) {
  return {{.standing = Standing::set_aside, .reason = std::move(reason)}};
}

// Turns the observation `seen` into the change that it was as played, if it would now be another.
bool restate_as_change(Action& action, const char* seen, const char* change, int change_now,
                       const Working& played) {
  const rules::Calculation* made = rules::find_named(played.calculations, change);
  if (made == nullptr || made->overruled || made->value == rules::Value{change_now}) return false;
  action.facts.erase(seen);
  action.facts[change] = made->value;
  return true;
}

// `figures=20` was true of the real table. In a what-if, only the change that it made carries over.
bool restate_observations(Action& action, const rules::Battle& battle, const Working& played) {
  const auto word = [&](const char* fact) {
    const rules::Value* value = rules::find(action.facts, fact);
    return value != nullptr ? rules::to_string(*value) : "";
  };
  const rules::Unit* unit = battle.find(rules::UnitId{word("unit")});
  if (unit == nullptr) return false;
  bool restated = false;
  if (const auto figures = rules::whole_number(word("figures"))) {
    restated |= restate_as_change(action, "figures", "losses", unit->figures - *figures, played);
  }
  if (const auto value = rules::whole_number(word("value"))) {
    const int count = unit->counter(rules::lower(word("counter")));
    restated |= restate_as_change(action, "value", "by", *value - count, played);
  }
  return restated;
}

bool has_counts(const Action& action) {
  return std::any_of(action.rolls.begin(), action.rolls.end(),
                     [](const auto& entry) { return entry.second.summary() && !entry.second.of; });
}

// Whether the action states this throw, and its die depends on the battle.
bool die_may_differ(const rules::System& system, const Action& action, const rules::Throw& thrown) {
  if (!action.rolls.contains(thrown.step)) return false;
  const rules::StepType* step = rules::find_named(system.action(action.verb).steps, thrown.step);
  return step != nullptr && !step->die && !step->named;
}

bool waits_for_dice(const rules::Resolution& resolution) {
  return resolution.prompt && resolution.prompt->kind == rules::Prompt::Kind::dice;
}

// How the action comes out on its recorded dice, unless there is a sign that it now calls for
// another kind. This one run nearly always spares trying each roll apart.
std::optional<rules::Resolution> on_the_same_dice(const rules::Scene& scene, const Action& action,
                                                  const Working& played) {
  std::optional<rules::Resolution> now =
      rules::if_valid(rules::TapedTable().resolve(scene, action));
  if (!now) return std::nullopt;  // it may be a face that the new die lacks
  for (const rules::Throw& thrown : played.throws) {
    std::optional<rules::Die> die = die_of(thrown.step, now->working);
    const std::optional<rules::Prompt>& prompt = now->prompt;
    if (!die && prompt && prompt->field == thrown.step) die = prompt->pool.die;
    if (die && !thrown.pool.marks && die != die_of(thrown.step, played)) return std::nullopt;
  }
  return now;
}

// The die with which the action would now make this roll, if it gets that far.
std::optional<rules::Die> die_called_for(const rules::Scene& scene, Action action,
                                         const std::string& step) {
  action.rolls.erase(step);
  const rules::Attempt attempt = rules::TapedTable().resolve(scene, action);
  const auto* waiting = std::get_if<rules::attempt::Waiting>(&attempt);
  if (waiting == nullptr || waiting->prompt.field != step) return std::nullopt;
  return waiting->prompt.pool.die;
}

rules::Effects visible(const rules::Effects& effects) {
  rules::Effects seen;
  for (const rules::Effect& effect : effects) {
    if (!std::holds_alternative<rules::Remembers>(effect) &&
        !std::holds_alternative<rules::Forgets>(effect)) {
      seen += effect;
    }
  }
  return seen;
}

}  // namespace

const Remark* new_bar(const Working& now, const Working& played) {
  for (const Remark& remark : now.remarks) {
    const auto same = [&](const Remark& old) {
      return old.kind == remark.kind && old.rule == remark.rule && old.unit == remark.unit;
    };
    if (remark.kind == Remark::Kind::bar &&
        std::none_of(played.remarks.begin(), played.remarks.end(), same)) {
      return &remark;
    }
  }
  return nullptr;
}

bool may_need_restating(const Action& action) {
  const bool observes = action.facts.contains("figures") || action.facts.contains("value");
  return !action.rolls.empty() || (observes && action.is(rules::Verb::adjust));
}

bool same_fact(const Action& a, const Action& b, const char* name) {
  const rules::Value* x = rules::find(a.facts, name);
  const rules::Value* y = rules::find(b.facts, name);
  if (x == nullptr || y == nullptr) return x == y;
  return rules::same_word(rules::to_string(*x), rules::to_string(*y));
}

bool same_result(const rules::Resolution& a, const rules::Resolution& b) {
  if (a.prompt.has_value() != b.prompt.has_value()) return false;
  return a.effects == b.effects || visible(a.effects) == visible(b.effects);
}

std::optional<rules::Die> die_of(const std::string& step, const Working& working) {
  for (const rules::Throw& thrown : working.throws) {
    if (thrown.step == step) return thrown.pool.die;
  }
  return std::nullopt;
}

bool recounted(const Working& working) {
  return std::any_of(working.throws.begin(), working.throws.end(),
                     [](const rules::Throw& thrown) { return thrown.bounds.has_value(); });
}

std::optional<Action> without_other_dice(const rules::Scene& scene, const Action& action,
                                         const Working& played) {
  std::optional<Action> fewer;
  std::set<std::string> tried;
  for (const rules::Throw& thrown : played.throws) {
    if (!die_may_differ(scene.system, action, thrown) || !tried.insert(thrown.step).second)
      continue;
    const auto die = die_called_for(scene, fewer.value_or(action), thrown.step);
    if (!die || *die == thrown.pool.die) continue;
    if (!fewer) fewer = action;
    fewer->rolls.erase(thrown.step);
  }
  return fewer;
}

Action with_counts_pinned(Action action, const Working& played) {
  for (const rules::Throw& thrown : played.throws) {
    const auto found = action.rolls.find(thrown.step);
    if (found == action.rolls.end() || !thrown.faces.empty()) continue;
    rules::Roll& roll = found->second;
    const bool same = roll.count ? roll.count == thrown.result
                                 : roll.total == thrown.result || !roll.parts.empty();
    if (roll.of || !same) continue;
    const std::optional<rules::Faces> stated_on = roll.on;
    pin(roll, thrown.pool);
    if (stated_on) roll.on = stated_on;
  }
  return action;
}

Resolved rerun_corrected(const rules::Scene& scene, const ActionRecord& record, ActionId cause,
                         rules::Table& table) {
  const rules::Resolution& played = record.as_played ? *record.as_played : record.resolution();
  Resolved resolved;
  rules::Attempt attempt = table.resolve(scene, record.action);
  if (const rules::Error* nonsense = rules::error_of(attempt)) {
    resolved = {{.working = played.working}, Standing::stranded, nonsense->what()};
  } else {
    resolved.resolution = rules::or_throw(std::move(attempt));
  }
  // An action that was still waiting had no result for anyone to have acted on.
  const bool changed =
      !played.prompt && (!same_result(resolved.resolution, played) ||
                         new_bar(resolved.resolution.working, played.working) != nullptr);
  if (changed || resolved.standing == Standing::stranded) {
    const bool as_before = record.resolved.flagged_by && resolved.resolution == record.resolution();
    resolved.flagged_by = as_before ? record.resolved.flagged_by : cause;
  }
  return resolved;
}

Rerun try_in_what_if(const rules::Scene& scene, const Action& action, const Working& played,
                     rules::Table& table) {
  Rerun rerun;
  const auto stated = [&]() -> const Action& { return rerun.restated ? *rerun.restated : action; };
  const bool adjusts = action.is(rules::Verb::adjust);
  if (adjusts || has_counts(action)) rerun.restated = with_counts_pinned(action, played);
  bool reworded = adjusts && restate_observations(*rerun.restated, scene.battle, played);

  std::optional<rules::Resolution> now;
  const auto may_differ = [&](const rules::Throw& thrown) {
    return die_may_differ(scene.system, action, thrown);
  };
  if (std::any_of(played.throws.begin(), played.throws.end(), may_differ)) {
    now = on_the_same_dice(scene, stated(), played);
    if (auto fewer = now ? std::nullopt : without_other_dice(scene, stated(), played)) {
      rerun.restated = std::move(fewer);
      reworded = true;
    }
  }
  if (!now || (waits_for_dice(*now) && table.may_roll_for(stated()))) {
    rules::Attempt attempt = table.resolve(scene, stated());
    if (const rules::Error* nonsense = rules::error_of(attempt)) return set_aside(nonsense->what());
    now = rules::or_throw(std::move(attempt));
  }
  if (const Remark* bar = new_bar(now->working, played)) return set_aside(reason_for(*bar));

  // The pins stay while a count has not been reached, or its pool would be forgotten.
  const bool reached_all = now->working.throws.size() >= played.throws.size();
  if (!reworded && !recounted(now->working) && reached_all) rerun.restated.reset();
  rerun.resolved.resolution = *std::move(now);
  return rerun;
}

Rerun rerun_in_what_if(const rules::Scene& scene, const Action& action, const Working& played,
                       rules::Table& table) {
  Rerun rerun = try_in_what_if(scene, action, played, table);
  if (rerun.resolved.standing == Standing::set_aside) rerun.resolved.resolution.working = played;
  return rerun;
}

}  // namespace adjutant::replay
