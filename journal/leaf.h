// What the Merkle log holds for an event. A leaf commits to the payload without showing it, so
// whoever is not told a secret can still check every proof.
#pragma once

#include <string>
#include <string_view>

#include "journal/crypto.h"
#include "journal/journal.h"

namespace adjutant::journal {

struct Leaf {
  Position position = 0;
  Time time;
  std::string_view audience;
  std::string_view author;
  Hash commitment{};  // give this out in place of a secret's salt and payload
};

// SHA-256 of the salt, then the payload.
Hash commitment(const Salt& salt, std::string_view payload);

// The leaf's views are the record's.
Leaf leaf_of(const Record& record);
// The fixed layout that docs/storage.md gives.
std::string leaf_bytes(const Leaf& leaf);
Hash leaf_hash(const Leaf& leaf);

}  // namespace adjutant::journal
