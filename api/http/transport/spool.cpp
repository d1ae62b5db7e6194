#include "api/http/transport/spool.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "api/http/limits.h"

namespace adjutant::api::http {
namespace {

constexpr std::size_t kMostSpooledInMemory = 4 * kMiB;

[[noreturn]] void fail_to(const std::string& doing) {
  throw std::system_error(errno, std::generic_category(), "cannot " + doing);
}

}  // namespace

MappedBytes map_file(int descriptor) {
  struct stat known {};
  if (::fstat(descriptor, &known) != 0) fail_to("read the file");
  const auto size = static_cast<std::size_t>(known.st_size);
  void* const start = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor, 0);
  if (start == MAP_FAILED) fail_to("map the file");
  const std::shared_ptr<void> mapping(start, [size](void* mapped) { ::munmap(mapped, size); });
  return {{static_cast<const char*>(start), size},
          [mapping, size] { ::madvise(mapping.get(), size, MADV_DONTNEED); }};
}

Spool::Spool(std::size_t limit, std::string_view prefix, std::string directory)
    : limit_(limit), prefix_(prefix), directory_(std::move(directory)) {}

bool Spool::append(std::string_view bytes, std::size_t to_follow) {
  if (file_) {
    write(bytes);
    return true;
  }
  held_.append(bytes);
  const bool may_be_unlimited =
      !prefix_.empty() && prefix_.starts_with(held_.substr(0, prefix_.size()));
  if (!may_be_unlimited) return held_.size() <= limit_ && to_follow <= limit_ - held_.size();
  if (held_.size() > kMostSpooledInMemory) {
    open_file();
    write(std::exchange(held_, {}));
  }
  return true;
}

std::optional<MappedBytes> Spool::mapped() {
  if (!file_) return std::nullopt;
  if (std::fflush(file_.get()) != 0) fail_to("write to a file in " + directory_);
  return map_file(::fileno(file_.get()));
}

void Spool::open_file() {
  if (directory_.empty()) directory_ = std::filesystem::temp_directory_path();
  std::string path = directory_ + "/upload-XXXXXX";
  const int descriptor = ::mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) fail_to("make a file in " + directory_);
  ::unlink(path.c_str());
  file_.reset(::fdopen(descriptor, "w+b"));
  if (file_) return;
  ::close(descriptor);
  fail_to("open a file in " + directory_);
}

void Spool::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    fail_to("write to a file in " + directory_);
  }
}

}  // namespace adjutant::api::http
