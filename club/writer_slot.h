// What the writers of one game share. Games are spread over a fixed number of slots, by hash.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

#include "club/metadata_store.h"
#include "club/write_queue.h"

namespace adjutant::club {

struct WriterSlot {
  std::mutex writing;  // a game has one writer at a time
  WriteQueue queue;
  GameSummary summary;  // cached from the last write; blank if it must be read again
  std::atomic<std::uint64_t> branches_version = 0;
};

}  // namespace adjutant::club
