#include "api/access/throttle.h"

#include <algorithm>

namespace adjutant::api {

std::chrono::seconds Throttle::wrong_guess(const std::string& address, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  Clock::time_point& forgiven = forgiven_.at(std::hash<std::string>{}(address) % forgiven_.size());
  const Clock::time_point with_this = std::max(forgiven, now) + kPause;
  const Clock::duration excess = with_this - now - kFreeGuesses * kPause;
  if (excess > Clock::duration::zero()) return std::chrono::ceil<std::chrono::seconds>(excess);
  forgiven = with_this;
  return std::chrono::seconds::zero();
}

}  // namespace adjutant::api
