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

bool is_sound_table(const Directory& directory, const std::string& name) {
  rocksdb::SstFileReader table(database_options(directory, {}));
  return table.Open(directory.path(name)).ok() && table.VerifyChecksum().ok();
}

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
void read_around_damage(rocksdb::SstFileReader& table, const Keep& keep) {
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
    start = forth->status().ok() ? std::nullopt : next_readable(table, reached);
  }
}

// Only branches and shelf items ever change.
bool is_later(std::string_view key, std::string_view value, std::string_view other) {
  switch (static_cast<Section>(key.front())) {
    case Section::branches: return decode_branch(value).head > decode_branch(other).head;
    case Section::shelf: return decode_shelved(value).sequence > decode_shelved(other).sequence;
    default: return false;
  }
}

// False if the table cannot even be opened.
bool merge_table(const Directory& directory, const std::string& name, Store& store) {
  rocksdb::Options options = database_options(directory, {});
  options.table_factory = rocksdb::Options().table_factory;  // does without the table's filter
  rocksdb::SstFileReader table(options);
  if (!table.Open(directory.path(name)).ok()) return false;

  read_around_damage(table, [&](std::string_view key, std::string_view value) {
    const auto known = store.get(key);
    if (known && !is_later(key, value, *known)) return;
    Changes changes;
    changes.put(key, value);
    store.write(changes);
  });
  return true;
}

}  // namespace

std::unique_ptr<Store> salvage(const Directory& damaged, const Directory& workshop,
                               std::vector<std::string>& warnings) {
  workshop.make_folder(kDatabaseFolder);
  // RocksDB's own repair skips a log's bad records, but gives up a whole table for one bad block.
  std::vector<std::string> bad_tables;
  for (const std::string& name : damaged.list(kDatabaseFolder)) {
    const std::string path = in_database(name);
    if (is_table(name) && !is_sound_table(damaged, path)) {
      bad_tables.push_back(path);
    } else if (is_table(name) || is_log(name)) {
      FileCopy(damaged, path).write_into(workshop);
    }
  }
  if (!workshop.list(kDatabaseFolder).empty()) {
    require(rocksdb::RepairDB(workshop.path(kDatabaseFolder), database_options(workshop, {})),
            "gather what is left of the database");
  }

  auto store = std::make_unique<Store>(workshop, Store::Access::read_write, Tuning{.sync = false});
  for (const std::string& path : bad_tables) {
    const bool opened = merge_table(damaged, path, *store);
    warnings.push_back(fmt::format("{} {} could not be read", opened ? "part of" : "all of", path));
  }
  return store;
}

}  // namespace adjutant::journal
