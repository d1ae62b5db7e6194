// A formula whose names and types have been checked. Whatever its type, its value is one int, so
// that the odds can compare and merge the states of an action cheaply.
#pragma once

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "rules/mechanisms/amount.h"
#include "rules/types.h"

namespace adjutant::rules::packs {

// In place of a value that nobody gave, or that of a step which was not taken.
inline constexpr int kMissing = std::numeric_limits<int>::min();
// In place of one that is not known yet.
inline constexpr int kUnsettled = kMissing + 1;
// What a missing word, unit or side is read as. Anything else is read as 0.
inline constexpr int kNobody = -1;

struct Type {
  enum class Kind {
    number,
    flag,      // 1 or 0
    word,      // its number in the pack's Words
    dice,      // see `packed`
    unit,      // its place among those that the action names
    side,      // its place in the battle
    mistaken,  // already reported, so it suits every use
  };

  Kind kind = Kind::number;
  std::vector<int> words;  // those that a word can be

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
};

struct Formula {
  // The evaluator relies on the order of these groups.
  // clang-format off
  enum class Op {
    absent,  // the pack gives no formula here
    constant, slot, input,
    turn, phase, active, option,
    weapon, weapon_count, weapon_field,
    // Of the unit that is its one part.
    figures, casualties, full_strength, status, type, in_fight, side, trait, counter, memo, owes,
    // Of the side that is its one part.
    score, side_counter, side_units,
    chart,
    add, subtract, multiply, divide, divide_up, least, most, size,
    less, more, among, is_not, both, either, choose, otherwise, given,
    to_dice, dice_plus, dice_times,
  };
  // clang-format on

  Op op = Op::absent;
  Type type;
  // A constant; the place of a slot, an input or a chart; or the default of what `name` names.
  int value = 0;
  std::string name;   // as it is stored in a battle
  std::string label;  // if it is just a name: what players call it
  std::vector<Formula> parts;

  explicit operator bool() const { return op != Op::absent; }
};

Formula constant(Type type, int value);
Formula combined(Formula::Op op, Type::Kind kind, std::vector<Formula> parts);

// Every word that a pack uses, numbered.
class Words {
 public:
  int add(std::string_view word);
  // kMissing if the pack has no such word.
  [[nodiscard]] int find(std::string_view word) const;
  // "none" for kNobody.
  [[nodiscard]] std::string operator[](int word) const;
  [[nodiscard]] std::vector<std::string> of(const Type& type) const;
  Type type_of(const std::vector<std::string>& words);

 private:
  std::vector<std::string> all_;
  Named<int> numbers_;
};

// Dice as one number. Their count stays within kMaxDice, and what is added within kMaxPlus.
inline constexpr int kMaxPlus = 8'000;
int packed(const Amount& amount);
Amount unpacked(int dice);

// A stated value as a formula has it, or kMissing if it is not of the type. Not for units or sides.
int from_stated(const Words& words, const Type& type, const Value& value);
Value as_stated(const Words& words, const Type& type, int value);

}  // namespace adjutant::rules::packs
