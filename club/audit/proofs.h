// What a club can prove about a branch's log, ready to hand to a client. Bytes are in base64.
//
// A size is a number of events, from the start of the branch. One that it has not reached is
// not_found. docs/audit.md says how a proof is checked.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "club/club.h"

namespace adjutant::journal {
struct Record;
}  // namespace adjutant::journal

namespace adjutant::club {

struct SignedCheckpoint {
  std::string origin;
  Position size = 0;
  std::string root;
  std::string note;
  std::string verifier_key;
};

// One event as the Merkle tree has it.
struct PublishedLeaf {
  Position position = 0;
  replay::Time time;
  std::string audience;
  std::string author;
  std::string commitment;
  std::string bytes;
  std::string hash;
  // Left out of a secret that the reader may not see.
  std::optional<std::string> salt;
  std::optional<std::string> payload;
};

PublishedLeaf published(const journal::Record& record, const replay::Reader& reader);

struct InclusionProof {
  PublishedLeaf leaf;
  std::vector<std::string> hashes;
  SignedCheckpoint checkpoint;
};

struct ConsistencyProof {
  std::vector<std::string> hashes;
  SignedCheckpoint checkpoint;  // at the larger size
};

struct DiceSeed {
  std::string commitment;
  std::optional<std::string> seed;  // in hex, once it has been revealed
  bool rolling = false;             // the server can still roll dice from it
};

std::string verifier_key(const Club& club);
SignedCheckpoint checkpoint_at(const Club& club, const BranchKey& key, Position size);
// The signed checkpoint at the head that a change led to.
std::string signed_receipt(const Club& club, const Receipt& receipt);

// Visits the leaves in (after, upto], until `visit` says false.
void visit_leaves(const Club& club, const BranchKey& key, const replay::Reader& reader,
                  Position after, Position upto,
                  const std::function<bool(const PublishedLeaf&)>& visit);
InclusionProof prove_inclusion(const Club& club, const BranchKey& key, const replay::Reader& reader,
                               Position position, Position size);
ConsistencyProof prove_consistency(const Club& club, const BranchKey& key, Position from,
                                   Position to);

// If the game has ended, this reveals its seed.
DiceSeed dice_seed_of(Club& club, const std::string& game);

}  // namespace adjutant::club
