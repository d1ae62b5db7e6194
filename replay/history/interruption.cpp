#include "replay/history/interruption.h"

namespace adjutant::replay {
namespace {

thread_local const std::atomic<bool>* stop_flag = nullptr;

}  // namespace

Interruptible::Interruptible(const std::atomic<bool>& stop) { stop_flag = &stop; }

Interruptible::~Interruptible() { stop_flag = nullptr; }

void interruption_point() {
  if (stop_flag != nullptr && stop_flag->load(std::memory_order_relaxed)) throw Interrupted{};
}

}  // namespace adjutant::replay
