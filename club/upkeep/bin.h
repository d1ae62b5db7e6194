// The ids of the games that are in the bin, held in memory. Any thread may use it.
#pragma once

#include <mutex>
#include <set>
#include <string>

#include "journal/values/values.h"

namespace adjutant::club {

// The shelf has this, followed by its id, for each such game.
inline constexpr std::string_view kBinPrefix = "bin/";

class Bin {
 public:
  explicit Bin(const journal::Journal& journal);

  [[nodiscard]] bool holds(const std::string& game) const;
  // Reads the shelf again.
  void refresh();

 private:
  const journal::Journal& journal_;
  mutable std::mutex mutex_;
  std::set<std::string> games_;
};

}  // namespace adjutant::club
