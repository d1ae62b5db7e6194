// The options of `adjutant whatif` that say what to suppose. They may be repeated and mixed.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "replay/history/what_if.h"

namespace adjutant::cli {

class EditOptions {
 public:
  // They write to this object, which must outlive the parsing.
  std::vector<Argument> arguments();

  // Throws Misuse if the options make no edits, or do not fit together.
  void check() const;
  [[nodiscard]] replay::WhatIf what_if(const replay::History& played) const;

 private:
  enum class Kind { set, drop, add, move };
  struct Stated {
    Kind kind = Kind::set;
    std::string subject;  // an action's name, or a line of notation
    std::vector<std::string> set;
    replay::Where where;
  };

  void begin(Kind kind, const std::string& subject);
  void set(const std::string& field);
  void place(replay::Where where);

  std::vector<Stated> edits_;
};

}  // namespace adjutant::cli
