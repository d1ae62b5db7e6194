#include "rules/colonial_wars/spent.h"

#include <algorithm>
#include <array>

#include "rules/carry_over.h"
#include "rules/colonial_wars/colonial_wars.h"

namespace adjutant::rules::colonial_wars {
namespace {

constexpr std::array kTallies{kFiredOnce, kFiredTwice, kFiredHalf, kUnloaded, kStruck, kJustFled};

}  // namespace

Mix tally(const Unit& unit, Tally key) {
  const std::optional<Mix> figures = unit.memory.get(key);
  return figures ? *figures & roster(unit) : Mix{};
}

Effects set_tally(const Unit& unit, Tally key, const Mix& figures) {
  if (figures == unit.memory[key]) return {};
  return figures.total() > 0 ? remember(unit.id, key, figures) : forget(unit.id, key);
}

Effects spent_after_losing(const Unit& unit, const Mix& fallen) {
  Effects effects;
  for (const Tally key : kTallies) {
    if (unit.memory.has(key)) effects += set_tally(unit, key, tally(unit, key) - fallen);
  }
  return effects;
}

Effects spent_after_split(const Unit& parent, const Unit& detachment, const Mix& leaving) {
  Effects effects;
  for (const Tally key : kTallies) {
    const Mix staying = tally(parent, key) & (roster(parent) - leaving);
    effects += set_tally(parent, key, staying);
    effects += set_tally(detachment, key, tally(parent, key) - staying);
  }
  return effects;
}

Effects spent_after_merge(const Unit& unit, const Unit& into) {
  Effects effects;
  for (const Tally key : kTallies) {
    Mix both = tally(into, key) + tally(unit, key);
    // The reloading marker stands for a whole unit, so its figures go into the tallies.
    for (const Unit* part : {&unit, &into}) {
      const int marker = (*part)[kReloading];
      const bool covers = marker == 1 ? key.name == kUnloaded.name : key.name == kFiredHalf.name;
      if (marker > 0 && covers) both = both + (roster(*part) - tally(*part, key));
    }
    effects += set_tally(into, key, both);
  }
  if (into[kReloading] > 0) effects += set_counter(into.id, kReloading, 0);
  for (const MemoKey<Mark> done : {kMoved, kRan, kInRugged, kFiredStill, kLimbering, kOffAim}) {
    if (unit.memory.has(done)) effects += remember(into.id, done);
  }
  if (unit.memory.has(kGaveGround)) effects += remember(into.id, kMoved);
  if (unit.memory.has(kLastRun)) {
    effects += remember(into.id, kLastRun, std::max(unit.memory[kLastRun], into.memory[kLastRun]));
  }
  effects += carry_sum(unit, into, kGunsFired);
  return effects;
}

}  // namespace adjutant::rules::colonial_wars
