// What an action does to a battle, and the reducer that does it.
//
// The reducer is total: an effect on something that is not there does nothing. It knows no rule
// system, so a stored battle opens the same whatever has since changed in the rules.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "rules/battle.h"

namespace adjutant::rules {

// Each of these four adds its subject, or replaces the one with the same id.
struct Joins {
  Unit unit;
  bool operator==(const Joins&) const = default;
};
struct SideSet {
  Side side;
  bool operator==(const SideSet&) const = default;
};
struct LeaderSet {
  Leader leader;
  bool operator==(const LeaderSet&) const = default;
};
struct BrigadeSet {
  Brigade brigade;
  bool operator==(const BrigadeSet&) const = default;
};

// Casualties, or their return if negative. A unit left with no figures is destroyed.
struct Losses {
  UnitId unit;
  Figures figures = 0;
  bool operator==(const Losses&) const = default;
};
// Figures, and their share of casualties, that join a unit or leave it alive.
struct Transfers {
  UnitId unit;
  Figures figures = 0;
  Figures casualties = 0;
  bool operator==(const Transfers&) const = default;
};
// A unit with no figures stays gone.
struct Becomes {
  UnitId unit;
  std::string status;
  bool operator==(const Becomes&) const = default;
};
struct CounterSet {
  UnitId unit;
  std::string name;
  int value = 0;
  bool operator==(const CounterSet&) const = default;
};
struct TraitSet {
  UnitId unit;
  std::string name;
  Value value;
  bool operator==(const TraitSet&) const = default;
};
struct Assigned {
  UnitId unit;
  BrigadeId brigade;
  bool operator==(const Assigned&) const = default;
};
struct Placed {
  UnitId unit;
  Position position;
  bool operator==(const Placed&) const = default;
};

// With no unit, these two are about the battle's own memory.
struct Remembers {
  UnitId unit;
  std::string name;
  Value value = 1;
  Lasts lasts = Lasts::turn;
  Audience audience;  // filled in from the action
  bool operator==(const Remembers&) const = default;
};
struct Forgets {
  UnitId unit;
  std::string name;
  Audience audience;  // filled in from the action
  bool operator==(const Forgets&) const = default;
};

// A check that is already owed for the same cause and target is not owed twice.
struct Owes {
  Check check;
  bool operator==(const Owes&) const = default;
};
// Settles the unit's checks of that verb: for one cause, or for all if none is given.
struct Settles {
  UnitId unit;
  std::string verb;
  std::string cause;
  bool operator==(const Settles&) const = default;
};

struct TurnBegins {
  bool operator==(const TurnBegins&) const = default;
};
struct PhaseBegins {
  std::string phase;
  bool operator==(const PhaseBegins&) const = default;
};
struct OptionSet {
  std::string name;
  Value value;
  bool operator==(const OptionSet&) const = default;
};
struct CellSet {
  Cell cell;
  CellValue value;
  bool operator==(const CellSet&) const = default;
};
// With no result, play resumes.
struct Ends {
  std::optional<Result> result;
  bool operator==(const Ends&) const = default;
};

using Effect = std::variant<Joins, SideSet, LeaderSet, BrigadeSet, Losses, Transfers, Becomes,
                            CounterSet, TraitSet, Assigned, Placed, Remembers, Forgets, Owes,
                            Settles, TurnBegins, PhaseBegins, OptionSet, CellSet, Ends>;

// A class rather than an alias, so that the variant's many members are compiled once.
class Effects {
 public:
  Effects();
  Effects(std::initializer_list<Effect> effects);
  Effects(const Effects& other);
  Effects(Effects&& other) noexcept;
  Effects& operator=(const Effects& other);
  Effects& operator=(Effects&& other) noexcept;
  ~Effects();

  Effects& operator+=(Effect effect);
  Effects& operator+=(const Effects& more);
  bool operator==(const Effects& other) const;

  [[nodiscard]] bool empty() const { return effects_.empty(); }
  [[nodiscard]] std::size_t size() const { return effects_.size(); }
  [[nodiscard]] auto begin() const { return effects_.begin(); }
  [[nodiscard]] auto end() const { return effects_.end(); }
  auto begin() { return effects_.begin(); }
  auto end() { return effects_.end(); }

  template <class Kind>
  [[nodiscard]] const Kind* first() const {
    for (const Effect& effect : effects_) {
      if (const auto* found = std::get_if<Kind>(&effect)) return found;
    }
    return nullptr;
  }

 private:
  std::vector<Effect> effects_;
};

void apply(Battle& battle, const Effect& effect);
void apply(Battle& battle, const Effects& effects);
Battle after(Battle battle, const Effects& effects);

// The unit that an effect changes, or none.
UnitId subject(const Effect& effect);

}  // namespace adjutant::rules
