// A record that a game or an attachment was erased on purpose. It keeps a repair from bringing that
// back, and shows which backups still hold it.
#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "journal/store/database.h"

namespace adjutant::journal {

// With `times` zero if it never was erased.
Erasure erasure_of(const Store& store, std::string_view game, std::string_view file = "");
void stage_erasure_record(const Store& store, std::string_view game, std::string_view file,
                          Changes& changes);
// For a game that is being stored: does nothing unless one of its name was erased.
void stage_return(const Store& store, std::string_view game, Changes& changes);

class Erasures {
 public:
  explicit Erasures(Database& database) : database_(database) {}

  // Hold this from before an erasure is recorded until its bytes are gone.
  [[nodiscard]] std::unique_lock<std::mutex> begin() { return std::unique_lock(mutex_); }
  void record_files(const std::string& game, const std::vector<std::string>& files);
  // Before a game is stored. If a purge of that name was cut short, old tables still hold its keys,
  // and a repair, which reads each table by itself, would mix them with the new game's.
  void finish_purge(const std::string& game);
  // How many there have been. It waits for one under way, so a copy begun afterwards has none of
  // their bytes.
  [[nodiscard]] std::uint64_t count();

 private:
  Database& database_;
  std::mutex mutex_;
};

}  // namespace adjutant::journal
