// A directory with two games in it, and ways to damage it.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <random>
#include <string>

#include "journal/fixture.h"
#include "journal/store/tuning.h"

namespace adjutant::journal {

namespace fs = std::filesystem;

inline const BranchKey kOther{"camden", "main"};
inline const BranchKey kFork{kMain.game, "what-if"};

// Random letters do not compress, so a test can find an event in a file.
inline std::string roll(unsigned number) {
  std::mt19937 random(number);
  std::string text(400, ' ');
  for (char& letter : text) letter = static_cast<char>('a' + random() % 26);
  return text;
}

inline Payloads rolls(unsigned first, unsigned last) {
  Payloads payloads;
  for (unsigned number = first; number <= last; ++number) payloads.push_back(roll(number));
  return payloads;
}

// In batches of two, each under the key of its last roll.
inline void write_rolls(Journal& journal, const BranchKey& key, unsigned first, unsigned last) {
  for (unsigned number = first; number < last; number += 2) {
    Batch batch = batch_of(rolls(number, number + 1));
    batch.idempotency = {.key = std::to_string(number + 1)};
    journal.append(key, batch);
  }
}

inline void flip_bit(const std::string& path, std::size_t offset) {
  std::string bytes = contents(path);
  bytes.at(offset) ^= 0x10;
  write_file(path, bytes);
}

inline auto is_loss(const BranchKey& key, Position had, Position saved) {
  return testing::FieldsAre(key, had, saved);
}

class MaintenanceTest : public testing::Test {
 public:
  // Cowpens has 200 rolls, and a fork at the last of them. Camden has 100, written afterwards.
  static void play(Journal& journal) {
    journal.create(kMain, {.shelf = {{"game/cowpens", ""}}});
    write_rolls(journal, kMain, 1, 200);
    journal.fork(kMain, 200, kFork.branch, batch_of({"ruling"}));
    journal.create(kOther, {.shelf = {{"game/camden", ""}}});
    write_rolls(journal, kOther, 1001, 1100);
  }

  void play_and_shut_down() const { play(*open_tuned(data, {.sync = false})); }

  // Leaves the directory as a crash would, with everything still in the write-ahead log.
  void play_and_crash() const {
    const std::string live = scratch / "live";
    auto journal = open_tuned(live, {.sync = false, .checkpoint_interval = std::chrono::hours(1)});
    play(*journal);
    fs::copy(live, data, fs::copy_options::recursive);
    journal.reset();
    write_file(data + "/checkpoints", contents(live + "/checkpoints"));
  }

  [[nodiscard]] std::string newest(const std::string& part_of_name) const {
    std::string found;
    for (const auto& entry : fs::directory_iterator(data + "/db")) {
      const bool matches = entry.path().filename().string().find(part_of_name) != std::string::npos;
      if (matches) found = std::max(found, entry.path().string());
    }
    return found;
  }

  void flip_bit_in_roll(const std::string& extension, unsigned number) const {
    const std::string path = newest(extension);
    flip_bit(path, contents(path).find(roll(number).substr(0, 12)));
  }

  [[nodiscard]] Refusal opening() const {
    return refusal([&] { Journal::open(data); });
  }

  Scratch scratch;
  std::string data = scratch / "data";
};

}  // namespace adjutant::journal
