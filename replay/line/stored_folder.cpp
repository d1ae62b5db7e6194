// Folds a line from the journal. An action that is declared, answered and resolved in one run, as
// most are, is kept as it was stored. Any other event is decoded and given to the Folder.
#include "replay/codec/codec.h"
#include "replay/line/folder.h"

namespace adjutant::replay {
namespace {

constexpr Position kEventsBetweenMilestones = 1'000;
// Each milestone may come to hold its own copy of this many entries of the index.
constexpr std::size_t kMostCopiedForAMilestone = 2'000;

class StoredFolder {
 public:
  explicit StoredFolder(Line::State& line) : line_(line), folder_(line) {
    if (line.system == nullptr) return;
    line.bookmark = std::make_shared<const Line::State::Bookmark>(
        Line::State::Bookmark{line.chronicle.last().next(), line.battle});
  }

  void take(const journal::Record& record) {
    const ActionId next = folder_.last().next();
    const bool applies = !run_.empty() && folder_.up_to_date();
    gist_.kind = Gist::Kind::other;
    if (record.audience == kEveryone && line_.system != nullptr) {
      skim(record.payload, gist_, next, applies ? &line_.battle : nullptr);
    }
    const Gist::Kind kind = gist_.action == next ? gist_.kind : Gist::Kind::other;

    if (kind == Gist::Kind::other || (kind == Gist::Kind::declared) != run_.empty()) {
      give_up_run();
      folder_.take(decode(record));
      return;
    }
    if (kind == Gist::Kind::declared && Chronicle::starts_chapter(next)) start_chapter(next);
    run_.add(record);
    if (kind == Gist::Kind::resolved) keep_run(next, record.position);
  }

  void finish() {
    give_up_run();
    folder_.finish();
  }

 private:
  void give_up_run() {
    if (run_.empty()) return;
    run_.decode_each([&](Logged logged) { folder_.take(std::move(logged)); });
    run_.clear();
  }

  void keep_run(ActionId id, Position end) {
    folder_.append(std::make_shared<const KeptPlay>(run_, gist_.warned));
    line_.index.add_label(gist_.label, id, /*struck=*/false);
    for (const std::uint64_t cell : gist_.cells) line_.index.add_reader(cell, id);
    line_.head = end;
    run_.clear();
  }

  void start_chapter(ActionId first) {
    // Going far back once, at the end, is enough.
    if (folder_.far_behind()) return;
    folder_.finish();
    if (first.number > 1) close_chapter({first.number - Chronicle::kActionsPerChapter});
    leave_milestone();
    line_.chronicle.set_snapshot(first, line_.battle);
  }

  // Each action is decoded for the reply to its writer. A game in play need not keep them all.
  void close_chapter(ActionId first) {
    for (ActionId id = first; id <= folder_.last(); id = id.next()) {
      const KeptPlay& kept = line_.chronicle[id];
      if (!kept.stored() || !kept.decoded()) continue;
      line_.chronicle.put(id, kept.afresh());
      --*line_.decoded;
    }
  }

  void leave_milestone() {
    const Position previous = line_.milestones->empty() ? 0 : line_.milestones->back()->head;
    if (line_.head < previous + kEventsBetweenMilestones ||
        line_.index.copying_cost() > kMostCopiedForAMilestone) {
      return;
    }
    auto milestone = std::make_shared<Line::State>(line_);
    milestone->milestones = {};
    milestone->bookmark.reset();
    line_.milestones.edit().push_back(std::move(milestone));
  }

  Line::State& line_;
  Folder folder_;
  StoredRun run_;
  Gist gist_;
};

}  // namespace

void Line::extend_stored(const std::function<void(const TakeStored&)>& feed) {
  StoredFolder folder(*state_);
  feed([&](const journal::Record& record) { folder.take(record); });
  folder.finish();
}

}  // namespace adjutant::replay
