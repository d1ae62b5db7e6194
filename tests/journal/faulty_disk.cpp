#include "journal/faulty_disk.h"

#include <filesystem>
#include <fstream>

namespace adjutant::journal {
namespace {

namespace fs = std::filesystem;
using Status = FaultyDisk::Status;

Status failure(FaultyDisk::Fault fault) {
  return fault == FaultyDisk::Fault::disk_full ? Status::NoSpace("the test's disk is full")
                                               : Status::IOError("the test's disk has failed");
}

}  // namespace

class FaultyDisk::File : public rocksdb::FSWritableFileOwnerWrapper {
 public:
  File(Writable real, FaultyDisk& disk, const std::string& path)
      : FSWritableFileOwnerWrapper(std::move(real)),
        disk_(disk),
        contents_(disk.contents_of(path)),
        is_log_(path.ends_with(".log")) {}

  Status Append(const rocksdb::Slice& data, const Options& options, Debug* debug) override {
    const std::lock_guard lock(disk_.mutex_);
    const auto fault = disk_.step();
    const bool fails = fault && fault != Fault::failed_sync;
    const rocksdb::Slice written(data.data(), fails ? disk_.up_to(data.size()) : data.size());
    contents_->waiting += written.ToStringView();
    const Status status = target()->Append(written, options, debug);
    return fails ? failure(*fault) : status;
  }

  Status Append(const rocksdb::Slice& data, const Options& options,
                const rocksdb::DataVerificationInfo& /*info*/, Debug* debug) override {
    return Append(data, options, debug);
  }

  Status Sync(const Options& /*options*/, Debug* /*debug*/) override {
    if (is_log_ && disk_.before_log_sync) disk_.before_log_sync();
    const std::lock_guard lock(disk_.mutex_);
    const auto fault = disk_.step();
    if (fault == Fault::power_cut) return failure(*fault);

    const bool fails = fault == Fault::failed_sync;
    const std::string waiting = std::exchange(contents_->waiting, "");
    const std::size_t reached = fails ? disk_.up_to(waiting.size()) : waiting.size();
    if (reached > 0) contents_->synced.append(std::exchange(contents_->dropped, 0), '\0');
    contents_->synced += waiting.substr(0, reached);
    contents_->dropped += waiting.size() - reached;
    return fails ? failure(*fault) : Status::OK();
  }

  Status Fsync(const Options& options, Debug* debug) override { return Sync(options, debug); }

 private:
  FaultyDisk& disk_;
  std::shared_ptr<Contents> contents_;
  bool is_log_;
};

class FaultyDisk::Folder : public rocksdb::FSDirectory {
 public:
  Folder(FaultyDisk& disk, std::string path) : disk_(disk), path_(std::move(path)) {
    if (path_.ends_with('/')) path_.pop_back();
  }

  Status Fsync(const Options& /*options*/, Debug* /*debug*/) override {
    const std::lock_guard lock(disk_.mutex_);
    if (const auto fault = disk_.step(); fault && fault != Fault::disk_full) return failure(*fault);
    for (const NameChange& change : disk_.waiting_names_[path_]) change(disk_.synced_names_);
    disk_.waiting_names_.erase(path_);
    return Status::OK();
  }

  Status Close(const Options& /*options*/, Debug* /*debug*/) override { return Status::OK(); }

 private:
  FaultyDisk& disk_;
  std::string path_;
};

FaultyDisk::FaultyDisk(std::string root, unsigned seed)
    : FileSystemWrapper(FileSystem::Default()), root_(std::move(root)), random_(seed) {}

void FaultyDisk::arm(Fault fault, unsigned operations) {
  const std::lock_guard lock(mutex_);
  fault_ = fault;
  countdown_ = operations;
}

void FaultyDisk::heal() {
  const std::lock_guard lock(mutex_);
  fault_.reset();
}

void FaultyDisk::reboot(bool zero_tails) {
  const std::lock_guard lock(mutex_);
  fault_.reset();
  for (const auto& [folder, changes] : std::exchange(waiting_names_, {})) {
    const std::size_t reached = up_to(changes.size());
    for (std::size_t i = 0; i < reached; ++i) changes[i](synced_names_);
  }
  names_ = synced_names_;

  for (const auto& entry : fs::recursive_directory_iterator(root_)) {
    if (entry.is_regular_file()) fs::remove(entry);
  }
  for (const auto& [path, contents] : names_) {
    std::string tail = contents->dropped > 0 ? "" : contents->waiting;
    tail.resize(up_to(tail.size()));
    if (zero_tails) tail.resize(contents->dropped + contents->waiting.size(), '\0');
    *contents = {.synced = contents->synced + tail};
    std::ofstream(path, std::ios::binary) << contents->synced;
  }
}

Status FaultyDisk::NewWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                                   Writable* file, Debug* debug) {
  const std::lock_guard lock(mutex_);
  if (const auto fault = step(); fault && fault != Fault::failed_sync) return failure(*fault);
  Writable real;
  if (Status made = target()->NewWritableFile(path, options, &real, debug); !made.ok()) return made;
  const auto contents = std::make_shared<Contents>();
  change_names(path, [path, contents](Names& names) { names[path] = contents; });
  *file = std::make_unique<File>(std::move(real), *this, path);
  return Status::OK();
}

Status FaultyDisk::ReopenWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                                      Writable* file, Debug* debug) {
  const std::lock_guard lock(mutex_);
  Writable real;
  Status status = target()->ReopenWritableFile(path, options, &real, debug);
  if (status.ok()) *file = std::make_unique<File>(std::move(real), *this, path);
  return status;
}

Status FaultyDisk::NewDirectory(const std::string& path, const Options& /*options*/,
                                std::unique_ptr<rocksdb::FSDirectory>* folder, Debug* /*debug*/) {
  *folder = std::make_unique<Folder>(*this, path);
  return Status::OK();
}

Status FaultyDisk::RenameFile(const std::string& from, const std::string& to,
                              const Options& options, Debug* debug) {
  const std::lock_guard lock(mutex_);
  if (step() == Fault::power_cut) return failure(Fault::power_cut);
  Status status = target()->RenameFile(from, to, options, debug);
  if (!status.ok()) return status;
  change_names(to, [from, to, contents = contents_of(from)](Names& names) {
    names.erase(from);
    names[to] = contents;
  });
  return status;
}

Status FaultyDisk::DeleteFile(const std::string& path, const Options& options, Debug* debug) {
  const std::lock_guard lock(mutex_);
  if (step() == Fault::power_cut) return failure(Fault::power_cut);
  change_names(path, [path](Names& names) { names.erase(path); });
  return target()->DeleteFile(path, options, debug);
}

std::optional<FaultyDisk::Fault> FaultyDisk::step() {
  if (countdown_ == 0) return fault_;
  --countdown_;
  return std::nullopt;
}

// A file that we have not seen made is an empty one, left by an attempt that failed.
std::shared_ptr<FaultyDisk::Contents> FaultyDisk::contents_of(const std::string& path) const {
  return names_.contains(path) ? names_.at(path) : std::make_shared<Contents>();
}

void FaultyDisk::change_names(const std::string& path, const NameChange& change) {
  change(names_);
  waiting_names_[fs::path(path).parent_path()].push_back(change);
}

}  // namespace adjutant::journal
