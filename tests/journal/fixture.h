// What the journal's tests share: a scratch directory and short ways to write and read.
#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <limits>
#include <string>
#include <vector>

#include "journal/journal.h"
#include "support/scratch.h"

namespace adjutant::journal {

using test_support::contents;
using test_support::Scratch;
using Kind = Error::Kind;
using Payloads = std::vector<std::string>;

inline constexpr Position kEnd = std::numeric_limits<Position>::max();
inline const BranchKey kMain{"cowpens", "main"};

inline Batch batch_of(const Payloads& payloads) {
  Batch batch;
  for (const std::string& payload : payloads) batch.entries.push_back({"all", "scribe", payload});
  return batch;
}

inline Payloads payloads_of(const Journal& journal, const BranchKey& key, Position after = 0,
                            Position upto = kEnd) {
  Payloads payloads;
  journal.scan(key, after, upto, [&](const Record& record) {
    payloads.emplace_back(record.payload);
    return true;
  });
  return payloads;
}

struct Refusal {
  std::optional<Kind> kind;  // none if the call went through
  std::string message;
};

inline Refusal refusal(const std::function<void()>& call) {
  try {
    call();
    return {};
  } catch (const Error& error) {
    return {error.kind(), error.what()};
  }
}

inline void write_file(const std::string& path, const std::string& bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

}  // namespace adjutant::journal
