#include <fmt/core.h>

#include "replay/audit/checks.h"
#include "replay/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {

void AdoptionCheck::take(const std::string& branch, const Logged& logged) {
  const auto* adopted = std::get_if<Adopted>(&logged.event.body);
  if (adopted == nullptr) return;
  if (logged.event.action || logged.event.audience.secret() ||
      (adopted->from == branch) == (adopted->to == branch)) {
    throw Error(Error::Kind::damaged,
                "an adoption must openly move play to this branch from another, or the other way");
  }
  for (const std::string& name : {adopted->from, adopted->to}) {
    if (rules::find_named(archive_.branches, name) != nullptr) continue;
    throw Error(Error::Kind::damaged, fmt::format("play was on the branch {}, which is not here",
                                                  rules::in_quotes(name)));
  }
  Move& move = moves_[{adopted->from, adopted->to}];
  if (adopted->to == branch) {
    ++move.arrivals;
  } else {
    move.departures.push_back(logged.position);
  }
}

// The adopted branch is written first. A crash may lose the other's record, but never its own.
// Branches have no order between them, so the moves are counted rather than followed.
void AdoptionCheck::report() const {
  rules::Named<std::ptrdiff_t> stays{{kMainBranch, 1}};  // times reached, less times left
  for (const auto& [ends, move] : moves_) {
    if (move.departures.size() > move.arrivals) {
      result_.faults.push_back(
          {ends.first, move.departures[move.arrivals],
           fmt::format("play moved to {}, which has no record of it", ends.second)});
    }
    stays[ends.first] -= static_cast<std::ptrdiff_t>(move.arrivals);
    stays[ends.second] += static_cast<std::ptrdiff_t>(move.arrivals);
  }
  std::erase_if(stays, [](const auto& branch) { return branch.second == 0; });
  if (stays.size() != 1) {
    result_.faults.push_back({.text = "the adoptions do not lead from main to any one branch"});
  } else if (stays.begin()->first != archive_.line) {
    result_.faults.push_back(
        {.text = fmt::format("play is said to continue on {}, but the signed events leave it on {}",
                             archive_.line, stays.begin()->first)});
  }
}

}  // namespace adjutant::replay
