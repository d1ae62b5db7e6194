// A command of the `adjutant` program, described as data. Only main.cpp sees the argument parser.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace adjutant::cli {

// For options whose order matters: each value is handed over as it is parsed.
struct InOrder {
  std::function<void(const std::string&)> take;
  bool several = false;  // values may follow one use of the option
};

// Arguments that do not go together. The exit status is that of any other misuse.
struct Misuse : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Argument {
  std::string name;  // "FILE", or "--turn"
  std::string help;
  // A bool is a flag, and a vector may be given many times. It must outlive the parsing.
  std::variant<std::string*, bool*, std::optional<int>*, std::optional<std::uint64_t>*,
               std::vector<std::string>*, InOrder>
      value;
  bool required = false;
  bool one_at_a_time = false;  // for a vector: each value needs its own flag
};

struct Command {
  std::string name;
  std::string help;
  std::vector<Argument> arguments;
  // Gives the exit status. An exception's message goes to standard error, with status 1.
  std::function<int()> run;
};

#define ADJUTANT_COMMAND(name) Command name##_command();
#include "cli/commands.def"
#undef ADJUTANT_COMMAND

}  // namespace adjutant::cli
