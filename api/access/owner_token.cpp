#include "api/access/owner_token.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "journal/crypto.h"

namespace adjutant::api {
namespace {

constexpr std::size_t kTokenBytes = 32;

[[noreturn]] void fail(const std::string& doing, int error) {
  throw std::system_error(error, std::generic_category(), "cannot " + doing);
}

// Written under another name first, so that a crash cannot leave half a token.
void write_privately(const std::string& path, const std::string& text) {
  std::string draft = path + ".XXXXXX";
  const int file = ::mkostemp(draft.data(), O_CLOEXEC);  // with mode 0600
  if (file < 0) fail("write " + path, errno);
  const bool written = ::write(file, text.data(), text.size()) == std::ssize(text) &&
                       ::fsync(file) == 0 && std::rename(draft.c_str(), path.c_str()) == 0;
  const int error = errno;
  ::close(file);
  if (written) return;
  ::unlink(draft.c_str());
  fail("write " + path, error);
}

void sync_directory(const std::string& directory) {
  const int folder = ::open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) fail("open " + directory, errno);
  const int error = ::fsync(folder) == 0 ? 0 : errno;
  ::close(folder);
  if (error != 0) fail("sync " + directory, error);
}

}  // namespace

std::string load_owner_token(const std::string& directory) {
  const std::string path = directory + "/owner.token";
  std::ifstream file(path);
  if (!file && errno != ENOENT) fail("read " + path, errno);
  std::string token;
  if (file >> token) return token;

  token = journal::to_hex(journal::random_bytes(kTokenBytes));
  write_privately(path, token + '\n');
  sync_directory(directory);
  return token;
}

}  // namespace adjutant::api
