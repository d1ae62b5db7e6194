#include "replay/analysis/simulation.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/table/sampled_table.h"

namespace adjutant::replay {
namespace {

using Counts = std::map<std::string, int>;

template <class Key>
void add_to(std::map<Key, int>& counts, const std::map<Key, int>& more) {
  for (const auto& [key, count] : more) counts[key] += count;
}

std::vector<std::pair<std::string, int>> commonest_first(const Counts& counts) {
  std::vector<std::pair<std::string, int>> all(counts.begin(), counts.end());
  std::stable_sort(all.begin(), all.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  return all;
}

struct SideTotals {
  rules::Figures figures = 0;
  int good_order = 0;
};

SideTotals totals_of(const rules::SideId& side, const rules::Battle& battle) {
  SideTotals totals;
  for (const rules::Unit& unit : battle.units) {
    if (unit.side != side || unit.gone()) continue;
    totals.figures += unit.figures;
    if (unit.status == rules::kGood) ++totals.good_order;
  }
  return totals;
}

// Nothing but whole numbers, so that the order in which runs are added makes no difference.
class Tally {
 public:
  void add(const Playout& playout) {
    for (const rules::Unit& unit : playout.battle.units) {
      OfUnit& tally = units_[unit.id];
      if (tally.statuses.empty()) tally = {unit.name, unit.side};
      ++tally.figures.runs[unit.figures];
      ++tally.statuses[unit.status];
    }
    for (const rules::Side& side : playout.battle.sides) {
      const SideTotals totals = totals_of(side.id, playout.battle);
      ++sides_[side.id].figures.runs[totals.figures];
      ++sides_[side.id].good_order.runs[totals.good_order];
    }
    set_aside_ += playout.set_aside;
    checks_rolled_ += playout.checks_rolled;
    for (const std::string& lack : playout.unresolved) ++unresolved_[lack];
  }

  void add(const Tally& more) {
    for (const auto& [id, unit] : more.units_) {
      OfUnit& tally = units_.try_emplace(id, OfUnit{unit.name, unit.side}).first->second;
      add_to(tally.figures.runs, unit.figures.runs);
      add_to(tally.statuses, unit.statuses);
    }
    for (const auto& [id, side] : more.sides_) {
      add_to(sides_[id].figures.runs, side.figures.runs);
      add_to(sides_[id].good_order.runs, side.good_order.runs);
    }
    set_aside_ += more.set_aside_;
    checks_rolled_ += more.checks_rolled_;
    add_to(unresolved_, more.unresolved_);
  }

  // The units are in the order of the battle as played, and then any others.
  Forecast forecast(const rules::Battle& played) && {
    Forecast forecast{.set_aside = set_aside_,
                      .checks_rolled = checks_rolled_,
                      .unresolved = commonest_first(unresolved_)};
    for (const rules::Unit& unit : played.units) {
      if (const auto tally = units_.extract(unit.id)) {
        forecast.units.push_back({unit.id, unit.name, unit.side, outcome_of(unit),
                                  tally.mapped().figures,
                                  commonest_first(tally.mapped().statuses)});
      }
    }
    for (const auto& [id, unit] : units_) {
      forecast.units.push_back(
          {id, unit.name, unit.side, std::nullopt, unit.figures, commonest_first(unit.statuses)});
    }
    for (const rules::Side& side : played.sides) {
      forecast.sides.push_back({side.id, side.name, totals_of(side.id, played).figures,
                                sides_[side.id].figures, sides_[side.id].good_order});
    }
    return forecast;
  }

 private:
  struct OfUnit {
    std::string name;
    rules::SideId side;
    Spread figures;
    Counts statuses;
  };
  struct OfSide {
    Spread figures;
    Spread good_order;
  };

  std::map<rules::UnitId, OfUnit> units_;
  std::map<rules::SideId, OfSide> sides_;
  std::int64_t set_aside_ = 0;
  std::int64_t checks_rolled_ = 0;
  Counts unresolved_;
};

int runs_allowed(std::optional<int> asked, std::int64_t cost) {
  if (asked && *asked < 1) throw rules::Error("runs", "a simulation takes at least one run");
  const int most = static_cast<int>(std::min<std::int64_t>(kMaxRuns, kMaxSimulationWork / cost));
  const int runs = asked.value_or(std::clamp(most, 1, kUsualRuns));
  if (runs <= most) return runs;
  throw Error(Error::Kind::over_limit,
              fmt::format("{} runs of {} actions is over the limit of {} runs and {} actions in "
                          "all; ask for at most {} runs, or start later",
                          runs, cost, kMaxRuns, kMaxSimulationWork, most));
}

}  // namespace

Simulation::Simulation(const History& history, const SimulationPlan& plan)
    : script_(history, plan.from, plan.changes),
      played_(history.battle()),
      runs_(runs_allowed(plan.runs, script_.cost())),
      seed_(plan.seed) {}

std::optional<Forecast> Simulation::run(RunCount& progress, const Executor& executor) const {
  std::vector<Tally> tallies(executor.width());
  std::atomic<int> next = 0;
  std::vector<Executor::Job> jobs;
  for (Tally& result : tallies) {
    jobs.emplace_back([&] {
      Script::Player player(script_);
      Tally tally;  // local, so that jobs do not write to one cache line
      try {
        for (int run = next++; run < runs_ && !progress.cancelled; run = next++) {
          tally.add(player.play(rules::seed_for(seed_, run)));
          ++progress.done;
        }
      } catch (...) {
        next = runs_;  // stops the other jobs
        throw;
      }
      result = std::move(tally);
    });
  }
  executor.run(jobs);
  if (progress.cancelled) return std::nullopt;

  Tally all;
  for (const Tally& tally : tallies) all.add(tally);
  Forecast forecast = std::move(all).forecast(played_);
  forecast.runs = runs_;
  forecast.seed = seed_;
  forecast.from = script_.first();
  return forecast;
}

}  // namespace adjutant::replay
