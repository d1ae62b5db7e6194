// A what-if: corrections that are only supposed, on a branch of their own.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "replay/history/command.h"
#include "replay/history/history.h"

namespace adjutant::replay {

// Set, drop, add and move.
using Edit = std::variant<command::Amend, command::Retract, command::Enter, command::Move>;

inline constexpr std::size_t kMaxEdits = 20;

struct WhatIf {
  // The first edit, if there are `changes`. With none, it only says where to stop.
  ActionId at;
  rules::Fields changes;
  bool stop = false;                  // abandon what follows the edits, to play on by hand
  std::optional<std::uint64_t> seed;  // simulate missing dice, rather than ask for them
  std::vector<Edit> edits;            // in order, so one may name an action that another adds
};

// All its edits, with `changes` as the first. Throws rules::Error if there are too many.
std::vector<Edit> edits_of(const WhatIf& what_if);

// The action that one line of notation states. Throws rules::Error for any other number of them.
rules::Action action_to_add(const rules::System& system, std::string_view notation);

// The first and last places of the history that a what-if's edits touch. None if it has no edits.
struct Reach {
  Place first;
  Place last;
};
Reach reach_of(const History& history, const WhatIf& what_if);

}  // namespace adjutant::replay
