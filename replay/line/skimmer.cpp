// Folds a line from its log. An action that is declared, answered and resolved in one run, as most
// are, is only skimmed and is left in the log. Any other event is decoded and given to the Folder.
#include <utility>

#include "replay/codec/codec.h"
#include "replay/line/folder.h"

namespace adjutant::replay {
namespace {

constexpr std::string_view kEveryone = "everyone";

class Skimmer {
 public:
  Skimmer(Line::State& line, const std::shared_ptr<const Log>& log)
      : line_(line), log_(log), folder_(line) {}

  void take(const journal::Record& record) {
    const ActionId next = folder_.last().next();
    const bool in_run = run_first_ != 0;
    gist_.kind = Gist::Kind::other;
    if (record.audience == kEveryone && line_.system != nullptr) {
      skim(record, gist_, next, in_run && folder_.up_to_date() ? &line_.battle : nullptr);
    }
    const Gist::Kind kind = gist_.action == next ? gist_.kind : Gist::Kind::other;

    if (kind == Gist::Kind::other || (kind == Gist::Kind::declared) == in_run) {
      give_up_run();
      folder_.take(decode(record));
      return;
    }
    if (!in_run) start_run(next, record.position);
    run_last_ = record.position;
    if (kind == Gist::Kind::resolved) keep_run(next);
  }

  void finish() {
    give_up_run();
    folder_.finish();
  }

 private:
  void start_run(ActionId id, Position position) {
    run_first_ = position;
    // Or the runs from here to the next snapshot would have to be read a second time.
    if (folder_.only_added()) folder_.finish();
    // Going far back once, at the end, is enough.
    if (id != Chronicle::snapshot_before(id) || folder_.far_behind()) return;
    folder_.finish();
    if (id.number > 1) leave_milestone();
    line_.chronicle.set_snapshot(id, line_.battle);
  }

  void keep_run(ActionId id) {
    const KeptPlay::Run run{log_, std::exchange(run_first_, 0), run_last_};
    folder_.append(std::make_shared<const KeptPlay>(run, gist_.warned));
    line_.index.add_label(gist_.label, id, /*struck=*/false);
    for (const std::uint64_t cell : gist_.cells) line_.index.add_reader(cell, id);
    line_.head = run_last_;
  }

  void give_up_run() {
    if (run_first_ == 0) return;
    (*log_)(std::exchange(run_first_, 0) - 1, run_last_, [&](const journal::Record& record) {
      folder_.take(decode(record));
      return true;
    });
  }

  // Each may come to hold its own copy of the index, so a large index spaces them out.
  void leave_milestone() {
    const Position previous = line_.milestones->empty() ? 0 : line_.milestones->back()->head;
    if (line_.index.copying_cost() > line_.head - previous) return;
    auto milestone = std::make_shared<Line::State>(line_);
    milestone->milestones = {};
    milestone->bookmark.reset();
    line_.milestones.edit().push_back(std::move(milestone));
  }

  Line::State& line_;
  const std::shared_ptr<const Log>& log_;
  Folder folder_;
  Gist gist_;
  std::uint32_t run_first_ = 0;  // none between runs
  std::uint32_t run_last_ = 0;
};

}  // namespace

void Line::read_on(const std::shared_ptr<const Log>& log, Position upto) {
  Skimmer skimmer(*state_, log);
  (*log)(head(), upto, [&](const journal::Record& record) {
    skimmer.take(record);
    return true;
  });
  skimmer.finish();
  pass_over(upto);
}

}  // namespace adjutant::replay
