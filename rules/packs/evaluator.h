// Works out a pack's formulas in one battle. Nothing can go wrong: what is missing counts as
// nothing, a division by 0 gives 0, and every number stays within kMaxNumber.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/packs/model.h"
#include "rules/table/table.h"
#include "rules/weapons.h"

namespace adjutant::rules::packs {

class Evaluator {
 public:
  // With no table, no chart cell is known and no question can be asked.
  Evaluator(const Pack& pack, const Battle& battle, Table* table)
      : pack_(pack), battle_(battle), table_(table) {}

  // Inputs are added in the order in which the pack numbers them. `declared` says how to ask.
  void add_input(int value, const Declared* declared = nullptr);
  void arm(Weapon weapon) { weapon_ = std::move(weapon); }
  [[nodiscard]] int input(std::size_t place) const { return inputs_.at(place).value; }
  // A unit as a value.
  int enlist(const Unit& unit);
  // Throws Error for a unit or a side that is not in the battle.
  int read(const Type& type, const Value& value);

  // Asks for any decision or chart cell that it lacks.
  int value(const Formula& formula, const State& slots);
  bool holds(const Formula& when, const State& slots) { return !when || value(when, slots) != 0; }
  // Asks nothing, and gives nothing if anything that it comes to is missing.
  std::optional<int> if_given(const Formula& formula, const State& slots);
  // Asks nothing, and gives nothing unless the value is already certain.
  std::optional<int> if_settled(const Formula& formula, const State& slots);

  // The cell that a look-up comes to, unless a heading is missing.
  std::optional<Cell> cell_of(const Formula& look_up, const State& slots);
  // These two give null for nobody.
  [[nodiscard]] const Unit* unit(int value) const;
  [[nodiscard]] const Side* side(int value) const;
  [[nodiscard]] int wounds_of_each(const Unit& unit) const;
  // As players read it.
  [[nodiscard]] std::string text_of(const Type& type, int value) const;

  [[nodiscard]] const Pack& pack() const { return pack_; }
  [[nodiscard]] const Battle& battle() const { return battle_; }

 private:
  struct Input {
    int value = kMissing;
    const Declared* declared = nullptr;
  };

  int present(const Formula& formula, int value);
  void miss(const std::string& owner, const Formula& formula);
  int stored(const Formula& formula, const Value* value);
  int of_input(const Formula& formula);
  int of_game(const Formula& formula);
  int of_unit(const Formula& formula, const Unit& unit);
  int of_side(const Formula& formula, const Side& side);
  int of_chart(const Formula& formula, const State& slots);
  int of_parts(const Formula& formula, const State& slots);
  [[nodiscard]] bool in_the_fight(const Unit& unit) const;

  const Pack& pack_;
  const Battle& battle_;
  Table* table_;
  std::vector<Input> inputs_;
  std::vector<const Unit*> units_;
  std::optional<Weapon> weapon_;
  std::vector<std::string> missed_;

  bool trying_ = false;   // within if_given
  bool peeking_ = false;  // within if_settled
  bool lacked_ = false;
  bool unsettled_ = false;
};

}  // namespace adjutant::rules::packs
