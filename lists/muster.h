// An army list as the actions that bring it to the table, in one rule system.
#pragma once

#include <string>
#include <vector>

#include "lists/army_list.h"
#include "rules/system.h"

namespace adjutant::lists {

struct MusteredUnit {
  std::string id;
  ListedUnit listed;  // with notes on what the system could not take
  // The unit, and then its weapons. One that every figure carries states no count, so it follows a
  // correction to the figures. Ids start with the side's, and units that share a name are numbered.
  std::vector<rules::Action> actions;
  std::vector<std::string> missing;  // the facts that the unit needs, and the list does not give
};

// The ids and names are new to `battle`. Throws rules::Error if `side` is not a word.
std::vector<MusteredUnit> muster(const ArmyList& list, const rules::System& system,
                                 const std::string& side, const rules::Battle& battle = {});

// With the notes as comments. So is a unit of no figures, ready to be given some.
std::string write_muster(const ArmyList& list, const std::vector<MusteredUnit>& units,
                         const rules::System& system);

}  // namespace adjutant::lists
