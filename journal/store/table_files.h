// A write that is too large for memory, as RocksDB table files in a folder of their own.
//
// The database takes all the files in one step, so a crash leaves the whole write or none of it.
// What a crash leaves in the folder is discarded at the next start.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "journal/store/directory.h"

namespace rocksdb {
class DB;
class SstFileWriter;
class WriteBatch;
}  // namespace rocksdb

namespace adjutant::journal {

inline constexpr std::string_view kImportingFolder = "importing";

class TableFiles {
 public:
  explicit TableFiles(const Directory& directory);
  TableFiles(const TableFiles&) = delete;
  ~TableFiles();

  // The batch must erase nothing, and each branch's events must come together and in order.
  void add(const rocksdb::WriteBatch& batch);
  // Synced before it returns.
  void ingest_into(rocksdb::DB& db);

 private:
  struct OpenFile {
    std::string prefix;  // of all its keys, so that no two files overlap
    std::unique_ptr<rocksdb::SstFileWriter> writer;
  };

  void put(std::string_view key, std::string_view value);
  void append(OpenFile& file, std::string_view prefix, std::string_view key,
              std::string_view value);
  static void close(OpenFile& file);

  const Directory& directory_;
  std::string folder_;
  std::vector<std::string> paths_;
  OpenFile events_;
  OpenFile nodes_;
  std::map<std::string, std::string> others_;  // few, and in any order
};

}  // namespace adjutant::journal
