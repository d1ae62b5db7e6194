#include "api/access/owner_token.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "club/tokens.h"

namespace adjutant::api {
namespace {

[[noreturn]] void fail(const std::string& doing, int error) {
  throw std::system_error(error, std::generic_category(), "cannot " + doing);
}

// Written under another name first, so that a crash cannot leave half a token.
void write_privately(const std::string& path, const std::string& text) {
  std::string temporary = path + ".XXXXXX";
  const int file = ::mkostemp(temporary.data(), O_CLOEXEC);  // with mode 0600
  if (file < 0) fail("write " + path, errno);
  const bool written = ::write(file, text.data(), text.size()) == std::ssize(text) &&
                       ::fsync(file) == 0 && std::rename(temporary.c_str(), path.c_str()) == 0;
  const int error = errno;
  ::close(file);
  if (written) return;
  ::unlink(temporary.c_str());
  fail("write " + path, error);
}

void sync_directory(const std::string& directory) {
  const int handle = ::open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (handle < 0) fail("open " + directory, errno);
  const int error = ::fsync(handle) == 0 ? 0 : errno;
  ::close(handle);
  if (error != 0) fail("sync " + directory, error);
}

}  // namespace

std::string load_owner_token(const std::string& directory) {
  const std::string path = directory + "/owner.token";
  std::ifstream file(path);
  if (!file && errno != ENOENT) fail("read " + path, errno);
  std::string token;
  if (file >> token) return token;

  token = club::new_token();
  write_privately(path, token + '\n');
  sync_directory(directory);
  return token;
}

std::string write_sign_in_page(const std::string& directory, const std::string& link) {
  const std::string path =
      std::filesystem::absolute(directory + "/sign-in.html").lexically_normal();
  write_privately(path, fmt::format(R"(<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={0}">
<title>Adjutant</title>
<a href="{0}">Sign in to Adjutant as its owner</a>
)",
                                    link));
  std::string address = "file://";
  for (const unsigned char letter : path) {
    const bool plain = std::isalnum(letter) != 0 || std::strchr("/-._", letter) != nullptr;
    address += plain ? std::string(1, static_cast<char>(letter)) : fmt::format("%{:02X}", letter);
  }
  return address;
}

}  // namespace adjutant::api
