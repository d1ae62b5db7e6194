// Counts wrong tokens and invitation codes by client address, in a fixed amount of memory.
//
// Only failures are counted or turned away, so a guesser cannot lock anyone out. Addresses that
// share a slot share an allowance, which costs them nothing but a 429 in place of a 401.
#pragma once

#include <array>
#include <chrono>
#include <mutex>
#include <string>

namespace adjutant::api {

class Throttle {
 public:
  using Clock = std::chrono::steady_clock;

  static constexpr int kFreeGuesses = 10;
  static constexpr std::chrono::seconds kPause{6};  // earns one more

  // Counts a wrong guess. Gives how long the client must wait, or zero within its allowance.
  std::chrono::seconds wrong_guess(const std::string& address, Clock::time_point now);

 private:
  std::mutex mutex_;
  // When each slot's guesses will all have been forgiven.
  std::array<Clock::time_point, 4096> forgiven_{};
};

}  // namespace adjutant::api
