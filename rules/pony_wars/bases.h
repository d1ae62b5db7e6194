// Figures on their bases: which of them can roll, and what hits do to them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rules/pony_wars/pony_wars.h"

namespace adjutant::rules::pony_wars {

// What a unit remembers: the figures lost from its front rank whose places are not yet filled.
inline constexpr const char* kGaps = "gaps";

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
// PW-3, PW-10: those of the front rank who roll.
Sum figures_rolling(const Battle& battle, const Unit& unit, std::optional<Figures> declared_front,
                    bool to_flank);

// PW-12, PW-17: the hits of one volley or one blow, less those that cover cancels.
Effects take_hits(const Battle& battle, const Unit& target, int hits, const std::string& cover,
                  Table& table);
// The same, if the action states its outcome in place of dice.
std::optional<Effects> take_outcome(const Battle& battle, const Unit& target, Table& table);
// Adds what those two calculate and accept to an action's description.
ActionType with_casualties(ActionType type);

}  // namespace adjutant::rules::pony_wars
