#include <fmt/core.h>

#include <set>

#include "club/audit/checks.h"
#include "journal/checkpoint.h"
#include "journal/merkle.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

using journal::merkle::Frontier;

class HashCheck {
 public:
  HashCheck(const ArchiveSource& source, const Evidence& evidence, Verification& result)
      : source_(source),
        archive_(source.head()),
        key_(evidence.verifier_key.value_or(archive_.verifier_key)),
        result_(result) {
    for (const BranchHead& branch : archive_.branches) trees_[branch.parent][branch.shared];
  }

  // Each event is hashed once: a fork goes on from its parent's tree.
  void check(const BranchHead& branch, ProgressReporter& reporter) {
    Frontier tree = trees_.at(branch.parent).at(branch.shared);
    std::map<journal::Position, Frontier>& forks = trees_[branch.name];
    bool intact = !broken_.contains(branch.parent);
    source_.scan(branch, branch.shared, branch.head, [&](const EventView& event) {
      const journal::Position position = event.record.position;
      const journal::Hash hash = journal::leaf_hash(event.leaf());
      if (event.withheld) ++result_.withheld;
      if (intact && hash != event.leaf_hash) {
        fault(branch, position, "it does not match its hash, so it was changed or moved");
        intact = false;
      }
      tree.add(hash);
      reporter.advance();
      if (const auto fork = forks.find(position); fork != forks.end()) fork->second = tree;
      return true;
    });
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
    const BranchHead* branch = branch_of(receipt->origin);
    if (branch == nullptr) {
      result_.faults.push_back({.text = fmt::format("the receipt is for {}, which is not here",
                                                    rules::in_quotes(receipt->origin))});
    } else if (receipt->size > branch->head) {
      fault(*branch, branch->head + 1,
            fmt::format("history was cut short, or the archive is older than the receipt: the "
                        "receipt is for {} events, and there are {}",
                        receipt->size, branch->head));
    } else if (root_at(branch, receipt->size) != receipt->root) {
      fault(*branch, 0,
            fmt::format("history was rewritten: the first {} events are not those of the receipt",
                        receipt->size));
    } else {
      ++result_.receipts_held;
    }
  }

  void check_adoptions_lost() {
    const std::string& note = archive_.adoptions_lost;
    if (note.empty() ||
        journal::verify_checkpoint(note, key_) == adoptions_lost_statement(archive_)) {
      return;
    }
    result_.faults.push_back(
        {.text =
             "it says that adoptions were lost, but the server did not sign that of this archive"});
  }

 private:
  void fault(const BranchHead& branch, journal::Position event, std::string text) {
    result_.faults.push_back({branch.name, event, std::move(text)});
  }

  [[nodiscard]] std::string origin(const BranchHead& branch) const {
    return journal::origin_of({archive_.game, branch.name});
  }

  [[nodiscard]] const BranchHead* branch_of(const std::string& wanted) const {
    for (const BranchHead& branch : archive_.branches) {
      if (origin(branch) == wanted) return &branch;
    }
    return nullptr;
  }

  [[nodiscard]] journal::Hash root_at(const BranchHead* branch, journal::Position size) const {
    while (size <= branch->shared) branch = rules::find_named(archive_.branches, branch->parent);
    Frontier tree = trees_.at(branch->parent).at(branch->shared);
    source_.scan(*branch, branch->shared, size, [&](const EventView& event) {
      tree.add(journal::leaf_hash(event.leaf()));
      return true;
    });
    return tree.root();
  }

  void check_checkpoint(const BranchHead& branch, const Frontier& tree) {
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

  const ArchiveSource& source_;
  const ArchiveHead& archive_;
  std::string key_;
  Verification& result_;
  // Each branch's tree, at the positions where it is forked.
  rules::Named<std::map<journal::Position, Frontier>> trees_;
  std::set<std::string> broken_;
};

}  // namespace

void check_hashes(const ArchiveSource& archive, const Evidence& evidence,
                  ProgressReporter& reporter, Verification& result) {
  HashCheck hashes(archive, evidence, result);
  for (const BranchHead& branch : archive.head().branches) hashes.check(branch, reporter);
  hashes.check_adoptions_lost();
  for (const std::string& receipt : evidence.receipts) hashes.check_receipt(receipt);
  if (!evidence.verifier_key) {
    result.unchecked.emplace_back(
        "Whose key signed it: no verifier key was given, so the archive's own was used.");
  }
}

}  // namespace adjutant::club
