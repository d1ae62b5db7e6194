#include "cli/files.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "cli/progress.h"
#include "replay/battle_file.h"
#include "rules/error.h"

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

bool put(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

// Reads the file and plays it, naming the file and the line in whatever is wrong with it.
template <class Play>
auto load(const std::string& path, const Play& play) {
  const std::string bytes = read_file(path);
  try {
    return with_counted_progress("Reading the battle", [&](const replay::Progress& progress) {
      return play(bytes, progress);
    });
  } catch (const rules::Error& error) {
    throw std::runtime_error(fmt::format("{}:{}: {}", path, error.line(), error.what()));
  }
}

}  // namespace

std::string read_file(const std::string& path, std::size_t limit) {
  const File file = path == "-" ? File(stdin, [](std::FILE*) { return 0; }) : open(path, "rb");
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block.data(), size);
    if (bytes.size() > limit) {
      throw std::runtime_error(
          fmt::format("{}: the file is over the limit of {} MiB", path, limit >> 20));
    }
  }
  if (std::ferror(file.get()) != 0) fail(path);
  return bytes;
}

replay::Line load_battle(const std::string& path) { return load(path, replay::read_battle); }

replay::Draft load_draft(const std::string& path) {
  return load(path, [](std::string_view bytes, const replay::Progress& progress) {
    return replay::play_through(replay::read_battle_file(bytes), "", nullptr, progress);
  });
}

void write_file(const std::string& path, std::string_view bytes) {
  if (path.empty() || path == "-") {
    if (!put(stdout, bytes)) fail("standard output");
    return;
  }
  // A device, a pipe or a link is written through, never replaced.
  if (struct stat known{}; ::lstat(path.c_str(), &known) == 0 && !S_ISREG(known.st_mode)) {
    if (!put(open(path, "wb").get(), bytes)) fail(path);
    return;
  }
  const std::string partial = fmt::format("{}.{}.partial", path, ::getpid());
  const File file(std::fopen(partial.c_str(), "wbx"), std::fclose);
  if (!file) fail(path);
  if (put(file.get(), bytes) && ::fsync(::fileno(file.get())) == 0 &&
      std::rename(partial.c_str(), path.c_str()) == 0) {
    return;
  }
  const int cause = errno;
  ::unlink(partial.c_str());
  throw std::system_error(cause, std::generic_category(), path);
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
