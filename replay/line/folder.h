// Folds events into a line. It gathers the plays that they change, so that the battle is folded
// again only once.
#pragma once

#include <map>

#include "replay/line/state.h"

namespace adjutant::replay {

class Folder {
 public:
  explicit Folder(Line::State& line) : line_(line), last_(line.chronicle.last()) {}

  void take(Logged logged);
  // Adds the action after the last, which is left in the log. If `up_to_date`, its effects must
  // have been applied to the battle, and any snapshot that is due before it set.
  void append(std::shared_ptr<const KeptPlay> play);
  // Brings the line up to date. It may then be given more events.
  void finish();

  [[nodiscard]] ActionId last() const { return last_; }
  [[nodiscard]] bool up_to_date() const { return !first_changed_; }
  // Whether `finish` would only have to add new actions to what had been folded.
  [[nodiscard]] bool only_added() const { return first_changed_ > folded_; }
  // Whether `finish` would have to go a long way back into what had been folded.
  [[nodiscard]] bool far_behind() const;

 private:
  enum class Copy { whole, unresolved };

  Play& edit(ActionId id, Copy copy = Copy::whole);
  void open(Opened opened);
  void fork(ActionId at, const Forked& forked);
  void shelve_changed();
  void refold();

  Line::State& line_;
  ActionId last_;
  std::map<ActionId, Play> changed_;
  ActionId first_changed_;
  ActionId folded_;  // while something has changed: the action after which the battle stands
};

}  // namespace adjutant::replay
