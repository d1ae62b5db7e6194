#include <fmt/core.h>

#include <set>

#include "journal/checkpoint.h"
#include "journal/merkle.h"
#include "replay/audit/checks.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using journal::merkle::Frontier;

class HashCheck {
 public:
  HashCheck(const Archive& archive, const Evidence& evidence, Verification& result)
      : archive_(archive),
        key_(evidence.verifier_key.value_or(archive.verifier_key)),
        result_(result) {
    for (const ArchivedBranch& branch : archive.branches) trees_[branch.parent][branch.shared];
  }

  // Each event is hashed once: a fork goes on from its parent's tree.
  void check(const ArchivedBranch& branch, Meter& meter) {
    Frontier tree = trees_.at(branch.parent).at(branch.shared);
    std::map<Position, Frontier>& forks = trees_[branch.name];
    bool intact = !broken_.contains(branch.parent);
    for (Position position = branch.shared + 1; position <= branch.head(); ++position) {
      const journal::Hash hash = journal::leaf_hash(branch.leaf(position));
      if (intact && hash != branch.at(position).leaf_hash) {
        fault(branch, position, "it does not match its hash, so it was changed or moved");
        intact = false;
      }
      tree.add(hash);
      meter.advance();
      if (const auto fork = forks.find(position); fork != forks.end()) fork->second = tree;
    }
    if (intact) {
      check_checkpoint(branch, tree);
    } else {
      broken_.insert(branch.name);
    }
  }

  void check_receipt(const std::string& note) {
    const auto receipt = journal::parse_checkpoint(note);
    if (!receipt || receipt->size == 0) {
      result_.faults.push_back({.text = "the receipt is not a signed checkpoint"});
      return;
    }
    if (!journal::verify_checkpoint(note, key_)) {
      result_.unchecked.emplace_back(
          "Who signed the receipt: it was not this archive's server. That is as it should be only "
          "if the game has since moved to another server.");
    }
    const ArchivedBranch* branch = branch_of(receipt->origin);
    if (branch == nullptr) {
      result_.faults.push_back({.text = fmt::format("the receipt is for {}, which is not here",
                                                    rules::in_quotes(receipt->origin))});
    } else if (receipt->size > branch->head()) {
      fault(*branch, branch->head() + 1,
            fmt::format("history was cut short, or the archive is older than the receipt: the "
                        "receipt is for {} events, and there are {}",
                        receipt->size, branch->head()));
    } else if (root_at(branch, receipt->size) != receipt->root) {
      fault(*branch, 0,
            fmt::format("history was rewritten: the first {} events are not those of the receipt",
                        receipt->size));
    } else {
      ++result_.receipts_held;
    }
  }

 private:
  void fault(const ArchivedBranch& branch, Position event, std::string text) {
    result_.faults.push_back({branch.name, event, std::move(text)});
  }

  [[nodiscard]] std::string origin(const ArchivedBranch& branch) const {
    return journal::origin_of({archive_.game, branch.name});
  }

  [[nodiscard]] const ArchivedBranch* branch_of(const std::string& wanted) const {
    for (const ArchivedBranch& branch : archive_.branches) {
      if (origin(branch) == wanted) return &branch;
    }
    return nullptr;
  }

  [[nodiscard]] journal::Hash root_at(const ArchivedBranch* branch, Position size) const {
    while (size <= branch->shared) branch = rules::find_named(archive_.branches, branch->parent);
    Frontier tree = trees_.at(branch->parent).at(branch->shared);
    while (tree.size() < size) tree.add(journal::leaf_hash(branch->leaf(tree.size() + 1)));
    return tree.root();
  }

  void check_checkpoint(const ArchivedBranch& branch, const Frontier& tree) {
    const auto checkpoint = journal::verify_checkpoint(branch.checkpoint, key_);
    if (!checkpoint) {
      fault(branch, 0, "its checkpoint is not signed with the key " + rules::in_quotes(key_));
    } else if (checkpoint->origin != origin(branch)) {
      fault(branch, 0, "its checkpoint is for " + rules::in_quotes(checkpoint->origin));
    } else if (checkpoint->size != tree.size()) {
      fault(branch, std::min(checkpoint->size, tree.size()) + 1,
            fmt::format("{} events were signed, and there are {}", checkpoint->size, tree.size()));
    } else if (checkpoint->root != tree.root()) {
      fault(branch, 0,
            branch.parent.empty()
                ? "its events are not the ones that were signed"
                : fmt::format("its events, or the {} that it shares with {}, are not the ones "
                              "that were signed",
                              branch.shared, branch.parent));
    }
  }

  const Archive& archive_;
  std::string key_;
  Verification& result_;
  // Each branch's tree, at the positions where it is forked.
  rules::Named<std::map<Position, Frontier>> trees_;
  std::set<std::string> broken_;
};

}  // namespace

void check_hashes(const Archive& archive, const Evidence& evidence, Meter& meter,
                  Verification& result) {
  HashCheck hashes(archive, evidence, result);
  for (const ArchivedBranch& branch : archive.branches) hashes.check(branch, meter);
  for (const std::string& receipt : evidence.receipts) hashes.check_receipt(receipt);
  if (!evidence.verifier_key) {
    result.unchecked.emplace_back(
        "Whose key signed it: no verifier key was given, so the archive's own was used.");
  }
}

}  // namespace adjutant::replay
