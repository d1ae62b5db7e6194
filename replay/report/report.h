// The write-up of a line of play: a story to post, with the full log as its appendix. document.h
// writes it as HTML or Markdown.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "replay/analysis/memo/memoized_history.h"
#include "replay/report/document.h"

namespace adjutant::replay {

// The story stops after this many turns, and says so.
inline constexpr std::size_t kMaxToldTurns = 100;
// The account stops after this many actions, and says so.
inline constexpr int kMaxNarratedActions = 20'000;
// The most what-ifs that a report reads from the club, besides those attached to disputes, and the
// most that it tries for itself.
inline constexpr std::size_t kMaxReportedWhatIfs = 12;
// The most of them for which it charts both lines.
inline constexpr std::size_t kMaxChartedWhatIfs = 4;

// A what-if that was forked from the line.
struct Alternative {
  std::string name;
  std::string title;
  ActionId at;
  std::string question;  // empty if it is not known
  std::shared_ptr<const History> line;
  // Its parent as that stood at the fork, if only the parent has moved on since. Otherwise later
  // play would count as a difference that the what-if made.
  std::shared_ptr<const History> played_then;
  bool adopted = false;  // if so, `line` is the what-if as it stood when play moved to it
};

// What a club knows of a history, beyond its events.
struct ReportContext {
  enum class Line { unknown, in_play, left };  // `left` by the adoption of another
  Line line = Line::unknown;
  rules::Charts charts;  // for the cells that the report's own what-ifs need
  // As the club last changed them. They are otherwise the opening's own.
  std::optional<std::string> title;
  std::optional<std::string> date;
  std::optional<Time> recorded;  // it stands in for a missing date
  std::map<rules::SideId, std::vector<std::string>> players;
  Images images;
};

// "14 March 2026" for 2026-03-14. Any other text stays as it is.
std::string date_in_words(const std::string& date);
// The day in UTC, as 2026-03-14.
std::string date_of(Time time);

report::Document report_of(const MemoizedHistory& history,
                           const std::vector<Alternative>& alternatives = {},
                           const ReportContext& context = {});

namespace report {
// "Victory to the British. The ford is held."
std::string result_in_words(const rules::Battle& battle);
}  // namespace report

}  // namespace adjutant::replay
