// Files that are kept beside a game's log, each under its SHA-256 in hex.
//
// An event holds only that hash, so a file can be erased and every proof still holds. They are
// files rather than database values so that erasing one leaves no old copy in a table or a log.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace adjutant::journal {

class Directory;
class Erasures;

// Every function may be called from any thread.
class Attachments {
 public:
  Attachments(const Directory& directory, Erasures& erasures)
      : directory_(directory), erasures_(erasures) {}

  static std::string hash_of(std::string_view bytes);
  // Within the data directory.
  static std::string folder_of(const std::string& game);
  static bool is_hash(const std::string& text);

  // On disk before it returns.
  void add(const std::string& game, std::string_view bytes);
  // None if it was never added, has been erased or no longer matches its hash.
  [[nodiscard]] std::optional<std::string> read(const std::string& game,
                                                const std::string& hash) const;
  // The size of each, by hash.
  [[nodiscard]] std::map<std::string, std::uint64_t> list(const std::string& game) const;
  // These two are recorded, so that no repair undoes them and the rolling backups follow.
  void erase(const std::string& game, const std::string& hash);
  void erase_all(const std::string& game);
  // Takes back an `add` whose event was never written.
  void withdraw(const std::string& game, const std::string& hash);

 private:
  const Directory& directory_;
  Erasures& erasures_;
  mutable std::mutex mutex_;
};

}  // namespace adjutant::journal
