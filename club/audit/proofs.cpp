#include "club/audit/proofs.h"

#include "journal/checkpoint.h"
#include "journal/leaf.h"
#include "journal/proofs.h"

namespace adjutant::club {
namespace {

std::string in_base64(const journal::Hash& hash) {
  return journal::to_base64(journal::bytes_of(hash));
}

std::vector<std::string> in_base64(const journal::merkle::Proof& proof) {
  std::vector<std::string> hashes;
  hashes.reserve(proof.size());
  for (const journal::Hash& hash : proof) hashes.push_back(in_base64(hash));
  return hashes;
}

}  // namespace

PublishedLeaf published(const journal::Record& record, const replay::Reader& reader) {
  const journal::Leaf leaf = journal::leaf_of(record);
  PublishedLeaf out{record.position,
                    record.time,
                    std::string(record.audience),
                    std::string(record.author),
                    in_base64(leaf.commitment),
                    journal::to_base64(journal::leaf_bytes(leaf)),
                    in_base64(journal::leaf_hash(leaf))};
  if (reader.sees(rules::read_audience(record.audience))) {
    out.salt = journal::to_base64(journal::bytes_of(record.salt));
    out.payload = journal::to_base64(record.payload);
  }
  return out;
}

std::string verifier_key(const Club& club) { return club.journal().proofs().verifier_key(); }

SignedCheckpoint checkpoint_at(const Club& club, const BranchKey& key, Position size) {
  const journal::Proofs& proofs = club.journal().proofs();
  return {journal::origin_of(key), size, in_base64(proofs.root(key, size)),
          proofs.checkpoint(key, size), proofs.verifier_key()};
}

std::string signed_receipt(const Club& club, const Receipt& receipt) {
  const journal::Proofs& proofs = club.journal().proofs();
  return receipt.written ? proofs.receipt(receipt.branch, *receipt.written)
                         : proofs.checkpoint(receipt.branch, receipt.history->head());
}

void visit_leaves(const Club& club, const BranchKey& key, const replay::Reader& reader,
                  Position after, Position upto,
                  const std::function<bool(const PublishedLeaf&)>& visit) {
  const replay::Reader viewer = club.in_game(key.game, reader);
  club.journal().scan(key, after, upto, [&](const journal::Record& record) {
    return visit(published(record, viewer));
  });
}

InclusionProof prove_inclusion(const Club& club, const BranchKey& key, const replay::Reader& reader,
                               Position position, Position size) {
  InclusionProof proof{.hashes = in_base64(club.journal().proofs().inclusion(key, position, size)),
                       .checkpoint = checkpoint_at(club, key, size)};
  visit_leaves(club, key, reader, position - 1, position, [&](const PublishedLeaf& leaf) {
    proof.leaf = leaf;
    return false;
  });
  return proof;
}

ConsistencyProof prove_consistency(const Club& club, const BranchKey& key, Position from,
                                   Position to) {
  return {in_base64(club.journal().proofs().consistency(key, from, to)),
          checkpoint_at(club, key, to)};
}

DiceSeed dice_seed_of(Club& club, const std::string& game) {
  DiceSeed dice{club.history({game, kMainBranch}, replay::Reader{})->opened().dice_commitment};
  if (const auto seed = club.reveal_dice_seed(game)) dice.seed = journal::to_hex(*seed);
  dice.rolling = !dice.seed && club.metadata().dice_seed(game);
  return dice;
}

}  // namespace adjutant::club
