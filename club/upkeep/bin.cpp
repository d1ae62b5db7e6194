#include "club/upkeep/bin.h"

#include "journal/journal.h"

namespace adjutant::club {

Bin::Bin(const journal::Journal& journal) : journal_(journal) { refresh(); }

bool Bin::holds(const std::string& game) const {
  const std::lock_guard lock(mutex_);
  return games_.contains(game);
}

void Bin::refresh() {
  const std::lock_guard lock(mutex_);
  std::set<std::string> games;
  journal_.browse(std::string(kBinPrefix), "", [&](std::string_view key, std::string_view) {
    games.emplace(key.substr(kBinPrefix.size()));
    return true;
  });
  games_ = std::move(games);
}

}  // namespace adjutant::club
