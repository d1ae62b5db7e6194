#include "replay/luck/luck.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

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
  enum class Basis { exact, sampled, estimated };

  Harms actual;
  std::vector<End> ends;
  Basis basis = Basis::exact;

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

// The actions that took place with dice of which `counts` approves.
int rolls_in(const Line& line, bool (*counts)(const Play&)) {
  int rolls = 0;
  for (ActionId id{1}; id <= line.last(); id = id.next()) {
    const Play& play = line[id];
    if (took_place(play) && threw_dice(play) && counts(play)) ++rolls;
  }
  return rolls;
}

int budget_for_each(int rolls) {
  return std::min(kMostForOneAction, kLuckBudget / std::clamp(rolls, 1, kMaxWeighedRolls));
}

std::optional<rules::Odds> odds_before(const Line& line, const Play& play,
                                       const rules::Battle& before, int budget) {
  try {
    return rules::odds_of({line.system(), before, line.first_cells()},
                          rules::without_dice(play.action), budget, play.id.number);
  } catch (const rules::Error&) {
    return std::nullopt;  // such as a decision that other dice would have made nonsense of
  }
}

// None if the action's result or its odds are not known.
std::optional<Prospects> prospects_of(const Line& line, const Play& play,
                                      const rules::Battle& before, int budget) {
  if (result_in_doubt(play)) return std::nullopt;
  const std::optional<rules::Odds> odds = odds_before(line, play, before, budget);
  if (!odds) return std::nullopt;

  Prospects prospects{harm_done(before, play.effects())};
  double known = 0;
  for (const rules::Outcome& outcome : odds->outcomes) {
    if (outcome.prompt) continue;
    const double chance =
        static_cast<double>(outcome.chance.share) / static_cast<double>(rules::Chance::kCertain);
    prospects.ends.push_back({chance, harm_done(before, outcome.effects)});
    known += chance;
  }
  if (known < 1 - kMostUnknown) return std::nullopt;
  for (Prospects::End& end : prospects.ends) end.chance /= known;

  if (odds->samples > 0) {
    prospects.basis = Prospects::Basis::sampled;
  } else if (!odds->exact || prospects.ends.size() < odds->outcomes.size()) {
    prospects.basis = Prospects::Basis::estimated;
  }
  return prospects;
}

std::vector<TurnLuck> blank_turns(const rules::Battle& battle) {
  std::vector<TurnLuck> turns;
  for (rules::Turn turn = 0; turn <= battle.turn; ++turn) {
    turns.push_back({turn, std::vector<Fortune>(battle.sides.size())});
  }
  return turns;
}

bool left_to_chance(const TurnLuck& turn) {
  return std::any_of(turn.sides.begin(), turn.sides.end(),
                     [](const Fortune& side) { return side.variance > 0; });
}

// The setting up is no turn, unless it had dice.
std::vector<TurnLuck> without_idle_setup(std::vector<TurnLuck> turns) {
  if (!left_to_chance(turns.front())) turns.erase(turns.begin());
  return turns;
}

class Scales {
 public:
  explicit Scales(const Line& line) : line_(line), budget_(budget_for_each(rolls_in(line, real))) {
    luck_.sides.resize(line.battle().sides.size());
    luck_.turns = blank_turns(line.battle());
  }

  void weigh(const Play& play, const rules::Battle& before) {
    if (!took_place(play)) return;
    Weighed& weighed = luck_.weighed;
    if (!threw_dice(play)) {
      weigh_without_dice(play, before);
    } else if (line_.opened().opening.generated || !real(play)) {
      ++weighed.simulated;
    } else if (++rolls_ > kMaxWeighedRolls) {
      ++weighed.over_limit;
    } else if (const auto prospects = prospects_of(line_, play, before, budget_)) {
      count(prospects->basis);
      add(*prospects, before);
      consider_as_turning_point(play, before, *prospects);
    } else {
      ++weighed.unknown;
    }
  }

  Luck finish() && {
    luck_.turns = without_idle_setup(std::move(luck_.turns));
    luck_.verdict = judge_luck(line_.battle(), luck_);
    return std::move(luck_);
  }

 private:
  static bool real(const Play& play) { return !used_simulated_dice(play); }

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

  void count(Prospects::Basis basis) {
    switch (basis) {
      case Prospects::Basis::exact: ++luck_.weighed.exact; break;
      case Prospects::Basis::sampled: ++luck_.weighed.sampled; break;
      case Prospects::Basis::estimated: ++luck_.weighed.estimated; break;
    }
  }

  void add(const Prospects& prospects, const rules::Battle& before) {
    for (std::size_t side = 0; side < before.sides.size(); ++side) {
      const Fortune fortune = prospects.fortune(side);
      luck_.sides.at(side) += fortune;
      luck_.turns.at(before.turn).sides.at(side) += fortune;
    }
  }

  void consider_as_turning_point(const Play& play, const rules::Battle& before,
                                 const Prospects& prospects) {
    const bool exact = prospects.basis == Prospects::Basis::exact;
    TurningPoint point{.action = play.id, .turn = before.turn, .exact = exact};
    for (std::size_t side = 0; side < before.sides.size(); ++side) {
      const double swing = prospects.fortune(side).luck();
      if (swing <= point.swing) continue;
      point.favoured = before.sides[side].id;
      point.swing = swing;
      point.chance = prospects.chance_of_as_much(side);
    }
    std::vector<TurningPoint>& points = luck_.turning_points;
    if (point.swing < kLeastSwing) return;
    if (points.size() == kMaxTurningPoints && point.swing <= points.back().swing) return;

    Told told = tell(line_.system(), before, play);
    point.text = std::move(told.text);
    point.results = std::move(told.results);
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

std::vector<TurnLuck> simulated_luck_of(const Line& line) {
  if (!line.opened().opening.generated) return {};
  const int rolls = rolls_in(line, [](const Play&) { return true; });
  if (rolls > kMaxWeighedRolls) return {};

  std::vector<TurnLuck> turns = blank_turns(line.battle());
  line.walk(ActionId{1}, [&](const Play& play, const rules::Battle& before) {
    if (!took_place(play) || !threw_dice(play)) return true;
    const auto prospects = prospects_of(line, play, before, budget_for_each(rolls));
    if (!prospects) return true;
    for (std::size_t side = 0; side < before.sides.size(); ++side) {
      turns.at(before.turn).sides.at(side) += prospects->fortune(side);
    }
    return true;
  });
  if (std::none_of(turns.begin(), turns.end(), left_to_chance)) return {};
  return without_idle_setup(std::move(turns));
}

}  // namespace adjutant::replay
