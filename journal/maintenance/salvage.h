// The first half of a repair: gathering every key that can still be read, gaps and all.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "journal/store/store.h"

namespace adjutant::journal {

// Puts the value, unless the store has that key with one that is as late.
void keep_if_later(Store& store, std::string_view key, std::string_view value);

// Only reads `damaged`. The result is a new database in `workshop`.
std::unique_ptr<Store> salvage(const Directory& damaged, const Directory& workshop,
                               std::vector<std::string>& warnings);

}  // namespace adjutant::journal
