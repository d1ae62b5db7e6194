// What a server counts about itself, and the same in Prometheus's text format.
//
// Every label comes from the table of routes or is a status, so no client can add a series, and
// none holds a game's name or a token. Any thread may use it.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

namespace adjutant::api::http {

struct Route;

inline constexpr const char* kMetricsMediaType = "text/plain; version=0.0.4; charset=utf-8";

class Metrics {
 public:
  // The route is null for a request that matched none. It is known by its address, so these
  // metrics can serve only one server.
  void count_request(const Route* route, int status, std::chrono::microseconds taken);

  [[nodiscard]] std::string text(std::string_view version) const;

  std::atomic<std::size_t> open_connections = 0;
  std::atomic<std::size_t> open_streams = 0;

 private:
  // The histogram's upper bounds, in microseconds.
  static constexpr std::array<std::int64_t, 10> kBounds{
      250, 1'000, 2'500, 10'000, 25'000, 100'000, 250'000, 1'000'000, 2'500'000, 10'000'000};

  struct Tally {
    std::string labels;
    std::map<int, std::uint64_t> by_status;
    std::array<std::uint64_t, kBounds.size() + 1> by_duration{};  // the last has no bound
    std::chrono::microseconds taken{};

    [[nodiscard]] std::string requests() const;
    [[nodiscard]] std::string durations() const;
  };
  using Tallies = std::map<const Route*, Tally>;

  [[nodiscard]] Tallies tallies() const;

  mutable std::mutex mutex_;
  Tallies tallies_;
};

}  // namespace adjutant::api::http
