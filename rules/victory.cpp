#include "rules/victory.h"

#include <algorithm>

namespace adjutant::rules {
namespace {

// The side with the highest measure, unless another has as much.
template <class Measure>
SideId sole_highest(const Battle& battle, Measure measure) {
  SideId best;
  std::optional<std::int64_t> highest;
  for (const Side& side : battle.sides) {
    const std::int64_t value = measure(side);
    if (highest && value < *highest) continue;
    best = value == highest ? SideId{} : side.id;
    highest = value;
  }
  return battle.sides.size() > 1 ? best : SideId{};
}

}  // namespace

std::optional<int> points_of(const Unit& unit) {
  const Value* value = find(*unit.traits, kPointsTrait);
  const int* points = value != nullptr ? std::get_if<int>(value) : nullptr;
  return points != nullptr ? std::optional(*points) : std::nullopt;
}

SideLosses losses_of(const Battle& battle, const SideId& side) {
  // Added in millionths and rounded once, so that three thirds make a whole.
  constexpr std::int64_t kMillion = 1'000'000;
  constexpr std::int64_t kHundredth = kMillion / 100;
  SideLosses sum;
  for (const Unit& unit : battle.units) {
    const Figures full = unit.full_strength();
    if (unit.side != side || full == 0) continue;
    const std::int64_t worth = kMillion * points_of(unit).value_or(full);
    sum.fielded += worth;
    sum.lost += unit.status == kDestroyed ? worth : worth * unit.casualties / full;
  }
  return {(sum.lost + kHundredth / 2) / kHundredth, sum.fielded / kHundredth};
}

SideId leading(const Battle& battle) {
  if (!battle.terms) return {};
  return sole_highest(battle, [&](const Side& side) -> std::int64_t {
    switch (battle.terms->by) {
      case Terms::By::score: return side.score;
      case Terms::By::losses: return -losses_of(battle, side.id).lost;
      case Terms::By::breaking: break;
    }
    return side.broken ? 0 : 1;
  });
}

Effects sides_breaking(const Battle& before, const Effects& effects) {
  const auto* agreed = effects.first<TermsSet>();
  const std::optional<Terms> terms = agreed != nullptr ? agreed->terms : before.terms;
  if (!terms || terms->by != Terms::By::breaking) return {};

  const Battle battle = after(before, effects);
  const auto standing = [](const Side& side) { return !side.broken; };
  if (std::count_if(battle.sides.begin(), battle.sides.end(), standing) < 2) return {};
  Effects breaks;
  for (const Side& side : battle.sides) {
    const SideLosses losses = losses_of(battle, side.id);
    if (!side.broken && losses.lost > 0 && losses.lost * 100 >= losses.fielded * terms->percent) {
      breaks += SideBreaks{side.id};
    }
  }
  return breaks;
}

std::string to_string(Terms::By by) {
  switch (by) {
    case Terms::By::score: return "score";
    case Terms::By::losses: return "losses";
    case Terms::By::breaking: break;
  }
  return "break";
}

}  // namespace adjutant::rules
