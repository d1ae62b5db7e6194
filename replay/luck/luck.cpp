#include "replay/luck/luck.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "replay/luck/verdict.h"
#include "replay/luck/worth.h"
#include "replay/timeline.h"
#include "rules/error.h"
#include "rules/odds.h"

namespace adjutant::replay {
namespace {

// The runs of the rules that a battle's actions share between them.
constexpr int kLuckBudget = 250'000;
constexpr int kMostForOneAction = 1'000;
// An action is weighed without the ends that are not known, if they are no likelier than this.
constexpr double kMostUnknown = 0.05;
constexpr double kLeastSwing = 1;

using Harms = std::vector<double>;  // by side

double dealt_by(const Harms& harms, std::size_t side) {
  return std::accumulate(harms.begin(), harms.end(), 0.0) - harms[side];
}

double lead_of(const Harms& harms, std::size_t side) { return dealt_by(harms, side) - harms[side]; }

// What an action did, and all that it might have done.
struct Prospects {
  struct End {
    double chance = 0;
    Harms harms;
  };
  Harms actual;
  std::vector<End> ends;

  [[nodiscard]] Fortune fortune(std::size_t side) const {
    Fortune fortune{.dealt = {dealt_by(actual, side)}, .taken = {actual[side]}};
    for (const End& end : ends) {
      fortune.dealt.expected += end.chance * dealt_by(end.harms, side);
      fortune.taken.expected += end.chance * end.harms[side];
    }
    for (const End& end : ends) {
      const double departure = lead_of(end.harms, side) - fortune.expected_lead();
      fortune.variance += end.chance * departure * departure;
    }
    return fortune;
  }

  [[nodiscard]] double chance_of_as_much(std::size_t side) const {
    const double least = lead_of(actual, side) - kNegligibleWorth;
    double chance = 0;
    for (const End& end : ends) chance += lead_of(end.harms, side) >= least ? end.chance : 0;
    return chance;
  }
};

bool took_place(const Play& play) { return play.seen && play.live() && !play.waiting(); }

bool threw_dice(const Play& play) {
  const std::vector<rules::Throw>& throws = play.working().throws;
  return std::any_of(throws.begin(), throws.end(),
                     [](const rules::Throw& thrown) { return thrown.pool.dice > 0; });
}

// A count from another pool than this one tells only within bounds what these dice did.
bool result_in_doubt(const Play& play) {
  const std::vector<rules::Throw>& throws = play.working().throws;
  return std::any_of(throws.begin(), throws.end(), [](const rules::Throw& thrown) {
    return thrown.bounds && thrown.bounds->low != thrown.bounds->high;
  });
}

int budget_for_each_action(const Line& line) {
  int rolls = 0;
  for (ActionId id{1}; id <= line.last(); id = id.next()) {
    const Play& play = line[id];
    if (took_place(play) && threw_dice(play) && !used_simulated_dice(play)) ++rolls;
  }
  return std::min(kMostForOneAction, kLuckBudget / std::clamp(rolls, 1, kMaxWeighedRolls));
}

class Scales {
 public:
  explicit Scales(const Line& line) : line_(line), budget_(budget_for_each_action(line)) {
    luck_.sides.resize(line.battle().sides.size());
    for (rules::Turn turn = 0; turn <= line.battle().turn; ++turn) {
      luck_.turns.push_back({turn, luck_.sides});
    }
  }

  void weigh(const Play& play, const rules::Battle& before) {
    if (!took_place(play)) return;
    Weighed& weighed = luck_.weighed;
    if (!threw_dice(play)) {
      weigh_without_dice(play, before);
    } else if (line_.opened().opening.generated || used_simulated_dice(play)) {
      ++weighed.simulated;
    } else if (++rolls_ > kMaxWeighedRolls) {
      ++weighed.over_limit;
    } else if (result_in_doubt(play) || !weigh_against_odds(play, before)) {
      ++weighed.unknown;
    }
  }

  Luck finish() && {
    const std::vector<Fortune>& setup = luck_.turns.front().sides;
    const auto chanced = [](const Fortune& side) { return side.variance > 0; };
    if (std::none_of(setup.begin(), setup.end(), chanced)) luck_.turns.erase(luck_.turns.begin());
    luck_.verdict = judge_luck(line_.battle(), luck_);
    return std::move(luck_);
  }

 private:
  // What the rules bring about with no dice was to be expected. The umpire's own changes, and
  // stated outcomes, say nothing of either dice or decisions.
  void weigh_without_dice(const Play& play, const rules::Battle& before) {
    if (!play.working().outcomes.empty()) {
      ++luck_.weighed.stated;
      return;
    }
    const rules::ActionType* type = rules::find_named(line_.system().actions, play.action.verb);
    if (type == nullptr || type->shared) return;
    const Harms harms = harm_done(before, play.effects());
    add({harms, {{1, harms}}}, before);
  }

  bool weigh_against_odds(const Play& play, const rules::Battle& before) {
    rules::Odds odds;
    try {
      odds = rules::odds_of({line_.system(), before, line_.first_cells()},
                            rules::without_dice(play.action), budget_, play.id.number);
    } catch (const rules::Error&) {
      return false;  // such as a decision that other dice would have made nonsense of
    }

    Prospects prospects{harm_done(before, play.effects())};
    double known = 0;
    for (const rules::Outcome& outcome : odds.outcomes) {
      if (outcome.prompt) continue;
      const double chance =
          static_cast<double>(outcome.chance.share) / static_cast<double>(rules::Chance::kCertain);
      prospects.ends.push_back({chance, harm_done(before, outcome.effects)});
      known += chance;
    }
    if (known < 1 - kMostUnknown) return false;
    for (Prospects::End& end : prospects.ends) end.chance /= known;

    const bool exact = odds.exact && prospects.ends.size() == odds.outcomes.size();
    Weighed& weighed = luck_.weighed;
    ++(exact ? weighed.exact : odds.samples > 0 ? weighed.sampled : weighed.estimated);
    add(prospects, before);
    consider_as_turning_point(play, before, prospects, exact);
    return true;
  }

  void add(const Prospects& prospects, const rules::Battle& before) {
    for (std::size_t side = 0; side < before.sides.size(); ++side) {
      const Fortune fortune = prospects.fortune(side);
      luck_.sides.at(side) += fortune;
      luck_.turns.at(before.turn).sides.at(side) += fortune;
    }
  }

  void consider_as_turning_point(const Play& play, const rules::Battle& before,
                                 const Prospects& prospects, bool exact) {
    TurningPoint point{.action = play.id, .turn = before.turn, .exact = exact};
    for (std::size_t side = 0; side < before.sides.size(); ++side) {
      const double swing = prospects.fortune(side).luck();
      if (swing <= point.swing) continue;
      point.favoured = before.sides[side].id;
      point.swing = swing;
      point.chance = prospects.chance_of_as_much(side);
    }
    if (point.swing < kLeastSwing) return;

    Told told = tell(line_.system(), before, play);
    point.text = std::move(told.text);
    point.results = std::move(told.results);
    std::vector<TurningPoint>& points = luck_.turning_points;
    const auto smaller = [&](const TurningPoint& other) { return other.swing < point.swing; };
    const auto place = std::find_if(points.begin(), points.end(), smaller);
    points.insert(place, std::move(point));
    if (points.size() > kMaxTurningPoints) points.pop_back();
  }

  const Line& line_;
  int budget_;
  int rolls_ = 0;
  Luck luck_;
};

}  // namespace

double Fortune::spread() const { return std::sqrt(variance); }

// Each action's luck averages nothing whatever came before it, so the variances add.
Fortune& Fortune::operator+=(const Fortune& more) {
  dealt = {dealt.actual + more.dealt.actual, dealt.expected + more.dealt.expected};
  taken = {taken.actual + more.taken.actual, taken.expected + more.taken.expected};
  variance += more.variance;
  return *this;
}

bool used_simulated_dice(const Play& play) {
  const auto simulated = [](const auto& rolled) {
    return rolled.source == rules::Source::simulated;
  };
  const std::vector<rules::Throw>& throws = play.working().throws;
  return std::any_of(throws.begin(), throws.end(), [&](const rules::Throw& thrown) {
    const rules::Roll* roll = rules::find(play.action.rolls, thrown.step);
    if (thrown.faces.empty()) return roll != nullptr && simulated(*roll);
    return std::any_of(thrown.faces.begin(), thrown.faces.end(), simulated);
  });
}

Luck luck_of(const Line& line) {
  Scales scales(line);
  line.walk(ActionId{1}, [&](const Play& play, const rules::Battle& before) {
    scales.weigh(play, before);
    return true;
  });
  return std::move(scales).finish();
}

}  // namespace adjutant::replay
