// What any throw can come to, each result with its chance. A pool is built up a die at a time,
// and every size on the way is kept, since the next stage of a chain asks for most of them.
#pragma once

#include <deque>
#include <list>
#include <vector>

#include "rules/odds/weight.h"
#include "rules/table/table.h"

namespace adjutant::rules::odds {

template <class Weight>
struct Weighted {
  Counts counts{};
  Weight chance;
};

// In order of their counts.
template <class Weight>
using Distribution = std::vector<Weighted<Weight>>;

template <class Weight>
class Distributions {
 public:
  // `faces` reads one die as its face. The result lasts as long as this does. Throws OutOfReach.
  const Distribution<Weight>& of(const Pool& pool, Throw::Reading reading, Allowance& allowance);

 private:
  struct Known {
    Pool pool;  // with no dice, unless only some are kept
    Throw::Reading reading = Throw::Reading::total;
    Distribution<Weight> one_die;
    std::deque<Distribution<Weight>> by_dice;
  };
  std::list<Known> known_;
};

extern template class Distributions<Fixed>;
extern template class Distributions<Fraction>;

}  // namespace adjutant::rules::odds
