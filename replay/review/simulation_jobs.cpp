#include "replay/review/simulation_jobs.h"

#include <algorithm>
#include <thread>

#include "replay/error.h"
#include "rules/error.h"

namespace adjutant::replay {

using Status = JobReport::Status;

class SimulationJobs::Job {
 public:
  Job(std::string owner, std::string id, Simulation simulation)
      : owner_(std::move(owner)),
        report_{.id = std::move(id), .runs = simulation.runs(), .seed = simulation.seed()},
        thread_([this](const Simulation& moved) { work(moved); }, std::move(simulation)) {}
  ~Job() { progress_.cancelled = true; }

  [[nodiscard]] const std::string& owner() const { return owner_; }
  // A cancelled job is at work until its last runs end.
  [[nodiscard]] bool at_work() const { return at_work_; }

  JobReport report() {
    const std::lock_guard lock(mutex_);
    report_.done = progress_.done;
    return report_;
  }

  void cancel() {
    end(Status::cancelled, nullptr, "");
    progress_.cancelled = true;
  }

 private:
  void work(const Simulation& simulation) {
    std::shared_ptr<const Forecast> forecast;
    std::string error;
    try {
      if (auto made = simulation.run(progress_))
        forecast = std::make_shared<const Forecast>(*std::move(made));
    } catch (const std::exception& failure) {
      error = failure.what();
    }
    at_work_ = false;
    end(forecast ? Status::finished : Status::failed, forecast, error);
  }

  // Only the first ending counts.
  void end(Status status, std::shared_ptr<const Forecast> forecast, std::string error) {
    const std::lock_guard lock(mutex_);
    if (report_.status != Status::running) return;
    report_.status = status;
    report_.forecast = std::move(forecast);
    report_.error = std::move(error);
  }

  std::string owner_;
  std::mutex mutex_;
  JobReport report_;
  RunCount progress_;
  std::atomic<bool> at_work_ = true;
  std::jthread thread_;  // last, so that it starts after the rest and is joined before them
};

std::string spell(Status status) {
  switch (status) {
    case Status::finished: return "finished";
    case Status::cancelled: return "cancelled";
    case Status::failed: return "failed";
    case Status::running: break;
  }
  return "running";
}

SimulationJobs::SimulationJobs() = default;
SimulationJobs::~SimulationJobs() = default;

std::optional<JobReport> SimulationJobs::start(const std::string& owner, Simulation simulation) {
  const std::lock_guard lock(mutex_);
  int running = 0;
  for (const auto& job : jobs_) {
    if (job->report().status != Status::running) continue;
    if (job->owner() == owner || ++running == kMaxRunning) return std::nullopt;
  }
  if (jobs_.size() == kMaxKept) {
    const auto idle =
        std::find_if(jobs_.begin(), jobs_.end(), [](const auto& job) { return !job->at_work(); });
    if (idle == jobs_.end()) return std::nullopt;
    jobs_.erase(idle);
  }
  const std::string id = "s" + std::to_string(++started_);
  return jobs_.emplace_back(std::make_unique<Job>(owner, id, std::move(simulation)))->report();
}

SimulationJobs::Job& SimulationJobs::find(const std::string& owner, const std::string& id) {
  for (const auto& job : jobs_) {
    if (job->owner() == owner && job->report().id == id) return *job;
  }
  throw Error(Error::Kind::not_found, "there is no simulation " + rules::in_quotes(id));
}

JobReport SimulationJobs::report(const std::string& owner, const std::string& id) {
  const std::lock_guard lock(mutex_);
  return find(owner, id).report();
}

JobReport SimulationJobs::cancel(const std::string& owner, const std::string& id) {
  const std::lock_guard lock(mutex_);
  Job& job = find(owner, id);
  job.cancel();
  return job.report();
}

}  // namespace adjutant::replay
