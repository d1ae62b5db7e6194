// Reading notation stops at the first bad line, which keeps a good file quick. These go through it
// again, passing over each bad line, so that one run reports them all.
//
// A line is not reported if it fails only for want of what an earlier bad line would have brought
// in, such as a unit or a label.
#pragma once

#include <cstddef>
#include <string_view>

#include "replay/history/action_stream.h"
#include "replay/history/history.h"
#include "rules/error.h"
#include "rules/resolver.h"

namespace adjutant::replay {

inline constexpr std::size_t kMaxBadLines = 100;

// `first` is the error with which the battle was refused.
rules::Errors bad_lines_in(std::string_view battle, const rules::Error& first,
                           const rules::SystemResolver& resolver = rules::built_in_system,
                           Handover handover = drop_events);
// The same for lines that were to follow a history.
rules::Errors bad_lines_in(std::string_view notation, History history, const rules::Error& first,
                           Handover handover = drop_events);

}  // namespace adjutant::replay
