// Who plays on which side of a game, and what a member of the club is in it.
#pragma once

#include <string>
#include <vector>

#include "club/club.h"

namespace adjutant::club {

// The role in a game of someone with a role in the club. It is the one that they were picked for.
// Failing that a deputy umpires, and a member watches. Anyone else is returned as they are.
Membership membership_in(const Club& club, const Membership& caller, const std::string& game);

}  // namespace adjutant::club
