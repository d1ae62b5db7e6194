// A file held open to be copied. It stays readable even if a running server deletes it meanwhile.
#pragma once

#include <memory>
#include <string>

#include "journal/store/directory.h"

namespace rocksdb {
class SequentialFile;
}

namespace adjutant::journal {

class FileCopy {
 public:
  // `name` is the file's path within both directories.
  FileCopy(const Directory& from, std::string name);
  FileCopy(FileCopy&& other) noexcept;
  ~FileCopy();

  // Copies and syncs the file, up to wherever it ends by then, unless it was gone before it could
  // be opened.
  void write_into(const Directory& to);

 private:
  std::string name_;
  std::unique_ptr<rocksdb::SequentialFile> source_;
};

}  // namespace adjutant::journal
