// Troop types, and what goes the same way for them in fire, melee and morale.
#include "rules/fife_and_drum/fife_and_drum.h"
#include "rules/words.h"

namespace adjutant::rules::fife_and_drum {

std::vector<std::string> troop_types() {
  return {"grenadiers",       "regulars",        "continentals", "riflemen",
          "militia",          "indians",         "cavalry",      "heavy-artillery",
          "medium-artillery", "light-artillery", "amusettes"};
}

std::vector<std::string> formations() {
  return {"line", "column", "skirmish", "square", "road-march"};
}

std::vector<std::string> columns() { return {"A", "B", "C", "D", "E"}; }

bool is_gun(const Unit& unit) {
  return unit.type.ends_with("artillery") || unit.type == "amusettes";
}

std::string_view formation(const Unit& unit) {
  const bool unformed = unit.type == "riflemen" || unit.type == "indians";  // FD-1
  return unit.choice(trait::kFormation, unformed ? "skirmish" : "line");
}

bool is_friend(const Unit& unit, const Unit* target) {
  return target != nullptr && target->side == unit.side;
}

FieldType dice_field(std::string_view name, std::string_view label) {
  return field::number(name, label, 0, kMaxDice);
}

FieldType need_field(std::string_view name, std::string_view label) {
  return field::number(name, label, 0, 10).such_as({3, 4, 5, 6});
}

FieldType losses_field(std::string_view name, std::string_view label) {
  return field::number(name, label, 0, kMaxFigures);
}

Sum one_die_in_four(Figures figures, RuleId rule, const Table& table) {
  return {figures / 4, table.words("one die for every four of {} figures", figures), rule};
}

Sum number_needed(const Unit& unit, const Cell& cell, std::string_view roll, Table& table) {
  Sum need = table.term(cell);
  if (unit.status != kShaken) return need;
  // Many clubs have no such penalty, so play does not wait for one.
  const Cell penalty{"shaken-penalty", std::string(roll)};
  if (table.known(penalty)) {
    const Sum amount = table.term(penalty);
    return need.add(-amount.total(), amount.reason(), "FD-24");
  }
  if (table.wants_working()) {
    table.note("FD-24", unit, "are shaken, and the {} is blank: no penalty taken",
               cell_in_words(penalty));
  }
  return need;
}

Effects take_casualties(const Unit& unit, Figures losses) {
  if (losses == 0) return {};
  Effects effects{Losses{unit.id, losses}};
  if (!unit.memory.has(kTested)) effects += Owes{{unit.id, "morale", "casualties", "FD-20"}};
  return effects;
}

Effects driven_back(const Unit& unit, int inches) {
  return {remember(unit.id, kMoved), remember(unit.id, kDrivenBack, inches)};
}

}  // namespace adjutant::rules::fife_and_drum
