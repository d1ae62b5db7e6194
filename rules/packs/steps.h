// The steps of a pack's action. Each result has a slot of its own, which is written once.
//
// The reader has already turned the conveniences of the language into these: a roll's number of
// dice is a value step before it, and `once = true` is a warning and a memo.
#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "rules/dice.h"
#include "rules/keys.h"
#include "rules/packs/formula.h"

namespace adjutant::rules::packs {

// A term of a sum.
struct Modifier {
  Formula amount;
  Formula when;
  std::string reason;  // none if the amount is a chart's cell, which explains itself
  std::string rule;
};

struct ValueStep {
  std::string name;  // of its calculation; with none, it is neither shown nor overruled
  Type type;
  std::vector<Modifier> terms;  // just one, unless it is a number
  Formula min;
  Formula max;
};

struct RollStep {
  enum class Reading {
    successes,  // its slots are those of `Result`
    total,
    symbols,  // a slot for each
    choice,   // the face that is kept, and then a slot for each symbol
  };
  enum Result : std::size_t { successes, criticals, fumbles, misses, results };

  std::string name;
  Reading reading = Reading::successes;
  Formula dice;  // how many; or with no `die` or `marks`, dice such as 2d6+1
  Formula die;
  MarksPtr marks;
  Formula need;
  bool low_is_good = false;
  Formula critical;
  Formula critical_adds;
  Formula fumble;
  Formula reroll;
  Formula keep;  // negative for the lowest
  Pool::Extra extra = Pool::Extra::none;
};

// What may be re-rolled on dice with numbers. On others, it is "none" or the name of a face.
inline constexpr const char* kNoReroll = "none";
inline constexpr const char* kRerollOnes = "ones";
inline constexpr const char* kRerollFailed = "failed";
inline constexpr const char* kRerollNonCritical = "non-critical";

struct DrawStep {
  // After these comes how many were drawn of each of the bag's own pieces, and then of each side's.
  enum Result : std::size_t { first_piece, first_side, total, refilled, counts };

  std::string name;
  std::size_t bag = 0;
  Formula count;
};

// Its one slot is the wounds that it has dealt.
struct DamageStep {
  std::string name;
  std::string ward_name;
  std::size_t hits = 0;  // a slot that nothing else reads
  Formula who;
  Formula each;
  Formula ward;
  Die ward_die;
  bool spills = false;
};

struct ChangeStep {
  enum class Kind { lose, wound, set, add, owe, excuse, refill };

  Kind kind = Kind::set;
  Formula subject;  // the unit; or what is set or added to
  Formula amount;
  Formula against;   // the target of a check
  std::string verb;  // of a check
  std::string cause;
  std::size_t bag = 0;
};

struct RemarkStep {
  enum class Kind { note, warn, bar, refuse };
  struct Piece {
    std::string text;
    Formula value;  // which follows the text
  };

  Kind kind = Kind::note;
  Formula unit;  // whose name starts it
  std::vector<Piece> pieces;
  bool withdraws_offer = false;
};

struct Step {
  std::variant<ValueStep, RollStep, DrawStep, DamageStep, ChangeStep, RemarkStep> does;
  Formula when;
  std::string rule;
  std::string outcome;  // the stated result that takes its place, if there can be one
  std::size_t first_slot = 0;
  std::size_t slots = 0;

  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&does);
  }
  [[nodiscard]] bool throws_dice() const {
    return as<RollStep>() != nullptr || as<DrawStep>() != nullptr || as<DamageStep>() != nullptr;
  }
};

struct Procedure {
  std::vector<Step> steps;
  std::size_t slots = 0;
};

}  // namespace adjutant::rules::packs
