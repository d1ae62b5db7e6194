// Free play: any other game. The scribe states the dice, the number needed and what is at stake,
// and Adjutant does the rest as it would for a system that it knows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/describe.h"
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
  // These three are calculated values, which the umpire may overrule.
  int how_many(Table& table) const;
  int need(int stated, Table& table) const;
  Pool pool(int stated_need, Table& table) const;

  [[nodiscard]] int modifier() const;

 private:
  [[nodiscard]] std::string fact_or_option(const char* name) const;
  [[nodiscard]] bool low_is_good() const;

  const Battle& battle_;
  const Named<Value>& facts_;
};

std::vector<FieldType> total_facts();  // dice, die, modifier
std::vector<FieldType> pool_facts();   // and also success, extra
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

ActionType attack_action();
std::vector<ActionType> test_actions();  // test, morale, contest
ActionType roll_action();
ActionType decide_action();

}  // namespace adjutant::rules::free_play
