#include "engine/deferred_simulations.h"

#include <exception>
#include <utility>

namespace adjutant::engine {

using club::JobReport;

std::optional<JobReport> DeferredSimulations::start(const std::string& owner,
                                                    replay::Simulation simulation) {
  if (jobs_.size() == kMaxKept) jobs_.pop_front();
  const JobReport started{
      .id = "s" + std::to_string(++started_), .runs = simulation.runs(), .seed = simulation.seed()};
  jobs_.push_back({owner, started, std::move(simulation)});
  return started;
}

JobReport DeferredSimulations::report(const std::string& owner, const std::string& id) {
  Job& job = find(owner, id);
  const std::optional<replay::Simulation> simulation = std::exchange(job.waiting, std::nullopt);
  if (!simulation) return job.report;
  replay::RunCount progress;
  try {
    if (auto forecast = simulation->run(progress)) {
      job.report.forecast = std::make_shared<const replay::Forecast>(*std::move(forecast));
    }
  } catch (const std::exception& failure) {
    job.report.error = failure.what();
  }
  job.report.done = progress.done;
  job.report.status = job.report.forecast ? JobReport::Status::finished : JobReport::Status::failed;
  return job.report;
}

JobReport DeferredSimulations::cancel(const std::string& owner, const std::string& id) {
  Job& job = find(owner, id);
  if (job.waiting) job.report.status = JobReport::Status::cancelled;
  job.waiting.reset();
  return job.report;
}

DeferredSimulations::Job& DeferredSimulations::find(const std::string& owner,
                                                    const std::string& id) {
  for (Job& job : jobs_) {
    if (job.owner == owner && job.report.id == id) return job;
  }
  not_found(id);
}

}  // namespace adjutant::engine
