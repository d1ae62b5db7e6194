#include "journal/store/table_files.h"

#include <fmt/core.h>
#include <rocksdb/db.h>
#include <rocksdb/snapshot.h>
#include <rocksdb/sst_file_writer.h>

#include <functional>
#include <utility>

#include "journal/bytes.h"
#include "journal/store/store.h"

namespace adjutant::journal {
namespace {

constexpr std::uint64_t kImportedTableBytes = std::uint64_t{16} << 20;
constexpr std::size_t kFolderNameBytes = 8;
constexpr const char* kWritingTables = "write a long import to the journal";

class PutVisitor final : public rocksdb::WriteBatch::Handler {
 public:
  using Visit = std::function<void(std::string_view key, std::string_view value)>;
  explicit PutVisitor(Visit visit) : visit_(std::move(visit)) {}

  void Put(const rocksdb::Slice& key, const rocksdb::Slice& value) override {
    visit_(key.ToStringView(), value.ToStringView());
  }

 private:
  Visit visit_;
};

}  // namespace

TableFiles::TableFiles(const Directory& directory)
    : directory_(directory),
      folder_(fmt::format("{}/{}", kImportingFolder, to_hex(random_bytes(kFolderNameBytes)))) {
  directory.make_folder(folder_);
}

TableFiles::~TableFiles() { directory_.discard(folder_); }

void TableFiles::add(const rocksdb::WriteBatch& batch) {
  PutVisitor visitor([this](std::string_view key, std::string_view value) { put(key, value); });
  require(batch.Iterate(&visitor), kWritingTables);
}

void TableFiles::put(std::string_view key, std::string_view value) {
  const auto section = static_cast<Section>(key.front());
  if (section != Section::events && section != Section::nodes) {
    others_[std::string(key)] = value;
    return;
  }
  const std::string_view branch = key.substr(0, key.size() - sizeof(Position));
  append(section == Section::events ? events_ : nodes_, branch, key, value);
}

void TableFiles::append(OpenFile& file, std::string_view prefix, std::string_view key,
                        std::string_view value) {
  if (file.writer && (file.prefix != prefix || file.writer->FileSize() > kImportedTableBytes)) {
    close(file);
  }
  if (!file.writer) {
    paths_.push_back(directory_.path(fmt::format("{}/{}.sst", folder_, paths_.size())));
    file.prefix = prefix;
    // The file stays in the system's cache, since the database is about to copy it.
    file.writer = std::make_unique<rocksdb::SstFileWriter>(
        rocksdb::EnvOptions(), database_options(directory_, {}), nullptr,
        /*invalidate_page_cache=*/false);
    require(file.writer->Open(paths_.back()), kWritingTables);
  }
  require(file.writer->Put(key, value), kWritingTables);
}

void TableFiles::close(OpenFile& file) {
  if (file.writer) require(std::exchange(file.writer, nullptr)->Finish(), kWritingTables);
}

void TableFiles::ingest_into(rocksdb::DB& db) {
  OpenFile rest;
  for (const auto& [key, value] : others_) append(rest, key.substr(0, 1), key, value);
  for (OpenFile* file : {&events_, &nodes_, &rest}) close(*file);

  rocksdb::IngestExternalFileOptions options;
  options.write_global_seqno = false;  // a table never changes once it is written
  // Only with a snapshot open is the database's sequence number sure to grow, and it is by that
  // number that a start knows a write to be lost.
  const rocksdb::ManagedSnapshot snapshot(&db);
  require(db.IngestExternalFile(paths_, options), kWritingTables);
}

}  // namespace adjutant::journal
