// Stores games for the benchmarks to read. It writes through a Club, but does not sync.
#include <rocksdb/db.h>

#include <iostream>
#include <thread>

#include "benchmarks/stored_game.h"
#include "club/club.h"
#include "journal/journal.h"
#include "journal/store/tuning.h"
#include "rules/table/table.h"

namespace adjutant::benchmarks {
namespace {

using Arguments = std::vector<std::string>;
using replay::BattleFile;

constexpr const char* kUsage =
    "usage: bench_store game STORE NAME BATTLE events|actions COUNT\n"
    "         one game: the start of the battle, until it has so many\n"
    "       bench_store club STORE COUNT BATTLE...\n"
    "         so many games, of each battle in turn\n";
constexpr std::size_t kActionsPerWrite = 500;
constexpr std::chrono::milliseconds kCompactionPause{50};

const club::Request kScribe{club::Membership::owner()};

std::unique_ptr<journal::Journal> open_unsynced(const std::string& store) {
  return journal::open_tuned(data_in(store), {.sync = false});
}

// The ending by the rules and the reducer alone, for a replay to be checked against.
std::string ending_of(const BattleFile& file, std::size_t actions) {
  const rules::System& system = rules::system_named(file.opening.system);
  const rules::Charts no_later_cells;
  rules::Battle battle = system.empty_battle();
  for (std::size_t place = 0; place < actions; ++place) {
    const rules::Resolution resolution = rules::or_throw(
        rules::TapedTable().resolve({system, battle, no_later_cells}, file.actions[place].action));
    check(!resolution.prompt, "the battle has an action that waits");
    rules::apply(battle, resolution.effects);
  }
  return summary(battle);
}

StoredGame store_game(const std::string& store, const BattleFile& file,
                      const std::function<bool(const replay::History&)>& long_enough) {
  const auto journal = open_unsynced(store);
  club::Club club(*journal);
  // Only playing the actions shows how many events they make.
  const auto next_actions = [&](const replay::History& so_far) {
    replay::Draft draft(so_far);
    replay::command::EnterAll next;
    while (next.actions.size() < kActionsPerWrite && !long_enough(draft.history())) {
      const std::size_t played = draft.history().newest().number;
      check(played < file.actions.size(), "the battle is too short");
      next.actions.push_back(file.actions[played]);
      draft.declare(file.actions[played].action);
    }
    return next;
  };
  club::Receipt receipt = club.open_game({file.opening}, kScribe);
  while (!long_enough(*receipt.history)) {
    receipt = club.apply(receipt.branch, kScribe, next_actions(*receipt.history));
  }
  return {receipt.branch.game, ending_of(file, receipt.history->newest().number)};
}

void store_club(const std::string& store, std::size_t games, const Arguments& paths) {
  std::vector<BattleFile> files;
  for (const std::string& path : paths) files.push_back(replay::read_battle_file(read_file(path)));
  const auto journal = open_unsynced(store);
  club::Club club(*journal);
  for (std::size_t game = 0; game < games; ++game) {
    club.open_game(files[game % files.size()], kScribe);
  }
}

// Compaction that is left over would run during whichever benchmark next opened the store.
void finish_compacting(const std::string& store) {
  const BareDatabase database(data_in(store), BareDatabase::Access::read_write);
  const auto any = [&](const std::string& property) {
    std::uint64_t count = 0;
    return database->GetIntProperty(property, &count) && count > 0;
  };
  while (any(rocksdb::DB::Properties::kCompactionPending) ||
         any(rocksdb::DB::Properties::kNumRunningCompactions)) {
    std::this_thread::sleep_for(kCompactionPause);
  }
}

bool run(const Arguments& words) {
  if (words.size() == 6 && words[0] == "game") {
    const bool by_events = words[4] == "events";
    const std::uint64_t count = std::stoull(words[5]);
    const auto long_enough = [&](const replay::History& line) {
      return (by_events ? line.head() : line.newest().number) >= count;
    };
    const BattleFile file = replay::read_battle_file(read_file(words[3]));
    save(words[1], words[2], store_game(words[1], file, long_enough));
  } else if (words.size() > 3 && words[0] == "club") {
    store_club(words[1], std::stoull(words[2]), {words.begin() + 3, words.end()});
  } else {
    return false;
  }
  finish_compacting(words[1]);
  return true;
}

}  // namespace
}  // namespace adjutant::benchmarks

int main(int argc, char** argv) {
  if (adjutant::benchmarks::run({argv + 1, argv + argc})) return 0;
  std::cerr << adjutant::benchmarks::kUsage;
  return 2;
}
