// A command of the `adjutant` program, described as data. Only main.cpp sees the argument parser.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace adjutant::cli {

struct Argument {
  std::string name;  // "FILE", or "--turn"
  std::string help;
  // A bool is a flag, and a vector may be given many times. It must outlive the parsing.
  std::variant<std::string*, bool*, std::optional<int>*, std::optional<std::uint64_t>*,
               std::vector<std::string>*>
      value;
  bool required = false;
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
