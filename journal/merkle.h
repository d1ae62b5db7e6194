// The Merkle tree of RFC 6962: hashing, making proofs and checking them. Nothing here does I/O.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "journal/crypto.h"

namespace adjutant::journal::merkle {

using Proof = std::vector<Hash>;

Hash leaf_hash(std::string_view leaf);
Hash node_hash(const Hash& left, const Hash& right);

// `index` counts from 0, so it is an event's position less one.
bool verify_inclusion(const Hash& leaf, std::uint64_t index, std::uint64_t size, const Proof& proof,
                      const Hash& root);
// Whether the old tree is a prefix of the new. An empty old tree proves nothing, and is rejected.
bool verify_consistency(std::uint64_t old_size, const Hash& old_root, std::uint64_t new_size,
                        const Hash& new_root, const Proof& proof);

// Gives the hash of the full subtree of 2^level leaves that ends with leaf number `end`, from 1.
using Nodes = std::function<Hash(std::uint64_t end, int level)>;

// Each reads O(log size) nodes. They need index < size, and 0 < old_size <= new_size.
Proof prove_inclusion(const Nodes& nodes, std::uint64_t index, std::uint64_t size);
Proof prove_consistency(const Nodes& nodes, std::uint64_t old_size, std::uint64_t new_size);

// The right edge of a tree: all that is needed to add leaves and to know the root.
class Frontier {
 public:
  Frontier() = default;
  Frontier(const Nodes& nodes, std::uint64_t size);

  // Returns the full subtrees that end with this leaf, by level: the leaf itself comes first.
  std::vector<Hash> add(const Hash& leaf);
  [[nodiscard]] Hash root() const;
  [[nodiscard]] std::uint64_t size() const { return size_; }

 private:
  std::uint64_t size_ = 0;
  std::vector<Hash> peaks_;  // the largest full subtrees, from the left
};

}  // namespace adjutant::journal::merkle
