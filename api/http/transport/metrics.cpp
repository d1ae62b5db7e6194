#include "api/http/transport/metrics.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>

#include "api/http/router.h"

namespace adjutant::api::http {
namespace {

const std::time_t kStartTime = std::time(nullptr);

double seconds(std::chrono::microseconds time) {
  return std::chrono::duration<double>(time).count();
}

std::string labels_of(const Route* route) {
  if (route == nullptr) return R"(method="any",route="unmatched")";
  return fmt::format(R"(method="{}",route="{}")", route->method, route->pattern);
}

std::string heading(std::string_view name, std::string_view type, std::string_view help) {
  return fmt::format("# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
}

template <class Number>
std::string single(std::string_view name, std::string_view type, std::string_view help,
                   Number value) {
  return heading(name, type, help) + fmt::format("{} {}\n", name, value);
}

std::int64_t resident_bytes() {
  std::int64_t mapped_pages = 0;
  std::int64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * ::sysconf(_SC_PAGESIZE);
}

// Under the names that every Prometheus client gives them.
std::string process_metrics() {
  return single("process_cpu_seconds_total", "counter", "Processor time used.",
                static_cast<double>(std::clock()) / CLOCKS_PER_SEC) +
         single("process_resident_memory_bytes", "gauge", "Memory in use.", resident_bytes()) +
         single("process_start_time_seconds", "gauge", "When the server started, since 1970 UTC.",
                kStartTime);
}

}  // namespace

void Metrics::count_request(const Route* route, int status, std::chrono::microseconds taken) {
  const auto bucket =
      std::lower_bound(kBounds.begin(), kBounds.end(), taken.count()) - kBounds.begin();
  const std::lock_guard lock(mutex_);
  Tally& tally = tallies_[route];
  if (tally.labels.empty()) tally.labels = labels_of(route);
  ++tally.by_status[status];
  ++tally.by_duration[bucket];
  tally.taken += taken;
}

std::string Metrics::text(std::string_view version) const {
  std::string requests =
      heading("adjutant_http_requests_total", "counter", "Requests answered, by route and status.");
  std::string durations = heading("adjutant_http_request_duration_seconds", "histogram",
                                  "Time from a request's headers until its reply was ready.");
  for (const auto& [route, tally] : tallies()) {
    requests += tally.requests();
    durations += tally.durations();
  }
  return heading("adjutant_build_info", "gauge", "Always 1, with the version as a label.") +
         fmt::format("adjutant_build_info{{version=\"{}\"}} 1\n", version) + requests + durations +
         single("adjutant_http_connections", "gauge", "Open connections, streams included.",
                open_connections.load()) +
         single("adjutant_http_streams", "gauge", "Open live streams.", open_streams.load()) +
         process_metrics();
}

// A copy, so that no request waits while the text is written.
Metrics::Tallies Metrics::tallies() const {
  const std::lock_guard lock(mutex_);
  return tallies_;
}

std::string Metrics::Tally::requests() const {
  std::string text;
  for (const auto& [status, count] : by_status) {
    text +=
        fmt::format("adjutant_http_requests_total{{{},code=\"{}\"}} {}\n", labels, status, count);
  }
  return text;
}

std::string Metrics::Tally::durations() const {
  constexpr std::string_view kName = "adjutant_http_request_duration_seconds";
  std::string text;
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < by_duration.size(); ++i) {
    const std::string bound =
        i < kBounds.size() ? fmt::format("{}", seconds(std::chrono::microseconds(kBounds[i])))
                           : "+Inf";
    count += by_duration[i];
    text += fmt::format("{}_bucket{{{},le=\"{}\"}} {}\n", kName, labels, bound, count);
  }
  text += fmt::format("{}_sum{{{}}} {}\n", kName, labels, seconds(taken));
  text += fmt::format("{}_count{{{}}} {}\n", kName, labels, count);
  return text;
}

}  // namespace adjutant::api::http
