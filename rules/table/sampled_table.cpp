#include "rules/table/sampled_table.h"

#include <algorithm>
#include <limits>

namespace adjutant::rules {
namespace {

// One step of SplitMix64 (Steele, Lea and Flood, 2014).
std::uint64_t scramble(std::uint64_t bits) {
  bits += 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

// The last, incomplete run of `sides` numbers would favour the low sides.
bool in_last_run(std::uint64_t bits, int sides) {
  constexpr std::uint64_t kMost = std::numeric_limits<std::uint64_t>::max();
  return bits > kMost - sides &&
         bits >= kMost / sides * sides;  // the first test avoids most divisions
}

}  // namespace

std::uint64_t seed_for(std::uint64_t seed, std::uint64_t part) {
  return scramble(scramble(seed) ^ part);
}

StepDice::StepDice(std::uint64_t seed, std::string_view step) : bits_(scramble(seed)) {
  for (const unsigned char letter : step) bits_ = scramble(bits_ ^ letter);
  bits_ = scramble(bits_);
}

int StepDice::side(int index, int sides) const {
  std::uint64_t bits = scramble(bits_ ^ static_cast<std::uint64_t>(index));
  while (in_last_run(bits, sides)) bits = scramble(bits);
  return static_cast<int>(bits % sides);
}

Draw seeded_draw(std::uint64_t seed) {
  return [seed](std::string_view step, int index, int sides) {
    return StepDice(seed, step).side(index, sides);
  };
}

bool SampledTable::may_roll_for(const Action& action) const {
  const auto asks = [](const auto& step) { return step.second.source == Source::server; };
  return source_ != Source::server || action.server_rolls ||
         std::any_of(action.rolls.begin(), action.rolls.end(), asks);
}

std::optional<Face> SampledTable::missing_face(const std::string& step, int index, Die die) {
  if (source_ == Source::server && !action().server_rolls) {
    const Roll* roll = find(action().rolls, step);
    if (roll == nullptr || roll->source != Source::server) return std::nullopt;
  }
  return rolled_[step].emplace_back(Face{die.face(draw_(step, index, die.sides)), source_});
}

// The record has the name, since a bag may hold other things in a what-if.
std::optional<Face> SampledTable::missing_named_face(const std::string& step, int index,
                                                     const Pool& pool) {
  std::optional<Face> face = Table::missing_named_face(step, index, pool);
  if (face) rolled_[step].back() = *face;
  return face;
}

}  // namespace adjutant::rules
