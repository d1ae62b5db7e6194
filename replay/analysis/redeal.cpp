#include "replay/analysis/redeal.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace adjutant::replay {
namespace {

// A total that is so unlikely as not to come up in this many tries is taken as it nearest fits.
constexpr int kTriesAtATotal = 500;

// A die's first face, and the one that it would show if it were rolled again.
struct DieRolled {
  int first = 0;
  int second = 0;
  [[nodiscard]] int in(const rules::Pool& pool) const {
    return first <= rules::kMaxPoolDieSides && pool.again[first] ? second : first;
  }
};

// The same dice, as they were played and as they are now read.
struct Pools {
  rules::Pool played;
  const rules::Pool& now;

  [[nodiscard]] bool reroll() const { return (played.again | now.again).any(); }
  [[nodiscard]] DieRolled fresh(const Below& below) const {
    const int first = now.face(below(now.sides()));
    return {first, reroll() ? now.face(below(now.sides())) : first};
  }
};

void redeal_hits(rules::Throw& thrown, const rules::Roll& roll, const Pools& pools,
                 const Below& below) {
  const rules::Pool& now = pools.now;
  const int* stated = rules::find(roll.parts, rules::kCriticals);
  enum Kind { critical, hit, miss };
  std::array<std::vector<DieRolled>, 3> ways;
  for (int side = 0; side < now.sides(); ++side) {
    for (int next = 0; next < (pools.reroll() ? now.sides() : 1); ++next) {
      const DieRolled die{now.face(side), now.face(next)};
      const int face = die.in(pools.played);
      const bool apart = stated != nullptr && pools.played.criticals[face];
      ways.at(apart ? critical : pools.played.hits[face] ? hit : miss).push_back(die);
    }
  }
  int dice_left = pools.played.dice;
  int hits_left = roll.count.value();
  int criticals_left = stated != nullptr ? *stated : 0;
  int criticals = 0;
  thrown.result = 0;
  for (int die = 0; die < now.dice; ++die) {
    const bool recorded = dice_left > 0;
    const int place = recorded ? below(dice_left--) : rules::kMaxNumber;
    const Kind kind = place < criticals_left ? critical : place < hits_left ? hit : miss;
    if (kind == critical) --criticals_left;
    if (kind != miss) --hits_left;
    const std::vector<DieRolled>& some = ways.at(kind);
    const int face = (recorded && !some.empty() ? some[below(static_cast<int>(some.size()))]
                                                : pools.fresh(below))
                         .in(now);
    thrown.result += now.hits_for(face);
    if (now.criticals[face]) ++criticals;
  }
  if (!thrown.parts.empty()) thrown.parts.front().count = criticals;
}

// Rolls until the recorded dice make the recorded total, and adds up those of the new pool.
int redealt_total(const rules::Throw& thrown, int total, const Pools& pools, const Below& below) {
  const rules::Pool& played = pools.played;
  const rules::Pool& now = pools.now;
  std::vector<DieRolled> dice;
  const auto roll_up_to = [&](int count) {
    while (std::ssize(dice) < count) dice.push_back(pools.fresh(below));
  };
  const auto total_in = [&](const rules::Pool& pool, int count) {
    std::vector<int> faces(count);
    for (int i = 0; i < count; ++i) faces[i] = dice[i].in(pool);
    return pool.total_of(std::move(faces));
  };
  if (now.dice >= played.dice && played.again == now.again && played.keep == 0 && now.keep == 0) {
    roll_up_to(now.dice - played.dice);
    return total + total_in(now, now.dice - played.dice);
  }
  for (int tries = 0; tries < kTriesAtATotal / (1 + played.dice / 10); ++tries) {
    dice.clear();
    roll_up_to(played.dice);
    if (total_in(played, played.dice) != total) continue;
    roll_up_to(now.dice);
    return total_in(now, now.dice);
  }
  return thrown.result;
}

// The symbols are laid on the recorded dice in turn, which is just how they lay if no face has two.
// Under other re-rolls the counts say too little, and all the dice are rolled afresh.
void redeal_symbols(rules::Throw& thrown, const rules::Roll& roll, const Pools& pools,
                    const Below& below) {
  const rules::Pool& now = pools.now;
  const int recorded = pools.played.again == now.again ? pools.played.dice : 0;
  std::vector<bool> kept(recorded);
  for (int die = 0, wanted = now.dice; die < recorded; ++die) {
    kept[die] = below(recorded - die) < wanted;
    if (kept[die]) --wanted;
  }
  int laid = 0;
  for (rules::Throw::Part& part : thrown.parts) {
    const int* stated = recorded > 0 ? rules::find(roll.parts, part.name) : nullptr;
    part.count = 0;
    for (int left = stated != nullptr ? *stated : 0; left > 0; --left) {
      if (kept[laid++ % recorded]) ++part.count;
    }
  }
  for (int die = recorded; die < now.dice; ++die) {
    const int face = pools.fresh(below).in(now);
    for (std::size_t i = 0; i < thrown.parts.size(); ++i) {
      thrown.parts[i].count += now.marks->symbols_on(face, i);
    }
  }
}

}  // namespace

void redeal(rules::Throw& thrown, const rules::Roll& roll, const Below& below) {
  const Pools pools{pool_played(roll, thrown.pool), thrown.pool};
  switch (thrown.reading) {
    case rules::Throw::Reading::successes: redeal_hits(thrown, roll, pools, below); break;
    case rules::Throw::Reading::symbols: redeal_symbols(thrown, roll, pools, below); break;
    case rules::Throw::Reading::chosen:
      // The die that was kept may be one that is no longer rolled.
      if (below(std::max(pools.played.dice, 1)) >= pools.now.dice) {
        thrown.result = pools.fresh(below).in(pools.now);
      }
      break;
    default: thrown.result = redealt_total(thrown, roll.total.value(), pools, below);
  }
  thrown.result = std::clamp(thrown.result, thrown.bounds->low, thrown.bounds->high);
  for (rules::Throw::Part& part : thrown.parts) {
    part.count = std::clamp(part.count, part.bounds.low, part.bounds.high);
  }
}

}  // namespace adjutant::replay
