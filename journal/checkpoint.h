// Checkpoints: a branch's size and Merkle root, signed as a C2SP signed note with Ed25519. Keys
// are written as Go's sumdb/note package writes them, so other people's verifiers work.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "journal/crypto.h"
#include "journal/journal.h"

namespace adjutant::journal {

struct Checkpoint {
  std::string origin;
  Position size = 0;
  Hash root{};
  bool operator==(const Checkpoint&) const = default;
};

// "adjutant/GAME/BRANCH", with the names percent-encoded. It is the same on every server.
std::string origin_of(const BranchKey& key);

// What a note says, whoever signed it. Nothing if it is not a checkpoint.
std::optional<Checkpoint> parse_checkpoint(std::string_view note);
// What a note says, provided that the holder of `verifier_key` signed it.
std::optional<Checkpoint> verify_checkpoint(std::string_view note, std::string_view verifier_key);

class Signer {
 public:
  static Signer generate();
  static std::optional<Signer> from_private_key(std::string_view text);

  [[nodiscard]] std::string private_key() const;
  [[nodiscard]] std::string verifier_key() const;
  [[nodiscard]] std::string sign(const Checkpoint& checkpoint) const;

 private:
  Signer(std::string_view name, std::string_view seed);

  std::string name_;
  std::string seed_;
  KeyPair keys_;
  std::string id_;
};

}  // namespace adjutant::journal
