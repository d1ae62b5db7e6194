#include "lists/unzip.h"

#include <fmt/core.h>
#include <zip.h>

#include <array>
#include <memory>

#include "lists/army_list.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::lists {
namespace {

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

[[noreturn]] void refuse_zip(std::string_view cause) {
  throw rules::Error("", fmt::format("the zip file cannot be read: {}", rules::lower(cause)));
}

Zip open_zip(std::string_view bytes) {
  zip_error_t error;
  zip_error_init(&error);
  const std::unique_ptr<zip_error_t, decltype(&zip_error_fini)> guard(&error, zip_error_fini);
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  Zip zip(source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr,
          zip_discard);
  if (zip) return zip;
  zip_source_free(source);
  refuse_zip("it is damaged or cut short");
}

// Some programs give the one file in the zip no extension.
zip_uint64_t index_of_list(zip_t* zip) {
  const zip_int64_t files = zip_get_num_entries(zip, 0);
  for (zip_int64_t index = 0; index < files; ++index) {
    const char* stored = zip_get_name(zip, index, 0);
    const std::string name = rules::lower(stored != nullptr ? stored : "");
    if (name.ends_with(".ros") && !name.starts_with("__macosx/")) return index;
  }
  if (files != 1) throw rules::Error("", "this is no army list: the zip file holds no .ros file");
  return 0;
}

}  // namespace

bool is_zip(std::string_view bytes) {
  return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06");
}

std::string unzip_list(std::string_view bytes) {
  const Zip zip = open_zip(bytes);
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip.get(), index_of_list(zip.get()), 0), zip_fclose);
  if (!file) refuse_zip(zip_strerror(zip.get()));

  std::string text;
  std::array<char, 1 << 16> block{};
  while (const zip_int64_t size = zip_fread(file.get(), block.data(), block.size())) {
    if (size < 0) refuse_zip(zip_file_strerror(file.get()));
    text.append(block.data(), size);
    if (text.size() > kMaxListBytes) {
      throw rules::Error(
          "", fmt::format("the list unpacks to over the limit of {} MiB", kMaxListBytes >> 20));
    }
  }
  return text;
}

}  // namespace adjutant::lists
