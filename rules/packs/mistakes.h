// Gathers what is wrong with a pack, so that its author hears of everything at once.
#pragma once

#include <string_view>
#include <vector>

#include "rules/error.h"

namespace adjutant::rules::packs {

class Mistakes {
 public:
  void add(int line, std::string_view key, std::string_view problem);
  // Throws Errors, in the order of their lines.
  void throw_if_any();

 private:
  std::vector<Error> found_;
  bool complete_ = true;
};

}  // namespace adjutant::rules::packs
