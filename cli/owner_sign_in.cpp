#include "cli/owner_sign_in.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "api/access/owner_token.h"
#include "club/tokens.h"

namespace adjutant::cli {

OwnerSignIn::OwnerSignIn(const std::string& directory) : folder_(directory) {
  try {
    token_ = api::load_owner_token(directory);
  } catch (const std::system_error&) {
    if (std::filesystem::exists(directory + "/owner.token")) throw;
    use_folder_in_memory();
  }
}

OwnerSignIn::~OwnerSignIn() {
  std::error_code ignored;
  if (temporary_) std::filesystem::remove_all(folder_, ignored);
}

// The folder for temporary files is likely to be on the disk that is full.
void OwnerSignIn::use_folder_in_memory() {
  folder_ = "/dev/shm/adjutant-XXXXXX";
  temporary_ = ::mkdtemp(folder_.data()) != nullptr;
  try {
    token_ = api::load_owner_token(folder_);
  } catch (const std::system_error&) {
    token_ = club::new_token();
  }
}

std::vector<std::string> OwnerSignIn::instructions(const std::string& url) const {
  const std::string link = fmt::format("{}/#token={}", url, token_);
  const std::string open = "To sign in as the owner on this machine, open ";
  if (::isatty(STDOUT_FILENO) != 0) return {open + link};
  if (!std::filesystem::exists(folder_ + "/owner.token")) {
    return {"The owner's token cannot be saved. To be shown it, start the server on a terminal"};
  }
  std::vector<std::string> lines{fmt::format("Sign in with the token in {}/owner.token", folder_)};
  try {
    lines.push_back(open + api::write_sign_in_page(folder_, link));
  } catch (const std::system_error&) {
    // The page only saves the owner from copying the token.
  }
  return lines;
}

}  // namespace adjutant::cli
