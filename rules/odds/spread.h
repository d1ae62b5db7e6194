// The results that one throw can have, and the ways of getting each. They are counted by
// multiplying polynomials, so forty dice have 41 results to try and not 6^40.
#pragma once

#include <list>
#include <optional>
#include <vector>

#include "rules/dice.h"
#include "rules/odds/fraction.h"

namespace adjutant::rules::odds {

// Thrown when exact odds would cost too much, or cannot be had at all.
struct OutOfReach {};

struct Spread {
  struct Result {
    Score score;  // a total stands as its hits
    BigInt ways;
  };
  std::vector<Result> results;  // none that cannot happen
  BigInt ways;                  // of them all

  // A pool whose highest face both hits and earns another die, for ever. `results` are then those
  // of the dice that end the chains, and the chains add to them.
  std::optional<Pool> chain;
};

// The chance that an endless spread scores just so many hits.
Fraction chance_of_chain(const Spread& spread, int hits);

// Works each spread out once. They last as long as this does.
class Spreads {
 public:
  // A spread of more results than `widest` is OutOfReach.
  explicit Spreads(int widest) : widest_(widest) {}

  const Spread& of_total(int dice, Die die);
  // A pool is settled in two parts: its fumbles, and then its hits given those fumbles.
  const Spread& of_fumbles(const Pool& pool);
  const Spread& of_hits(const Pool& pool, int fumbles);

 private:
  enum class Part { total, score, fumbles, hits };
  struct Key {
    Part part = Part::total;
    Pool pool;
    int fumbles = 0;
    bool operator==(const Key&) const = default;
  };
  struct Known {
    Key key;
    Spread spread;
  };

  const Spread& of_score(const Pool& pool);
  template <class WorkOut>
  const Spread& remembered(const Key& key, WorkOut work_out);

  int widest_;
  std::list<Known> known_;
};

}  // namespace adjutant::rules::odds
