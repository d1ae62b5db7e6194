// One thing that happened at the table, as the scribe stated it. With the battle as it then stood,
// this is all that the rules need to work out its effects.
#pragma once

#include <optional>
#include <string>

#include "rules/dice.h"
#include "rules/types.h"
#include "rules/verb.h"

namespace adjutant::rules {

struct Dispute {
  std::string claim;
  std::string what_if;   // the branch that tried it the other way
  std::string decision;  // the umpire's; the dispute is open until there is one
  bool operator==(const Dispute&) const = default;
};

struct Action {
  std::string verb;
  Named<Value> facts;
  Named<Roll> rolls;       // by step
  Named<Value> decisions;  // by step
  Named<Value> rulings;    // by the name of the calculated value
  Named<Value> outcomes;
  // House rules and chart cells that change just before this action, and stay changed.
  Named<Value> options;
  std::map<Cell, Value> cells;
  bool server_rolls = false;  // whichever dice are missing
  std::string label;
  std::string why;
  Audience audience;
  std::optional<Dispute> dispute;
  // A `chart` action whose value was copied from the club, which undoing it must leave alone.
  bool borrowed = false;
  // The id or label, as typed, of an action without whose result this one would not have happened.
  std::string because;

  [[nodiscard]] bool is(Verb shared) const { return verb == name_of(shared); }
  bool operator==(const Action&) const = default;
};

}  // namespace adjutant::rules
