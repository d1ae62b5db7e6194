// What a journal can prove about its branches, from `Journal::proofs()`. To check a proof, which
// needs no journal, see leaf.h, merkle.h and checkpoint.h.
//
// A size is a number of events, from the start of the branch. A size or position that the branch
// has not reached is `not_found`. Each call reads O(log size) hashes, and no event.
#pragma once

#include <string>

#include "journal/checkpoint.h"
#include "journal/journal.h"
#include "journal/merkle.h"

namespace adjutant::journal {

class Proofs {
 public:
  virtual ~Proofs() = default;

  // The public key that checkpoints are verified with.
  [[nodiscard]] virtual std::string verifier_key() const = 0;
  // A signed note.
  [[nodiscard]] virtual std::string checkpoint(const BranchKey& key, Position size) const = 0;
  // The checkpoint at the head that a write returned. It reads nothing.
  [[nodiscard]] virtual std::string receipt(const BranchKey& key, const Written& written) const = 0;
  // A note about something other than a branch. Its origin must be one that no branch can have.
  [[nodiscard]] virtual std::string sign(const Checkpoint& statement) const = 0;

  [[nodiscard]] virtual Hash root(const BranchKey& key, Position size) const = 0;
  [[nodiscard]] virtual merkle::Proof inclusion(const BranchKey& key, Position position,
                                                Position size) const = 0;
  // With a fork's `shared` as the old size, this ties the fork to its parent's checkpoint.
  [[nodiscard]] virtual merkle::Proof consistency(const BranchKey& key, Position old_size,
                                                  Position new_size) const = 0;
};

}  // namespace adjutant::journal
