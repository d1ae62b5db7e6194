// What the benchmark programs share: games stored for measuring, and RocksDB without the journal.
//
// A store is a folder. It holds the data directory `data`, and a file NAME.game for each game.
#pragma once

#include <memory>
#include <string>

#include "journal/store/directory.h"
#include "rules/battle.h"
#include "support/read_file.h"

namespace rocksdb {
class DB;
}

namespace adjutant::benchmarks {

struct StoredGame {
  std::string id;
  // The `summary` of its last state, as the rules gave it without the journal.
  std::string ending;
};

std::string data_in(const std::string& store);
void save(const std::string& store, const std::string& name, const StoredGame& game);
StoredGame load(const std::string& store, const std::string& name);

// The turn, the phase, and each unit's figures, casualties, status and counters.
std::string summary(const rules::Battle& battle);

using test_support::read_file;

// Ends the run: a benchmark that has not done its work must give no figure.
void check(bool holds, const char* what_went_wrong);

// A data directory's database, with the journal's settings and none of its code.
class BareDatabase {
 public:
  enum class Access { read_only, read_write };

  BareDatabase(const std::string& data, Access access);
  ~BareDatabase();

  rocksdb::DB* operator->() const { return db_.get(); }

 private:
  journal::Directory directory_;
  std::unique_ptr<rocksdb::DB> db_;
};

}  // namespace adjutant::benchmarks
