// Between a club's drafts and the journal's batches.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/club/club.h"

namespace adjutant::replay {

std::vector<journal::Entry> entries_of(const Draft& draft, const std::string& author);

// Throws head_moved unless the line is where the request expects it to be.
void check_head(const Request& request, const Line& line);

// Where a change went. It is kept under the idempotency key, and a retry's receipt is made from it.
struct Stored {
  BranchKey branch;
  ActionId action;
  Position after = 0;
  Position head = 0;
};
std::optional<journal::Idempotency> idempotency_for(const Request& request, const Stored& stored);
Stored read_stored(const std::string& reply);

}  // namespace adjutant::replay
