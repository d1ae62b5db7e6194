#include <fmt/core.h>

#include "club/audit/checks.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::club {

journal::Checkpoint adoptions_lost_statement(const ArchiveHead& archive) {
  std::string checkpoints;
  for (const BranchHead& branch : archive.branches) checkpoints += branch.checkpoint;
  return {journal::origin_of({archive.game, archive.line}) + "/adoptions-lost",
          archive.branches.size(), journal::sha256(checkpoints)};
}

void AdoptionCheck::take(const std::string& branch, const replay::Logged& logged) {
  const auto* adopted = std::get_if<replay::Adopted>(&logged.event.body);
  if (adopted == nullptr) return;
  if (logged.event.action || logged.event.audience.secret() ||
      (adopted->from == branch) == (adopted->to == branch)) {
    throw replay::Error(
        replay::Error::Kind::damaged,
        "an adoption must openly move play to this branch from another, or the other way");
  }
  for (const std::string& name : {adopted->from, adopted->to}) {
    if (!archive_.adoptions_lost.empty() || rules::find_named(archive_.branches, name) != nullptr) {
      continue;
    }
    throw replay::Error(
        replay::Error::Kind::damaged,
        fmt::format("play was on the branch {}, which is not here", rules::in_quotes(name)));
  }
  Move& move = moves_[{adopted->from, adopted->to}];
  if (adopted->to == branch) {
    ++move.arrivals;
  } else {
    move.departures.push_back(logged.position);
  }
}

// check_hashes has seen to the signature on a statement that adoptions were lost.
void AdoptionCheck::report() const {
  if (archive_.adoptions_lost.empty()) return report_moves();
  result_.unchecked.push_back(fmt::format(
      "That play continues on {}: the adoptions do not lead there. The server has signed that some "
      "were lost, as they may be when a damaged data directory is repaired.",
      archive_.line));
}

// The adopted branch is written first. A crash may lose the other's record, but never its own.
// Branches have no order between them, so the moves are counted rather than followed.
void AdoptionCheck::report_moves() const {
  rules::Named<std::ptrdiff_t> balance{{kMainBranch, 1}};  // times reached, less times left
  for (const auto& [ends, move] : moves_) {
    if (move.departures.size() > move.arrivals) {
      result_.faults.push_back(
          {ends.first, move.departures[move.arrivals],
           fmt::format("play moved to {}, which has no record of it", ends.second)});
    }
    balance[ends.first] -= static_cast<std::ptrdiff_t>(move.arrivals);
    balance[ends.second] += static_cast<std::ptrdiff_t>(move.arrivals);
  }
  std::erase_if(balance, [](const auto& branch) { return branch.second == 0; });
  if (balance.size() != 1) {
    result_.faults.push_back({.text = "the adoptions do not lead from main to any one branch"});
  } else if (balance.begin()->first != archive_.line) {
    result_.faults.push_back(
        {.text = fmt::format("play is said to continue on {}, but the signed events leave it on {}",
                             archive_.line, balance.begin()->first)});
  }
}

}  // namespace adjutant::club
