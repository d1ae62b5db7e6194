#include "club/upkeep/storage.h"

#include "journal/journal.h"

namespace adjutant::club {

journal::Storage& storage_of(const Club& club) { return club.journal().storage(); }

}  // namespace adjutant::club
