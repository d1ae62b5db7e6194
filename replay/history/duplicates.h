// Spots a roll that has been entered twice, as when two scribes both log the same volley.
#pragma once

#include <string>

#include "replay/history/history.h"

namespace adjutant::replay {

// An action that is being entered or answered, at a place that it may not have taken yet.
struct NewEntry {
  ActionId id;
  Place place;
  const std::string& author;
  const rules::Action& action;
  const rules::Resolution& resolution;
};

// The older action, near it in the same turn, of which it looks like a copy; or none.
ActionId likely_original(const History& history, const NewEntry& entry);

}  // namespace adjutant::replay
