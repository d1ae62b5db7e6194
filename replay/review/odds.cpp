#include "replay/review/odds.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "replay/error.h"
#include "replay/review/fate.h"
#include "replay/timeline.h"
#include "rules/odds.h"
#include "rules/odds/fraction.h"
#include "rules/secrets.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using rules::odds::Fraction;
using rules::odds::Whole;

// A rule costs more to run in a larger battle, so each so many units shrink the budget.
constexpr int kUnitsPerBudget = 100;

Whole whole_of(std::string_view digits) {
  constexpr std::size_t kAtOnce = 9;
  Whole number;
  for (std::size_t i = 0; i < digits.size(); i += kAtOnce) {
    const std::string_view part = digits.substr(i, kAtOnce);
    number = number * Whole(10).to_the(static_cast<int>(part.size())) +
             Whole(std::stoll(std::string(part)));
  }
  return number;
}

rules::Chance sum_of(const std::vector<const rules::Chance*>& chances) {
  if (chances.size() == 1) return *chances.front();
  Fraction sum;
  for (const rules::Chance* chance : chances) {
    sum =
        in_lowest_terms(sum + Fraction{whole_of(chance->numerator), whole_of(chance->denominator)});
  }
  constexpr int kShareBits = 63;
  return {sum.top.decimal(), sum.bottom.decimal(),
          (sum.top * Whole(2).to_the(kShareBits) / sum.bottom).as_64_bits()};
}

// The battle with only the units that the action names or may change.
rules::Battle narrowed(const rules::Battle& battle, const Told& told, const rules::Odds& odds) {
  std::set<rules::UnitId> involved(told.units.begin(), told.units.end());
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

std::string spell_change(const rules::Unit& before, const rules::Unit& after) {
  std::vector<std::string> parts;
  const int lost = before.figures - after.figures;
  if (lost > 0) parts.push_back(fmt::format("lose {}, leaving {}", lost, after.figures));
  if (lost < 0) parts.push_back(fmt::format("gain {}, making {}", -lost, after.figures));
  if (before.status != after.status) parts.push_back("are " + spell_status(after.status));
  rules::Named<int> counters = before.counters;
  counters.insert(after.counters.begin(), after.counters.end());
  for (const auto& counter : counters) {
    const int now = after.counter(counter.first);
    if (now == before.counter(counter.first)) continue;
    parts.push_back(fmt::format("have {} at {}", counter.first, now));
  }
  for (const auto& [name, value] : *after.traits) {
    const rules::Value* was = rules::find(*before.traits, name);
    if (was != nullptr && *was == value) continue;
    parts.push_back(fmt::format("change {} to {}", name, rules::spell(value)));
  }
  return parts.empty() ? "" : after.name + " " + rules::join(parts, " and ");
}

Prospect prospect_of(const rules::Battle& before, const rules::Effects& effects,
                     const std::optional<rules::Prompt>& prompt) {
  Prospect prospect{.units = rules::after(before, effects).units, .prompt = prompt};
  std::vector<std::string> changes;
  for (const rules::Unit& unit : prospect.units) {
    const rules::Unit* was = before.find(unit.id);
    changes.push_back(was != nullptr ? spell_change(*was, unit)
                                     : fmt::format("{} join with {}", unit.name, unit.figures));
  }
  std::erase(changes, "");
  if (prompt) changes.push_back("Not known. " + prompt->text);
  prospect.text = changes.empty() ? "No unit changes" : rules::join(changes, "; ");
  return prospect;
}

// The same for two outcomes only if they leave the units the same.
std::string key_of(const Prospect& prospect) {
  std::string key = prospect.text;
  for (const rules::Unit& unit : prospect.units) key += '\n' + spell(fate_of(unit));
  return key;
}

Prospects prospects_of(const Line& line, const rules::Battle& battle, const rules::Action& action,
                       const Play* past) {
  const int budget =
      rules::kOddsBudget / (1 + static_cast<int>(battle.units.size()) / kUnitsPerBudget);
  const rules::Odds odds =
      rules::odds_of({line.system(), battle, line.first_cells()}, action, budget);
  const Told told = tell(line.system(), battle, {.seen = true, .action = action});
  const rules::Battle before = narrowed(battle, told, odds);

  Prospects prospects{told.headline, odds.exact, odds.samples, odds.stand_ins};
  std::map<std::string, std::size_t> places;
  std::vector<std::vector<const rules::Chance*>> chances;
  for (const rules::Outcome& outcome : odds.outcomes) {
    Prospect prospect = prospect_of(before, outcome.effects, outcome.prompt);
    const auto [place, fresh] = places.try_emplace(key_of(prospect), chances.size());
    if (fresh) {
      prospects.outcomes.push_back(std::move(prospect));
      chances.emplace_back();
    }
    chances[place->second].push_back(&outcome.chance);
  }
  for (std::size_t i = 0; i < chances.size(); ++i) {
    const rules::Chance chance = sum_of(chances[i]);
    prospects.outcomes[i].fraction = rules::spell(chance);
    prospects.outcomes[i].p =
        static_cast<double>(chance.share) / static_cast<double>(rules::Chance::kCertain);
  }
  if (past != nullptr && past->live() && !past->waiting()) {
    const auto place = places.find(key_of(prospect_of(before, past->effects(), std::nullopt)));
    if (place != places.end()) prospects.outcomes[place->second].happened = true;
  }
  std::stable_sort(prospects.outcomes.begin(), prospects.outcomes.end(),
                   [](const Prospect& a, const Prospect& b) { return a.p > b.p; });
  return prospects;
}

}  // namespace

Prospects odds_of_past(const Line& line, ActionId id, const rules::Fields& changes) {
  const Play& play = line[id];
  if (!play.seen) throw Error(Error::Kind::forbidden, spell(id) + " is secret");
  rules::Action action = rules::without_dice(play.action);
  action.outcomes.clear();
  if (!changes.empty()) action = rules::changed(line.system(), action, changes);
  return prospects_of(line, line.before(id), action, &play);
}

Prospects odds_of_proposed(const Line& line, rules::Action action) {
  action.audience = rules::audience_for(action, line.system().action(action.verb), line.battle());
  return prospects_of(line, line.battle(), action, nullptr);
}

}  // namespace adjutant::replay
