// Checks a pack for its author: its mistakes, or else how its own examples come out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/error.h"
#include "rules/resolver.h"

namespace adjutant::rules {

struct ExampleResult {
  std::string name;
  int line = 0;  // of the first expectation that failed, or else of the example
  bool passed = false;
  std::string message;  // why not
  std::string battle;   // its notation, with no `game` line
  std::string odds;     // the action whose odds it asks for, if any
};

struct PackCheck {
  std::vector<Error> mistakes;  // in the order of their lines
  bool complete = true;         // false if there were too many to list
  SystemPtr system;             // null if there are any
  std::vector<ExampleResult> examples;

  [[nodiscard]] bool passed() const;
};

// Nothing that is wrong with the pack is thrown.
PackCheck check_pack(std::string_view toml);

}  // namespace adjutant::rules
