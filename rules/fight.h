// A fight with several units on a side. Every system names them alike: `with` beside `unit`,
// `against` beside `target`, and `losses-<unit>` for a unit's share of what its side loses.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/table/table.h"

namespace adjutant::rules {

namespace field {
FieldType allies(Text label);   // the fact `with`
FieldType enemies(Text label);  // the fact `against`
FieldType share(Text label);    // the decision that `share_out` asks for
}  // namespace field

// The two sides of a fight, each led by the unit that `unit` or `target` names.
struct Parties {
  std::vector<const Unit*> own;
  std::vector<const Unit*> enemy;
};
// A unit that is named twice on a side counts once. Throws Error for one that is on both.
Parties parties_in(const Battle& battle, const UnitId& unit, const std::vector<UnitId>& with,
                   const UnitId& target, const std::vector<UnitId>& against);

// "33rd Foot and Royal Artillery"
std::string names_of(const std::vector<const Unit*>& units);

// A unit that may be given some of its side's losses, and the most that it can take.
struct Sharer {
  const Unit* unit = nullptr;
  int most = 0;
};
// Has the owner share out `total` losses, and gives each sharer's part, in order. It asks for one
// unit at a time, and never when only one answer is possible. A stated share that does not fit is
// brought within bounds, with a warning. Losses beyond what all can take are dropped.
std::vector<int> share_out(const std::vector<Sharer>& sharers, int total, RuleId rule, Table& table,
                           std::string_view one = "casualty", std::string_view many = "casualties");

}  // namespace adjutant::rules
