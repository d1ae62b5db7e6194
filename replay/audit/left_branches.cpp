#include "replay/audit/left_branches.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "replay/audit/restate.h"

namespace adjutant::replay {

LeftBranches::LeftBranches(Club& club, BranchKey key, Reader reader)
    : club_(club), key_(std::move(key)), reader_(std::move(reader)) {
  for (const journal::BranchInfo& info : club.journal().branches(key_.game)) {
    branches_[info.name] = info;
  }
  learn(own_, log_of(key_.branch), journal::kMaxEventsPerBranch);
  read_ = own_;
}

std::vector<LeftBehind> LeftBranches::before(const Logged& adoption) {
  std::vector<LeftBehind> found;
  std::vector<Logged> arrivals;
  if (arrives(log_of(key_.branch), adoption)) arrivals.push_back(adoption);
  while (!arrivals.empty()) {
    const std::vector<Logged> earlier = read(arrivals.back(), found);
    arrivals.pop_back();
    arrivals.insert(arrivals.end(), earlier.begin(), earlier.end());
  }
  return found;
}

// The latest stretch comes first.
std::vector<LeftBranches::Stretch> LeftBranches::log_of(const std::string& branch) const {
  std::vector<Stretch> log;
  Position upto = journal::kMaxEventsPerBranch;
  for (const journal::BranchInfo* info = rules::find(branches_, branch); info != nullptr;
       info = rules::find(branches_, info->parent)) {
    log.push_back({info->name, info->shared, upto});
    upto = std::min(upto, info->shared);
  }
  return log;
}

// Whether the event is an adoption as it was written on the adopted branch.
bool LeftBranches::arrives(const std::vector<Stretch>& log, const Logged& logged) {
  const auto* adopted = std::get_if<Adopted>(&logged.event.body);
  if (adopted == nullptr) return false;
  const auto stretch = std::find_if(
      log.begin(), log.end(), [&](const Stretch& one) { return one.after < logged.position; });
  return stretch != log.end() && stretch->branch == adopted->to;
}

Position LeftBranches::known_part(const std::vector<Stretch>& log, const Known& known) {
  for (const Stretch& stretch : log) {
    if (const Position* upto = rules::find(known, stretch.branch)) {
      return std::min(*upto, stretch.upto);
    }
  }
  return 0;
}

void LeftBranches::learn(Known& known, const std::vector<Stretch>& log, Position upto) {
  for (const Stretch& stretch : log) {
    if (upto <= stretch.after) continue;
    known[stretch.branch] = std::max(known[stretch.branch], std::min(upto, stretch.upto));
  }
}

// Reads on in the branch that play came from, as far as the adoption. Gives the adoptions that had
// brought play there.
std::vector<Logged> LeftBranches::read(const Logged& arrival, std::vector<LeftBehind>& found) {
  const std::string& branch = std::get<Adopted>(arrival.event.body).from;
  const std::vector<Stretch> log = log_of(branch);
  Position reached = known_part(log, read_);
  std::set<ActionId> ids;
  std::vector<Logged> earlier;
  club_.events({key_.game, branch}, reader_, reached, [&](const Logged& logged) {
    const Event& event = logged.event;
    const bool departs = event == arrival.event;
    // A crash may have cost this branch its own record of the adoption.
    if (!departs && logged.time > arrival.time) return false;
    reached = logged.position;
    if (std::holds_alternative<Rolled>(event.body) || whole_action(event) != nullptr) {
      ids.insert(event.action);
    }
    if (arrives(log, logged)) earlier.push_back(logged);
    return !departs;
  });
  learn(read_, log, reached);
  std::vector<LeftBehind> more = actions(branch, reached, ids);
  std::move(more.begin(), more.end(), std::back_inserter(found));
  return earlier;
}

// Those that stood come first, since they are what the adoption has replaced.
std::vector<LeftBehind> LeftBranches::actions(const std::string& branch, Position as_of,
                                              const std::set<ActionId>& ids) {
  if (ids.empty()) return {};
  const BranchKey key{key_.game, branch};
  const ActionId shared = club_.line(key, reader_, known_part(log_of(branch), own_))->last();
  const LinePtr line = club_.line(key, reader_, as_of);
  std::vector<LeftBehind> all;
  line->walk_battle(*ids.begin(), [&](ActionId id, const rules::Battle& battle) {
    if (ids.contains(id)) all.push_back({branch, id, battle.turn, (*line)[id].action, shared});
    return id < *ids.rbegin();
  });
  std::stable_partition(all.begin(), all.end(),
                        [&](const LeftBehind& one) { return !(*line)[one.id].struck(); });
  return all;
}

}  // namespace adjutant::replay
