#include "rules/dice.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "rules/among.h"
#include "rules/concat.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

Faces faces_of(Die die) { return between(die.lowest(), die.highest()); }

// The hits that one die scores in `now`, given only that it showed one of `shown`.
Bounds one_die(const Faces& shown, const Pool& now) {
  if (shown.none()) return {};
  return {(shown & ~now.hits).none() ? 1 : 0, (shown & now.hits).any() ? 1 : 0};
}

// The same where either pool has re-rolls, given only whether the die ended as a hit in `played`.
Bounds one_die_rolled_twice(bool hit, const Pool& played, const Pool& now) {
  const std::vector<int> faces = listed(faces_of(now.die));
  Faces shown;
  for (const int first : faces) {
    for (const int second : faces) {
      if (played.hits[played.again[first] ? second : first] != hit) continue;
      shown.set(now.again[first] ? second : first);
    }
  }
  return one_die(shown, now);
}

int dice_kept(const Pool& pool) {
  return pool.keep == 0 ? pool.dice : std::min(pool.dice, std::abs(pool.keep));
}

// The least and the most that one die adds to a total.
Bounds numbers_of(const Pool& pool) {
  if (!pool.marks) return {pool.die.lowest(), pool.die.highest()};
  Bounds numbers{kMaxNumber, -kMaxNumber};
  for (const Marks::Kind& kind : pool.marks->kinds) {
    numbers = {std::min(numbers.low, kind.number), std::max(numbers.high, kind.number)};
  }
  return numbers;
}

// With extra dice and double hits, a count does not say how many dice hit. All that is sure is
// that a better pool scores no less, and a worse one no more.
Bounds recount_loosely(int count, const Pool& played, const Pool& now) {
  if (played.again != now.again) return {0, now.most()};
  const bool no_worse = now.dice >= played.dice && (played.hits & ~now.hits).none();
  const bool no_better = now.dice <= played.dice && (now.hits & ~played.hits).none();
  return {no_worse ? std::min(count, now.most()) : 0,
          no_better ? std::min(count, now.most()) : now.most()};
}

}  // namespace

std::string to_string(Die die) {
  return die.average ? "average die" : "d" + std::to_string(die.sides);
}

Faces between(int lowest, int highest) {
  lowest = std::max(lowest, 1);
  highest = std::min(highest, kMaxPoolDieSides);
  if (lowest > highest) return {};
  // Shifting a bitset is slow, and nearly every die fits in one word.
  constexpr int kLastOfAWord = 63;
  if (highest <= kLastOfAWord) return (~0ULL << lowest) & (~0ULL >> (kLastOfAWord - highest));
  if (lowest <= kLastOfAWord && highest == kMaxPoolDieSides) return ~Faces(~(~0ULL << lowest));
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

int Marks::sides() const {
  int all = 0;
  for (const Kind& kind : kinds) all += kind.count;
  return all;
}

int Marks::face(int side) const {
  int shown = 0;
  while (side >= 0) side -= kinds.at(shown++).count;
  return shown;
}

std::optional<int> Marks::face_named(std::string_view kind) const {
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    if (kinds[i].name == kind) return static_cast<int>(i) + 1;
  }
  return std::nullopt;
}

int Marks::symbols_on(int shown, std::size_t symbol) const {
  const std::vector<int>& counts = kinds.at(shown - 1).symbols;
  return symbol < counts.size() ? counts[symbol] : 0;
}

void Marks::take(int shown) {
  int& count = kinds.at(shown - 1).count;
  count = std::max(count - 1, 0);
}

Pool pool_of(int dice, MarksPtr marks) {
  const Die die{std::max(1, static_cast<int>(marks->kinds.size()))};
  return {.dice = dice, .die = die, .marks = std::move(marks)};
}

int Pool::number_on(int shown) const { return marks ? marks->kinds.at(shown - 1).number : shown; }

std::string Pool::name_of(int shown) const {
  return marks ? marks->kinds.at(shown - 1).name : std::to_string(shown);
}

int Pool::total_of(std::vector<int> shown) const {
  for (int& one : shown) one = number_on(one);
  std::sort(shown.begin(), shown.end());
  if (keep > 0) std::reverse(shown.begin(), shown.end());
  if (keep != 0) shown.resize(std::min<std::size_t>(shown.size(), std::abs(keep)));
  int total = 0;
  for (const int number : shown) total += number;
  return total;
}

bool Pool::operator==(const Pool& other) const {
  return dice == other.dice && die == other.die && hits == other.hits && extra == other.extra &&
         twice == other.twice && fumbles == other.fumbles && again == other.again &&
         criticals == other.criticals && keep == other.keep &&
         (marks == other.marks || (marks && other.marks && *marks == *other.marks));
}

int Pool::most() const {
  if (dice == 0 || (hits & faces_of(die)).none()) return 0;
  const int each = (twice & hits).any() ? 2 : 1;
  // A die that earns another adds only what it scores itself.
  const int earning = extra == Extra::none ? 0 : hits_for(die.highest());
  if (extra == Extra::chain && earning > 0) return kMaxDice * each;
  return dice * (earning + each);
}

std::string format_need(const Pool& pool) { return format_faces(pool, pool.hits); }

std::string format_faces(const Pool& pool, const Faces& faces) {
  const std::vector<int> list = listed(faces & faces_of(pool.die));
  if (list.empty()) return "the impossible";
  const int last = list.back();
  if (list.size() == 1) return pool.name_of(last);
  if (!pool.marks && last - list.front() + 1 == std::ssize(list)) {
    if (list.front() == pool.die.lowest() && !pool.high_is_good)
      return fmt::format("{} or less", last);
    if (last == pool.die.highest()) return fmt::format("{} or more", list.front());
  }
  std::vector<std::string> others;
  for (std::size_t i = 0; i + 1 < list.size(); ++i) others.push_back(pool.name_of(list[i]));
  return fmt::format("{} or {}", join(others, ", "), pool.name_of(last));
}

std::string format_keep(const Pool& pool) {
  const std::string text = pool.keep > 0 ? "keeping the highest" : "keeping the lowest";
  return std::abs(pool.keep) == 1 ? text : fmt::format("{} {}", text, std::abs(pool.keep));
}

std::string die_name(const Pool& pool) {
  return pool.marks ? pool.marks->name : to_string(pool.die);
}

std::string again_step(std::string_view step) { return concat({step, "-again"}); }
std::string kept_decision(std::string_view step) { return concat({step, "-kept"}); }

bool is_roll_part(std::string_view name) {
  return among(name,
               {"count", "total", "source", "by", "of", "on", "again", "critical-on", "keep"});
}

std::string to_string(Source source) {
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

std::vector<std::string> shown(const std::vector<Face>& faces) {
  std::vector<std::string> list;
  list.reserve(faces.size());
  for (const Face& face : faces) {
    list.push_back(face.name->empty() ? std::to_string(face.value) : *face.name);
  }
  return list;
}

std::vector<std::string> face_names(const std::vector<Face>& faces) {
  return faces.empty() || faces.front().name->empty() ? std::vector<std::string>{} : shown(faces);
}

Bounds recount(int count, const Pool& played, const Pool& now) {
  if (now.extra != Pool::Extra::none || now.twice.any()) {
    return recount_loosely(count, played, now);
  }
  const Faces all = faces_of(now.die);
  const bool twice = (played.again | now.again).any();
  const Bounds hit =
      twice ? one_die_rolled_twice(true, played, now) : one_die(all & played.hits, now);
  const Bounds missed =
      twice ? one_die_rolled_twice(false, played, now) : one_die(all & ~played.hits, now);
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
  return retotal(total, {played, die}, {now, die});
}

Bounds retotal(int total, const Pool& played, const Pool& now) {
  const Bounds all = totals_of(now);
  if (played.again != now.again) return all;
  const auto possible = [&](int sum) { return std::clamp(sum, all.low, all.high); };
  if (dice_kept(played) == played.dice && dice_kept(now) == now.dice) {
    const Bounds one = numbers_of(now);
    const int one_way = possible(total + (now.dice - played.dice) * one.low);
    const int other_way = possible(total + (now.dice - played.dice) * one.high);
    return {std::min(one_way, other_way), std::max(one_way, other_way)};
  }
  if (dice_kept(played) != dice_kept(now) || played.keep * now.keep < 0) return all;
  // More dice to pick the highest from can only raise the total, and so on.
  const bool rises = (now.dice > played.dice) == (played.keep + now.keep > 0);
  return rises ? Bounds{possible(total), all.high} : Bounds{all.low, possible(total)};
}

Bounds totals_of(const Pool& pool) {
  const Bounds one = numbers_of(pool);
  return {dice_kept(pool) * one.low, dice_kept(pool) * one.high};
}

Pool pool_played(const Roll& roll, const Pool& now) {
  Pool played = now;
  played.hits = roll.on.value_or(now.hits);
  if (!roll.of) return played;
  played.dice = *roll.of;
  played.again = roll.again;
  if (roll.critical_on.any() || !roll.parts.contains(kCriticals))
    played.criticals = roll.critical_on;
  played.keep = roll.keep;
  return played;
}

bool only_adds_parts(const Roll& roll, const Roll& more) {
  return roll.count && !more.count && !more.parts.empty();
}

std::string format_parts(const Roll& roll) {
  std::vector<std::string> parts;
  for (const auto& [name, count] : roll.parts) parts.push_back(fmt::format("{} {}", count, name));
  return join(parts, ", ");
}

void pin(Roll& roll, const Pool& pool) {
  roll.of = pool.dice;
  if (roll.count) roll.on = pool.hits;
  roll.again = pool.again;
  roll.critical_on = pool.criticals;
  roll.keep = pool.keep;
}

}  // namespace adjutant::rules
