// What the journal's tests share: a scratch directory and short ways to write and read.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <sstream>
#include <string>
#include <vector>

#include "journal/journal.h"

namespace adjutant::journal {

using Kind = Error::Kind;
using Payloads = std::vector<std::string>;

inline constexpr Position kEnd = std::numeric_limits<Position>::max();
inline const BranchKey kMain{"cowpens", "main"};

class Scratch {
 public:
  Scratch() : path_(testing::TempDir() + "adjutant-journal-XXXXXX") {
    if (::mkdtemp(path_.data()) == nullptr) throw std::runtime_error("no scratch directory");
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

 private:
  std::string path_;
};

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

inline std::string read_file(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

inline void write_file(const std::string& path, const std::string& contents) {
  std::ofstream(path, std::ios::binary) << contents;
}

}  // namespace adjutant::journal
