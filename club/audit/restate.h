// Following one action from event to event, for those who need each version and not just the last.
#pragma once

#include "replay/history/event.h"

namespace adjutant::club {

// The action that an event states in full, if it is of a kind that does.
const rules::Action* whole_action(const replay::Event& event);

// Brings an action up to date with an event about it. Says whether the event could change it.
bool restate(rules::Action& action, const replay::Event& event);

}  // namespace adjutant::club
