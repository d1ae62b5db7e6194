// How long work is given up when nobody wants its result any more. The loops over a history's
// actions call `interruption_point`, so most code needs nothing else:
//
//   const Interruptible scope(stop);  // another thread may now set `stop`
//   luck_of(history);                 // and this then throws Interrupted
#pragma once

#include <atomic>

namespace adjutant::replay {

// It is no std::exception, so that no code takes it for a fault in what it was reading.
struct Interrupted {};

// While it lives, the flag interrupts the thread that made it. A thread has one at a time.
class Interruptible {
 public:
  explicit Interruptible(const std::atomic<bool>& stop);
  Interruptible(const Interruptible&) = delete;
  ~Interruptible();
};

// Throws Interrupted if this thread's flag is set. It costs two loads.
void interruption_point();

}  // namespace adjutant::replay
