#include "rules/dice.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "rules/text.h"

namespace adjutant::rules {
namespace {

Faces faces_of(Die die) { return between(die.lowest(), die.highest()); }

// The hits that one die scores in `now`, given only that it showed one of `shown`.
Bounds one_die(const Faces& shown, const Pool& now) {
  if (shown.none()) return {};
  return {(shown & ~now.hits).none() ? 1 : 0, (shown & now.hits).any() ? 1 : 0};
}

// With extra dice and double hits, a count does not say how many dice hit. All that is sure is
// that a better pool scores no less, and a worse one no more.
Bounds recount_loosely(int count, const Pool& played, const Pool& now) {
  const bool no_worse = now.dice >= played.dice && (played.hits & ~now.hits).none();
  const bool no_better = now.dice <= played.dice && (now.hits & ~played.hits).none();
  return {no_worse ? std::min(count, now.most()) : 0,
          no_better ? std::min(count, now.most()) : now.most()};
}

}  // namespace

int Die::face(int side) const {
  constexpr std::array kAverageFaces{2, 3, 3, 4, 4, 5};
  return average ? kAverageFaces.at(side) : side + 1;
}

std::string spell(Die die) { return die.average ? "average die" : "d" + std::to_string(die.sides); }

Faces between(int lowest, int highest) {
  lowest = std::max(lowest, 1);
  highest = std::min(highest, kMaxPoolDieSides);
  if (lowest > highest) return {};
  return (~Faces{} << lowest) & (~Faces{} >> (kMaxPoolDieSides - highest));
}

Faces at_most(int face) { return between(1, face); }
Faces at_least(int face) { return between(face, kMaxPoolDieSides); }
Faces exactly(int face) { return between(face, face); }

std::vector<int> listed(const Faces& faces) {
  std::vector<int> list;
  for (int face = 1; face <= kMaxPoolDieSides; ++face) {
    if (faces[face]) list.push_back(face);
  }
  return list;
}

int Pool::hits_for(int face) const {
  if (!hits[face]) return 0;
  return twice[face] ? 2 : 1;
}

int Pool::most() const {
  if (dice == 0 || (hits & faces_of(die)).none()) return 0;
  const int each = (twice & hits).any() ? 2 : 1;
  // A die that earns another adds only what it scores itself.
  const int earning = extra == Extra::none ? 0 : hits_for(die.highest());
  if (extra == Extra::chain && earning > 0) return kMaxDice * each;
  return dice * (earning + each);
}

std::string spell_need(const Pool& pool) {
  std::vector<int> faces = listed(pool.hits & faces_of(pool.die));
  if (faces.empty()) return "the impossible";
  if (faces.size() == 1) return std::to_string(faces.front());
  const int last = faces.back();
  if (last - faces.front() + 1 == std::ssize(faces)) {
    if (faces.front() == pool.die.lowest()) return fmt::format("{} or less", last);
    if (last == pool.die.highest()) return fmt::format("{} or more", faces.front());
  }
  faces.pop_back();
  return fmt::format("{} or {}", join(faces, ", "), last);
}

std::string spell(Source source) {
  switch (source) {
    case Source::server: return "server";
    case Source::simulated: return "simulated";
    case Source::table: break;
  }
  return "table";
}

std::vector<int> values(const std::vector<Face>& faces) {
  std::vector<int> list;
  list.reserve(faces.size());
  for (const Face& face : faces) list.push_back(face.value);
  return list;
}

Bounds recount(int count, const Pool& played, const Pool& now) {
  if (now.extra != Pool::Extra::none || now.twice.any()) {
    return recount_loosely(count, played, now);
  }
  const Faces all = faces_of(now.die);
  const Bounds hit = one_die(all & played.hits, now);
  const Bounds missed = one_die(all & ~played.hits, now);
  const Bounds unrolled = one_die(all, now);
  const int kept = std::min(played.dice, now.dice);
  const int added = now.dice - kept;

  // The struck dice may have been all hits or all misses. The extremes lie at one or the other.
  Bounds bounds{now.dice, 0};
  for (const int kept_hits : {count - (played.dice - kept), count}) {
    const int hits = std::clamp(kept_hits, 0, kept);
    const int misses = kept - hits;
    bounds.low = std::min(bounds.low, hits * hit.low + misses * missed.low + added * unrolled.low);
    bounds.high =
        std::max(bounds.high, hits * hit.high + misses * missed.high + added * unrolled.high);
  }
  return bounds;
}

Bounds retotal(int total, Die die, int played, int now) {
  const int one_way = total + (now - played) * die.lowest();
  const int other_way = total + (now - played) * die.highest();
  const auto possible = [&](int sum) {
    return std::clamp(sum, now * die.lowest(), now * die.highest());
  };
  return {possible(std::min(one_way, other_way)), possible(std::max(one_way, other_way))};
}

}  // namespace adjutant::rules
