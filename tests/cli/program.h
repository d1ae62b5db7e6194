// Runs the real `adjutant` program, as a user would.
#pragma once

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

// A running program, which is killed if it is not finished.
class Program {
 public:
  explicit Program(std::vector<std::string> arguments, const std::string& input = "");
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  // Waits for a line of its output that holds `text`. Throws if the program ends first.
  [[nodiscard]] std::string line_with(const std::string& text) const;
  // The port in the address that a server prints.
  [[nodiscard]] int port() const;
  // Sends the signal, if one is given, and waits.
  Finished finish(int signal = 0);

 private:
  Scratch scratch_;
  pid_t pid_ = 0;
};

Finished adjutant(std::vector<std::string> arguments, const std::string& input = "");

}  // namespace adjutant::cli
