#include "benchmarks/stored_game.h"

#include <rocksdb/db.h>

#include <fstream>
#include <sstream>
#include <stdexcept>

#include "journal/store/store.h"

namespace adjutant::benchmarks {
namespace {

std::string game_file(const std::string& store, const std::string& name) {
  return store + "/" + name + ".game";
}

}  // namespace

std::string data_in(const std::string& store) { return store + "/data"; }

void save(const std::string& store, const std::string& name, const StoredGame& game) {
  std::ofstream file(game_file(store, name));
  file << game.id << '\n' << game.ending << std::flush;
  check(file.good(), "a game's file could not be written");
}

StoredGame load(const std::string& store, const std::string& name) {
  const std::string text = read_file(game_file(store, name));
  const std::size_t line_end = text.find('\n');
  return {text.substr(0, line_end), text.substr(line_end + 1)};
}

std::string summary(const rules::Battle& battle) {
  std::ostringstream text;
  text << "turn " << battle.turn << ' ' << battle.phase << '\n';
  for (const rules::Unit& unit : battle.units) {
    text << unit.id.text << ' ' << unit.figures << ' ' << unit.casualties << ' ' << unit.status;
    for (const auto& [name, count] : unit.counters) text << ' ' << name << '=' << count;
    text << '\n';
  }
  return text.str();
}

void check(bool holds, const char* what_went_wrong) {
  if (!holds) throw std::runtime_error(what_went_wrong);
}

BareDatabase::BareDatabase(const std::string& data, Access access) : directory_(data) {
  rocksdb::Options options = journal::database_options(directory_, {});
  const std::string path = directory_.path(journal::kDatabaseFolder);
  rocksdb::DB* opened = nullptr;
  if (access == Access::read_only) {
    journal::require(rocksdb::DB::OpenForReadOnly(options, path, &opened), "open " + path);
  } else {
    directory_.make();
    options.create_if_missing = true;
    journal::require(rocksdb::DB::Open(options, path, &opened), "open " + path);
  }
  db_.reset(opened);
}

BareDatabase::~BareDatabase() = default;

}  // namespace adjutant::benchmarks
