// Takes a game out of a club as an archive, a little at a time. It needs no room on the disk.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "club/club.h"
#include "replay/history/progress.h"

namespace adjutant::club {

// The game as it stands when this is made, whatever is played later. For one thread at a time.
class GameExport {
 public:
  // Secrets that the reader may not see are withheld. If the game has ended, this reveals its seed.
  GameExport(Club& club, const std::string& game, const replay::Reader& reader);

  // These two read the whole game, change nothing, and may be interrupted.
  [[nodiscard]] std::uint64_t size() const;
  void write(const std::function<void(std::string_view)>& send,
             const replay::Progress& progress = {}) const;

 private:
  class Source;
  std::shared_ptr<Source> source_;
};

}  // namespace adjutant::club
