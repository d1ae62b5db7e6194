// A list of actions that is read only as it is entered, so that a long import is never in memory
// as actions, which are many times the size of their text.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

#include "replay/history/command.h"
#include "replay/history/history.h"

namespace adjutant::replay {

inline constexpr Position kMaxEvents = 10'000'000;  // on one branch

struct ActionStream {
  enum class Wanted { all, chart_cells };  // the second lets a reader skip the other actions
  using Take = std::function<void(StatedAction)>;

  std::size_t lines = 0;  // each gives an action, or one for each of its units
  // May be called again and again. A rules::Error, from the reading or from `take`, gains the
  // number of its line.
  std::function<void(Wanted, const Take&)> read = [](Wanted, const Take&) {};
};

// The lines of notation that follow any `game` line. The text must outlive the stream.
ActionStream actions_in(std::string_view notation, rules::SystemPtr system);
// One stream and then the other.
ActionStream joined(ActionStream first, ActionStream second);

// Throws over_limit if a branch with this head cannot hold so many more actions.
void require_room(Position head, std::size_t actions);

// Takes the events of a long change every so often, with the history that they have led to, and
// returns the history to go on from. That may be an equal one that holds less in memory.
using Handover = std::function<History(const History& played, const std::vector<Event>& events)>;
inline constexpr std::size_t kActionsBetweenHandovers = 512;

// The Handover for one who wants only the history.
inline History drop_events(const History& played, const std::vector<Event>& /*events*/) {
  return played;
}

}  // namespace adjutant::replay
