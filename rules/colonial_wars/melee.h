// Hand to hand: what the round, its blows and its fleeing figures share.
#pragma once

#include <string>
#include <vector>

#include "rules/colonial_wars/colonial_wars.h"

namespace adjutant::rules::colonial_wars {

using Party = std::vector<const Unit*>;

// CW-22
enum class Reach { short_arm, hand_arm, pole_arm, pistol };

// One unit's part in a round.
struct Fighter {
  const Unit* unit = nullptr;
  std::string whose;  // what the names of its steps end with: nothing for a side's first unit
  Mix in_contact;
  Mix rolling;  // those of them who have not yet rolled this round
  Reach reach = Reach::hand_arm;
  bool charged = false;
  bool first_round = false;

  Mix ones;  // those who rolled a natural 1
  Mix fallen;
};

struct Fighters {
  std::string part;  // "attacker" or "defender"
  std::vector<Fighter> units;
};

// CW-19 to CW-21: rolls for `own`, and fills in their `ones` and the `fallen` of `foes`.
void strike(const Battle& battle, Fighters& own, Fighters& foes, Table& table);
FieldType spares_field();

// Whether the two fought this turn or last, and the foe still stands.
bool is_fighting(const Battle& battle, const Unit& unit, const Unit& foe);
// The same, of any enemy.
bool is_in_a_fight(const Battle& battle, const Unit& unit);

// The figures that have fled from the fight with `foes` in an earlier round.
Mix out_of_the_fight(const Battle& battle, const Unit& unit, const Party& foes);
// Records that `figures` flee from `foes`. Any that fled from another fight have come back.
Effects flee(const Battle& battle, const Unit& unit, const Mix& figures, const Party& foes);
// Those who have fled are the last to fall, and the first to be split off.
Effects fled_after_losing(const Unit& unit, const Mix& fallen);
Effects fled_after_split(const Unit& parent, const Unit& detachment, const Mix& leaving);
Effects fled_after_merge(const Unit& unit, const Unit& into);

}  // namespace adjutant::rules::colonial_wars
