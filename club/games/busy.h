// The refusal of a heavy read, when too many are waiting already.
#pragma once

#include <stdexcept>

namespace adjutant::club {

class Busy : public std::runtime_error {
 public:
  static constexpr int kRetryAfterSeconds = 2;

  Busy()
      : std::runtime_error(
            "The server is working on as many reports, verdicts and downloads as it can. Try again "
            "in a few seconds. Recording a game is not affected.") {}
};

}  // namespace adjutant::club
