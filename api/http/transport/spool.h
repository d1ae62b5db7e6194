// Takes in a body, or a stream, that may be too large for memory.
#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "api/http/message.h"

namespace adjutant::api::http {

// Maps the whole of an open file, which may then be closed. Throws std::system_error.
MappedBytes map_file(int descriptor);

// Gathers bytes in memory, up to a limit. If they start with the prefix they have no limit, and
// once they are many they go to a file in the directory. It has no name, so nothing is left behind.
//
// Throws std::system_error if the file cannot be written.
class Spool {
 public:
  // An empty prefix matches nothing, and an empty directory is the system's temporary one.
  Spool(std::size_t limit, std::string_view prefix, std::string directory);

  // False if that would pass the limit, or if the bytes that are known to follow would.
  [[nodiscard]] bool append(std::string_view bytes, std::size_t to_follow = 0);

  // The bytes are in one of these two.
  [[nodiscard]] std::optional<MappedBytes> mapped();
  [[nodiscard]] std::string text() && { return std::move(held_); }

 private:
  void open_file();
  void write(std::string_view bytes);

  std::size_t limit_;
  std::string_view prefix_;
  std::string directory_;
  std::string held_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace adjutant::api::http
