#include "club/audit/left_branches.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "club/audit/restate.h"
#include "journal/journal.h"

namespace adjutant::club {

LeftBranches::LeftBranches(Club& club, BranchKey key, replay::Reader reader)
    : club_(club), key_(std::move(key)), reader_(std::move(reader)) {
  for (const journal::BranchInfo& info : club.journal().branches(key_.game)) {
    branches_[info.name] = info;
  }
  learn(own_, log_of(key_.branch), journal::kMaxEventsPerBranch);
  read_ = own_;
}

std::vector<LeftBehind> LeftBranches::before(const replay::Logged& adoption) {
  std::vector<LeftBehind> found;
  std::vector<replay::Logged> arrivals;
  if (arrives(log_of(key_.branch), adoption)) arrivals.push_back(adoption);
  while (!arrivals.empty()) {
    const std::vector<replay::Logged> earlier = read(arrivals.back(), found);
    arrivals.pop_back();
    arrivals.insert(arrivals.end(), earlier.begin(), earlier.end());
  }
  return found;
}

// The latest range comes first.
std::vector<LeftBranches::LogRange> LeftBranches::log_of(const std::string& branch) const {
  std::vector<LogRange> log;
  Position upto = journal::kMaxEventsPerBranch;
  for (const journal::BranchInfo* info = rules::find(branches_, branch); info != nullptr;
       info = rules::find(branches_, info->parent)) {
    log.push_back({info->name, info->shared, upto});
    upto = std::min(upto, info->shared);
  }
  return log;
}

// Whether the event is an adoption as it was written on the adopted branch.
bool LeftBranches::arrives(const std::vector<LogRange>& log, const replay::Logged& logged) {
  const auto* adopted = std::get_if<replay::Adopted>(&logged.event.body);
  if (adopted == nullptr) return false;
  const auto range = std::find_if(log.begin(), log.end(),
                                  [&](const LogRange& one) { return one.after < logged.position; });
  return range != log.end() && range->branch == adopted->to;
}

Position LeftBranches::known_part(const std::vector<LogRange>& log, const Known& known) {
  for (const LogRange& range : log) {
    if (const Position* upto = rules::find(known, range.branch)) {
      return std::min(*upto, range.upto);
    }
  }
  return 0;
}

void LeftBranches::learn(Known& known, const std::vector<LogRange>& log, Position upto) {
  for (const LogRange& range : log) {
    if (upto <= range.after) continue;
    known[range.branch] = std::max(known[range.branch], std::min(upto, range.upto));
  }
}

// Reads on in the branch that play came from, as far as the adoption. Gives the adoptions that had
// brought play there.
std::vector<replay::Logged> LeftBranches::read(const replay::Logged& arrival,
                                               std::vector<LeftBehind>& found) {
  const std::string& branch = std::get<replay::Adopted>(arrival.event.body).from;
  const std::vector<LogRange> log = log_of(branch);
  Position reached = known_part(log, read_);
  std::set<replay::ActionId> ids;
  std::vector<replay::Logged> earlier;
  club_.events({key_.game, branch}, reader_, reached, [&](const replay::Logged& logged) {
    const replay::Event& event = logged.event;
    const bool departs = event == arrival.event;
    // A crash may have cost this branch its own record of the adoption.
    if (!departs && logged.time > arrival.time) return false;
    reached = logged.position;
    if (std::holds_alternative<replay::Rolled>(event.body) || whole_action(event) != nullptr) {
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
                                              const std::set<replay::ActionId>& ids) {
  if (ids.empty()) return {};
  const BranchKey key{key_.game, branch};
  const replay::ActionId shared =
      club_.history(key, reader_, known_part(log_of(branch), own_))->newest();
  const HistoryPtr history = club_.history(key, reader_, as_of);
  std::vector<LeftBehind> all;
  const replay::Place first = history->place_of(history->in_play_order(ids).front());
  history->walk_battle(first, [&](replay::Place place, const rules::Battle& battle) {
    const replay::ActionId id = history->id_at(place);
    if (ids.contains(id))
      all.push_back({branch, id, battle.turn, history->load(id).action, shared});
    return all.size() < ids.size();
  });
  std::stable_partition(all.begin(), all.end(),
                        [&](const LeftBehind& one) { return !history->load(one.id).struck(); });
  return all;
}

}  // namespace adjutant::club
