// Tells a model's profile from a weapon's, since every game names its kinds of profile differently.
#pragma once

#include <string_view>

#include "lists/army_list.h"

namespace adjutant::lists {

// Such as 4, 3+, 12" or D6+1, rather than words.
bool is_rating(std::string_view value);

bool is_weapon(const Profile& profile);
bool is_model(const Profile& profile);

// Older lists give a weapon only a Type, such as "Rapid Fire 2" or "Melee", and a strength such as
// "User" or "x2". This adds the A, the BS or WS and the S that it has in this model's hands.
Profile in_hands_of(Profile weapon, const Profile& model);

}  // namespace adjutant::lists
