// The rest of a battle played thousands of times, with the recorded decisions and fresh dice.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "replay/analysis/executor.h"
#include "replay/analysis/script.h"
#include "replay/analysis/share.h"
#include "replay/analysis/unit_outcome.h"

namespace adjutant::replay {

inline constexpr int kUsualRuns = 2'000;
inline constexpr int kMaxRuns = 100'000;
// Runs times actions, as cost_of counts them.
inline constexpr std::int64_t kMaxSimulationWork = 20'000'000;

inline constexpr const char* kSimulationCaveat =
    "Every run keeps the decisions that were recorded. With other dice, the players would have "
    "decided differently.";

struct SimulationPlan {
  ActionId from;            // the first action to roll again; none for the start
  rules::Fields changes;    // a what-if on that action
  std::optional<int> runs;  // kUsualRuns, or as many as the limit allows
  std::uint64_t seed = 1;
};

struct Forecast {
  struct Unit {
    rules::UnitId id;
    std::string name;
    rules::SideId side;
    std::optional<UnitOutcome> played;
    Spread figures;  // over the runs in which it was in the battle
    std::vector<std::pair<std::string, int>> statuses;  // with their runs, the commonest first
    bool operator==(const Unit&) const = default;
  };
  struct Side {
    rules::SideId id;
    std::string name;
    rules::Figures played = 0;
    Spread figures;     // left on the table
    Spread good_order;  // units
    bool operator==(const Side&) const = default;
  };

  int runs = 0;
  std::uint64_t seed = 1;
  ActionId from;  // none if there was nothing to roll
  std::vector<Unit> units;
  std::vector<Side> sides;
  // These two are over all the runs.
  std::int64_t set_aside = 0;
  std::int64_t checks_rolled = 0;
  std::vector<std::pair<std::string, int>> unresolved;  // with their runs, the commonest first

  [[nodiscard]] double per_run(std::int64_t total) const {
    return static_cast<double>(total) / runs;
  }
  bool operator==(const Forecast&) const = default;
};

// Shared with a simulation while it runs.
struct RunCount {
  std::atomic<int> done = 0;
  std::atomic<bool> cancelled = false;
};

class Simulation {
 public:
  // Throws over_limit for too much work, and as a what-if would for its changes.
  Simulation(const History& history, const SimulationPlan& plan);

  [[nodiscard]] int runs() const { return runs_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }

  // The forecast is the same whatever the executor. There is none if it is cancelled.
  [[nodiscard]] std::optional<Forecast> run(RunCount& progress,
                                            const Executor& executor = {}) const;

 private:
  Script script_;
  rules::Battle played_;
  int runs_;
  std::uint64_t seed_;
};

}  // namespace adjutant::replay
