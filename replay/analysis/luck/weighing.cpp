#include "replay/analysis/luck/weighing.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "replay/analysis/luck/verdict.h"
#include "replay/analysis/luck/worth.h"
#include "replay/analysis/memo/weight.h"
#include "rules/error.h"
#include "rules/odds.h"

namespace adjutant::replay {
namespace {

// The runs of the rules that an ordinary roll may have, while fewer than so many have gone before.
struct Allowance {
  int rolls;
  int runs;
};
constexpr std::array kAllowances{Allowance{250, 1'000}, Allowance{1'000, 250},
                                 Allowance{2'500, 100}};
constexpr int kRunsAfterThose = 50;
// A run costs more with more dice, so an action counts as one more roll for each so many in its
// largest pool. An attack of 60 dice still has the runs to be weighed exactly.
constexpr int kDicePerRoll = 100;
constexpr int kFewestRunsOfAny = 10;
// An action is weighed without the ends that are not known, if they are no likelier than this.
constexpr double kMostUnknown = 0.05;

using Harms = std::vector<double>;  // by side

double dealt_by(const Harms& harms, std::size_t side) {
  return std::accumulate(harms.begin(), harms.end(), 0.0) - harms[side];
}

double lead_of(const Harms& harms, std::size_t side) { return dealt_by(harms, side) - harms[side]; }

// What an action did, and all that it might have done.
struct ActionOdds {
  struct End {
    double chance = 0;
    Harms harms;
  };

  Harms actual;
  std::vector<End> ends;
  Weighing::Kind kind = Weighing::Kind::exact;

  [[nodiscard]] SideLuck side_luck(std::size_t side) const {
    SideLuck side_luck{.dealt = {dealt_by(actual, side)}, .taken = {actual[side]}};
    for (const End& end : ends) {
      side_luck.dealt.expected += end.chance * dealt_by(end.harms, side);
      side_luck.taken.expected += end.chance * end.harms[side];
    }
    for (const End& end : ends) {
      const double departure = lead_of(end.harms, side) - side_luck.expected_lead();
      side_luck.variance += end.chance * departure * departure;
    }
    return side_luck;
  }

  [[nodiscard]] double chance_of_as_much(std::size_t side) const {
    const double least = lead_of(actual, side) - kNegligibleWorth;
    double chance = 0;
    for (const End& end : ends) chance += lead_of(end.harms, side) >= least ? end.chance : 0;
    return chance;
  }
};

bool took_place(const ActionRecord& record) {
  return record.seen && record.live() && !record.waiting();
}

int largest_pool(const ActionRecord& record) {
  int dice = 0;
  for (const rules::Throw& thrown : record.working().throws)
    dice = std::max(dice, thrown.pool.dice);
  return dice;
}

// A count from another pool than this one tells only within bounds what these dice did.
bool result_in_doubt(const ActionRecord& record) {
  const std::vector<rules::Throw>& throws = record.working().throws;
  return std::any_of(throws.begin(), throws.end(),
                     [](const rules::Throw& thrown) { return thrown.in_doubt(); });
}

std::optional<rules::Odds> odds_before(const rules::Scene& scene, const ActionRecord& record,
                                       int budget) {
  try {
    return rules::odds_of(scene, rules::without_dice(record.action), budget, record.id.number);
  } catch (const rules::Error&) {
    return std::nullopt;  // such as a decision that other dice would have made nonsense of
  }
}

// None if the action's result or its odds are not known.
std::optional<ActionOdds> odds_for(const rules::Scene& scene, const ActionRecord& record,
                                   int budget) {
  if (result_in_doubt(record)) return std::nullopt;
  const std::optional<rules::Odds> odds = odds_before(scene, record, budget);
  if (!odds) return std::nullopt;

  ActionOdds chances{harm_done(scene.system, scene.battle, record.effects())};
  double known = 0;
  for (const rules::Outcome& outcome : odds->outcomes) {
    if (outcome.prompt) continue;
    const double chance =
        static_cast<double>(outcome.chance.share) / static_cast<double>(rules::Chance::kCertain);
    chances.ends.push_back({chance, harm_done(scene.system, scene.battle, outcome.effects)});
    known += chance;
  }
  if (known < 1 - kMostUnknown) return std::nullopt;
  for (ActionOdds::End& end : chances.ends) end.chance /= known;

  if (odds->samples > 0) {
    chances.kind = Weighing::Kind::sampled;
  } else if (!odds->exact || chances.ends.size() < odds->outcomes.size()) {
    chances.kind = Weighing::Kind::estimated;
  }
  return chances;
}

void take_luck_from(const ActionOdds& chances, Weighing& weighing) {
  weighing.kind = chances.kind;
  weighing.sides.reserve(chances.actual.size());
  for (std::size_t side = 0; side < chances.actual.size(); ++side) {
    const double swing = weighing.sides.emplace_back(chances.side_luck(side)).luck();
    if (swing <= weighing.swing) continue;
    weighing.favoured = side;
    weighing.swing = swing;
    weighing.chance = chances.chance_of_as_much(side);
  }
}

// What the rules bring about with no dice was to be expected. The umpire's own changes, and stated
// outcomes, say nothing of either dice or decisions.
Weighing weigh_without_dice(const rules::System& system, const ActionRecord& record,
                            const rules::Battle& before) {
  if (!record.working().outcomes.empty()) return {Weighing::Kind::stated};
  const rules::ActionType* type = rules::find_named(system.actions, record.action.verb);
  if (type == nullptr || type->shared) return {};
  const Harms harms = harm_done(system, before, record.effects());
  Weighing weighing{.turn = before.turn};
  take_luck_from({harms, {{1, harms}}, Weighing::Kind::certain}, weighing);
  return weighing;
}

std::optional<rules::CellValue> later_value(const History& history, const rules::Cell& cell) {
  const auto found = history.first_cells().find(cell);
  return found != history.first_cells().end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace

bool Weighing::holds_for(const History& history) const {
  return std::all_of(later_cells.begin(), later_cells.end(), [&](const auto& sought) {
    return later_value(history, sought.first) == sought.second;
  });
}

std::size_t Weighing::weight() const { return heap_bytes_of(sides, later_cells); }

int Weigher::budget_for(int size) const {
  const auto* allowance =
      std::find_if(kAllowances.begin(), kAllowances.end(),
                   [&](const Allowance& one) { return ordinary_rolls_ < one.rolls; });
  const int runs = allowance != kAllowances.end() ? allowance->runs : kRunsAfterThose;
  return std::max(kFewestRunsOfAny, runs / size);
}

Weighing Weigher::weigh(const ActionRecord& record, const rules::Battle& before) const {
  if (!took_place(record)) return {};
  const int dice = largest_pool(record);
  if (dice == 0) {
    return dice_ == Dice::real ? weigh_without_dice(history_.system(), record, before) : Weighing{};
  }
  if (dice_ == Dice::real && (history_.opened().opening.generated || used_simulated_dice(record))) {
    return {Weighing::Kind::simulated};
  }
  if (rolls_ == kMaxWeighedRolls) return {Weighing::Kind::over_limit};

  Weighing weighing{Weighing::Kind::unknown, before.turn, 1 + dice / kDicePerRoll};
  std::set<rules::Cell> sought;
  const rules::Scene scene{history_.system(), before, history_.first_cells(), &sought};
  if (const auto chances = odds_for(scene, record, budget_for(weighing.size))) {
    take_luck_from(*chances, weighing);
  }
  weighing.later_cells.reserve(sought.size());
  for (const rules::Cell& cell : sought) {
    weighing.later_cells.emplace_back(cell, later_value(history_, cell));
  }
  return weighing;
}

void Weigher::pass(const Weighing& weighing) {
  rolls_ += weighing.size > 0 ? 1 : 0;
  ordinary_rolls_ += weighing.size;
}

}  // namespace adjutant::replay
