// Which names a person may take by an invitation that is open to anyone.
#pragma once

#include "club/club.h"

namespace adjutant::club {

// Throws conflict if the name is, or was, another member's, has an invitation of its own, or would
// give them someone else's secrets or entries. An imported game has no members, so there a player
// may take a name that has entries, unless it has acted only for other sides.
void check_name_is_free(Club& club, const Membership& joiner);

}  // namespace adjutant::club
