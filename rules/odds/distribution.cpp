#include "rules/odds/distribution.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <utility>

namespace adjutant::rules::odds {
namespace {

// A result is dropped from a pool well before a path would be, as the loss grows with every die.
bool vanishing(Fixed chance) { return chance.units < 16; }
bool vanishing(const Fraction& chance) { return chance.top.zero(); }

Counts counts_on(const Pool& pool, Throw::Reading reading, int face) {
  if (reading == Throw::Reading::successes) {
    return {pool.hits_for(face), pool.criticals[face] ? 1 : 0, pool.fumbles[face] ? 1 : 0};
  }
  if (reading == Throw::Reading::total) return {pool.number_on(face)};
  if (reading != Throw::Reading::symbols) return {face};
  Counts counts{};
  for (std::size_t i = 0; i < counts.size(); ++i) counts[i] = pool.marks->symbols_on(face, i);
  return counts;
}

Counts added(Counts a, const Counts& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] += b[i];
  return a;
}

template <class Weight>
Distribution<Weight> flattened(const std::map<Counts, Weight>& chances) {
  Distribution<Weight> all;
  for (const auto& [counts, chance] : chances) {
    if (!vanishing(chance)) all.push_back({counts, chance});
  }
  return all;
}

// The chance of each face, once any that are to be have been rolled again.
template <class Weight>
std::map<int, Weight> chances_of_faces(const Pool& pool, const Faces& again) {
  const int sides = pool.sides();
  const auto rolled_again = [&](int face) { return face <= kMaxPoolDieSides && again[face]; };
  std::map<int, int> ways;
  int rerolls = 0;
  for (int side = 0; side < sides; ++side) {
    ++ways[pool.face(side)];
    if (rolled_again(pool.face(side))) ++rerolls;
  }
  std::map<int, Weight> chances;
  for (const auto& [face, count] : ways) {
    const Weight once = ratio<Weight>(count, sides);
    chances[face] = rerolls == 0 ? once : once * ratio<Weight>(rerolls, sides);
    if (rerolls > 0 && !rolled_again(face)) chances[face] = chances[face] + once;
  }
  return chances;
}

// One die, with its re-roll and any extra dice that it earns.
template <class Weight>
Distribution<Weight> distribution_of_die(const Pool& pool, Throw::Reading reading,
                                         Allowance& allowance) {
  bool earns_extra = reading == Throw::Reading::successes && pool.extra != Pool::Extra::none;
  if (kIsExact<Weight> && earns_extra && pool.extra == Pool::Extra::chain) throw OutOfReach{};
  std::map<Counts, Weight> chances;
  Weighted<Weight> so_far{{}, ratio<Weight>(1, 1)};
  for (Faces again = pool.again; !vanishing(so_far.chance); again.reset()) {
    allowance.spend(pool.sides());
    const Weighted<Weight> before = std::exchange(so_far, {});
    for (const auto& [face, chance] : chances_of_faces<Weight>(pool, again)) {
      const Weighted<Weight> now{added(before.counts, counts_on(pool, reading, face)),
                                 before.chance * chance};
      if (earns_extra && face == pool.die.highest()) {
        so_far = now;
      } else {
        chances[now.counts] = chances[now.counts] + now.chance;
      }
    }
    earns_extra = earns_extra && pool.extra == Pool::Extra::chain;
  }
  return flattened(chances);
}

// Adding the same counts to every result keeps their order, so the lists can be merged.
template <class Weight>
Distribution<Weight> with_another_die(const Distribution<Weight>& dice,
                                      const Distribution<Weight>& die, Allowance& allowance) {
  Distribution<Weight> all;
  Distribution<Weight> merged;
  for (const Weighted<Weight>& face : die) {
    allowance.spend(std::max(dice.size(), all.size()));
    merged.clear();
    merged.reserve(all.size() + dice.size());
    auto known = all.begin();
    for (const Weighted<Weight>& result : dice) {
      Weighted<Weight> next{added(result.counts, face.counts), result.chance * face.chance};
      while (known != all.end() && known->counts < next.counts) merged.push_back(*known++);
      if (known != all.end() && known->counts == next.counts) {
        next.chance = next.chance + known++->chance;
      }
      if (!vanishing(next.chance)) merged.push_back(std::move(next));
    }
    merged.insert(merged.end(), known, all.end());
    all.swap(merged);
  }
  return all;
}

// Follows only the best dice so far, in order, since the rest can never count again.
template <class Weight>
Distribution<Weight> total_of_kept(const Pool& pool, const Distribution<Weight>& die,
                                   Allowance& allowance) {
  const int sign = pool.keep > 0 ? 1 : -1;
  const std::size_t kept = std::abs(pool.keep);
  std::map<std::vector<int>, Weight> hands{{{}, ratio<Weight>(1, 1)}};
  for (int rolled = 0; rolled < pool.dice; ++rolled) {
    allowance.spend(4 * hands.size() * die.size());
    std::map<std::vector<int>, Weight> next;
    for (const auto& [hand, chance] : hands) {
      for (const Weighted<Weight>& face : die) {
        std::vector<int> best = hand;
        const int number = sign * face.counts.front();
        best.insert(std::upper_bound(best.begin(), best.end(), number, std::greater<>()), number);
        if (best.size() > kept) best.pop_back();
        Weight& sum = next[std::move(best)];
        sum = sum + chance * face.chance;
      }
    }
    hands = std::move(next);
  }
  std::map<Counts, Weight> totals;
  for (const auto& [hand, chance] : hands) {
    Counts total{};
    for (const int number : hand) total.front() += sign * number;
    totals[total] = totals[total] + chance;
  }
  return flattened(totals);
}

}  // namespace

template <class Weight>
const Distribution<Weight>& Distributions<Weight>::of(const Pool& pool, Throw::Reading reading,
                                                      Allowance& allowance) {
  const bool keeps = reading == Throw::Reading::total && pool.keep != 0;
  Pool key = pool;
  if (!keeps) key.dice = 0;
  auto known = std::find_if(known_.begin(), known_.end(), [&](const Known& one) {
    return one.reading == reading && one.pool == key;
  });
  if (known == known_.end()) {
    allowance.spend(known_.size());
    Known fresh{key, reading, distribution_of_die<Weight>(pool, reading, allowance)};
    fresh.by_dice.push_back(keeps ? total_of_kept(pool, fresh.one_die, allowance)
                                  : Distribution<Weight>{{{}, ratio<Weight>(1, 1)}});
    known = known_.insert(known_.begin(), std::move(fresh));
  }
  std::deque<Distribution<Weight>>& by_dice = known->by_dice;
  if (keeps) return by_dice.front();
  while (std::ssize(by_dice) <= pool.dice) {
    by_dice.push_back(with_another_die(by_dice.back(), known->one_die, allowance));
  }
  return by_dice[pool.dice];
}

template class Distributions<Fixed>;
template class Distributions<Fraction>;

}  // namespace adjutant::rules::odds
