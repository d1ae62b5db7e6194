#include "replay/analysis/tally.h"

#include <algorithm>

namespace adjutant::replay {
namespace {

void add_unit(UnitTally& tally, const UnitContrast& unit, const rules::System& system,
              const rules::Battle& b) {
  const UnitOutcome in_a = unit.end.a.value_or(UnitOutcome{});
  const UnitOutcome in_b = unit.end.b.value_or(UnitOutcome{});
  tally.varies = tally.varies || unit.end.a != tally.first.end.a || unit.end.b != tally.first.end.b;
  ++tally.differed;
  const rules::Unit* at_end = b.find(unit.end.id);
  if (at_end == nullptr || system.out_of_fight(*at_end)) ++tally.out_of_fight;
  if (unit.passes_either_way) ++tally.passed_either_way;
  ++tally.figures.runs[in_b.figures];
  ++tally.saved.runs[in_b.figures - in_a.figures];
  if (unit.fate) ++tally.fates[*unit.fate];
  if (in_a.status != in_b.status) ++tally.end_statuses[{b.turn, in_a.status, in_b.status}];
}

// Whether its values do not all give the same commonest grade.
bool changes_grade(const Unknown& unknown) {
  std::optional<Grade> seen;
  for (const GradeCounts& counts : unknown.grades) {
    if (counts.total() == 0) continue;
    if (seen && counts.commonest() != seen) return true;
    seen = counts.commonest();
  }
  return false;
}

}  // namespace

rules::Figures casualties_of(const rules::Battle& battle, const rules::SideId& side) {
  rules::Figures lost = 0;
  for (const rules::Unit& unit : battle.units) lost += unit.side == side ? unit.casualties : 0;
  return lost;
}

void VerdictTally::add(const rules::System& system, const Course& a, const Course& b,
                       const Contrast& contrast) {
  ++runs;
  ++grades[contrast.grade];
  bool ends_otherwise = false;
  for (const UnitContrast& unit : contrast.units) {
    auto tally = std::find_if(units.begin(), units.end(), [&](const UnitTally& one) {
      return one.first.end.id == unit.end.id;
    });
    if (tally == units.end()) tally = units.insert(tally, {unit});
    add_unit(*tally, unit, system, b.end);
    ends_otherwise = ends_otherwise || unit.end.a != unit.end.b;
  }
  if (ends_otherwise) ++mattered;

  for (const rules::Leader& leader : contrast.leaders) {
    auto tally = std::find_if(leaders.begin(), leaders.end(), [&](const LeaderTally& one) {
      return one.leader.id == leader.id && one.leader.killed == leader.killed;
    });
    if (tally == leaders.end()) tally = leaders.insert(tally, {leader});
    ++tally->runs;
  }

  std::map<rules::SideId, int> saved;
  int saved_in_all = 0;
  for (const rules::Side& side : b.end.sides) {
    saved_in_all += saved[side.id] = casualties_of(a.end, side.id) - casualties_of(b.end, side.id);
  }
  for (const auto& [side, figures] : saved) ++swings[side].runs[2 * figures - saved_in_all];
}

void VerdictTally::finish(const rules::System& system, const rules::Battle& a) {
  // In the runs in which a unit did not differ, it ended as in `a`.
  for (UnitTally& unit : units) {
    const int same = runs - unit.differed;
    if (same == 0) continue;
    const rules::Unit* as_played = a.find(unit.first.end.id);
    unit.varies = true;
    unit.saved.runs[0] += same;
    unit.figures.runs[as_played != nullptr ? as_played->figures : 0] += same;
    if (as_played == nullptr || system.out_of_fight(*as_played)) unit.out_of_fight += same;
  }

  bool any_decides = false;
  for (Unknown& unknown : unknowns) {
    unknown.decides = unknown.values.empty() || changes_grade(unknown);
    any_decides = any_decides || unknown.decides;
  }
  // With no dice, only the unknowns can have made the grade vary, if only together.
  if (!any_decides && !rolled_dice && !unknowns.empty() && grades[grades.commonest()] < runs) {
    unknowns.front().decides = true;
  }
}

}  // namespace adjutant::replay
