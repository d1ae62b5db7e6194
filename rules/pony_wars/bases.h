// Figures on their bases: how they stand, and what hits do to them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/pony_wars/pony_wars.h"

namespace adjutant::rules::pony_wars {

// What a unit remembers: the figures lost from its front rank whose places are not yet filled.
inline constexpr MemoKey<Figures> kGaps{"gaps"};

ChartType base_chart();
FieldType base_field(std::string_view name, std::string_view label);
FieldType figures_field(std::string_view name, std::string_view label);
FieldType cover_field();

// PW-17: the unit's own figure, or else the club's for its type. `name` is the calculation's.
Figures base_size(const Unit& unit, std::string_view name, Table& table);
// How many bases hold that many figures.
int bases_for(Figures figures, Figures base);

// Those killed on bases that still stand.
Figures figures_hit(const Unit& unit);
// PW-10: the figures now in front, hit or not. Gaps stay open until recovery (PW-18).
Figures front_rank(const Unit& unit);

// The name of a unit's step or calculation: as declared for the first of a party, and with the
// unit's id for the rest.
std::string name_for(std::string_view declared, const Unit& unit, const Party& party);

struct Casualties {
  Effects effects;
  int kills = 0;  // never more than there were to kill
  bool wipes_out = false;
};
// PW-12, PW-17: the hits of a volley or of one side's blows. The owner shares them out among the
// targets, and cover cancels some.
Casualties take_hits(const Battle& battle, const Party& targets, int hits, const std::string& cover,
                     Table& table);
// The same, if the action states its outcome in place of dice.
std::optional<Casualties> take_outcome(const Battle& battle, const Party& targets, Table& table);
// Adds what those two calculate and accept to an action's description.
ActionType with_casualties(ActionType type);

}  // namespace adjutant::rules::pony_wars
