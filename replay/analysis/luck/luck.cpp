#include "replay/analysis/luck/luck.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "replay/analysis/luck/verdict.h"
#include "replay/analysis/luck/weighing.h"
#include "replay/history/narration.h"

namespace adjutant::replay {
namespace {

constexpr double kLeastSwing = 1;

std::vector<TurnLuck> blank_turns(const rules::Battle& battle) {
  std::vector<TurnLuck> turns;
  for (rules::Turn turn = 0; turn <= battle.turn; ++turn) {
    turns.push_back({turn, std::vector<SideLuck>(battle.sides.size())});
  }
  return turns;
}

bool left_to_chance(const TurnLuck& turn) {
  return std::any_of(turn.sides.begin(), turn.sides.end(),
                     [](const SideLuck& side) { return side.variance > 0; });
}

// Leaves out the turns before logging began, and the setting up unless it had dice.
std::vector<TurnLuck> recorded_turns(const History& history, std::vector<TurnLuck> turns) {
  const rules::Turn first = history.battle().first_turn;
  std::erase_if(turns, [&](const TurnLuck& one) { return one.turn > 0 && one.turn < first; });
  if (!left_to_chance(turns.front())) turns.erase(turns.begin());
  return turns;
}

template <class Take>
void weigh_each(const MemoizedHistory& history, Weigher::Dice dice, const Take& take) {
  Weigher weigher(*history, dice);
  history.walk(
      dice == Weigher::Dice::real ? "luck" : "simulated luck",
      [&](const ActionRecord& record, const rules::Battle& before) {
        return weigher.weigh(record, before);
      },
      [&](Place place, const Weighing& weighing) {
        weigher.pass(weighing);
        take(place, weighing);
        return true;
      });
}

void add_luck(std::vector<SideLuck>& sides, const Weighing& weighing) {
  for (std::size_t side = 0; side < weighing.sides.size(); ++side) {
    sides.at(side) += weighing.sides[side];
  }
}

void count_weighing(LuckCoverage& weighed, Weighing::Kind kind) {
  switch (kind) {
    case Weighing::Kind::no_part:
    case Weighing::Kind::certain: break;
    case Weighing::Kind::stated: ++weighed.stated; break;
    case Weighing::Kind::simulated: ++weighed.simulated; break;
    case Weighing::Kind::over_limit: ++weighed.over_limit; break;
    case Weighing::Kind::unknown: ++weighed.unknown; break;
    case Weighing::Kind::exact: ++weighed.exact; break;
    case Weighing::Kind::sampled: ++weighed.sampled; break;
    case Weighing::Kind::estimated: ++weighed.estimated; break;
  }
}

void consider_as_turning_point(std::vector<TurningPoint>& points, const History& history,
                               Place place, const Weighing& weighing) {
  if (weighing.swing < kLeastSwing) return;
  const auto smaller = [&](const TurningPoint& other) { return other.swing < weighing.swing; };
  points.insert(std::find_if(points.begin(), points.end(), smaller),
                {.action = history.id_at(place),
                 .turn = weighing.turn,
                 .favoured = history.battle().sides.at(weighing.favoured).id,
                 .swing = weighing.swing,
                 .chance = weighing.chance,
                 .exact = weighing.kind == Weighing::Kind::exact});
  if (points.size() > kMaxTurningPoints) points.pop_back();
}

}  // namespace

double SideLuck::spread() const { return std::sqrt(variance); }

// Each action's luck averages nothing whatever came before it, so the variances add.
SideLuck& SideLuck::operator+=(const SideLuck& more) {
  dealt = {dealt.actual + more.dealt.actual, dealt.expected + more.dealt.expected};
  taken = {taken.actual + more.taken.actual, taken.expected + more.taken.expected};
  variance += more.variance;
  return *this;
}

bool used_simulated_dice(const ActionRecord& record) {
  const auto simulated = [](const auto& rolled) {
    return rolled.source == rules::Source::simulated;
  };
  const std::vector<rules::Throw>& throws = record.working().throws;
  return std::any_of(throws.begin(), throws.end(), [&](const rules::Throw& thrown) {
    const rules::Roll* roll = rules::find(record.action.rolls, thrown.step);
    if (thrown.faces.empty()) return roll != nullptr && simulated(*roll);
    return std::any_of(thrown.faces.begin(), thrown.faces.end(), simulated);
  });
}

Luck luck_of(const MemoizedHistory& history) {
  const rules::Battle& battle = history->battle();
  Luck luck{.sides = std::vector<SideLuck>(battle.sides.size()), .turns = blank_turns(battle)};
  weigh_each(history, Weigher::Dice::real, [&](Place place, const Weighing& weighing) {
    count_weighing(luck.weighed, weighing.kind);
    add_luck(luck.sides, weighing);
    add_luck(luck.turns.at(weighing.turn).sides, weighing);
    consider_as_turning_point(luck.turning_points, *history, place, weighing);
  });
  for (TurningPoint& point : luck.turning_points) {
    const auto narration = narration_at(history, history->place_of(point.action));
    point.text = narration->text;
    point.results = narration->results;
  }
  luck.turns = recorded_turns(*history, std::move(luck.turns));
  luck.verdict = judge_luck(battle, luck);
  return luck;
}

std::vector<TurnLuck> simulated_luck_of(const MemoizedHistory& history) {
  if (!history->opened().opening.generated) return {};
  if (luck_of(history).weighed.simulated > kMaxWeighedRolls) return {};

  std::vector<TurnLuck> turns = blank_turns(history->battle());
  weigh_each(history, Weigher::Dice::any, [&](Place, const Weighing& weighing) {
    add_luck(turns.at(weighing.turn).sides, weighing);
  });
  if (std::none_of(turns.begin(), turns.end(), left_to_chance)) return {};
  return recorded_turns(*history, std::move(turns));
}

}  // namespace adjutant::replay
