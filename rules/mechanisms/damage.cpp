#include "rules/mechanisms/damage.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace adjutant::rules {
namespace {

bool only_summed(const Table& table, const std::string& step) {
  const Roll* roll = table.stated_roll(step);
  return roll != nullptr && roll->summary();
}

}  // namespace

int deal(Table& table, const Damage& damage, int taken, int hits) {
  const int wounds = std::max(damage.wounds, 1);
  const auto all =
      static_cast<int>(std::min<std::int64_t>(std::int64_t{wounds} * damage.figures, kMaxNumber));
  if (taken >= all || hits <= 0) return std::min(taken, all);

  const Amount& each = damage.each;
  const bool any_damage_kills = !damage.ward && !damage.spills && each.least() >= wounds;
  const bool rolled = each.dice > 0 && !any_damage_kills;
  std::vector<int> points(hits, rolled ? each.dice : each.least());
  if (rolled) {
    points = table.in_groups(damage.damage_step, Throw::Reading::total, {.die = each.die}, points);
    for (int& total : points) total += each.plus;
  }
  for (int& total : points) total = std::max(total, 0);
  const bool one_point_each = each.dice == 0 && each.plus == 1;
  if (damage.ward) {
    const std::vector<int> ignored =
        table.in_groups(damage.ward_step, Throw::Reading::successes, *damage.ward, points);
    for (int i = 0; i < hits; ++i) points[i] = std::max(0, points[i] - ignored[i]);
  }
  if (hits > 1 && !damage.spills && !one_point_each &&
      ((rolled && only_summed(table, damage.damage_step)) ||
       (damage.ward && only_summed(table, damage.ward_step)))) {
    table.note("", "Without each die's face, the damage is shared evenly between the hits");
  }
  for (const int total : points) {
    taken =
        std::min(all, taken + (damage.spills ? total : std::min(total, wounds - taken % wounds)));
  }
  return taken;
}

}  // namespace adjutant::rules
