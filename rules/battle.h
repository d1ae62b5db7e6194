// The state of a battle: a plain value, the same shape for every rule system.
//
// Only the reducer (effects.h) changes one. Copies share what neither has changed, so a reference
// into a battle is good only until its next change.
#pragma once

#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/shared.h"
#include "rules/types.h"

namespace adjutant::rules {

// The statuses that every system has. A system adds its own, such as "shaken".
inline constexpr const char* kGood = "good";
inline constexpr const char* kDestroyed = "destroyed";
inline constexpr const char* kWithdrawn = "withdrawn";

// The phase before the first turn, and that of a turn in which none has been named yet.
inline constexpr const char* kSetupPhase = "setup";
inline constexpr const char* kStartPhase = "start";

enum class Lasts { turn, game };

// What the rules must keep in mind but nobody sees on the table, such as who has moved.
struct Memory {
  struct Memo {
    Value value;
    Lasts lasts = Lasts::turn;
    bool operator==(const Memo&) const = default;
  };
  Named<Memo> memos;

  [[nodiscard]] bool has(std::string_view name) const { return memos.contains(name); }
  [[nodiscard]] int number(std::string_view name, int otherwise = 0) const;
  [[nodiscard]] std::string word(std::string_view name) const;
  bool operator==(const Memory&) const = default;
};

// Inches from the table's corner, and degrees clockwise. Only ever drawn.
struct Position {
  int x = 0;
  int y = 0;
  int facing = 0;
  bool operator==(const Position&) const = default;
};

struct Unit {
  UnitId id;
  SideId side;
  std::string name;
  std::string type;
  Figures figures = 0;
  Figures casualties = 0;
  std::string status = kGood;
  Turn status_since = 0;
  BrigadeId brigade;
  Shared<Named<Value>> traits;  // what it is: weapon, ratings, formation
  Named<int> counters;          // markers beside it on the table; a zero is left out
  Memory memory;
  std::optional<Position> position;
  Audience audience;

  [[nodiscard]] bool gone() const { return status == kDestroyed || status == kWithdrawn; }
  [[nodiscard]] Figures full_strength() const { return figures + casualties; }
  [[nodiscard]] int counter(std::string_view counter_name) const;
  // A trait; empty or `otherwise` if the unit lacks it.
  [[nodiscard]] std::string word(std::string_view trait) const;
  [[nodiscard]] int number(std::string_view trait, int otherwise = 0) const;
  [[nodiscard]] bool is(std::string_view flag) const { return word(flag) == "yes"; }
  bool operator==(const Unit&) const = default;
};

// A battle's units, in the order in which they joined it.
class Roster {
  using Units = std::vector<Shared<Unit>>;

 public:
  struct Iterator {
    using iterator_category = std::forward_iterator_tag;
    using value_type = Unit;
    using difference_type = std::ptrdiff_t;
    using pointer = const Unit*;
    using reference = const Unit&;

    const Unit& operator*() const { return **place; }
    const Unit* operator->() const { return &**place; }
    Iterator& operator++() { return *this = {place + 1}; }
    bool operator==(const Iterator&) const = default;

    Units::const_iterator place;
  };

  Roster() = default;
  Roster(std::initializer_list<Unit> units);

  [[nodiscard]] Iterator begin() const { return {units_->begin()}; }
  [[nodiscard]] Iterator end() const { return {units_->end()}; }
  [[nodiscard]] std::size_t size() const { return units_->size(); }
  [[nodiscard]] bool empty() const { return units_->empty(); }
  [[nodiscard]] const Unit& front() const { return *units_->front(); }
  [[nodiscard]] const Unit& back() const { return *units_->back(); }
  const Unit& operator[](std::size_t place) const { return *(*units_)[place]; }

  Unit& edit(std::size_t place) { return units_.edit()[place].edit(); }
  void add(Unit unit);
  void remove_if(const std::function<bool(const Unit&)>& leaves);
  bool operator==(const Roster& other) const;

 private:
  Shared<Units> units_;
};

struct Side {
  SideId id;
  std::string name;
  std::string player;
  bool operator==(const Side&) const = default;
};

struct Leader {
  LeaderId id;
  SideId side;
  std::string name;
  std::optional<int> rating;
  bool commander = false;  // of the whole side
  UnitId attached;
  bool killed = false;
  bool operator==(const Leader&) const = default;
};

struct Brigade {
  BrigadeId id;
  SideId side;
  std::string name;
  LeaderId leader;
  bool operator==(const Brigade&) const = default;
};

// Something that a unit must yet do, such as test its morale. It stands until an action settles it,
// the umpire waives it or the unit is gone.
struct Check {
  UnitId unit;
  std::string verb;   // the action that settles it
  std::string cause;  // a word or two: "casualties"
  std::string rule;
  UnitId target;  // that action's target, if it has one
  Turn turn = 0;  // when it arose; the reducer fills this in
  bool operator==(const Check&) const = default;
};

struct Result {
  SideId winner;  // none in a draw
  std::string text;
  bool operator==(const Result&) const = default;
};

struct Battle {
  Turn turn = 0;
  std::string phase = kSetupPhase;
  std::vector<Side> sides;
  Roster units;
  std::vector<Leader> leaders;
  std::vector<Brigade> brigades;
  std::vector<Check> owed;
  Shared<Named<Value>> options;  // every option of the system, at its default until changed
  Shared<Charts> charts;         // the cells entered so far; read them through the Table
  Memory memory;
  std::map<Audience, Memory> secret_memory;
  std::optional<Result> result;

  // These throw Error, with the nearest name, for an id that is not in the battle.
  const Unit& operator[](const UnitId& id) const;
  const Side& operator[](const SideId& id) const;
  const Leader& operator[](const LeaderId& id) const;
  const Brigade& operator[](const BrigadeId& id) const;

  // These forgive letter case.
  [[nodiscard]] const Unit* find(const UnitId& id) const;
  [[nodiscard]] const Side* find(const SideId& id) const;
  [[nodiscard]] const Leader* find(const LeaderId& id) const;
  [[nodiscard]] const Brigade* find(const BrigadeId& id) const;

  [[nodiscard]] std::string option(std::string_view name) const;
  // The first such check, of any cause unless one is given.
  [[nodiscard]] const Check* owes(const UnitId& unit, std::string_view verb,
                                  std::string_view cause = {}) const;
  bool operator==(const Battle&) const = default;
};

}  // namespace adjutant::rules
