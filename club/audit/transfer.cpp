#include "club/audit/transfer.h"

#include <fmt/core.h>

#include "club/audit/archive.h"
#include "club/audit/progress_reporter.h"
#include "club/audit/verify.h"
#include "club/games/permissions.h"
#include "club/upkeep/upkeep.h"
#include "journal/checkpoint.h"
#include "journal/game_import.h"
#include "replay/history/error.h"
#include "rules/error.h"

namespace adjutant::club {
namespace {

void require_importable(const Verification& verified) {
  if (!verified.sound()) {
    throw replay::Error(replay::Error::Kind::damaged,
                        "the archive does not verify: " + to_string(verified.faults.front()));
  }
  if (verified.withheld > 0) {
    throw replay::Error(
        replay::Error::Kind::damaged,
        "the archive has secrets withheld, so it is not the whole game; ask the umpire to "
        "export it, or export it again once the game has ended");
  }
  const rules::System& system = verified.history.system();
  if (const int version = verified.history.opened().rules_version; version > system.version) {
    throw replay::Error(
        replay::Error::Kind::newer_format,
        fmt::format("the game was played under version {} of {}, and this program has "
                    "version {}",
                    version, system.name, system.version));
  }
}

std::vector<journal::ShelfItem> summaries_of(const ArchiveSource& source,
                                             const replay::History& history) {
  const ArchiveHead& archive = source.head();
  GameSummary summary{
      .id = archive.game, .opening = history.opened().opening, .line = archive.line};
  source.scan(archive.branches.front(), 0, 1, [&](const EventView& opening) {
    summary.created = opening.record.time;
    return false;
  });
  std::vector<journal::ShelfItem> items;
  if (archive.renamed) {
    try {
      summary = updated(summary, {archive.renamed->title, archive.renamed->date});
    } catch (const rules::Error& error) {
      throw replay::Error(replay::Error::Kind::damaged,
                          fmt::format("the archive's {} is bad: {}", error.field(), error.what()));
    }
    items.push_back(details_item(summary));
  }
  items.push_back(MetadataStore::game_item(with_progress(summary, history)));
  for (const BranchHead& branch : archive.branches) {
    items.push_back(MetadataStore::branch_item({archive.game, branch.name}, branch.summary));
  }
  if (archive.dice_seed) {
    items.push_back(MetadataStore::dice_seed_item(archive.game, *archive.dice_seed));
    items.push_back(MetadataStore::seed_revealed_item(archive.game));
  }
  return items;
}

// The file is read again to be stored. With its root, a change to it since then is refused.
journal::ImportedBranch imported(const ArchiveSource& archive, const BranchHead& branch,
                                 ProgressReporter& reporter) {
  const auto read = [&archive, &branch, &reporter](const journal::EventStream::Visit& visit) {
    archive.scan(branch, branch.shared, branch.head, [&](const EventView& event) {
      visit(event.record);
      reporter.advance();
      return true;
    });
  };
  return {branch.name,
          branch.parent,
          branch.shared,
          {branch.own_events(), read},
          journal::parse_checkpoint(branch.checkpoint).value().root};
}

using Work = std::function<void()>;

// The verifying, which writes nothing, is done through `run`.
void import_with(const ArchivePtr& archive, const rules::SystemResolver& resolver,
                 const replay::Progress& progress, const std::function<void(const Work&)>& run,
                 const std::function<void(journal::GameImport&)>& store) {
  // Verifying and storing are each counted as half of the work.
  const auto half = [&progress](std::size_t halves_done) {
    return [&progress, halves_done](std::size_t done, std::size_t total) {
      if (progress) progress(halves_done * total + done, 2 * total);
    };
  };
  journal::GameImport game{.game = archive->head().game};
  run([&] {
    const Verification verified = verify(archive, {}, half(0), resolver);
    require_importable(verified);
    game.shelf = summaries_of(*archive, verified.history);
  });
  ProgressReporter reporter(half(1), archive->head().events());
  for (const BranchHead& branch : archive->head().branches) {
    game.branches.push_back(imported(*archive, branch, reporter));
  }
  game.attachments = [&](const ArchiveSource::VisitImage& visit) { archive->visit_images(visit); };
  store(game);
  reporter.finish();
}

}  // namespace

Receipt import_archive(Club& club, const ArchiveBytes& file, const Request& request,
                       const replay::Progress& progress) {
  require_deputy(request.caller);
  journal::Journal& journal = club.journal();
  const std::string& key = request.idempotency_key;
  const ArchivePtr archive = open_archive_file(file);
  const std::string& id = archive->head().game;
  if (key.empty() || !journal.recall("", key, request.fingerprint)) {
    const auto in_pool = [&](const Work& work) { club.run_heavy(file.abandoned, work); };
    import_with(archive, club.resolver(), progress, in_pool, [&](journal::GameImport& game) {
      if (!key.empty()) game.idempotency = {key, request.fingerprint, game.game};
      journal.import_game(game);
    });
  }
  const BranchKey line{id, club.metadata().game(id).line};
  return {.branch = line, .history = club.history(line, reader_for(request.caller))};
}

std::string import_archive(const std::string& directory, const ArchiveBytes& file,
                           const replay::Progress& progress) {
  const ArchivePtr archive = open_archive_file(file);
  const auto here = [](const Work& work) { work(); };
  import_with(archive, rules::built_in_system, progress, here,
              [&](const journal::GameImport& game) {
                journal::Journal::open(directory)->import_game(game);
              });
  return archive->head().game;
}

}  // namespace adjutant::club
