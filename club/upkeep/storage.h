// The state of the club's disk, and its backups, for those who cannot see the journal.
#pragma once

#include "club/club.h"
#include "journal/values/storage.h"

namespace adjutant::club {

journal::Storage& storage_of(const Club& club);

}  // namespace adjutant::club
