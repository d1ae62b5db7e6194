#include "api/app/zip.h"

#include <zip.h>

#include <memory>
#include <stdexcept>

namespace adjutant::api {
namespace {

using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

// All of it is in memory, so nothing but a lack of that can fail.
void check_zip(bool succeeded) {
  if (!succeeded) throw std::runtime_error("the zip archive could not be made");
}

// libzip takes a reference over only if the call succeeds, so it is then given one of its own.
ZipSource source_of(std::string_view bytes) {
  ZipSource source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr),
                   zip_source_free);
  check_zip(source != nullptr);
  return source;
}

}  // namespace

std::string zipped(const std::vector<AppFile>& files) {
  const ZipSource output = source_of({});
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      zip_open_from_source(output.get(), ZIP_TRUNCATE, nullptr), zip_discard);
  check_zip(archive != nullptr);
  zip_source_keep(output.get());
  for (const AppFile& file : files) {
    const ZipSource content = source_of(file.content);
    check_zip(zip_file_add(archive.get(), file.name.c_str(), content.get(), 0) >= 0);
    zip_source_keep(content.get());
  }
  check_zip(zip_close(archive.get()) == 0);
  static_cast<void>(archive.release());  // closing has freed it

  zip_stat_t stat;
  check_zip(zip_source_stat(output.get(), &stat) == 0 && zip_source_open(output.get()) == 0);
  std::string bytes(stat.size, '\0');
  check_zip(zip_source_read(output.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  return bytes;
}

}  // namespace adjutant::api
