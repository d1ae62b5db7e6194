// How a game gets its rule system.
#pragma once

#include <functional>
#include <memory>

namespace adjutant::rules {

struct Opening;  // rules/notation/actions.h
struct System;   // rules/system.h

using SystemPtr = std::shared_ptr<const System>;

// Gives the system of a game's opening: its pack's if it has one, or else the one that it names.
// Throws Error if there is none.
using SystemResolver = std::function<SystemPtr(const Opening&)>;

// The resolver that knows by name only the systems that are compiled in. Its error gives the
// nearest name.
SystemPtr built_in_system(const Opening& opening);

}  // namespace adjutant::rules
