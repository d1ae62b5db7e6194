// How the owner of a server that is starting gets its token, even on a disk that takes no writes.
#pragma once

#include <string>
#include <vector>

namespace adjutant::cli {

class OwnerSignIn {
 public:
  // If the directory has no token and cannot be given one, the token lasts as long as this object.
  explicit OwnerSignIn(const std::string& directory);
  OwnerSignIn(const OwnerSignIn&) = delete;
  OwnerSignIn& operator=(const OwnerSignIn&) = delete;
  ~OwnerSignIn();

  [[nodiscard]] const std::string& token() const { return token_; }
  // The lines that tell the owner how to sign in at `url`. Output that is not on a terminal is
  // probably a log, and the token never goes in one.
  [[nodiscard]] std::vector<std::string> instructions(const std::string& url) const;

 private:
  void use_folder_in_memory();

  std::string folder_;  // that holds owner.token, if any does
  bool temporary_ = false;
  std::string token_;
};

}  // namespace adjutant::cli
