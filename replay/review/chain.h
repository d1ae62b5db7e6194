// Two lines side by side: the actions that differ between them, in play order.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/review/doubts.h"
#include "replay/timeline.h"

namespace adjutant::replay {

inline constexpr std::size_t kMaxLinks = 500;

// A line, as far as the action `end`.
struct Stretch {
  const Line& line;
  ActionId end;
};

// An action as one line has it.
struct Version {
  Play play;
  Told told;
};

struct Link {
  enum class Kind {
    changed,    // it was stated otherwise
    followed,   // the same action came out otherwise
    set_aside,  // it has no effect in `b`
    restored,   // it has no effect in `a`
    waiting,    // in `b`
    only_a,
    only_b,
  };
  Kind kind = Kind::changed;
  std::optional<Version> a;
  std::optional<Version> b;

  [[nodiscard]] const Version& either() const { return a ? *a : b.value(); }
};
std::string spell(Link::Kind kind);

struct Chain {
  std::vector<Link> links;  // the first kMaxLinks; the first of all is where the lines diverge
  std::size_t length = 0;
  std::vector<Doubt> doubts;  // the first kMaxLinks
};

// Actions that a what-if inherited are paired by id. Others are paired by what they are, since two
// lines that were played on by hand may use one id for different actions.
Chain chain_between(const Stretch& a, const Stretch& b);

}  // namespace adjutant::replay
