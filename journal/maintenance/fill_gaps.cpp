#include "journal/maintenance/fill_gaps.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "journal/maintenance/salvage.h"
#include "journal/maintenance/traces.h"
#include "journal/store/erasures.h"

namespace adjutant::journal {
namespace {

// How a branch of the backup compares with what is left of it.
struct Comparison {
  bool agrees = true;
  std::vector<Position> gaps;   // that the backup can fill
  Position proved = 0;          // a root that the directory kept covers the events up to here
  std::set<Position> unhashed;  // the gaps whose own hashes are lost too
};

class GapFiller {
 public:
  GapFiller(const Store& backup, const KeptCheckpoints& kept, Store& salvaged, RepairReport& report)
      : backup_(backup),
        kept_(kept),
        salvaged_(salvaged),
        report_(report),
        traced_(find_branches(salvaged, kept)) {}

  void fill() {
    backup_.visit_branches([&](const Branch& first) {
      if (first.parent.empty()) fill_game(first.key.game);
    });
    // The club's records are another history's if its log is.
    if (backup_.branch_count(kClubLog.game) == 0 || agreed_.contains(kClubLog.game)) {
      agreed_.insert("");
    }
    fill_section(Section::replies, [](auto value) { return decode_reply(value).written_to.game; });
    fill_section(Section::shelf,
                 [](auto value) { return std::string(decode_shelved(value).game); });
    fill_section(Section::erasures, [](auto /*value*/) { return std::string(); });
  }

 private:
  void fill_game(const std::string& game) {
    if (was_purged(salvaged_, kept_, game)) return;
    // Checkpoints that are later than the backup would name the game, had it not been purged.
    if (!traced_.contains(game) && kept_.sequence >= backup_.sequence()) {
      report_.warnings.push_back(fmt::format(
          R"(game "{}" was left in the backup, since the directory had no trace of it)", game));
      return;
    }
    // A game that was purged and imported again may have come back with less.
    const bool came_back = erasure_of(salvaged_, game).times > erasure_of(backup_, game).times;
    std::set<std::string> sound_parents{""};
    const std::vector<Branch> branches = backup_.branches(game);
    for (const Branch& theirs : branches) {
      const std::optional<Position> head = known_head(theirs.key);
      if (!sound_parents.contains(theirs.parent) || (came_back && !head)) continue;
      const Position upto = came_back ? std::min(*head, theirs.head) : theirs.head;
      if (fill_branch(theirs, upto, head.value_or(0))) sound_parents.insert(theirs.key.branch);
    }
    if (!came_back && sound_parents.size() > branches.size()) agreed_.insert(game);
  }

  // Returns whether the backup's branch is the directory's.
  bool fill_branch(const Branch& theirs, Position upto, Position head) {
    const Comparison found = compare(theirs, upto, head);
    if (!found.agrees) {
      report_.warnings.push_back(
          fmt::format("the backup has another history for {}, so nothing of it was taken",
                      describe(theirs.key)));
      return false;
    }
    for (const Position position : found.gaps) {
      const std::string key = event_key(theirs.key, position);
      salvaged_.put(key, backup_.get(key).value());
    }
    if (upto == theirs.head)
      keep_if_later(salvaged_, branch_key(theirs.key), encode_branch(theirs));
    if (!found.gaps.empty()) report_.recovered.push_back({theirs.key, found.gaps.size()});
    if (found.unhashed.upper_bound(found.proved) != found.unhashed.end()) {
      report_.warnings.push_back(
          fmt::format("some events of {} could be checked only against the backup's own hashes",
                      describe(theirs.key)));
    }
    return true;
  }

  // Builds the tree of the directory's events, with the backup's in their gaps, and holds it to
  // every hash and root that the directory still has.
  [[nodiscard]] Comparison compare(const Branch& theirs, Position upto, Position head) const {
    Comparison found;
    std::map<Position, Hash> roots;
    for (const Branch& ours : records_of(theirs.key)) {
      if (ours.parent != theirs.parent || ours.shared != theirs.shared) return {.agrees = false};
      roots[ours.head] = ours.root;
    }
    const Lineage lineage = backup_.lineage(theirs.key);
    const merkle::Nodes their_nodes = backup_.nodes(lineage);
    merkle::Frontier tree(their_nodes, theirs.shared);
    for (Position position = theirs.shared + 1; position <= std::max(upto, head); ++position) {
      const auto event = sound_event(salvaged_, theirs.key, position);
      if (!event && position > upto) break;
      const Hash leaf =
          event ? merkle::leaf_hash(decode_envelope(*event).leaf) : their_nodes(position, 0);
      if (position <= upto && leaf != their_nodes(position, 0)) return {.agrees = false};

      std::string nodes;
      for (const Hash& node : tree.add(leaf)) nodes += bytes_of(node);
      const auto our_nodes = salvaged_.get(nodes_key(theirs.key, position));
      if (our_nodes && *our_nodes != nodes) return {.agrees = false};
      if (const auto root = roots.find(position); root != roots.end()) {
        if (root->second != tree.root()) return {.agrees = false};
        found.proved = position;
      }
      if (!event) found.gaps.push_back(position);
      if (!event && !our_nodes) found.unhashed.insert(position);
    }
    return found;
  }

  [[nodiscard]] std::vector<Branch> records_of(const BranchKey& key) const {
    std::vector<Branch> records;
    if (auto stored = salvaged_.find_branch(key)) records.push_back(std::move(*stored));
    const auto checkpoint = kept_.branches.find(branch_key(key));
    if (checkpoint != kept_.branches.end()) records.push_back(checkpoint->second);
    return records;
  }

  [[nodiscard]] std::optional<Position> known_head(const BranchKey& key) const {
    const auto game = traced_.find(key.game);
    if (game == traced_.end()) return std::nullopt;
    for (const Branch& branch : game->second) {
      if (branch.key == key) return branch.head;
    }
    return std::nullopt;
  }

  void fill_section(Section section, const std::function<std::string(std::string_view)>& game_of) {
    const bool comparable =
        section != Section::shelf || repairs_of(backup_) == repairs_of(salvaged_);
    backup_.visit(section_prefix(section), "", [&](std::string_view key, std::string_view value) {
      if (agreed_.contains(game_of(value)) && (comparable || !salvaged_.get(key))) {
        keep_if_later(salvaged_, key, value);
      }
      return true;
    });
  }

  const Store& backup_;
  const KeptCheckpoints& kept_;
  Store& salvaged_;
  RepairReport& report_;
  const TracedGames traced_;
  std::set<std::string> agreed_;  // the games whose keys may be taken; "" stands for the club's
};

}  // namespace

void fill_gaps(const Store& backup, const KeptCheckpoints& kept, Store& salvaged,
               RepairReport& report) {
  GapFiller(backup, kept, salvaged, report).fill();
}

}  // namespace adjutant::journal
