// Simulations that run in the background, for someone to poll. They are held only in memory.
//
// A job is seen only by its owner, since it may have been worked out from their secrets. Every
// function may be called from any thread, and none waits for a simulation.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "replay/review/simulation.h"

namespace adjutant::replay {

struct JobReport {
  enum class Status { running, finished, cancelled, failed };

  std::string id;
  Status status = Status::running;
  int runs = 0;
  int done = 0;
  std::uint64_t seed = 1;
  std::string error;                         // if it failed
  std::shared_ptr<const Forecast> forecast;  // if it finished
};
std::string spell(JobReport::Status status);

class SimulationJobs {
 public:
  static constexpr int kMaxRunning = 2;
  static constexpr std::size_t kMaxKept = 32;

  SimulationJobs();
  // Cancels those that are running, and waits for them.
  ~SimulationJobs();

  // None if the owner has one running already, or kMaxRunning are.
  std::optional<JobReport> start(const std::string& owner, Simulation simulation);
  // These throw not_found.
  JobReport report(const std::string& owner, const std::string& id);
  JobReport cancel(const std::string& owner, const std::string& id);

 private:
  class Job;
  Job& find(const std::string& owner, const std::string& id);

  std::mutex mutex_;
  std::deque<std::unique_ptr<Job>> jobs_;  // the oldest first
  std::uint64_t started_ = 0;
};

}  // namespace adjutant::replay
