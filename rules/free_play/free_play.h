// Free play: any other game. The scribe states the dice, the number needed and what is at stake,
// and Adjutant does the rest as it would for a system that it knows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/describe.h"
#include "rules/mechanisms/amount.h"
#include "rules/table/table.h"

namespace adjutant::rules::free_play {

System system();

// The dice of a roll. Its facts are gathered by name, since every action has some of them.
class StatedDice {
 public:
  StatedDice(const Battle& battle, const Named<Value>& facts) : battle_(battle), facts_(facts) {}

  [[nodiscard]] Die die() const;
  [[nodiscard]] bool succeeds(int result, int need) const;
  [[nodiscard]] Faces faces_that_make(int need) const;
  // Dice that are read one by one, with the re-rolls that the fact `reroll` states.
  [[nodiscard]] Pool pool_needing(int dice, int need, const char* reroll) const;
  // Dice that are added up. Their number is `amount`'s own, unless the umpire overrules it.
  [[nodiscard]] Pool pool_to_add(int dice, const Amount& amount) const;
  [[nodiscard]] bool rerolls(std::string_view which) const;

  // The dice of a total, which "2d6+1" states whole.
  [[nodiscard]] Amount amount() const { return amount_of(find(facts_, "dice")); }
  [[nodiscard]] Amount amount_of(const Value* dice) const;

  // These are calculated values, which the umpire may overrule. For a pool, "2d6" dice are first
  // rolled for.
  int how_many(Table& table) const;
  int need(int stated, Table& table, int plus = 0) const;
  Pool pool(int dice, int stated_need, Table& table) const;
  Pool total(Table& table) const;

  [[nodiscard]] int modifier() const;

 private:
  [[nodiscard]] std::string fact_or_option(const char* name) const;
  [[nodiscard]] bool low_is_good() const;

  const Battle& battle_;
  const Named<Value>& facts_;
};

// FP-2: with no number of dice stated, there are as many as there are faces.
Named<Value> dice_from_faces(const Action& action);

std::vector<FieldType> total_facts();  // dice, die, modifier
std::vector<FieldType> pool_facts();   // and also success, extra
std::vector<FieldType> keep_facts();
FieldType reroll_field(std::string_view name, std::string_view label);
StepType dice_step();  // for a number of dice that is itself rolled
FieldType dice_field(std::string_view name, std::string_view label);
FieldType die_field(std::string_view label);
FieldType success_field(std::string_view label);
FieldType need_field(std::string_view name, std::string_view label);
FieldType modifier_field(std::string_view name, std::string_view label);
FieldType purpose_field();

// What a roll does to a unit.
FieldType status_field(std::string_view name, std::string_view label);
FieldType counter_field(std::string_view label);
Effects add_to_counter(const Unit& unit, const std::string& counter, int amount);
Effects give_status(const Unit& unit, const std::optional<std::string>& status);

// Gives units profiles and weapons, from which an attack takes its numbers.
void add_weapons(System& system);

ActionType attack_action();
std::vector<ActionType> test_actions();  // test, morale, contest
ActionType roll_action();
ActionType decide_action();
ActionType move_action();

}  // namespace adjutant::rules::free_play
