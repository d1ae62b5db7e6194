#include "replay/analysis/odds.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "replay/analysis/unit_outcome.h"
#include "replay/history/error.h"
#include "replay/history/narration.h"
#include "replay/history/premise.h"
#include "rules/odds.h"
#include "rules/odds/fraction.h"
#include "rules/secrets.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::replay {
namespace {

using rules::odds::BigInt;
using rules::odds::Fraction;

// A rule costs more to run in a larger battle, so the budget is divided by 1 + units / this.
constexpr int kUnitsPerBudget = 100;

BigInt parse_big_int(std::string_view digits) {
  constexpr std::size_t kAtOnce = 9;
  BigInt number;
  for (std::size_t i = 0; i < digits.size(); i += kAtOnce) {
    const std::string_view part = digits.substr(i, kAtOnce);
    number = number * BigInt(10).to_the(static_cast<int>(part.size())) +
             BigInt(std::stoll(std::string(part)));
  }
  return number;
}

rules::Chance sum_of(const std::vector<const rules::Chance*>& chances) {
  if (chances.size() == 1) return *chances.front();
  Fraction sum;
  for (const rules::Chance* chance : chances) {
    sum = in_lowest_terms(
        sum + Fraction{parse_big_int(chance->numerator), parse_big_int(chance->denominator)});
  }
  constexpr int kShareBits = 63;
  return {sum.top.decimal(), sum.bottom.decimal(),
          (sum.top * BigInt(2).to_the(kShareBits) / sum.bottom).as_64_bits()};
}

// The battle with only the units that the action names or may change.
rules::Battle only_involved_units(const rules::Battle& battle, const Narration& narration,
                                  const rules::Odds& odds) {
  std::set<rules::UnitId> involved(narration.units.begin(), narration.units.end());
  for (const rules::Outcome& outcome : odds.outcomes) {
    for (const rules::Effect& effect : outcome.effects) involved.insert(rules::subject(effect));
  }
  if (involved.size() * odds.outcomes.size() > kMaxUnitsInOdds) {
    throw Error(Error::Kind::over_limit,
                fmt::format("{} outcomes of {} units each is over the limit of {} units in all",
                            odds.outcomes.size(), involved.size(), kMaxUnitsInOdds));
  }
  rules::Battle few{.turn = battle.turn};
  for (const rules::Unit& unit : battle.units) {
    if (involved.contains(unit.id)) few.units.add(unit);
  }
  return few;
}

std::string format_change(const rules::System& system, const rules::Unit& before,
                          const rules::Unit& after) {
  std::vector<std::string> parts;
  const int lost = before.figures - after.figures;
  if (lost > 0) parts.push_back(fmt::format("lose {}, leaving {}", lost, after.figures));
  if (lost < 0) parts.push_back(fmt::format("gain {}, making {}", -lost, after.figures));
  if (before.status != after.status) parts.push_back("are " + rules::status_in_words(after.status));
  rules::Named<int> counters = before.counters;
  counters.insert(after.counters.begin(), after.counters.end());
  for (const auto& counter : counters) {
    const int now = after.counter(counter.first);
    if (now == before.counter(counter.first)) continue;
    parts.push_back("have " + rules::counter_in_words(system, counter.first, now));
  }
  // A trait that changes along with the figures, such as their mix of qualities, only repeats them.
  if (lost != 0) return after.name + " " + rules::join(parts, " and ");
  for (const auto& [name, value] : *after.traits) {
    const rules::Value* was = rules::find(*before.traits, name);
    if (was != nullptr && *was == value) continue;
    parts.push_back(fmt::format("change {} to {}", rules::in_words(name),
                                rules::in_words(rules::to_string(value))));
  }
  return parts.empty() ? "" : after.name + " " + rules::join(parts, " and ");
}

Prospect prospect_of(const rules::System& system, const rules::Battle& before,
                     const rules::Action& action, const rules::Effects& effects,
                     const std::optional<rules::Prompt>& prompt) {
  const rules::Battle after = rules::after(before, effects);
  Prospect prospect{.units = after.units, .prompt = prompt};
  std::vector<std::string> changes;
  const auto& passed = system.action(action.verb).passed;
  if (const rules::Unit* tested = passed && !prompt ? unit_of(action, after) : nullptr) {
    changes.push_back(tested->name + (passed(*tested) ? " succeed" : " fail"));
  }
  for (const rules::Unit& unit : prospect.units) {
    const rules::Unit* was = before.find(unit.id);
    changes.push_back(was != nullptr ? format_change(system, *was, unit)
                                     : fmt::format("{} join with {}", unit.name, unit.figures));
  }
  std::erase(changes, "");
  if (prompt) changes.push_back("Not known. " + prompt->text);
  prospect.text = changes.empty() ? "No unit changes" : rules::join(changes, "; ");
  return prospect;
}

// The same for two outcomes only if they read the same, and leave the units the same.
std::string key_of(const Prospect& prospect) {
  std::string key = prospect.text;
  for (const rules::Unit& unit : prospect.units) {
    key += '\n' + to_string(outcome_of(unit));
    for (const auto& trait : *unit.traits) key += ' ' + rules::to_string(trait.second);
  }
  return key;
}

template <class Measure>
void add_chart(Prospects& prospects, OddsChart chart, const Measure& measure) {
  std::map<int, OddsChart::Bar> bars;
  for (const Prospect& outcome : prospects.outcomes) {
    const auto unit = std::find_if(outcome.units.begin(), outcome.units.end(),
                                   [&](const rules::Unit& one) { return one.id == chart.unit; });
    const int value = measure(*unit);
    OddsChart::Bar& bar = bars[value];
    bar = {value, bar.p + outcome.p, 0, bar.happened || outcome.happened};
  }
  if (bars.size() < 2) return;
  double at_least = 0;
  for (auto bar = bars.rbegin(); bar != bars.rend(); ++bar) {
    at_least += bar->second.p;
    bar->second.at_least = std::min(at_least, 1.0);
    chart.mean += bar->first * bar->second.p;
  }
  for (const auto& bar : bars) chart.bars.push_back(bar.second);
  prospects.charts.push_back(std::move(chart));
}

void add_charts(Prospects& prospects, const rules::System& system, const rules::Battle& before) {
  std::map<rules::UnitId, std::set<std::string>> counters;
  for (const Prospect& outcome : prospects.outcomes) {
    if (outcome.prompt) return;
    for (const rules::Unit& unit : outcome.units) {
      for (const auto& counter : unit.counters) counters[unit.id].insert(counter.first);
    }
  }
  for (const rules::Unit& was : before.units) {
    const std::size_t so_far = prospects.charts.size();
    add_chart(prospects, {was.id, "", "Figures lost by " + was.name},
              [&](const rules::Unit& now) { return was.figures - now.figures; });
    // Beside losses, a counter is mostly what is left over from them.
    if (prospects.charts.size() > so_far) continue;
    for (const std::string& name : counters[was.id]) {
      const rules::FieldType* type = rules::find_named(system.counters, name);
      const std::string what =
          type != nullptr && !type->many.empty() ? type->many : rules::in_words(name);
      add_chart(prospects, {was.id, name, fmt::format("Gain in {} for {}", what, was.name)},
                [&](const rules::Unit& now) { return now.counter(name) - was.counter(name); });
    }
  }
}

Prospects prospects_of(const History& history, const rules::Battle& battle,
                       const rules::Action& action, const ActionRecord* past) {
  const int budget =
      rules::kOddsBudget / (1 + static_cast<int>(battle.units.size()) / kUnitsPerBudget);
  const rules::Odds odds =
      rules::odds_of({history.system(), battle, history.first_cells()}, action, budget);
  const Narration narration = narrate(history.system(), battle, {.seen = true, .action = action});
  const rules::Battle before = only_involved_units(battle, narration, odds);

  Prospects prospects{narration.headline, odds.exact, odds.samples, odds.stand_ins};
  std::map<std::string, std::size_t> places;
  std::vector<std::vector<const rules::Chance*>> chances;
  for (const rules::Outcome& outcome : odds.outcomes) {
    Prospect prospect =
        prospect_of(history.system(), before, action, outcome.effects, outcome.prompt);
    const auto [place, fresh] = places.try_emplace(key_of(prospect), chances.size());
    if (fresh) {
      prospects.outcomes.push_back(std::move(prospect));
      chances.emplace_back();
    }
    chances[place->second].push_back(&outcome.chance);
  }
  for (std::size_t i = 0; i < chances.size(); ++i) {
    const rules::Chance chance = sum_of(chances[i]);
    prospects.outcomes[i].fraction = rules::to_string(chance);
    prospects.outcomes[i].p =
        static_cast<double>(chance.share) / static_cast<double>(rules::Chance::kCertain);
  }
  if (past != nullptr && past->live() && !past->waiting()) {
    const auto place = places.find(
        key_of(prospect_of(history.system(), before, action, past->effects(), std::nullopt)));
    if (place != places.end()) prospects.outcomes[place->second].happened = true;
  }
  std::stable_sort(prospects.outcomes.begin(), prospects.outcomes.end(),
                   [](const Prospect& a, const Prospect& b) { return a.p > b.p; });
  prospects.rounded = odds.rounded;
  add_charts(prospects, history.system(), before);
  return prospects;
}

}  // namespace

Prospects odds_of_past(const History& history, ActionId id, const rules::Fields& changes) {
  const ActionRecord& record = history.load(id);
  if (!record.seen) throw Error(Error::Kind::forbidden, to_string(id) + " is secret");
  rules::Action action = rules::without_dice(record.action);
  action.outcomes.clear();
  if (!changes.empty()) action = rules::changed(history.system(), action, changes);
  return prospects_of(history, history.before(id), action, &record);
}

Prospects odds_of_proposed(const History& history, rules::Action action) {
  action.audience =
      rules::audience_for(action, history.system().action(action.verb), history.battle());
  return prospects_of(history, history.battle(), action, nullptr);
}

}  // namespace adjutant::replay
