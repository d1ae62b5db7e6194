// How two lines differed over one run or many. A certain comparison is a tally of one run.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "replay/analysis/sampled_guesses.h"
#include "replay/analysis/share.h"

namespace adjutant::replay {

// A unit that differed at some point of some run. Each number counts runs.
struct UnitTally {
  UnitContrast first;   // as it first differed
  bool varies = false;  // it did not end like that in every run
  int differed = 0;
  int out_of_fight = 0;  // at the end of `b`
  int passed_either_way = 0;
  Spread figures;  // at the end of `b`
  Spread saved;    // those less the figures at the end of `a`
  std::map<StatusDifference, int> fates;
  std::map<StatusDifference, int> end_statuses;  // where they differ
};

struct LeaderTally {
  rules::Leader leader;  // as in `b`
  int runs = 0;          // in which they fell in one line only
};

struct VerdictTally {
  int runs = 0;
  GradeCounts grades;
  int mattered = 0;  // runs in which a unit ended otherwise
  std::vector<UnitTally> units;
  std::vector<LeaderTally> leaders;
  // By side: the figures that `b` saves it, less those that `b` saves the others.
  std::map<rules::SideId, Spread> swings;

  bool rolled_dice = false;
  std::vector<Unknown> unknowns;
  std::optional<rules::Prompt> lacked;  // something that could not even be guessed

  // Every run must be added, and then `finish` called with any one run's ends.
  void add(const rules::System& system, const Course& a, const Course& b, const Contrast& contrast);
  void finish(const rules::System& system, const rules::Battle& a);
};

rules::Figures casualties_of(const rules::Battle& battle, const rules::SideId& side);

}  // namespace adjutant::replay
