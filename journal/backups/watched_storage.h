// A journal's `Storage`, with the thread that decides when a backup is due.
#pragma once

#include <memory>

#include "journal/store/erasures.h"
#include "journal/values/storage.h"

namespace adjutant::journal {

// The arguments must outlive the result. Destroying it gives up a backup that is under way.
std::unique_ptr<Storage> watched_storage(const Directory& data, Database& database,
                                         Erasures& erasures);

}  // namespace adjutant::journal
