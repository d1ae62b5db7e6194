// What came of an action: its effects, and the working that explains them.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "rules/dice.h"
#include "rules/effects.h"
#include "rules/error.h"

namespace adjutant::rules {

struct Term {
  int value = 0;
  std::string reason;
  std::string rule;
  bool operator==(const Term&) const = default;
};

struct Calculation {
  std::string name;
  Value value;  // the one used
  std::string rule;
  std::vector<Term> terms;
  bool overruled = false;
  std::optional<Value> calculated;  // if overruled, and the charts could give it
  bool operator==(const Calculation&) const = default;
};

// One throw of dice, as the rules used it.
struct Throw {
  // `chosen` is one die of several, and `drawn` is from a bag or a deck.
  enum class Reading { successes, total, faces, symbols, chosen, drawn };
  // The criticals among the hits, or one symbol.
  struct Part {
    std::string name;
    int count = 0;
    Bounds bounds;  // just the count, unless it was counted from another pool than this
    bool operator==(const Part&) const = default;
  };

  std::string step;
  Reading reading = Reading::successes;
  Pool pool;
  std::vector<Face> faces;  // none if only the count or total is known
  int result = 0;           // after re-rolls: the successes, the face chosen, or else the total
  // What the result could have been, when it was counted from another pool than this.
  std::optional<Bounds> bounds;
  std::vector<Part> parts;

  // Whether the result, or a part of it, is known only to lie between two bounds.
  [[nodiscard]] bool in_doubt() const;
  bool operator==(const Throw&) const = default;
};

// Dice that were entered and not needed.
struct Struck {
  std::string step;
  std::vector<int> faces;
  std::vector<std::string> names;  // if the faces have them
  bool operator==(const Struck&) const = default;
};

struct Remark {
  enum class Kind {
    note,     // a result to carry out on the table
    warning,  // a breach, or a doubt
    bar,      // a breach for which a what-if sets the action aside
  };
  Kind kind = Kind::note;
  std::string rule;
  std::string text;
  UnitId unit;
  bool operator==(const Remark&) const = default;
};

struct Working {
  std::vector<Calculation> calculations;
  std::vector<Throw> throws;
  std::vector<Struck> struck;
  std::vector<Remark> remarks;
  std::vector<Cell> cells;            // every cell looked for, found or not
  std::vector<std::string> outcomes;  // those taken as stated
  bool operator==(const Working&) const = default;
};

// What an action is waiting for.
struct Prompt {
  enum class Kind { dice, decision, cell };

  Kind kind = Kind::dice;
  std::string field;  // the field that answers it
  std::string text;
  std::string rule;
  Pool pool;  // the dice still to roll
  Throw::Reading reading = Throw::Reading::successes;
  std::vector<std::string> choices;
  Cell cell;
  bool operator==(const Prompt&) const = default;
};

// The three ways in which working out an action can end.
namespace attempt {
struct Resolved {
  Effects effects;
  Working working;
};
// For dice, a decision or a chart cell.
struct Waiting {
  Prompt prompt;
  Effects effects;  // only the house rules and cells that the action carries
  Working working;  // as far as it got
};
// The action is nonsense in this battle.
struct Invalid {
  Error error;
};
}  // namespace attempt
using Attempt = std::variant<attempt::Resolved, attempt::Waiting, attempt::Invalid>;

// A valid attempt as a game records it.
struct Resolution {
  Effects effects;
  Working working;
  std::optional<Prompt> prompt;  // while there is one, the action itself has no effect
  bool operator==(const Resolution&) const = default;
};

// Why the attempt is invalid, or null.
const Error* error_of(const Attempt& attempt);
std::optional<Resolution> if_valid(Attempt attempt);
// For a caller that passes the refusal on to whoever entered the action.
Resolution or_throw(Attempt attempt);

}  // namespace adjutant::rules
