// What keeps a comparison from being certain.
#pragma once

#include <string>
#include <vector>

#include "replay/history/history.h"

namespace adjutant::replay {

// A reason why the record cannot settle how the two lines differ.
struct Doubt {
  enum class Kind {
    recounted,       // only a count or a total was recorded, and the pool has changed
    missing_dice,    // dice that were never rolled are needed
    simulated_dice,  // and have been simulated
    waiting,         // for a decision or a chart cell, or on both lines
    stated_outcome,  // kept as stated, although its circumstances have changed
    owed_check,      // a check is owed in the second line only
    played_on,       // each line has actions of its own
    dependent,       // an entry is kept, although what prompted it may have changed
    older_rules,     // today's rules do not give what was recorded
  };
  Kind kind = Kind::recounted;
  ActionId action;  // none if it is not about one action
  bool in_a = false;
  std::string text;
};
std::string to_string(Doubt::Kind kind);

// An action, with the battle just before it.
struct InPlay {
  const rules::System& system;
  const rules::Battle& before;
  const ActionRecord& record;
};

// About an action that one line has otherwise than the other: its dice, and what it `waits` for.
std::vector<Doubt> doubts_about_gaps(const InPlay& action, bool waits, bool in_a);
// About an action that both lines have, in circumstances that may differ.
std::vector<Doubt> doubts_about(const InPlay& a, const InPlay& b, bool differs);
// About an action that followed from one that now comes out differently.
Doubt may_have_followed(const InPlay& action);
// Given how many actions each line has that the other lacks.
Doubt played_on(int own_in_a, int own_in_b);

// The one that the action names as `unit`, if it is in the battle.
const rules::Unit* unit_acting(const rules::Action& action, const rules::Battle& battle);
rules::Action without_filled_in_dice(const ActionRecord& record);
// The first throw whose result is known only to lie between two bounds, if there is one.
const rules::Throw* first_unknown_throw(const rules::Working& working);

}  // namespace adjutant::replay
