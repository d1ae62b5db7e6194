// Runs the real `adjutant` program, as a user would.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <string>
#include <vector>

#include "support/scratch.h"

namespace adjutant::cli {

using test_support::contents;
using test_support::Scratch;

struct Finished {
  int status = 0;  // the exit status, or 128 plus the signal that ended it
  std::string out;
  std::string err;
};

struct Surroundings {
  std::string terminal;                  // takes standard error, if it is given
  std::vector<std::string> environment;  // NAME=VALUE, which outrank the test's own
};

// A running program, which is killed if it is not finished.
class Program {
 public:
  explicit Program(std::vector<std::string> arguments, const std::string& input = "",
                   Surroundings surroundings = {});
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  // Waits for a line of its output that holds `text`. Throws if the program ends first.
  [[nodiscard]] std::string line_with(const std::string& text) const;
  // The port in the address that a server prints.
  [[nodiscard]] int port() const;
  // No file that it writes can then grow past this size.
  void limit_files(rlim_t bytes) const;
  // Sends the signal, if one is given, and waits.
  Finished finish(int signal = 0);

 private:
  Scratch scratch_;
  pid_t pid_ = 0;
};

Finished adjutant(std::vector<std::string> arguments, const std::string& input = "");
std::string owner_token(const std::string& data_directory);

}  // namespace adjutant::cli
