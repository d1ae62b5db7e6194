// The troop types (PW-9), and who gives each its orders.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "rules/battle.h"
#include "rules/field.h"

namespace adjutant::rules::pony_wars {

namespace trait {
inline constexpr TraitKey<Figures> kBase{"base"};
inline constexpr TraitKey<Figures> kFront{"front"};
inline constexpr TraitKey<bool> kLancers{"lancers"};
inline constexpr TraitKey<bool> kOnFoot{"on-foot"};
inline constexpr TraitKey<std::string> kActsAs{"acts-as"};
}  // namespace trait

// Wagons are allies with reaction rows of their own.
enum class Camp { regulars, hostiles, allies, wagons };

// A dash in the published table.
inline constexpr int kNone = 0;

struct Band {
  int inches = kNone;
  int hits_up_to = kNone;  // from 2
};

struct Troops {
  std::string_view type;
  Camp camp = Camp::regulars;
  int move = 0;
  std::array<Band, 3> bands;  // short, medium, long
  int fire_dice = kNone;      // for each figure
  bool extra_die = false;
  int melee_from = 0;
};

const Troops& troops(const Unit& unit);
Camp camp(const Unit& unit);
std::string format_camp(Camp camp);

FieldType type_field();
std::vector<FieldType> trait_fields();

}  // namespace adjutant::rules::pony_wars
