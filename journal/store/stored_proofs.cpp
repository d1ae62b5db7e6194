#include "journal/store/stored_proofs.h"

#include <fmt/core.h>

namespace adjutant::journal {
namespace {

Lineage lineage_reaching(const Store& store, const BranchKey& key, Position size) {
  Lineage lineage = store.lineage(key);
  if (size > lineage.front().head) {
    throw Error(Error::Kind::not_found,
                fmt::format("{} has {} events, not {}", describe(key), lineage.front().head, size));
  }
  return lineage;
}

void require_within(Position position, Position size) {
  if (position >= 1 && position <= size) return;
  throw Error(Error::Kind::not_found,
              fmt::format("there is no event {} among events 1 to {}", position, size));
}

class StoredProofs final : public Proofs {
 public:
  StoredProofs(const Database& database, Signer signer)
      : database_(database), signer_(std::move(signer)) {}

  [[nodiscard]] std::string verifier_key() const override { return signer_.verifier_key(); }

  [[nodiscard]] std::string checkpoint(const BranchKey& key, Position size) const override {
    return signer_.sign({.origin = origin_of(key), .size = size, .root = root(key, size)});
  }

  [[nodiscard]] std::string receipt(const BranchKey& key, const Written& written) const override {
    return signer_.sign({.origin = origin_of(key), .size = written.head, .root = written.root});
  }

  [[nodiscard]] std::string sign(const Checkpoint& statement) const override {
    return signer_.sign(statement);
  }

  [[nodiscard]] Hash root(const BranchKey& key, Position size) const override {
    const auto store = database_.for_reading();
    if (const Branch branch = store->branch(key); branch.head == size) return branch.root;
    const Lineage lineage = lineage_reaching(*store, key, size);
    return merkle::Frontier(store->nodes(lineage), size).root();
  }

  [[nodiscard]] merkle::Proof inclusion(const BranchKey& key, Position position,
                                        Position size) const override {
    const auto store = database_.for_reading();
    const Lineage lineage = lineage_reaching(*store, key, size);
    require_within(position, size);
    return merkle::prove_inclusion(store->nodes(lineage), position - 1, size);
  }

  [[nodiscard]] merkle::Proof consistency(const BranchKey& key, Position old_size,
                                          Position new_size) const override {
    const auto store = database_.for_reading();
    const Lineage lineage = lineage_reaching(*store, key, new_size);
    require_within(old_size, new_size);
    return merkle::prove_consistency(store->nodes(lineage), old_size, new_size);
  }

 private:
  const Database& database_;
  Signer signer_;
};

}  // namespace

std::unique_ptr<Proofs> stored_proofs(const Database& database, Signer signer) {
  return std::make_unique<StoredProofs>(database, std::move(signer));
}

}  // namespace adjutant::journal
