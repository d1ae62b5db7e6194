// A pack once it has been read: what its rules need at run time, beside its System.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/packs/steps.h"
#include "rules/system.h"

namespace adjutant::rules::packs {

// The names under which a pack keeps things in a battle. Changing one is a change of format.
inline constexpr const char* kWounds = "wounds";  // the trait, and the counter of those taken
inline constexpr MemoKey<std::string> kActiveSide{"active-side"};
inline constexpr MemoFamily<Mark> kDid{"did"};
inline constexpr MemoFamily<Mark> kPassed{"passed"};
inline constexpr const char* kPlayerVerb = "player";

// The names that a formula may use, such as "turn" and "hit.criticals".
using Scope = Named<Formula>;

// A fact, a line of a profile, an option or a thing to remember.
struct Declared {
  FieldType field;  // with no fallback
  Type type;
  std::optional<Value> fallback;
  Formula from;        // for a fact that is not stated
  bool asked = false;  // a fact that is asked for when it comes to be needed
  Lasts lasts = Lasts::turn;
};

struct Range {
  int start = 0;
  int min = 0;
  int max = kMaxNumber;
};

struct TroopType {
  Named<Value> traits;
  Named<int> counters;
  std::optional<int> points_each;
  std::vector<std::string> weapons;
};

struct StockWeapon {
  std::string name;
  std::string label;
  Named<Value> values;
};

// A chart's rows or its columns: words, or bands of numbers.
struct Headings {
  std::vector<std::string> names;
  std::vector<int> highest;  // of each band
  Type type;
};

struct ChartShape {
  std::string name;
  std::vector<Headings> headings;  // the rows, and any columns
  Type type;
};

struct BagShape {
  enum class Refill { when_empty, each_turn, never };

  std::string name;
  Marks pieces;
  Formula for_each_unit;  // the pieces that the unit, which is input 0, puts in for its side
  Refill refill = Refill::when_empty;
};

struct PackAction {
  std::string verb;
  std::vector<Declared> inputs;  // `unit` first, if it has one
  Procedure procedure;
  bool by_a_unit = false;
  bool only_when_owed = false;
  enum class Weapon { none, optional, needed } weapon = Weapon::none;
};

struct Example {
  struct Expected {
    int line = 0;
    std::string formula;
    std::string chance;  // "1/4" or "25%", if it is about the odds
  };

  std::string name;
  int line = 0;
  std::string battle;
  std::string warns;  // part of the warning that it should draw
  std::string odds;   // an action to follow the battle
  std::vector<Expected> expected;
};

struct Pack {
  Words words;
  Scope globals;
  Scope unit_parts;  // what may follow a unit's name and a dot
  Scope side_parts;
  Scope weapon_parts;  // for an action that uses one

  std::vector<std::string> out_of_fight;  // statuses
  Named<Lasts> memory;
  Named<Range> trait_ranges;
  Named<Range> counters;
  Named<Range> side_counters;
  Named<TroopType> types;
  std::vector<StockWeapon> weapons;
  Named<MarksPtr> dice;
  std::vector<BagShape> bags;
  std::vector<ChartShape> charts;
  bool player_turns = false;

  std::vector<PackAction> actions;
  // As a turn begins. The unit or the side is input 0.
  Procedure each_unit;
  Procedure each_side;
  std::vector<Example> examples;
};

// A pack, and the system that plays it.
struct Loaded {
  std::shared_ptr<const Pack> pack;
  System system;
};

// Throws Errors.
Loaded load(std::string_view toml);

}  // namespace adjutant::rules::packs
