// Simulations that are started by one request and polled by others. They are held only in memory.
// A job is seen only by its owner, since it may have been worked out from their secrets.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "replay/analysis/simulation.h"

namespace adjutant::club {

struct JobReport {
  enum class Status { running, finished, cancelled, failed };

  std::string id;
  Status status = Status::running;
  int runs = 0;
  int done = 0;
  std::uint64_t seed = 1;
  std::string error;                                 // if it failed
  std::shared_ptr<const replay::Forecast> forecast;  // if it finished
};
std::string to_string(JobReport::Status status);

class Simulations {
 public:
  static constexpr int kMaxRunning = 2;
  static constexpr std::size_t kMaxKept = 32;

  virtual ~Simulations() = default;

  // None if the owner has one running already, or kMaxRunning are. Throws Busy as a heavy read
  // does.
  virtual std::optional<JobReport> start(const std::string& owner,
                                         replay::Simulation simulation) = 0;
  // These throw not_found.
  virtual JobReport report(const std::string& owner, const std::string& id) = 0;
  virtual JobReport cancel(const std::string& owner, const std::string& id) = 0;

 protected:
  [[noreturn]] static void not_found(const std::string& id);
};

}  // namespace adjutant::club
