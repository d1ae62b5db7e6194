// Counts what an archive's effects bring into being, before they are folded in. The reducer sets no
// bound, and a forged resolution need not come from the rules.
//
// Both counts throw Error (over_limit), and only past what the rules could have produced.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "replay/history/event.h"

namespace adjutant::club {

// The units, sides, leaders and brigades on one branch. What is undone or left behind gives its
// place back, as it does in play.
class PieceCount {
 public:
  void take(const replay::Event& event);
  [[nodiscard]] std::size_t units() const { return units_.size(); }

 private:
  struct Piece {
    bool unit = false;
    std::string name;
  };
  using Holdings = std::map<replay::ActionId, std::vector<Piece>>;

  void hold(replay::ActionId id, const rules::Effects& effects);
  void release(Holdings::iterator first, Holdings::iterator last);

  Holdings holdings_;                  // of the actions that set any
  std::set<replay::ActionId> placed_;  // inserted or moved
  // How many standing effects set each piece.
  rules::Named<std::size_t> units_;
  rules::Named<std::size_t> others_;
};

// A game's marks: its memos, counters, traits, owed checks, options and chart cells. Play sets no
// limit on these, so they are limited to what the events so far could have made.
class MarkCount {
 public:
  // `units` are those on the event's branch.
  void take(const replay::Event& event, std::size_t units);
  void take_withheld();

 private:
  void count(const rules::Effects& effects, std::size_t units);
  void note(const rules::UnitId& holder, std::string name);
  void note_all(const rules::Unit& unit);

  std::size_t names_earned_ = 0;
  std::set<std::string> names_;
  std::set<std::string> marks_;  // a name, and the unit that bears it
};

}  // namespace adjutant::club
