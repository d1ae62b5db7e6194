// The odds of a chain of rolls, worked out a stage at a time. Each stage is run from every state
// that the last one left, down every path of its own dice, and equal states are merged.
//
// The sums are done in fixed point, to within 2^-33 in all. A small chain is then done again in
// exact fractions.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "rules/odds/distribution.h"

namespace adjutant::rules::odds {

// Gives the result of a throw on the path that is being followed.
using Fork = std::function<const Counts&(const Pool&, Throw::Reading)>;
using StageRunner = std::function<StageEnd(const Stage&, State&, int times, const Fork&)>;

struct Merged {
  struct End {
    State state;
    std::optional<Prompt> prompt;  // for which the chain would wait
  };
  std::vector<End> ends;
  Spread spread;  // the hits of each result are its place in `ends`
};

class Merger {
 public:
  // The ways taken before a chain, and how many chains came before it. A rule is a pure function,
  // so these fix what the chain is.
  using Place = std::pair<std::vector<int>, int>;

  // `budget` is in runs of a whole rule, each of which is worth many runs of a stage.
  explicit Merger(int budget);

  // Each is worked out once, and lasts as long as this does. Throws OutOfReach.
  const Merged& merged(const Place& place, const State& start, const std::vector<Stage>& stages,
                       const StageRunner& run);
  // Whether any was left in fixed point.
  [[nodiscard]] bool rounded() const { return rounded_; }

 private:
  Allowance allowance_;
  Distributions<Fixed> fixed_;
  Distributions<Fraction> exact_;
  std::map<Place, Merged> known_;
  bool rounded_ = false;
};

}  // namespace adjutant::rules::odds
