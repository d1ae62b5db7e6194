#include "journal/maintenance/salvage.h"

#include <fmt/core.h>
#include <rocksdb/db.h>
#include <rocksdb/sst_file_reader.h>

#include "journal/maintenance/file_copy.h"

namespace adjutant::journal {
namespace {

constexpr int kByteValues = 256;

using Iterator = std::unique_ptr<rocksdb::Iterator>;
using Keep = std::function<void(std::string_view key, std::string_view value)>;

// Looks ever further beyond `key` for a place at which the table can be read again.
std::optional<std::string> next_readable(rocksdb::SstFileReader& table, std::string key) {
  for (; !key.empty(); key.pop_back()) {
    for (int byte = static_cast<std::uint8_t>(key.back()) + 1; byte < kByteValues; ++byte) {
      key.back() = static_cast<char>(byte);
      const Iterator iterator(table.NewIterator({}));
      iterator->Seek(key);
      if (iterator->status().ok()) return key;
    }
  }
  return std::nullopt;
}

// Reads forwards to each bad block, leaps it, and reads backwards to it from the far side.
// Returns whether there was none.
bool read_around_damage(rocksdb::SstFileReader& table, const Keep& keep) {
  bool whole = true;
  std::optional<std::string> start = std::string(1, '\0');
  while (start) {
    const Iterator back(table.NewIterator({}));
    for (back->SeekForPrev(*start); back->Valid(); back->Prev()) {
      keep(back->key().ToStringView(), back->value().ToStringView());
    }
    std::string reached = *start;
    const Iterator forth(table.NewIterator({}));
    for (forth->Seek(*start); forth->Valid(); forth->Next()) {
      keep(forth->key().ToStringView(), forth->value().ToStringView());
      reached = forth->key().ToString();
    }
    if (forth->status().ok()) break;
    whole = false;
    start = next_readable(table, reached);
  }
  return whole;
}

// Only branches, shelf items and erasures ever change.
bool is_later(std::string_view key, std::string_view value, std::string_view other) {
  switch (static_cast<Section>(key.front())) {
    case Section::branches: return decode_branch(value).head > decode_branch(other).head;
    case Section::shelf: return decode_shelved(value).sequence > decode_shelved(other).sequence;
    case Section::erasures: return value > other;
    default: return false;
  }
}

// Returns whether all of the table could be read.
bool merge_table(const Directory& directory, const std::string& name, Store& store) {
  rocksdb::Options options = database_options(directory, {});
  options.table_factory = rocksdb::Options().table_factory;  // does without the table's filter
  rocksdb::SstFileReader table(options);
  if (!table.Open(directory.path(in_database(name))).ok()) return false;

  return read_around_damage(table, [&](std::string_view key, std::string_view value) {
    keep_if_later(store, key, value);
  });
}

// RocksDB's own repair turns a log into a table, skipping bad records. It gets one log at a time
// and nothing else: it gives up a table for one bad block, and fails on tables that overlap.
void merge_log(const Directory& damaged, const std::string& name, const Directory& workshop,
               Store& store) {
  const Directory copy(workshop.path(name));
  copy.make_folder(kDatabaseFolder);
  FileCopy(damaged, in_database(name)).write_into(copy);
  require(rocksdb::RepairDB(copy.path(kDatabaseFolder), database_options(copy, {})),
          "read " + damaged.path(in_database(name)));
  for (const std::string& made : copy.list(kDatabaseFolder)) {
    if (is_table(made)) merge_table(copy, made, store);
  }
}

}  // namespace

void keep_if_later(Store& store, std::string_view key, std::string_view value) {
  const auto known = store.get(key);
  if (!known || is_later(key, value, *known)) store.put(key, value);
}

std::unique_ptr<Store> salvage(const Directory& damaged, const Directory& workshop,
                               std::vector<std::string>& warnings) {
  auto store = std::make_unique<Store>(workshop, Store::Access::read_write, Tuning{.sync = false});
  for (const std::string& name : damaged.list(kDatabaseFolder)) {
    if (is_log(name)) merge_log(damaged, name, workshop, *store);
    if (is_table(name) && !merge_table(damaged, name, *store)) {
      warnings.push_back(fmt::format("{} could not be read in full", in_database(name)));
    }
  }
  return store;
}

}  // namespace adjutant::journal
