#include "journal/store/directory.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <rocksdb/env.h>
#include <rocksdb/file_system.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

namespace adjutant::journal {
namespace {

constexpr std::string_view kFormatPrefix = "adjutant journal ";
constexpr mode_t kPrivateFile = S_IRUSR | S_IWUSR;

// RocksDB makes files that all may read, but keeps the mode of one that is already there.
class PrivateFiles : public rocksdb::FileSystemWrapper {
 public:
  using FileSystemWrapper::FileSystemWrapper;
  [[nodiscard]] const char* Name() const override { return "PrivateFiles"; }

  rocksdb::IOStatus NewWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                                    std::unique_ptr<rocksdb::FSWritableFile>* file,
                                    rocksdb::IODebugContext* debug) override {
    make_private(path);
    return target()->NewWritableFile(path, options, file, debug);
  }

  rocksdb::IOStatus LockFile(const std::string& path, const rocksdb::IOOptions& options,
                             rocksdb::FileLock** lock, rocksdb::IODebugContext* debug) override {
    make_private(path);
    return target()->LockFile(path, options, lock, debug);
  }

 private:
  // If this fails, so does the call that follows it, and that one reports why.
  static void make_private(const std::string& path) {
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, kPrivateFile);
    if (file >= 0) ::close(file);
  }
};

[[noreturn]] void fail_with_errno(std::string_view doing, const std::string& path) {
  const std::string cause = std::generic_category().message(errno);
  throw Error(Error::Kind::storage, fmt::format("cannot {} {}: {}", doing, path, cause));
}

void sync_folder(rocksdb::Env& env, const std::string& path) {
  std::unique_ptr<rocksdb::Directory> folder;
  require(env.NewDirectory(path, &folder), "open a folder");
  require(folder->Fsync(), "sync a folder");
}

void make_folders(rocksdb::Env& env, const std::string& path) {
  std::filesystem::path parent;
  for (const std::filesystem::path& name : std::filesystem::path(path)) {
    const std::filesystem::path folder = parent / name;
    if (::access(folder.c_str(), F_OK) != 0) {
      if (::mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) fail_with_errno("make", path);
      sync_folder(env, parent.empty() ? "." : parent.string());
    }
    parent = folder;
  }
}

}  // namespace

std::string in_database(std::string_view name) {
  return fmt::format("{}/{}", kDatabaseFolder, name);
}

void require(const rocksdb::Status& status, std::string_view doing) {
  if (status.ok()) return;
  if (status.IsNoSpace()) {
    throw Error(Error::Kind::storage, fmt::format("cannot {}: the disk is full", doing));
  }
  throw Error(status.IsCorruption() ? Error::Kind::damaged : Error::Kind::storage,
              fmt::format("cannot {}: {}", doing, status.ToString()));
}

Directory::Directory(std::string path, std::shared_ptr<rocksdb::FileSystem> files)
    : path_(std::move(path)) {
  if (path_.empty()) throw Error(Error::Kind::not_found, "the directory's name is empty");
  if (!files) files = rocksdb::FileSystem::Default();
  env_ = rocksdb::NewCompositeEnv(std::make_shared<PrivateFiles>(files));
}

Directory::~Directory() {
  if (lock_ >= 0) ::close(lock_);
}

void Directory::make() const { make_folders(*env_, path_); }

void Directory::lock() {
  lock_ = ::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock_ < 0 && errno == ENOENT) {
    throw Error(Error::Kind::not_found, fmt::format("there is no directory {}", path_));
  }
  if (lock_ < 0) fail_with_errno("open", path_);
  if (::flock(lock_, LOCK_EX | LOCK_NB) == 0) return;
  if (errno != EWOULDBLOCK) fail_with_errno("lock", path_);
  throw Error(Error::Kind::in_use,
              fmt::format("the data directory {} is in use by another Adjutant process", path_));
}

void Directory::require_known_format() const {
  if (!has(kFormatFile) && !has(kDatabaseFolder)) {
    throw Error(Error::Kind::not_found, fmt::format("{} holds no Adjutant journal", path_));
  }
  const std::string text = has(kFormatFile) ? read(kFormatFile) : "";
  int version = 0;
  if (text.starts_with(kFormatPrefix)) {
    std::from_chars(text.data() + kFormatPrefix.size(), text.data() + text.size(), version);
  }
  if (version < 1) {
    throw Error(Error::Kind::damaged,
                fmt::format("{} is missing or unreadable", path(kFormatFile)));
  }
  if (version > kFormatVersion) {
    throw Error(Error::Kind::newer_format,
                fmt::format("{} is in format version {}, and this Adjutant reads up to version {}",
                            path_, version, kFormatVersion));
  }
}

void Directory::require_no_unfinished_repair() const {
  if (!has(kRepairedFolder)) return;
  throw Error(Error::Kind::damaged, fmt::format("a repair of {} was interrupted", path_));
}

void Directory::write_format() const {
  replace(kFormatFile, fmt::format("{}{}\n", kFormatPrefix, kFormatVersion));
}

Signer Directory::read_key() const {
  const auto signer = Signer::from_private_key(has(kKeyFile) ? read(kKeyFile) : "");
  if (!signer) {
    throw Error(Error::Kind::damaged, fmt::format("{} is missing or unreadable", path(kKeyFile)));
  }
  return *signer;
}

void Directory::write_new_key() const {
  replace(kKeyFile, Signer::generate().private_key() + "\n");
}

std::string Directory::path(std::string_view name) const {
  return fmt::format("{}/{}", path_, name);
}

bool Directory::has(std::string_view name) const {
  if (::access(path(name).c_str(), F_OK) == 0) return true;
  if (errno != ENOENT && errno != ENOTDIR) fail_with_errno("look for", path(name));
  return false;
}

std::vector<std::string> Directory::list(std::string_view folder) const {
  std::vector<std::string> names;
  if (!has(folder)) return names;
  const rocksdb::Status status = env_->GetChildren(path(folder), &names);
  if (has(folder)) require(status, "list a folder");  // a purge may have just taken it
  std::sort(names.begin(), names.end());
  return names;
}

std::string Directory::read(std::string_view name) const {
  std::string contents;
  require(rocksdb::ReadFileToString(env_.get(), path(name), &contents), "read a file");
  return contents;
}

std::vector<std::string> Directory::files_under(std::string_view folder) const {
  std::vector<std::string> files;
  for (const std::string& name : list(folder)) {
    const std::string inner = folder.empty() ? name : fmt::format("{}/{}", folder, name);
    std::error_code gone;
    if (std::filesystem::is_directory(path(inner), gone)) {
      for (std::string& file : files_under(inner)) files.push_back(std::move(file));
    } else {
      files.push_back(inner);
    }
  }
  return files;
}

std::uint64_t Directory::free_bytes() const {
  std::uint64_t bytes = 0;
  require(env_->GetFreeSpace(path_, &bytes), "measure the free space");
  return bytes;
}

void Directory::replace(std::string_view name, std::string_view contents) const {
  const std::string draft = fmt::format("{}{}", name, kDraftSuffix);
  require(rocksdb::WriteStringToFile(env_.get(), contents, path(draft), /*should_sync=*/true),
          "write a file");
  rename(draft, name);
}

void Directory::make_folder(std::string_view name) const { make_folders(*env_, path(name)); }

void Directory::rename(std::string_view from, std::string_view to) const {
  require(env_->RenameFile(path(from), path(to)), "rename a file");
  sync_folder(*env_, std::filesystem::path(path(to)).parent_path());
}

void Directory::erase(std::string_view name) const {
  require(env_->DeleteFile(path(name)), "erase a file");
  sync_folder(*env_, std::filesystem::path(path(name)).parent_path());
}

void Directory::discard(std::string_view name) const {
  std::error_code ignored;
  std::filesystem::remove_all(path(name), ignored);
}

void Directory::sync(std::string_view folder) const { sync_folder(*env_, path(folder)); }

}  // namespace adjutant::journal
