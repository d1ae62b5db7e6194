#include "journal/maintenance/file_copy.h"

#include <rocksdb/env.h>

namespace adjutant::journal {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{1} << 20;

}  // namespace

FileCopy::FileCopy(const Directory& from, std::string name) : name_(std::move(name)) {
  const rocksdb::Status status = from.env().NewSequentialFile(from.path(name_), &source_, {});
  if (from.has(name_)) require(status, "copy a file");
}

FileCopy::FileCopy(FileCopy&& other) noexcept = default;
FileCopy::~FileCopy() = default;

void FileCopy::write_into(const Directory& to) {
  if (!source_) return;
  std::unique_ptr<rocksdb::WritableFile> copy;
  require(to.env().NewWritableFile(to.path(name_), &copy, {}), "copy a file");
  std::string buffer(kChunkBytes, '\0');
  rocksdb::Slice chunk;
  do {
    require(source_->Read(buffer.size(), &chunk, buffer.data()), "copy a file");
    require(copy->Append(chunk), "copy a file");
  } while (chunk.size() == buffer.size());
  require(copy->Sync(), "copy a file");
  require(copy->Close(), "copy a file");
}

}  // namespace adjutant::journal
