#include "club/packs/pack_cache.h"

#include <algorithm>

#include "rules/notation/actions.h"

namespace adjutant::club {

rules::SystemPtr PackCache::read(const std::string& text) {
  // Held while reading too, or ten phones that open one game would read its pack ten times.
  const std::lock_guard lock(mutex_);
  const auto known = std::find_if(recent_.begin(), recent_.end(),
                                  [&](const rules::SystemPtr& pack) { return pack->pack == text; });
  if (known != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, known);
  } else {
    recent_.push_front(rules::built_in_system({.pack = text}));
    if (recent_.size() > kPacksCached) recent_.pop_back();
  }
  return recent_.front();
}

}  // namespace adjutant::club
