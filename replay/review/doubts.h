// What keeps a comparison from being certain.
#pragma once

#include <string>
#include <vector>

#include "replay/line.h"

namespace adjutant::replay {

// A reason why the record cannot settle how the two lines differ.
struct Doubt {
  enum class Kind {
    recounted,       // only a count or a total was recorded, and the pool has changed
    missing_dice,    // dice that were never rolled are needed
    simulated_dice,  // and have been simulated
    waiting,         // for a decision or a chart cell, or on both lines
    stated_outcome,  // kept as stated, although its circumstances have changed
    owed_check,      // nothing differs yet, but a check is owed in only one line
    played_on,       // each line has actions of its own
  };
  Kind kind = Kind::recounted;
  ActionId action;  // none if it is not about one action
  bool in_a = false;
  std::string text;
};
std::string spell(Doubt::Kind kind);

// An action, with the battle just before it.
struct InPlay {
  const rules::System& system;
  const rules::Battle& before;
  const Play& play;
};

// About one action as two lines have it. What is equally unknown in both raises none.
std::vector<Doubt> doubts_about(const InPlay& a, const InPlay& b, bool differs);
// Given how many actions each line has that the other lacks.
Doubt played_on(int own_in_a, int own_in_b);

rules::Action without_filled_in_dice(const Play& play);
// The first throw whose result is known only to lie between two bounds, if there is one.
const rules::Throw* first_unknown_throw(const rules::Working& working);

}  // namespace adjutant::replay
