// What was rolled on the branches that play left, on its way to the one whose trail is being built.
#pragma once

#include <string>
#include <vector>

#include "club/audit/rerolls.h"

namespace adjutant::club {

class LeftBranches {
 public:
  LeftBranches(Club& club, BranchKey key, replay::Reader reader);

  // Takes the adoptions in the branch's log, in order. Gives the actions whose dice were entered or
  // changed outside that log, on any branch that play passed through before the adoption. None is
  // given twice, unless it has changed again.
  std::vector<LeftBehind> before(const replay::Logged& adoption);

 private:
  // The part of a log that was first written on one branch.
  struct LogRange {
    std::string branch;
    Position after = 0;
    Position upto = 0;
  };
  // For each branch, the position up to which its own events are known.
  using Known = rules::Named<Position>;

  [[nodiscard]] std::vector<LogRange> log_of(const std::string& branch) const;
  static bool arrives(const std::vector<LogRange>& log, const replay::Logged& logged);
  static Position known_part(const std::vector<LogRange>& log, const Known& known);
  static void learn(Known& known, const std::vector<LogRange>& log, Position upto);

  std::vector<replay::Logged> read(const replay::Logged& arrival, std::vector<LeftBehind>& found);
  std::vector<LeftBehind> actions(const std::string& branch, Position as_of,
                                  const std::set<replay::ActionId>& ids);

  Club& club_;
  BranchKey key_;
  replay::Reader reader_;
  rules::Named<journal::BranchInfo> branches_;
  Known own_;   // this branch's log
  Known read_;  // that, and what has been read of the others
};

}  // namespace adjutant::club
