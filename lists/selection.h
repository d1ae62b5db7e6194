// A list as its file has it: a tree of selections, whose shape differs from game to game.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lists/army_list.h"

namespace adjutant::lists {

struct Selection {
  enum class Type { upgrade, model, unit };

  Type type = Type::upgrade;
  std::string name;
  std::string category;
  int number = 1;     // in all, not for each of its parent
  double points = 0;  // for that number, without its children
  std::vector<Profile> profiles;
  std::vector<Selection> children;
};

struct SavedList {
  std::string name;
  std::string game;
  std::optional<double> points;
  std::vector<Selection> selections;  // the outermost, of every force
};

// Throws rules::Error. All its text is valid UTF-8, on one line, and short.
SavedList read_saved_list(std::string_view xml);

}  // namespace adjutant::lists
