#include "club/audit/game_export.h"

#include <set>
#include <utility>

#include "club/audit/archived_images.h"
#include "club/audit/checks.h"
#include "club/codec/codec.h"
#include "club/photos/photos.h"
#include "club/upkeep/upkeep.h"
#include "journal/proofs.h"
#include "replay/history/error.h"
#include "replay/history/interruption.h"

namespace adjutant::club {
namespace {

// A seed is given out only once it is marked as revealed, which a full disk does not allow.
std::optional<std::string> seed_to_archive(Club& club, const std::string& game) {
  try {
    return club.reveal_dice_seed(game);
  } catch (const journal::Error& error) {
    if (error.kind() != journal::Error::Kind::storage) throw;
    return std::nullopt;
  }
}

ArchiveHead head_of_game(Club& club, const std::string& game) {
  const journal::Proofs& proofs = club.journal().proofs();
  ArchiveHead head{.game = game, .line = "", .verifier_key = proofs.verifier_key()};
  std::vector<Branch> branches;
  // Reads again if an adoption came in between, since the line in play must match the heads.
  for (std::string line = club.metadata().game(game).line; line != head.line;
       line = club.metadata().game(game).line) {
    head.line = line;
    branches = club.branches(game);
  }
  for (const auto& [info, summary] : branches) {
    head.branches.push_back({info.name, info.parent, info.shared, info.head,
                             proofs.checkpoint({game, info.name}, info.head), summary});
  }
  head.dice_seed = seed_to_archive(club, game);
  if (has_details(club, game)) {
    const rules::Opening now = club.metadata().game(game).opening;
    head.renamed = ArchiveHead::Renamed{now.title, now.date};
  }
  return head;
}

}  // namespace

class GameExport::Source final : public ArchiveSource {
 public:
  // The heads come first: a secret entered once an ended game has resumed must lie beyond them.
  Source(Club& club, const std::string& game, replay::Reader reader)
      : club_(club),
        head_(head_of_game(club, game)),
        reader_(std::move(reader)),
        viewer_(club.in_game(game, reader_)) {}

  // Hashes take half of the time, and all have one size.
  enum class Hashes { blank, real };
  void write(Hashes hashes, const std::function<void(std::string_view)>& send,
             const replay::Progress& progress) {
    if (!images_) survey();
    hashes_ = hashes;
    reporter_ = {progress, head_.events()};
    write_archive(*this, send);
    reporter_.finish();
  }

  [[nodiscard]] const ArchiveHead& head() const override { return head_; }

  void scan(const BranchHead& branch, Position after, Position upto,
            const Visit& visit) const override {
    club_.journal().scan({head_.game, branch.name}, after, upto,
                         [&](const journal::Record& record) {
                           replay::interruption_point();
                           reporter_.advance();
                           return visit(as_archived(record));
                         });
  }

  void visit_images(const VisitImage& visit) const override {
    for (const std::string& hash : images_.value()) {
      if (const auto bytes = club_.image(head_.game, hash)) visit(*bytes);
    }
  }

 private:
  [[nodiscard]] bool shows(const journal::Record& record) const {
    return viewer_.sees_all || viewer_.sees(rules::read_audience(record.audience));
  }

  [[nodiscard]] EventView as_archived(const journal::Record& record) const {
    EventView event{record};
    journal::Leaf leaf;
    if (hashes_ == Hashes::real) {
      leaf = journal::leaf_of(record);
      event.leaf_hash = journal::leaf_hash(leaf);
    }
    if (!shows(record)) {
      event.record.salt = {};
      event.record.payload = {};
      event.withheld = leaf.commitment;
    }
    return event;
  }

  // Finds the photos that the events name, and whether the adoptions add up. After a repair they
  // may not, and the archive would not verify unless it said so.
  void survey() {
    std::set<std::string> named;
    Verification found;
    AdoptionCheck adoptions(head_, found);
    for (const BranchHead& branch : head_.branches) {
      visit_unusual_events(branch, [&](const replay::Logged& logged) {
        named.insert(image_named_by(logged.event));
        try {
          adoptions.take(branch.name, logged);
        } catch (const replay::Error& error) {
          found.faults.push_back({.text = error.what()});
        }
      });
    }
    adoptions.report();
    if (!found.sound()) {
      head_.adoptions_lost = club_.journal().proofs().sign(adoptions_lost_statement(head_));
    }
    images_ = images_to_archive(club_, head_, reader_, std::move(named));
  }

  // Decodes only what is more than an ordinary action, its answers and its result.
  void visit_unusual_events(const BranchHead& branch,
                            const std::function<void(const replay::Logged&)>& visit) const {
    EventSummary summary;
    club_.journal().scan({head_.game, branch.name}, branch.shared, branch.head,
                         [&](const journal::Record& record) {
                           replay::interruption_point();
                           if (!shows(record)) return true;
                           skim(record, summary, {}, nullptr);
                           if (summary.kind == EventSummary::Kind::other) visit(decode(record));
                           return true;
                         });
  }

  Club& club_;
  ArchiveHead head_;
  replay::Reader reader_;
  replay::Reader viewer_;  // what the reader may see: everything, once the game has ended
  std::optional<std::set<std::string>> images_;  // once it has been surveyed
  Hashes hashes_ = Hashes::real;
  mutable ProgressReporter reporter_{nullptr, 0};
};

GameExport::GameExport(Club& club, const std::string& game, const replay::Reader& reader)
    : source_(std::make_shared<Source>(club, game, reader)) {}

std::uint64_t GameExport::size() const {
  std::uint64_t bytes = 0;
  source_->write(
      Source::Hashes::blank, [&](std::string_view piece) { bytes += piece.size(); }, nullptr);
  return bytes;
}

void GameExport::write(const std::function<void(std::string_view)>& send,
                       const replay::Progress& progress) const {
  source_->write(Source::Hashes::real, send, progress);
}

}  // namespace adjutant::club
