// An army list that BattleScribe or New Recruit saved, as plain units. It knows no rule system.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::lists {

// For the file, and again for what it unpacks to. A real list is a hundredth of this.
inline constexpr std::size_t kMaxListBytes = std::size_t{16} << 20;
inline constexpr int kMaxListDepth = 32;
inline constexpr int kMaxListEntries = 20'000;  // forces, selections and profiles together

struct Characteristic {
  std::string name;   // "T"
  std::string value;  // "4"
  bool operator==(const Characteristic&) const = default;
};

// One line of a unit's card.
struct Profile {
  std::string name;  // "Bolt rifle"
  std::string type;  // "Ranged Weapons"
  std::vector<Characteristic> characteristics;

  // Forgives letter case. Null if there is none.
  [[nodiscard]] const std::string* find(std::string_view characteristic) const;
};

struct ListedWeapon {
  Profile profile;
  int count = 0;
};

struct ListedUnit {
  std::string name;
  std::string category;  // "Battleline"
  int figures = 0;       // 0 for what is probably no unit, such as terrain
  int points = 0;
  Profile profile;  // of its commonest kind of model
  std::vector<ListedWeapon> weapons;
  std::vector<std::string> notes;  // what had to be guessed, for a person to check
};

struct ArmyList {
  std::string name;
  std::string game;
  std::optional<int> points;  // the file's own total
  std::vector<ListedUnit> units;
};

// Reads a .ros or .rosz file, whichever its bytes are. Throws rules::Error for any other file, and
// for one that is over a limit or has no units.
ArmyList read_army_list(std::string_view bytes);

}  // namespace adjutant::lists
