// Packs that have been read, so that the histories of every game under one text share its System.
#pragma once

#include <cstddef>
#include <list>
#include <mutex>
#include <string>

#include "rules/resolver.h"

namespace adjutant::club {

// It keeps this many, and drops the one used longest ago. A history keeps its own for as long as
// it lives, and counts it in its weight.
inline constexpr std::size_t kPacksCached = 16;

class PackCache {
 public:
  // Throws rules::Errors. It may be called from any thread.
  rules::SystemPtr read(const std::string& text);

 private:
  std::mutex mutex_;
  std::list<rules::SystemPtr> recent_;  // the latest used is first
};

}  // namespace adjutant::club
