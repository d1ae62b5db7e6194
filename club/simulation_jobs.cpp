#include "club/simulation_jobs.h"

#include <algorithm>
#include <thread>

#include "club/heavy_reads.h"
#include "club/threaded_executor.h"
#include "replay/history/interruption.h"

namespace adjutant::club {

using Status = JobReport::Status;

class SimulationJobs::Job {
 public:
  Job(std::string owner, std::string id, replay::Simulation simulation,
      std::shared_ptr<HeavyReads::Ticket> ticket)
      : owner_(std::move(owner)),
        ticket_(std::move(ticket)),
        report_{.id = std::move(id), .runs = simulation.runs(), .seed = simulation.seed()},
        thread_([this](const replay::Simulation& moved) { work(moved); }, std::move(simulation)) {}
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
  void work(const replay::Simulation& simulation) {
    std::shared_ptr<const replay::Forecast> forecast;
    std::string error;
    try {
      ticket_->run([this] { return progress_.cancelled.load(); },
                   [&] {
                     if (auto made = simulation.run(progress_, ThreadedExecutor())) {
                       forecast = std::make_shared<const replay::Forecast>(*std::move(made));
                     }
                   });
    } catch (const replay::Interrupted&) {
      // It was cancelled, and has ended already.
    } catch (const std::exception& failure) {
      error = failure.what();
    }
    ticket_.reset();
    at_work_ = false;
    end(forecast ? Status::finished : Status::failed, forecast, error);
  }

  // Only the first ending counts.
  void end(Status status, std::shared_ptr<const replay::Forecast> forecast, std::string error) {
    const std::lock_guard lock(mutex_);
    if (report_.status != Status::running) return;
    report_.status = status;
    report_.forecast = std::move(forecast);
    report_.error = std::move(error);
  }

  std::string owner_;
  std::shared_ptr<HeavyReads::Ticket> ticket_;
  std::mutex mutex_;
  JobReport report_;
  replay::RunCount progress_;
  std::atomic<bool> at_work_ = true;
  std::jthread thread_;  // last, so that it starts after the rest and is joined before them
};

SimulationJobs::SimulationJobs(HeavyReads& pool) : pool_(pool) {}
SimulationJobs::~SimulationJobs() = default;

std::optional<JobReport> SimulationJobs::start(const std::string& owner,
                                               replay::Simulation simulation) {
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
  jobs_.push_back(std::make_unique<Job>(owner, id, std::move(simulation), pool_.admit()));
  return jobs_.back()->report();
}

SimulationJobs::Job& SimulationJobs::find(const std::string& owner, const std::string& id) {
  for (const auto& job : jobs_) {
    if (job->owner() == owner && job->report().id == id) return *job;
  }
  not_found(id);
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

}  // namespace adjutant::club
