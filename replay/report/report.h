// The after-action report of a line of play. document.h writes it as HTML or Markdown.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "replay/line.h"
#include "replay/report/document.h"

namespace adjutant::replay {

class Club;

// The account stops after this many actions, and says so.
inline constexpr int kMaxToldActions = 20'000;
// The most what-ifs that a report reads from the club, and the most that it tries for itself.
inline constexpr std::size_t kMaxReportedWhatIfs = 12;

// A what-if that was forked from the line.
struct Alternative {
  std::string name;
  std::string title;
  ActionId at;
  std::string change;
  std::shared_ptr<const Line> line;
  // The line as it stood at the fork, if it alone has moved on since. The what-if is then set
  // against this, or all that was played later would pass for its doing.
  std::shared_ptr<const Line> played_then;
};

// The branch's own forks that change an action and are not archived, as the reader may see them.
std::vector<Alternative> alternatives_to(Club& club, const journal::BranchKey& key,
                                         const Reader& reader, Position as_of);

report::Document report_of(const Line& line, const std::vector<Alternative>& alternatives = {});

}  // namespace adjutant::replay
