// Which of a unit's figures roll. Each rolls once in a volley or a round of melee, however many
// targets the unit has (PW-3, PW-10).
#pragma once

#include <optional>

#include "rules/pony_wars/pony_wars.h"

namespace adjutant::rules::pony_wars {

// The occasions for which figures are counted: a volley, step 3, and steps 6 and 7.
enum class Bout { volley, continuing_melee, new_melee };

// A unit as it stands for a bout.
struct Rank {
  Figures figures = 0;
  Figures front = 0;
  Figures hit = 0;          // those that do not roll
  Figures left_behind = 0;  // on stands that did not close
  // Those that have had their roll already.
  Figures front_used = 0;
  Figures flank_used = 0;

  // How many are yet to roll, hit or not, of a front rank so wide.
  [[nodiscard]] Figures unused(Figures width) const;
  [[nodiscard]] bool spent() const { return unused(front - left_behind) == 0; }
};
Rank rank_for(const Battle& battle, const Unit& unit, Bout bout);
// Whether the unit fell in a continuing melee, in which its blows still count.
bool strikes_as_it_falls(const Battle& battle, const Unit& unit);
// To be added before a unit takes hits in a continuing melee.
Effects keep_opening_strength(const Battle& battle, const Unit& unit);
// The phase in which the unit strikes in a new melee (PW-2).
const char* striking_phase(const Battle& battle, const Unit& unit);

// What the scribe declares of the figures that roll.
struct Facing {
  std::optional<Figures> front;
  bool flank = false;
};
struct Turnout {
  Sum rolling;
  Figures hit = 0;  // those that take part and do not roll
};
// With no front declared, those that have yet to roll. If that is none, or fewer than `fewest`,
// the whole rank rolls again, for `use_figures` to warn of.
Turnout turn_out(const Rank& rank, const Facing& facing, Figures fewest = 0);
// Counts figures as used, and warns if some roll for a second time.
Effects use_figures(const Unit& unit, Bout bout, const Rank& rank, const Facing& facing,
                    Figures taking_part, Table& table);

Effects merge_used_figures(const Unit& from, const Unit& into);
Effects split_used_figures(const Unit& parent, const Unit& detachment);

}  // namespace adjutant::rules::pony_wars
