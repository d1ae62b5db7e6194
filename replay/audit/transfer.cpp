#include "replay/audit/transfer.h"

#include <fmt/core.h>

#include "journal/game_import.h"
#include "journal/proofs.h"
#include "replay/audit/meter.h"
#include "replay/audit/verify.h"
#include "replay/error.h"

namespace adjutant::replay {
namespace {

struct Tree {
  std::string line;
  std::vector<Branch> branches;
};

// The line must be the one to which the adoptions up to those heads lead.
Tree tree_of(const Club& club, const std::string& game) {
  for (;;) {
    Tree tree{club.shelves().game(game).line, club.branches(game)};
    if (club.shelves().game(game).line == tree.line) return tree;
  }
}

std::size_t events_in(const Tree& tree) {
  std::size_t events = 0;
  for (const Branch& branch : tree.branches) events += branch.info.head - branch.info.shared;
  return events;
}

ArchivedEvent archived(const journal::Record& record, const Reader& reader) {
  const journal::Leaf leaf = journal::leaf_of(record);
  ArchivedEvent event{.time = record.time,
                      .entry = {std::string(record.audience), std::string(record.author)},
                      .leaf_hash = journal::leaf_hash(leaf)};
  if (reader.sees(rules::read_audience(record.audience))) {
    event.salt = record.salt;
    event.entry.payload = record.payload;
  } else {
    event.withheld = leaf.commitment;
  }
  return event;
}

void require_importable(const Verification& verified) {
  if (!verified.sound()) {
    throw Error(Error::Kind::damaged,
                "the archive does not verify: " + spell(verified.faults.front()));
  }
  if (verified.withheld > 0) {
    throw Error(Error::Kind::damaged,
                "the archive has secrets withheld, so it is not the whole game; ask the umpire to "
                "export it, or export it again once the game has ended");
  }
  const rules::System& system = verified.line.system();
  if (const int version = verified.line.opened().rules_version; version > system.version) {
    throw Error(Error::Kind::newer_format,
                fmt::format("the game was played under version {} of {}, and this program has "
                            "version {}",
                            version, system.name, system.version));
  }
}

std::vector<journal::ShelfItem> cards_of(const Archive& archive, const Line& line) {
  const GameCard card{archive.game, line.opened().opening, archive.branches.front().at(1).time,
                      archive.line};
  std::vector<journal::ShelfItem> items{Shelves::game_item(with_progress(card, line))};
  for (const ArchivedBranch& branch : archive.branches) {
    items.push_back(Shelves::branch_item({archive.game, branch.name}, branch.card));
  }
  if (archive.dice_seed) {
    items.push_back(Shelves::dice_seed_item(archive.game, *archive.dice_seed));
    items.push_back(Shelves::seed_revealed_item(archive.game));
  }
  return items;
}

journal::ImportedBranch imported(ArchivedBranch branch) {
  journal::ImportedBranch whole{branch.name, branch.parent, branch.shared};
  whole.events.reserve(branch.events.size());
  for (ArchivedEvent& event : branch.events) {
    whole.events.push_back({event.time, event.salt, std::move(event.entry)});
  }
  return whole;
}

Archive read_import(std::string_view bytes) {
  if (bytes.size() > rules::kMaxImportBytes) {
    throw Error(Error::Kind::over_limit, fmt::format("the archive is over the limit of {} MiB",
                                                     rules::kMaxImportBytes >> 20));
  }
  return read_archive(bytes);
}

std::string import_with(Archive archive, const Progress& progress,
                        const std::function<void(journal::GameImport&)>& store) {
  // Storing the game is one step, which is counted as a third as much again.
  std::size_t steps = 0;
  const Verification verified = verify(archive, {}, [&](std::size_t done, std::size_t total) {
    steps = total + total / 3;
    if (progress) progress(done, steps);
  });
  require_importable(verified);

  journal::GameImport game{.game = archive.game};
  game.shelf = cards_of(archive, verified.line);
  for (ArchivedBranch& branch : archive.branches) {
    game.branches.push_back(imported(std::move(branch)));
  }
  store(game);
  if (progress) progress(steps, steps);
  return game.game;
}

}  // namespace

Archive archive_of(Club& club, const std::string& game, const Reader& reader,
                   const Progress& progress) {
  // The heads come first: a secret entered once an ended game has resumed must lie beyond them.
  const Tree tree = tree_of(club, game);
  const Reader eyes = club.in_game(game, reader);
  const journal::Proofs& proofs = club.journal().proofs();

  Archive archive{.game = game,
                  .line = tree.line,
                  .verifier_key = proofs.verifier_key(),
                  .dice_seed = club.reveal_dice_seed(game)};
  Meter meter(progress, events_in(tree));
  for (const Branch& branch : tree.branches) {
    const journal::BranchInfo& info = branch.info;
    const BranchKey key{game, info.name};
    ArchivedBranch whole{.name = info.name,
                         .parent = info.parent,
                         .shared = info.shared,
                         .checkpoint = proofs.checkpoint(key, info.head),
                         .card = branch.card};
    whole.events.reserve(info.head - info.shared);
    club.journal().scan(key, info.shared, info.head, [&](const journal::Record& record) {
      whole.events.push_back(archived(record, eyes));
      meter.advance();
      return true;
    });
    archive.branches.push_back(std::move(whole));
  }
  meter.finish();
  return archive;
}

std::string import_archive(Club& club, std::string_view bytes, const Request& request,
                           const Progress& progress) {
  journal::Journal& journal = club.journal();
  const std::string& key = request.idempotency_key;
  Archive archive = read_import(bytes);
  if (!key.empty() && journal.recall("", key, request.fingerprint)) return archive.game;
  return import_with(std::move(archive), progress, [&](journal::GameImport& game) {
    if (!key.empty()) game.idempotency = {key, request.fingerprint, game.game};
    journal.import_game(game);
  });
}

std::string import_archive(const std::string& directory, std::string_view bytes,
                           const Progress& progress) {
  return import_with(read_import(bytes), progress, [&](const journal::GameImport& game) {
    journal::Journal::open(directory)->import_game(game);
  });
}

}  // namespace adjutant::replay
