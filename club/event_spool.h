// Holds the events of a long change until they are stored or thrown away: encoded and compressed,
// in a small part of the memory that they take decoded. It needs no disk.
//
//   EventSpool spool(history);
//   play_through(file, {.handover = spool.handover()});
//   batch.earlier = spool.events(author);
#pragma once

#include <memory>
#include <string>

#include "journal/journal.h"
#include "replay/history/action_stream.h"

namespace adjutant::club {

class EventSpool {
 public:
  // The events will follow those of `start`. They are read back with this author and time.
  explicit EventSpool(replay::History start, std::string author = "", replay::Time time = {});

  // The histories that it returns leave their actions in the spool, and keep it alive.
  [[nodiscard]] replay::Handover handover() const;
  // All that have been handed over. Call it last, since it ends the handing over.
  [[nodiscard]] journal::EventStream events(std::string author) const;

 private:
  class Blocks;
  struct Progress;

  std::shared_ptr<Progress> progress_;
};

}  // namespace adjutant::club
