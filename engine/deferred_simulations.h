// Simulations for a program with one thread. Each runs to its end when it is first polled.
#pragma once

#include <cstdint>
#include <deque>

#include "club/games/simulations.h"

namespace adjutant::engine {

class DeferredSimulations final : public club::Simulations {
 public:
  std::optional<club::JobReport> start(const std::string& owner,
                                       replay::Simulation simulation) override;
  club::JobReport report(const std::string& owner, const std::string& id) override;
  club::JobReport cancel(const std::string& owner, const std::string& id) override;

 private:
  struct Job {
    std::string owner;
    club::JobReport report;
    std::optional<replay::Simulation> waiting;
  };
  Job& find(const std::string& owner, const std::string& id);

  std::deque<Job> jobs_;  // the oldest first
  std::uint64_t started_ = 0;
};

}  // namespace adjutant::engine
