// A whole game on its way in from another journal. Events keep their times and salts, so every
// hash, proof and old checkpoint still holds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "journal/crypto.h"
#include "journal/journal.h"

namespace adjutant::journal {

struct ImportedEvent {
  Time time;
  Salt salt{};
  Entry entry;
};

struct ImportedBranch {
  std::string name;
  std::string parent;  // empty for the first branch, and an earlier branch for every other
  Position shared = 0;
  std::vector<ImportedEvent> events;  // those after `shared`
  std::optional<Hash> root;           // if given, the whole branch must hash to it
};

// One that contradicts itself is refused as `damaged`.
struct GameImport {
  std::string game;
  std::vector<ImportedBranch> branches;
  std::optional<Idempotency> idempotency;  // scoped to the game "", as for `create`
  std::vector<ShelfItem> shelf;
};

}  // namespace adjutant::journal
