// One branch's events, held in memory. Copies share them, and are cheap.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "club/games/games.h"

namespace adjutant::engine {

using club::HistoryPtr;
using replay::Position;

class MemoryBranch : public club::Branch {
 public:
  explicit MemoryBranch(const rules::SystemResolver& resolver);

  // The event goes past the head, and becomes it. Events that the reader may not see leave gaps.
  void append(replay::Logged logged);
  // Drops every event past the position.
  void cut_to(Position position);

  // Visits the events in (after, upto] until `visit` says false. Returns the last position covered.
  Position scan(Position after, Position upto,
                const std::function<bool(const replay::Logged&)>& visit) const;
  // It is folded when first asked for, and kept.
  HistoryPtr history();
  // Folded anew, from those of the events that the reader may see.
  HistoryPtr history(const replay::Reader& reader, Position upto);

 private:
  [[nodiscard]] HistoryPtr read_on(replay::History from, const replay::Reader& reader,
                                   Position upto) const;

  std::vector<std::shared_ptr<const replay::Logged>> events_;
  HistoryPtr folded_;
};

}  // namespace adjutant::engine
