// The journal's settings. Users cannot change them.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "journal/journal.h"

namespace rocksdb {
class FileSystem;
}

namespace adjutant::journal {

struct Tuning {
  std::shared_ptr<rocksdb::FileSystem> files;  // none means the real one
  bool sync = true;
  std::size_t write_buffer_bytes = std::size_t{8} << 20;
  std::size_t block_cache_bytes = std::size_t{32} << 20;
  std::chrono::milliseconds checkpoint_interval{1000};
  // The checkpoint file is compacted once it has doubled, and grown by this much.
  std::size_t checkpoint_slack_bytes = std::size_t{1} << 20;
};

// For one pass over a store, as a server makes over its backup while its own cache is full.
inline Tuning for_one_pass() { return {.block_cache_bytes = std::size_t{4} << 20}; }

std::unique_ptr<Journal> open_tuned(const std::string& directory, const Tuning& tuning);

}  // namespace adjutant::journal
