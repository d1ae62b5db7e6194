// What the ways of changing a game share: turning a draft into a journal batch.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "club/games/command.h"
#include "journal/journal.h"
#include "replay/history/draft.h"

namespace adjutant::club {

std::vector<journal::Entry> entries_of(const std::vector<replay::Event>& events,
                                       const std::string& author);

// Where a change went. It is kept under the idempotency key, and a retry's receipt is made from it.
struct StoredChange {
  BranchKey branch;
  replay::ActionId action;
  Position after = 0;
  Position head = 0;
};
std::optional<journal::Idempotency> idempotency_for(const Request& request,
                                                    const StoredChange& stored);
StoredChange read_stored_change(const std::string& reply);

}  // namespace adjutant::club
