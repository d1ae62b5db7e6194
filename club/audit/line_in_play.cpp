#include "club/audit/line_in_play.h"

#include <algorithm>
#include <utility>

#include "club/codec/codec.h"

namespace adjutant::club {

std::vector<replay::Logged> events_in_play(const ArchiveSource& archive) {
  const std::vector<BranchHead>& branches = archive.head().branches;
  // Each ancestor, with the last of its events that the line shares.
  std::vector<std::pair<const BranchHead*, journal::Position>> lineage;
  const BranchHead* branch = rules::find_named(branches, archive.head().line);
  for (journal::Position last = branch->head; last > 0;) {
    lineage.emplace_back(branch, last);
    last = branch->shared;
    branch = rules::find_named(branches, branch->parent);
  }
  std::reverse(lineage.begin(), lineage.end());
  std::vector<replay::Logged> events;
  for (const auto& [ancestor, last] : lineage) {
    archive.scan(*ancestor, ancestor->shared, last, [&](const EventView& event) {
      if (!event.withheld) events.push_back(decode(event.record));
      return true;
    });
  }
  return events;
}

}  // namespace adjutant::club
