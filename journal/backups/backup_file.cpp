#include "journal/backups/backup_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <rocksdb/env.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <sstream>
#include <system_error>

#include "journal/maintenance/cancel.h"

namespace adjutant::journal {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{256} << 10;
constexpr std::string_view kStampPrefix = "adjutant-backup";

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

struct ZipEntry {
  zip_uint64_t index = 0;
  std::string name;
  std::uint64_t bytes = 0;
};

// None if it cannot be opened.
Zip open_zip(const std::string& file, int flags) {
  return {zip_open(file.c_str(), flags, nullptr), zip_discard};
}

[[noreturn]] void refuse_backup(const std::string& file, std::string_view why) {
  throw Error(Error::Kind::damaged, fmt::format("{} is not a whole backup: {}", file, why));
}

// Its files, without its folders.
std::vector<ZipEntry> entries_of(zip_t* zip) {
  std::vector<ZipEntry> entries;
  for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); ++i) {
    zip_stat_t stat;
    if (zip_stat_index(zip, i, 0, &stat) != 0) continue;
    if (!std::string_view(stat.name).ends_with('/')) {
      entries.push_back({stat.index, stat.name, stat.size});
    }
  }
  return entries;
}

// Returns whether it had the size and the checksum that the archive gives.
bool read_entry(zip_t* zip, const ZipEntry& entry,
                const std::function<void(std::string_view)>& take) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip, entry.index, 0), zip_fclose);
  if (!file) return false;
  std::string piece(kPieceBytes, '\0');
  for (std::uint64_t total = 0;;) {
    const zip_int64_t size = zip_fread(file.get(), piece.data(), piece.size());
    if (size <= 0) return size == 0 && total == entry.bytes;
    total += size;
    if (total > entry.bytes) return false;
    take({piece.data(), static_cast<std::size_t>(size)});
  }
}

bool stays_inside(const std::filesystem::path& name) {
  return !name.empty() && name.is_relative() &&
         std::find(name.begin(), name.end(), "..") == name.end();
}

void unpack_entry(const std::string& file, zip_t* zip, const ZipEntry& entry, const Directory& to) {
  const std::string folder = std::filesystem::path(entry.name).parent_path();
  to.make_folder(folder);
  std::unique_ptr<rocksdb::WritableFile> copy;
  require(to.env().NewWritableFile(to.path(entry.name), &copy, {}), "unpack a backup");
  const auto append = [&](std::string_view piece) {
    require(copy->Append(piece), "unpack a backup");
  };
  if (!read_entry(zip, entry, append)) refuse_backup(file, entry.name + " is damaged");
  require(copy->Sync(), "unpack a backup");
  require(copy->Close(), "unpack a backup");
  to.sync(folder);
}

void make_private_and_durable(const std::string& file) {
  const int handle = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
  // A memory stick's file system may have no modes, and is no reason to go without a backup.
  static_cast<void>(::fchmod(handle, S_IRUSR | S_IWUSR));
  const int error = handle >= 0 && ::fsync(handle) == 0 ? 0 : errno;
  if (handle >= 0) ::close(handle);
  if (error == 0) return;
  throw Error(Error::Kind::storage,
              fmt::format("cannot sync {}: {}", file, std::generic_category().message(error)));
}

}  // namespace

void pack_backup(const Directory& copy, const BackupStamp& stamp, const std::string& file,
                 const Cancelled& cancelled) {
  Zip zip = open_zip(file, ZIP_CREATE | ZIP_EXCL);
  const auto require_written = [&](bool succeeded) {
    if (succeeded) return;
    stop_if(cancelled);
    throw Error(Error::Kind::storage, fmt::format("cannot write {}: {}", file,
                                                  zip ? zip_strerror(zip.get()) : "it is there"));
  };
  require_written(zip != nullptr);
  for (const std::string& name : copy.files_under("")) {
    zip_source_t* source = zip_source_file(zip.get(), copy.path(name).c_str(), 0, 0);
    require_written(source != nullptr);
    const zip_int64_t index = zip_file_add(zip.get(), name.c_str(), source, 0);
    if (index < 0) zip_source_free(source);
    require_written(index >= 0 && zip_set_file_compression(zip.get(), index, ZIP_CM_STORE, 0) == 0);
  }
  const std::string comment = fmt::format("{} {} {}", kStampPrefix, stamp.sequence, stamp.erasures);
  require_written(zip_set_archive_comment(zip.get(), comment.data(), comment.size()) == 0);

  Cancelled asked = cancelled;
  const auto ask = [](zip_t*, void* state) { return (*static_cast<Cancelled*>(state))() ? 1 : 0; };
  if (asked) zip_register_cancel_callback_with_state(zip.get(), ask, nullptr, &asked);
  require_written(zip_close(zip.get()) == 0);
  static_cast<void>(zip.release());  // closing has freed it
  make_private_and_durable(file);
}

void unpack_backup(const std::string& file, const Directory& to) {
  if (::access(file.c_str(), R_OK) != 0) {
    throw Error(Error::Kind::not_found,
                fmt::format("cannot read {}: {}", file, std::generic_category().message(errno)));
  }
  const Zip zip = open_zip(file, ZIP_RDONLY);
  if (!zip) refuse_backup(file, "it is no zip file, or is cut short");
  std::vector<ZipEntry> entries = entries_of(zip.get());
  const auto format = std::stable_partition(
      entries.begin(), entries.end(), [](const ZipEntry& one) { return one.name != kFormatFile; });
  if (format == entries.end()) refuse_backup(file, "it holds no data directory");

  std::uint64_t room = to.free_bytes();
  for (const ZipEntry& entry : entries) {
    if (!stays_inside(entry.name)) refuse_backup(file, "it names a file outside itself");
    if (entry.bytes > room) {
      throw Error(Error::Kind::storage, fmt::format("the disk has no room to unpack {}", file));
    }
    room -= entry.bytes;
  }
  // With a database folder and no format file, an interrupted copy is never taken for a journal.
  to.make_folder(kDatabaseFolder);
  for (const ZipEntry& entry : entries) unpack_entry(file, zip.get(), entry, to);
}

bool backup_is_whole(const std::string& file, const Cancelled& cancelled) {
  const Zip zip = open_zip(file, ZIP_RDONLY);
  if (!zip) return false;
  const std::vector<ZipEntry> entries = entries_of(zip.get());
  return std::all_of(entries.begin(), entries.end(), [&](const ZipEntry& entry) {
    return read_entry(zip.get(), entry, [&](std::string_view) { stop_if(cancelled); });
  });
}

BackupStamp stamp_of_backup(const std::string& file) {
  BackupStamp stamp;
  const Zip zip = open_zip(file, ZIP_RDONLY);
  const char* comment = zip ? zip_get_archive_comment(zip.get(), nullptr, 0) : nullptr;
  if (comment != nullptr && std::string_view(comment).starts_with(kStampPrefix)) {
    std::istringstream(comment + kStampPrefix.size()) >> stamp.sequence >> stamp.erasures;
  }
  return stamp;
}

std::vector<std::string> names_in_backup(const std::string& file) {
  std::vector<std::string> names;
  if (const Zip zip = open_zip(file, ZIP_RDONLY)) {
    for (ZipEntry& entry : entries_of(zip.get())) names.push_back(std::move(entry.name));
  }
  return names;
}

}  // namespace adjutant::journal
