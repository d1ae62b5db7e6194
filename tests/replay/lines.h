// Small steps that tests of the replay layer are written in.
#pragma once

#include <string>

#include "replay/history/battle_file.h"
#include "rules/notation/actions.h"
#include "support/scratch.h"

namespace adjutant::replay {

using test_support::contents;

// Declares each line of notation, and gives the last one's id.
inline ActionId enter(Draft& draft, const std::string& notation) {
  ActionId id;
  rules::read_notation(notation, [&](const rules::Entry& entry) {
    id = draft.declare(rules::read_action(draft.history().system(), entry));
  });
  return id;
}

inline rules::Fields fields(const std::string& notation) {
  rules::Fields all;
  rules::read_notation("set " + notation, [&](const rules::Entry& entry) { all = entry.fields; });
  return all;
}

// "19 routed"
inline std::string standing_of(const rules::Battle& battle, const std::string& id) {
  const rules::Unit& unit = battle[rules::UnitId{id}];
  return std::to_string(unit.figures) + " " + unit.status;
}

inline std::string standing_of(const Draft& draft, const std::string& id) {
  return standing_of(draft.history().battle(), id);
}

}  // namespace adjutant::replay
