#include "rules/odds.h"

#include <fmt/core.h>

#include "rules/error.h"
#include "rules/odds/exact.h"
#include "rules/table/sampled_table.h"

namespace adjutant::rules {
namespace {

class SampleTable final : public SampledTable {
 public:
  SampleTable(std::uint64_t seed, odds::StandIns& stand_ins)
      : SampledTable(seeded_draw(seed), Source::simulated), stand_ins_(stand_ins) {}

 private:
  Value missing_cell(const Prompt& prompt, const ChartType& type) override {
    if (auto value = stand_ins_.value_for(prompt.cell, type)) return *std::move(value);
    wait_for(prompt);
  }

  odds::StandIns& stand_ins_;
};

odds::Tally sampled_tally(const Scene& scene, const Action& action, int samples, std::uint64_t seed,
                          odds::Endings& endings, odds::StandIns& stand_ins) {
  std::map<int, int> seen;
  for (int sample = 0; sample < samples; ++sample) {
    SampleTable table(seed_for(seed, sample), stand_ins);
    ++seen[endings.number_of(or_throw(table.resolve(scene, action)))];
  }
  odds::Tally tally;
  for (const auto& [ending, times] : seen) tally[ending] = {times, samples};
  return tally;
}

// A roll that says only who is to throw it would be enumerated face by face.
Action without_empty_rolls(Action action) {
  std::erase_if(action.rolls, [](const auto& step) {
    return step.second.faces.empty() && !step.second.summary();
  });
  return action;
}

// A stand-in may depend on a house rule that the action itself changes.
Battle under_options_of(const Action& action, const Battle& battle) {
  Battle changed = battle;
  for (const auto& [name, value] : action.options) changed.options.edit()[name] = value;
  return changed;
}

}  // namespace

std::string to_string(const Chance& chance) { return chance.numerator + "/" + chance.denominator; }

Action without_dice(Action action) {
  action.rolls.clear();
  action.server_rolls = false;
  return action;
}

Odds odds_of(const Scene& scene, const Action& action, int budget, std::uint64_t seed) {
  if (budget < 1 || budget > kMaxOddsBudget) {
    throw Error("budget", fmt::format("odds take from 1 to {} runs of the rule", kMaxOddsBudget));
  }
  const Action open = without_empty_rolls(action);
  std::optional<Battle> changed;
  if (!action.options.empty()) changed = under_options_of(action, scene.battle);
  odds::StandIns stand_ins(changed ? *changed : scene.battle);
  odds::Endings endings(scene.battle);

  odds::Merger merger(budget);

  Odds odds;
  std::optional<odds::Tally> tally =
      odds::exact_tally(scene, open, budget, endings, merger, stand_ins);
  odds.rounded = tally && merger.rounded();
  if (!tally) {
    odds.samples = budget;
    tally = sampled_tally(scene, open, budget, seed, endings, stand_ins);
  }
  odds.stand_ins.assign(stand_ins.used().begin(), stand_ins.used().end());
  odds.exact = odds.samples == 0 && odds.stand_ins.empty();
  odds.outcomes = endings.outcomes(*tally);
  return odds;
}

}  // namespace adjutant::rules
