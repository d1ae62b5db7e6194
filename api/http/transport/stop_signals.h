// Turns SIGINT and SIGTERM into something to wait for, so that a server can stop cleanly.
#pragma once

#include <csignal>

namespace adjutant::api::http {

class StopSignals {
 public:
  // Construct it before any thread starts, the journal's included: threads inherit the setting.
  StopSignals();

  // Blocks until one arrives. A second one then ends the program at once, as usual.
  void wait() const;

 private:
  sigset_t signals_{};
};

}  // namespace adjutant::api::http
