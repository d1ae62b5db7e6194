// The state of a battle: a plain value, the same shape for every rule system.
//
// Only the reducer (effects.h) changes one. Copies share what neither has changed, so a reference
// into a battle is good only until its next change.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/copy_on_write.h"
#include "rules/keys.h"
#include "rules/name_map.h"
#include "rules/shared_list.h"
#include "rules/types.h"

namespace adjutant::rules {

// The statuses that every system has. A system adds its own, such as "shaken".
inline constexpr const char* kGood = "good";
inline constexpr const char* kDestroyed = "destroyed";
inline constexpr const char* kWithdrawn = "withdrawn";

// The phase before the first turn, and that of a turn in which none has been named yet.
inline constexpr const char* kSetupPhase = "setup";
inline constexpr const char* kStartPhase = "start";

// What the rules must keep in mind but nobody sees on the table, such as who has moved.
struct Memory {
  struct Memo {
    Value value;
    Lasts lasts = Lasts::turn;
    bool operator==(const Memo&) const = default;
  };
  NameMap<Memo> memos;

  template <class T, class Name>
  [[nodiscard]] bool has(const MemoKey<T, Name>& key) const {
    return has(key.name);
  }
  template <class T, class Name>
  [[nodiscard]] std::optional<T> get(const MemoKey<T, Name>& key) const {
    return value_as<T>(value(key.name));
  }
  // Zero or empty if there is no such memo.
  template <class T, class Name>
  T operator[](const MemoKey<T, Name>& key) const {
    return value_or_blank<T>(value(key.name));
  }
  // Whether the unit is in that list.
  [[nodiscard]] bool lists(const MemoKey<std::vector<UnitId>>& key, const UnitId& unit) const;

  // For names that are known only at run time.
  [[nodiscard]] bool has(std::string_view name) const { return memos.contains(name); }
  [[nodiscard]] const Value* value(std::string_view name) const {
    const Memo* memo = memos.get(name);
    return memo != nullptr ? &memo->value : nullptr;
  }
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
  CopyOnWrite<NameMap<Value>> traits;  // what it is: weapon, ratings, formation
  Named<int> counters;                 // markers beside it on the table; a zero is left out
  Memory memory;
  std::optional<Position> position;
  Audience audience;

  [[nodiscard]] bool gone() const { return status == kDestroyed || status == kWithdrawn; }
  [[nodiscard]] Figures full_strength() const { return figures + casualties; }

  template <class T>
  [[nodiscard]] bool has(TraitKey<T> trait) const {
    return traits->contains(trait.name);
  }
  template <class T>
  [[nodiscard]] std::optional<T> get(TraitKey<T> trait) const {
    return value_as<T>(find(*traits, trait.name));
  }
  // Zero, empty or false if the unit lacks it.
  template <class T>
  T operator[](TraitKey<T> trait) const {
    return value_or_blank<T>(traits->get(trait.name));
  }
  // A trait that is always a word, such as a choice, without a copy. It lasts until the unit
  // changes.
  [[nodiscard]] std::string_view choice(TraitKey<std::string> trait,
                                        std::string_view otherwise = {}) const {
    const auto* chosen = std::get_if<std::string>(traits->get(trait.name));
    return chosen != nullptr ? std::string_view(*chosen) : otherwise;
  }
  int operator[](CounterKey key) const { return counter(key.name); }

  // For names that are known only at run time, such as a club's own counters. The last three read
  // a trait, and give nothing or `otherwise` if the unit lacks it.
  [[nodiscard]] int counter(std::string_view counter_name) const;
  [[nodiscard]] std::string word(std::string_view trait) const;
  [[nodiscard]] int number(std::string_view trait, int otherwise = 0) const;
  [[nodiscard]] bool is(std::string_view flag) const { return word(flag) == "yes"; }
  bool operator==(const Unit&) const = default;
};

// A battle's units, in the order in which they joined it.
class Roster {
 public:
  using Iterator = SharedList<Unit>::Iterator;

  Roster() = default;
  Roster(std::initializer_list<Unit> units);

  [[nodiscard]] Iterator begin() const { return units_.begin(); }
  [[nodiscard]] Iterator end() const { return units_.end(); }
  [[nodiscard]] std::size_t size() const { return units_.size(); }
  [[nodiscard]] bool empty() const { return units_.empty(); }
  [[nodiscard]] const Unit& front() const { return units_.front(); }
  [[nodiscard]] const Unit& back() const { return units_.back(); }
  const Unit& operator[](std::size_t place) const { return units_[place]; }

  // The first with this id, in any letter case; or null.
  [[nodiscard]] const Unit* find(std::string_view id) const;
  // Of the unit with exactly this id.
  [[nodiscard]] std::optional<std::size_t> place_of(const UnitId& id) const;
  [[nodiscard]] bool any_hidden() const { return any_hidden_; }

  // The caller must leave its id and its audience as they are.
  Unit& edit(std::size_t place) { return units_.edit(place); }
  void add(const Unit& unit);
  void add(Unit&& unit);
  void remove_if(const std::function<bool(const Unit&)>& leaves);
  bool operator==(const Roster& other) const;

 private:
  template <class Test>
  [[nodiscard]] Iterator search(std::string_view id, const Test& matches) const;
  void index(std::size_t place);
  void index_last();
  void index_all();

  SharedList<Unit> units_;
  // A hash table with linear probing, in which each unit has its place plus 1. It is at most half
  // full, and a handful of units have none.
  CopyOnWrite<std::vector<std::uint32_t>> places_;
  bool any_hidden_ = false;
};

struct Side {
  SideId id;
  std::string name;
  std::string player;
  int score = 0;        // victory points
  bool broken = false;  // it has reached the break point of the terms
  Named<int> counters;  // such as command points; a zero is left out

  [[nodiscard]] int counter(std::string_view counter_name) const;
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

  // One check may stand for several causes. `cause_of` gives the text for them.
  [[nodiscard]] std::vector<std::string> causes() const { return list_in<std::string>(cause); }
  static std::string cause_of(const std::vector<std::string>& all) { return join(all, ", "); }
  bool operator==(const Check&) const = default;
};

// How the game is won: see victory.h.
struct Terms {
  enum class By { score, losses, breaking };
  By by = By::score;
  int percent = 0;  // of its strength that a side must lose to break
  bool operator==(const Terms&) const = default;
};

struct Result {
  SideId winner;  // none in a draw
  std::string text;
  bool operator==(const Result&) const = default;
};

struct Battle {
  Turn turn = 0;
  Turn first_turn = 1;  // at which logging began
  std::string phase = kSetupPhase;
  std::vector<Side> sides;
  Roster units;
  std::vector<Leader> leaders;
  std::vector<Brigade> brigades;
  SharedList<Check> owed;
  CopyOnWrite<NameMap<Value>> options;  // every option of the system, at its default until changed
  CopyOnWrite<Charts> charts;           // the cells entered so far; read them through the Table
  Memory memory;
  std::map<Audience, Memory> secret_memory;
  std::optional<Result> result;
  std::optional<Terms> terms;

  // These throw Error, with the nearest name, for an id that is not in the battle.
  const Unit& operator[](const UnitId& id) const {
    const Unit* unit = find(id);
    if (unit == nullptr) refuse(id);
    return *unit;
  }
  const Side& operator[](const SideId& id) const;
  const Leader& operator[](const LeaderId& id) const;
  const Brigade& operator[](const BrigadeId& id) const;

  // These forgive letter case.
  [[nodiscard]] const Unit* find(const UnitId& id) const { return units.find(id.text); }
  [[nodiscard]] const Side* find(const SideId& id) const;
  [[nodiscard]] const Leader* find(const LeaderId& id) const;
  [[nodiscard]] const Brigade* find(const BrigadeId& id) const;

  [[nodiscard]] std::string option(std::string_view name) const;
  [[nodiscard]] bool option_is(std::string_view name, std::string_view choice) const;
  // The first such check, of any cause unless one is given.
  [[nodiscard]] const Check* owes(const UnitId& unit, std::string_view verb,
                                  std::string_view cause = {}) const;
  bool operator==(const Battle&) const = default;

 private:
  [[noreturn]] void refuse(const UnitId& id) const;
};

}  // namespace adjutant::rules
