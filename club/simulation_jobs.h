// Simulations that run in the background, each with one place in the pool of heavy reads. Every
// function may be called from any thread, and none waits for a simulation.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "club/games/simulations.h"

namespace adjutant::club {

class HeavyReads;

class SimulationJobs final : public Simulations {
 public:
  explicit SimulationJobs(HeavyReads& pool);
  // Cancels those that are running, and waits for them.
  ~SimulationJobs() override;

  std::optional<JobReport> start(const std::string& owner, replay::Simulation simulation) override;
  JobReport report(const std::string& owner, const std::string& id) override;
  JobReport cancel(const std::string& owner, const std::string& id) override;

 private:
  class Job;
  Job& find(const std::string& owner, const std::string& id);

  HeavyReads& pool_;
  std::mutex mutex_;
  std::deque<std::unique_ptr<Job>> jobs_;  // the oldest first
  std::uint64_t started_ = 0;
};

}  // namespace adjutant::club
