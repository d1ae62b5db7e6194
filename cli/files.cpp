#include "cli/files.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "api/encoding/encoding.h"
#include "api/http/transport/spool.h"

namespace adjutant::cli {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void fail(const std::string& path) {
  throw std::system_error(errno, std::generic_category(), path);
}

File open(const std::string& path, const char* mode) {
  File file(std::fopen(path.c_str(), mode), std::fclose);
  if (!file) fail(path);
  return file;
}

File open_input(const std::string& path) {
  return path == "-" ? File(stdin, [](std::FILE*) { return 0; }) : open(path, "rb");
}

// `unlimited` is the start of a file that has no limit.
api::http::Spool read_all(std::FILE* file, const std::string& path, std::size_t limit,
                          std::string_view unlimited) {
  api::http::Spool spool(limit, unlimited, "");
  std::array<char, 1 << 16> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), file)) {
    if (!spool.append({block.data(), size})) {
      throw std::runtime_error(
          fmt::format("{}: the file is over the limit of {} MiB", path, limit >> 20));
    }
  }
  if (std::ferror(file) != 0) fail(path);
  return spool;
}

// False for a pipe, which cannot be read at an offset.
bool is_archive_on_disk(std::FILE* file) {
  std::array<char, club::kArchiveMagic.size()> start{};
  return ::pread(::fileno(file), start.data(), start.size(), 0) > 0 &&
         club::looks_like_an_archive({start.data(), start.size()});
}

void put(std::FILE* file, const std::string& name,
         const std::function<void(const WritePiece&)>& make) {
  make([&](std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) fail(name);
  });
  if (std::fflush(file) != 0) fail(name);
}

}  // namespace

std::string read_file(const std::string& path, std::size_t limit) {
  return read_all(open_input(path).get(), path, limit, "").text();
}

club::ArchiveBytes read_game_file(const std::string& path) {
  const File file = open_input(path);
  if (is_archive_on_disk(file.get())) {
    const api::http::MappedBytes mapped = api::http::map_file(::fileno(file.get()));
    return {mapped.bytes, mapped.release_pages};
  }
  api::http::Spool spool = read_all(file.get(), path, rules::kMaxImportBytes, club::kArchiveMagic);
  if (const auto mapped = spool.mapped()) return {mapped->bytes, mapped->release_pages};
  return club::holding(std::move(spool).text());
}

std::string read_text(const std::string& path) { return api::decode_file(read_file(path)); }

void write_file(const std::string& path, std::string_view bytes) {
  write_file(path, [&](const WritePiece& write) { write(bytes); });
}

void write_file(const std::string& path, const std::function<void(const WritePiece&)>& make) {
  if (path.empty() || path == "-") return put(stdout, "standard output", make);
  // A device, a pipe or a link is written through, never replaced.
  if (struct stat known{}; ::lstat(path.c_str(), &known) == 0 && !S_ISREG(known.st_mode)) {
    return put(open(path, "wb").get(), path, make);
  }
  const std::string partial = fmt::format("{}.{}.partial", path, ::getpid());
  const File file(std::fopen(partial.c_str(), "wbx"), std::fclose);
  if (!file) fail(path);
  try {
    put(file.get(), path, make);
    if (::fsync(::fileno(file.get())) != 0 || std::rename(partial.c_str(), path.c_str()) != 0) {
      fail(path);
    }
  } catch (...) {
    ::unlink(partial.c_str());
    throw;
  }
}

std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets one
  return value != nullptr ? value : "";
}

std::string data_directory(const std::string& given) {
  if (!given.empty()) return given;
  const std::string data_home = environment("XDG_DATA_HOME");
  if (data_home.starts_with('/')) return data_home + "/adjutant";
  const std::string home = environment("HOME");
  if (!home.empty()) return home + "/.local/share/adjutant";
  throw std::runtime_error("HOME is not set, so give the data directory with --data");
}

}  // namespace adjutant::cli
