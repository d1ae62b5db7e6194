#include "journal/maintenance/rebuild.h"

#include "journal/bytes.h"
#include "journal/maintenance/traces.h"
#include "journal/store/erasures.h"

namespace adjutant::journal {
namespace {

// Where the branch's unbroken run of sound events last ends a batch.
Position last_whole_batch(const Store& salvaged, const Branch& branch) {
  Position whole = branch.shared;
  for (Position position = branch.shared + 1; position <= branch.head; ++position) {
    const auto value = sound_event(salvaged, branch.key, position);
    if (!value) break;
    if (decode_envelope(*value).ends_batch) whole = position;
  }
  return whole;
}

// Nothing if what the branch grew from was not saved.
std::optional<Tip> starting_tip(const Store& fresh, const Branch& branch) {
  Tip tip{.branch = branch};
  tip.branch.ordinal = fresh.branch_count(branch.key.game);
  if (branch.parent.empty()) {
    if (branch.shared > 0 || tip.branch.ordinal > 0) return std::nullopt;
    return tip;
  }
  const auto parent = fresh.find_branch({branch.key.game, branch.parent});
  if (!parent || parent->head < branch.shared) return std::nullopt;
  const Lineage lineage = fresh.lineage(parent->key);
  tip.tree = merkle::Frontier(fresh.nodes(lineage), branch.shared);
  return tip;
}

// Returns the head that it has now, or nothing if it is gone.
std::optional<Position> rebuild_branch(const Store& salvaged, const Branch& branch, Store& fresh) {
  std::optional<Tip> tip = starting_tip(fresh, branch);
  const Position whole = last_whole_batch(salvaged, branch);
  // Without its first batch, which says what it is, a branch is not worth its name.
  if (!tip || (whole == branch.shared && whole < branch.head)) return std::nullopt;

  salvaged.scan({branch}, branch.shared, whole, [&](const Envelope& envelope) {
    Changes changes;
    changes.add_event(*tip, envelope.record, envelope.ends_batch);
    fresh.write(changes);
    return true;
  });
  Changes changes;
  changes.put_branch(*tip);
  changes.put_branch_count(branch.key.game, tip->branch.ordinal + 1);
  fresh.write(changes);
  return whole;
}

// A lost write's key is forgotten, so that a retry is stored instead of being told that it was.
void rebuild_replies(const Store& salvaged, Store& fresh) {
  salvaged.visit(section_prefix(Section::replies), "", [&](auto key, std::string_view value) {
    const Reply reply = decode_reply(value);
    const auto branch = fresh.find_branch(reply.written_to);
    if (branch && branch->head >= reply.head) fresh.put(key, value);
    return true;
  });
}

void rebuild_shelf(const Store& salvaged, Store& fresh) {
  salvaged.visit(section_prefix(Section::shelf), "", [&](std::string_view key, auto value) {
    Shelved item = decode_shelved(value);
    const bool orphaned = !item.game.empty() && fresh.branch_count(item.game) == 0;
    // An erased item is kept, so that an older backup cannot bring its value back.
    if (orphaned) return true;
    item.sequence = 0;  // the new database counts afresh
    fresh.put(key, encode_shelved(item));
    return true;
  });
}

void rebuild_erasures(const Store& salvaged, Store& fresh) {
  salvaged.visit(section_prefix(Section::erasures), "", [&](std::string_view key, auto value) {
    fresh.put(key, value);
    return true;
  });
  Changes changes;
  fresh.visit_branches(
      [&](const Branch& branch) { stage_return(fresh, branch.key.game, changes); });
  fresh.write(changes);
}

}  // namespace

std::vector<Loss> rebuild(const Store& salvaged, const KeptCheckpoints& kept, Store& fresh) {
  std::vector<Loss> losses;
  for (const auto& [game, branches] : find_branches(salvaged, kept)) {
    for (const Branch& branch : branches) {
      const std::optional<Position> saved = rebuild_branch(salvaged, branch, fresh);
      if (saved != branch.head) losses.push_back({branch.key, branch.head, saved.value_or(0)});
    }
  }
  rebuild_replies(salvaged, fresh);
  rebuild_shelf(salvaged, fresh);
  rebuild_erasures(salvaged, fresh);
  fresh.put(section_prefix(Section::repairs), ByteWriter().u64(repairs_of(salvaged) + 1).take());
  return losses;
}

}  // namespace adjutant::journal
