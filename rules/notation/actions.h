// Actions read from fields and written back as fields, by their system's description.
//
// Reading checks all that can be checked without the battle, and throws Error naming the field.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rules/notation/notation.h"
#include "rules/resolver.h"
#include "rules/system.h"

namespace adjutant::rules {

// The `game` line, with which every battle opens.
struct Opening {
  std::string system;
  std::string title;
  bool generated = false;  // made by a program, not played
  std::string date;        // when it was played, as "2026-03-14", or empty
  std::string pack;        // the text of the game's rule pack, if its system is one
  std::string id;          // the identity that copies of a saved file share, or empty
  bool operator==(const Opening&) const = default;
};

Opening read_opening(const Entry& entry, const SystemResolver& resolver = built_in_system);
Entry entry_of(const Opening& opening);
// The opening of a game under a pack. Throws Errors, with lines that count from the pack's first.
Opening opening_for_pack(std::string_view text, const SystemResolver& resolver = built_in_system);

Action read_action(const System& system, const Entry& entry);
// The same, but `move unit=a,b` gives the action once for each unit.
std::vector<Action> actions_of(const System& system, const Entry& entry);
// The action with some fields set anew. An empty value takes a field away.
Action changed(const System& system, const Action& action, const Fields& changes);

struct TypedField {
  std::string name;
  std::variant<int, std::string, std::vector<int>> value;
};
std::vector<TypedField> fields_of(const System& system, const Action& action);
Entry entry_of(const System& system, const Action& action);

// Action ids are "a1", "a2" and so on, and no label may look like one.
bool looks_like_an_id(std::string_view name);

}  // namespace adjutant::rules
