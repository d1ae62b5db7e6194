// Two lines side by side: the actions that differ between them, in play order.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "replay/analysis/course.h"
#include "replay/analysis/doubts.h"
#include "replay/history/narration.h"

namespace adjutant::replay {

inline constexpr std::size_t kMaxLinks = 500;

// An action as one line has it.
struct Version {
  ActionRecord record;
  Narration narration;
  Place place;
};

struct Link {
  enum class Kind {
    changed,    // it was stated otherwise
    followed,   // the same action came out otherwise
    set_aside,  // it has no effect in `b`
    restored,   // it has no effect in `a`
    waiting,    // in `b`
    only_a,     // an action that was moved is one of each of these two
    only_b,
  };
  enum class Moved { earlier, later };
  Kind kind = Kind::changed;
  std::optional<Version> a;
  std::optional<Version> b;
  std::optional<Moved> moved;  // where the line that lacks it here has it

  [[nodiscard]] const Version& either() const { return a ? *a : b.value(); }
};
std::string to_string(Link::Kind kind);
std::string to_string(Link::Moved moved);

// What one line lacks because it differs from the other.
struct Gaps {
  Place first;                 // the first action that lacks anything, or had dice simulated
  std::set<ActionId> waiting;  // those that wait in this line only
};

struct Chain {
  Place first;              // before which the lines are the same
  std::vector<Link> links;  // the first kMaxLinks; the first of all is where the lines diverge
  std::size_t length = 0;
  std::vector<Doubt> doubts;  // the first kMaxLinks
  Gaps gaps_in_a;
  Gaps gaps_in_b;
  // Checks that `b` does without, each with the turn in which `a` settled it.
  std::vector<rules::Check> dropped_checks;
};

// The chain, and each line's course from its first place, which the same walk gives.
struct LinkedLines {
  Chain chain;
  Course a;
  Course b;
};

// The first place at which the two differ, or the one after the shorter's end.
Place first_difference(const ActionRange& a, const ActionRange& b);

// Actions that a what-if inherited are paired by id. Others are paired by what they are, since two
// lines that were played on by hand may use one id for different actions.
LinkedLines link_lines(const ActionRange& a, const ActionRange& b);

// The other history's record of the same entry, if one of the two inherited it.
const ActionRecord* counterpart(const ActionRecord& record, const History& own,
                                const History& other);

}  // namespace adjutant::replay
