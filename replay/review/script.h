// A line's recorded decisions without their dice, ready to be played many times over.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "replay/draft.h"

namespace adjutant::replay {

// How one run of a script went.
struct Playout {
  rules::Battle battle;
  int set_aside = 0;
  int checks_rolled = 0;
  // What lacked a chart cell, a decision or a fact, in words.
  std::set<std::string> unresolved;
};

// A recorded action is set aside where a what-if would set it aside. An owed check that no recorded
// action is about to settle is rolled before its unit next acts, or else at the end of the turn.
class Script {
 public:
  // From `from`, or with none from the start. Dice and outcomes that `changes` suppose for that
  // action are kept. Throws as a what-if would.
  Script(const Line& line, ActionId from, const rules::Fields& changes);

  [[nodiscard]] ActionId first() const { return first_; }
  // Of one run: see cost_of.
  [[nodiscard]] std::int64_t cost() const { return cost_; }
  // The battle before the first action, for one thread to keep. It shares nothing with any other,
  // since threads that count references to the same things slow each other down.
  [[nodiscard]] rules::Battle own_start() const;
  // May be called from many threads at once.
  [[nodiscard]] Playout play(const rules::Battle& start, std::uint64_t seed) const;

 private:
  struct Step {
    const Play* play = nullptr;           // in `line_`
    std::optional<rules::Action> action;  // none if its effects stand as recorded
    rules::UnitId actor;                  // none for the verbs that only keep the record
    int turn = 0;                         // turns begun since the first step, up to this one
    bool begins_turn = false;
    std::vector<rules::Check> carried;  // if so: the checks that the players carried over
  };
  class Run;

  void add_step(const Play& play, const rules::Battle& before);
  void keep_supposed(const Play& played, const rules::Fields& changes);
  // The turn of the first step from `step` on that settles the check.
  [[nodiscard]] std::optional<int> settled_in(const rules::Check& check, std::size_t step) const;

  Line line_;
  ActionId first_;
  rules::Battle start_;
  std::int64_t cost_ = 0;
  std::vector<Step> steps_;
  std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> settlers_;  // unit, verb
};

}  // namespace adjutant::replay
