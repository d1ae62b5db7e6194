// What was rolled on the branches that play left, on its way to the one whose trail is being told.
#pragma once

#include <string>
#include <vector>

#include "replay/audit/rerolls.h"

namespace adjutant::replay {

class LeftBranches {
 public:
  LeftBranches(Club& club, BranchKey key, Reader reader);

  // Takes the adoptions in the branch's log, in order. Gives the actions whose dice were entered or
  // changed outside that log, on any branch that play passed through before the adoption. None is
  // given twice, unless it has changed again.
  std::vector<LeftBehind> before(const Logged& adoption);

 private:
  // The part of a log that was first written on one branch.
  struct Stretch {
    std::string branch;
    Position after = 0;
    Position upto = 0;
  };
  // For each branch, the position up to which its own events are known.
  using Known = rules::Named<Position>;

  [[nodiscard]] std::vector<Stretch> log_of(const std::string& branch) const;
  static bool arrives(const std::vector<Stretch>& log, const Logged& logged);
  static Position known_part(const std::vector<Stretch>& log, const Known& known);
  static void learn(Known& known, const std::vector<Stretch>& log, Position upto);

  std::vector<Logged> read(const Logged& arrival, std::vector<LeftBehind>& found);
  std::vector<LeftBehind> actions(const std::string& branch, Position as_of,
                                  const std::set<ActionId>& ids);

  Club& club_;
  BranchKey key_;
  Reader reader_;
  rules::Named<journal::BranchInfo> branches_;
  Known own_;   // this branch's log
  Known read_;  // that, and what has been read of the others
};

}  // namespace adjutant::replay
