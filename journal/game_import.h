// A whole game on its way in from another journal. Events keep their times and salts, so every
// hash, proof and old checkpoint still holds.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "journal/crypto.h"
#include "journal/journal.h"

namespace adjutant::journal {

struct ImportedBranch {
  std::string name;
  std::string parent;  // empty for the first branch, and an earlier branch for every other
  Position shared = 0;
  EventStream events;        // those after `shared`
  std::optional<Hash> root;  // if given, the whole branch must hash to it
};

// One that contradicts itself is refused as `damaged`.
struct GameImport {
  std::string game;
  std::vector<ImportedBranch> branches;
  std::optional<Idempotency> idempotency;  // scoped to the game "", as for `create`
  std::vector<ShelfItem> shelf;
  // Visits the bytes of each file. It may be empty.
  std::function<void(const std::function<void(std::string_view)>&)> attachments;
};

}  // namespace adjutant::journal
