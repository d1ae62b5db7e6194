#include "rules/odds/spread.h"

#include <algorithm>
#include <map>

namespace adjutant::rules::odds {
namespace {

// The ways in which one die, with any extra die that it earns, can give each score.
using OneDie = std::map<Score, int>;

Score score_of(const Pool& pool, int face) {
  return {pool.hits_for(face), pool.fumbles[face] ? 1 : 0};
}

int fumbles_in(const Score& score) { return score.fumbles.value_or(0); }

OneDie one_die_of(const Pool& pool) {
  const Die die = pool.die;
  OneDie ways;
  for (int side = 0; side < die.sides; ++side) {
    const Score first = score_of(pool, die.face(side));
    const bool earns_extra = die.face(side) == die.highest();
    if (pool.extra != Pool::Extra::once) {
      // Every chain ends on one of the other faces, each as likely as the next.
      if (pool.extra == Pool::Extra::none || !earns_extra) ++ways[first];
    } else if (!earns_extra) {
      ways[first] += die.sides;
    } else {
      for (int next = 0; next < die.sides; ++next) {
        const Score second = score_of(pool, die.face(next));
        ++ways[{first.hits + second.hits, fumbles_in(first) + fumbles_in(second)}];
      }
    }
  }
  return ways;
}

// The coefficients of a polynomial raised to a power, by J. C. P. Miller's recurrence (Knuth, The
// Art of Computer Programming, 4.7). `terms` is by exponent, and must have a constant term.
std::vector<BigInt> raised(const std::map<int, int>& terms, int power) {
  const std::int64_t constant = terms.at(0);
  const int degree = terms.rbegin()->first * power;
  std::vector<BigInt> result{BigInt(constant).to_the(power)};
  for (int k = 1; k <= degree; ++k) {
    BigInt sum;
    for (const auto& [exponent, ways] : terms) {
      if (exponent == 0 || exponent > k || result[k - exponent].zero()) continue;
      const std::int64_t factor = std::int64_t{exponent} * (power + 1) - k;
      sum = sum + result[k - exponent] * (factor * ways);
    }
    result.push_back(sum / (k * constant));
  }
  return result;
}

// A score is packed into one exponent, with its fumbles above the most hits that there can be.
Spread many_dice(const OneDie& one, int dice, int widest) {
  const int stride = one.rbegin()->first.hits * dice + 1;
  const auto packed = [&](const Score& score) { return score.hits + fumbles_in(score) * stride; };
  int lowest = packed(one.begin()->first);
  for (const auto& entry : one) lowest = std::min(lowest, packed(entry.first));

  std::map<int, int> terms;
  int sides = 0;
  for (const auto& [score, ways] : one) {
    terms[packed(score) - lowest] += ways;
    sides += ways;
  }
  // Many exponents have no ways, since a die seldom both hits and fumbles.
  constexpr std::int64_t kGaps = 4;
  if (std::int64_t{terms.rbegin()->first} * dice > kGaps * widest) throw OutOfReach{};

  Spread spread{.ways = BigInt(sides).to_the(dice)};
  int exponent = lowest * dice;
  for (const BigInt& ways : raised(terms, dice)) {
    if (!ways.zero()) spread.results.push_back({{exponent % stride, exponent / stride}, ways});
    ++exponent;
  }
  if (std::ssize(spread.results) > widest) throw OutOfReach{};
  return spread;
}

}  // namespace

// The number of highest faces thrown before every chain has ended is negative binomial.
Fraction chance_of_chain(const Spread& spread, int hits) {
  const Pool& pool = spread.chain.value();
  const int sides = pool.die.sides;
  const int each = pool.hits_for(pool.die.highest());
  const int most_links = hits / each;

  BigInt ways;
  BigInt orders = 1;  // in which the dice can share out so many links
  auto rest = spread.results.rbegin();
  for (int links = 0; links <= most_links; ++links) {
    if (links > 0) orders = orders * (pool.dice + links - 1) / links;
    const int wanted = hits - links * each;
    while (rest != spread.results.rend() && rest->score.hits > wanted) ++rest;
    ways = ways * sides;
    if (rest != spread.results.rend() && rest->score.hits == wanted) {
      ways = ways + rest->ways * orders;
    }
  }
  return {ways * BigInt(sides - 1).to_the(pool.dice),
          spread.ways * BigInt(sides).to_the(pool.dice + most_links)};
}

template <class WorkOut>
const Spread& Spreads::remembered(const Key& key, WorkOut work_out) {
  for (const Known& known : known_) {
    if (known.key == key) return known.spread;
  }
  Spread spread = work_out();
  return known_.emplace_front(Known{key, std::move(spread)}).spread;
}

const Spread& Spreads::of_total(int dice, Die die) {
  return remembered({Part::total, {dice, die}}, [&] {
    OneDie one;
    for (int side = 0; side < die.sides; ++side) ++one[{die.face(side), 0}];
    return many_dice(one, dice, widest_);
  });
}

const Spread& Spreads::of_score(const Pool& pool) {
  return remembered({Part::score, pool}, [&] {
    const bool fumbles_for_ever =
        pool.extra == Pool::Extra::chain && pool.fumbles[pool.die.highest()];
    const OneDie one = one_die_of(pool);
    if (fumbles_for_ever || one.empty()) throw OutOfReach{};
    return many_dice(one, pool.dice, widest_);
  });
}

const Spread& Spreads::of_fumbles(const Pool& pool) {
  return remembered({Part::fumbles, pool}, [&] {
    const Spread& scores = of_score(pool);
    Spread spread{.ways = scores.ways};
    for (const Spread::Result& result : scores.results) {
      const Score fumbles{0, result.score.fumbles};
      if (spread.results.empty() || spread.results.back().score != fumbles) {
        spread.results.push_back({fumbles, 0});
      }
      spread.results.back().ways = spread.results.back().ways + result.ways;
    }
    return spread;
  });
}

const Spread& Spreads::of_hits(const Pool& pool, int fumbles) {
  return remembered({Part::hits, pool, fumbles}, [&] {
    Spread spread;
    for (const Spread::Result& result : of_score(pool).results) {
      if (result.score.fumbles != fumbles) continue;
      spread.results.push_back(result);
      spread.ways = spread.ways + result.ways;
    }
    if (pool.extra == Pool::Extra::chain && pool.dice > 0 && pool.hits[pool.die.highest()]) {
      spread.chain = pool;
    }
    return spread;
  });
}

}  // namespace adjutant::rules::odds
