// Working out a fork, or a change to a branch's standing, apart from how it is then stored.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "club/games/games.h"
#include "replay/history/draft.h"

namespace adjutant::club {

struct ForkPlan {
  std::string name;  // empty if the caller gave none
  BranchSummary summary;
  HistoryPtr seen;   // the parent, as the caller sees it. The fork shares its events
  HistoryPtr whole;  // the same, with every secret
  replay::Draft draft;
};
// It may take long, and needs no lock.
ForkPlan plan_fork(Games& games, const BranchKey& parent, const Request& request, const Fork& fork);
// The first that is free of what-if-1, what-if-2 and so on.
std::string unused_name(const std::vector<journal::BranchInfo>& branches);

struct UpdatePlan {
  GameSummary game;
  BranchSummary branch;
  Position head = 0;  // of the branch, before the update
  std::optional<Adoption> adoption;
  // If play moves: the events for the branch that it moves to, of which the first goes on the
  // branch that it leaves as well.
  std::vector<replay::Event> events;
};
UpdatePlan plan_update(Games& games, const BranchKey& key, const Request& request,
                       const UpdateBranch& update);

}  // namespace adjutant::club
