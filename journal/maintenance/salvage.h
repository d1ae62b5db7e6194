// The first half of a repair: gathering every key that can still be read, gaps and all.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "journal/store/store.h"

namespace adjutant::journal {

// Only reads `damaged`. The result is a new database in `workshop`.
std::unique_ptr<Store> salvage(const Directory& damaged, const Directory& workshop,
                               std::vector<std::string>& warnings);

}  // namespace adjutant::journal
