// An archive held whole, so that a test can look into it, change it and write it again.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "club/audit/game_export.h"
#include "club/audit/transfer.h"
#include "club/audit/verify.h"
#include "journal/attachments.h"
#include "replay/history/presentation.h"

namespace adjutant::club {

struct ArchivedEvent {
  journal::Time time;
  journal::Salt salt{};
  journal::Entry entry;
  std::optional<journal::Hash> withheld;
  journal::Hash leaf_hash{};
};

struct ArchivedBranch {
  std::string name;
  std::string parent;
  Position shared = 0;
  std::vector<ArchivedEvent> events;  // those after `shared`
  std::string checkpoint;
  BranchSummary summary;

  [[nodiscard]] Position head() const { return shared + events.size(); }
  [[nodiscard]] const ArchivedEvent& at(Position position) const {
    return events.at(position - shared - 1);
  }
  [[nodiscard]] journal::Record record(Position position) const {
    const ArchivedEvent& event = at(position);
    const journal::Entry& entry = event.entry;
    return {position, event.time, entry.audience, entry.author, event.salt, entry.payload};
  }
  [[nodiscard]] EventView view(Position position) const {
    return {record(position), at(position).withheld, at(position).leaf_hash};
  }
  [[nodiscard]] journal::Leaf leaf(Position position) const { return view(position).leaf(); }
};

struct Archive {
  std::string game;
  std::string line = kMainBranch;
  std::string verifier_key;
  std::optional<std::string> dice_seed;
  std::vector<ArchivedBranch> branches;
  replay::Images images;
  std::optional<ArchiveHead::Renamed> renamed;
  std::string adoptions_lost;
};

class WholeArchiveSource final : public ArchiveSource {
 public:
  explicit WholeArchiveSource(const Archive& archive)
      : archive_(archive), head_{archive.game,          archive.line, archive.verifier_key,
                                 archive.dice_seed,     {},           archive.renamed,
                                 archive.adoptions_lost} {
    for (const ArchivedBranch& branch : archive.branches) {
      head_.branches.push_back({branch.name, branch.parent, branch.shared, branch.head(),
                                branch.checkpoint, branch.summary});
    }
  }

  [[nodiscard]] const ArchiveHead& head() const override { return head_; }
  void scan(const BranchHead& branch, Position after, Position upto,
            const Visit& visit) const override {
    const ArchivedBranch& whole = archive_.branches.at(&branch - head_.branches.data());
    while (after < upto && visit(whole.view(after + 1))) ++after;
  }
  void visit_images(const VisitImage& visit) const override {
    for (const auto& image : archive_.images) visit(image.second);
  }

 private:
  const Archive& archive_;
  ArchiveHead head_;
};

inline std::string write_archive(const Archive& archive) {
  std::string bytes;
  write_archive(WholeArchiveSource(archive), [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

inline Archive read_archive(std::string_view bytes) {
  const ArchivePtr file = open_archive_file(holding(std::string(bytes)));
  const ArchiveHead& head = file->head();
  Archive archive{head.game, head.line, head.verifier_key, head.dice_seed,
                  {},        {},        head.renamed,      head.adoptions_lost};
  for (const BranchHead& branch : head.branches) {
    ArchivedBranch whole{branch.name, branch.parent,     branch.shared,
                         {},          branch.checkpoint, branch.summary};
    file->scan(branch, branch.shared, branch.head, [&](const EventView& event) {
      const journal::Record& record = event.record;
      const journal::Entry entry{std::string(record.audience), std::string(record.author),
                                 std::string(record.payload)};
      whole.events.push_back({record.time, record.salt, entry, event.withheld, event.leaf_hash});
      return true;
    });
    archive.branches.push_back(std::move(whole));
  }
  file->visit_images(
      [&](std::string_view jpeg) { archive.images[journal::Attachments::hash_of(jpeg)] = jpeg; });
  return archive;
}

inline std::string export_archive(Club& club, const std::string& game, const replay::Reader& reader,
                                  const replay::Progress& progress = {}) {
  std::string bytes;
  GameExport(club, game, reader).write([&](std::string_view piece) { bytes += piece; }, progress);
  return bytes;
}

inline Archive archive_of(Club& club, const std::string& game, const replay::Reader& reader,
                          const replay::Progress& progress = {}) {
  return read_archive(export_archive(club, game, reader, progress));
}

// By way of its bytes, as the program would have it.
inline Verification verify(const Archive& archive, const Evidence& evidence = {},
                           const replay::Progress& progress = {}) {
  return verify(open_archive_file(holding(write_archive(archive))), evidence, progress);
}

inline Receipt import_archive(Club& club, const std::string& bytes, const Request& request,
                              const replay::Progress& progress = {}) {
  return import_archive(club, ArchiveBytes{bytes}, request, progress);
}

}  // namespace adjutant::club
