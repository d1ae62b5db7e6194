#include "journal/maintenance/traces.h"

#include <algorithm>

#include "journal/bytes.h"
#include "journal/leaf.h"
#include "journal/store/erasures.h"

namespace adjutant::journal {
namespace {

// Stands for the place of a branch whose record is lost: after every other.
constexpr std::uint64_t kUnknownOrdinal = kMaxBranchesPerGame;

}  // namespace

TracedGames find_branches(const Store& salvaged, const KeptCheckpoints& kept) {
  KeptCheckpoints known = kept;
  salvaged.visit_branches([&](const Branch& branch) { keep_later(known, branch); });
  salvaged.visit(section_prefix(Section::events), "", [&](auto key, std::string_view) {
    const Position position = position_in(key);
    const Branch guess{.key = branch_in(key),
                       .ordinal = position == 1 ? 0 : kUnknownOrdinal,
                       .shared = position - 1};
    Branch& branch = known.branches.try_emplace(branch_key(guess.key), guess).first->second;
    branch.head = std::max(branch.head, position);
    return true;
  });

  TracedGames games;
  for (const auto& [key, branch] : known.branches) games[branch.key.game].push_back(branch);
  // An old table may still hold a game whose purge was cut short.
  std::erase_if(games, [&](const auto& game) { return was_purged(salvaged, kept, game.first); });
  for (auto& [game, branches] : games) {
    std::stable_sort(branches.begin(), branches.end(),
                     [](const Branch& a, const Branch& b) { return a.ordinal < b.ordinal; });
  }
  return games;
}

bool was_purged(const Store& salvaged, const KeptCheckpoints& kept, const std::string& game) {
  const Erasure erasure = erasure_of(salvaged, game);
  if (erasure.times == 0 || erasure.undone) return false;
  // A purge takes a game out of the checkpoints first, so one that is in them has come back.
  const std::string prefix = game_prefix(Section::branches, game);
  const auto first = kept.branches.lower_bound(prefix);
  return first == kept.branches.end() || !first->first.starts_with(prefix);
}

std::optional<std::string> sound_event(const Store& salvaged, const BranchKey& key,
                                       Position position) {
  std::optional<std::string> value = salvaged.get(event_key(key, position));
  if (!value) return std::nullopt;
  const Envelope envelope = decode_envelope(*value);
  if (leaf_bytes(leaf_of(envelope.record)) != envelope.leaf) return std::nullopt;
  // An event that was altered along with its leaf still differs from its node.
  const auto nodes = salvaged.get(nodes_key(key, position));
  if (nodes && !nodes->starts_with(bytes_of(merkle::leaf_hash(envelope.leaf)))) return std::nullopt;
  return value;
}

std::uint64_t repairs_of(const Store& store) {
  const auto value = store.get(section_prefix(Section::repairs));
  return value ? ByteReader(*value).u64() : 0;
}

}  // namespace adjutant::journal
