// What an action does to a battle, and the reducer that does it.
//
// The reducer is total: an effect on something that is not there does nothing. It knows no rule
// system, so a stored battle opens the same whatever has since changed in the rules.
#pragma once

#include <iterator>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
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
  // Whether the value names units, which secrecy must not give away. `remember` knows from the
  // key's type. It is needed only while the action is worked out, so it is not stored or compared.
  enum class Holds { unknown, no_unit, units };
  Holds holds = Holds::unknown;
  bool operator==(const Remembers& other) const;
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
  Turn first = 1;  // its number if no turn has begun yet, as logging may start in mid-battle
  [[nodiscard]] Turn number_after(Turn last) const;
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

// Adds to a side's victory points, or to one of its counters if that is named.
struct Scores {
  SideId side;
  int points = 0;
  std::string counter;
  bool operator==(const Scores&) const = default;
};
// Under new terms, no side has yet broken.
struct TermsSet {
  Terms terms;
  bool operator==(const TermsSet&) const = default;
};
struct SideBreaks {
  SideId side;
  bool operator==(const SideBreaks&) const = default;
};

using Effect =
    std::variant<Joins, SideSet, LeaderSet, BrigadeSet, Losses, Transfers, Becomes, CounterSet,
                 TraitSet, Assigned, Placed, Remembers, Forgets, Owes, Settles, TurnBegins,
                 PhaseBegins, OptionSet, CellSet, Ends, Scores, TermsSet, SideBreaks>;

template <class Kind, class Variant = Effect>
inline constexpr bool kIsEffect = false;
template <class Kind, class... Kinds>
inline constexpr bool kIsEffect<Kind, std::variant<Kinds...>> = (std::is_same_v<Kind, Kinds> ||
                                                                 ...);

// Effects in order. Rules gather them from many small functions, and an effect is costly to move,
// so this is a linked list: adding one list to another moves nothing.
class Effects {
  struct Node {
    Effect effect;
    Node* next = nullptr;
  };
  struct Listed;

 public:
  template <class Item>
  struct Iterator {
    using iterator_category = std::forward_iterator_tag;
    using value_type = Effect;
    using difference_type = std::ptrdiff_t;
    using pointer = Item*;
    using reference = Item&;

    Item& operator*() const { return node->effect; }
    Item* operator->() const { return &node->effect; }
    Iterator& operator++() { return *this = {node->next}; }
    bool operator==(const Iterator&) const = default;

    Node* node = nullptr;
  };

  Effects() = default;
  // Each item is an effect, or more of them.
  Effects(std::initializer_list<Listed> items);
  Effects(const Effects& other);
  Effects(Effects&& other) noexcept
      : first_(std::exchange(other.first_, nullptr)), last_(std::exchange(other.last_, nullptr)) {}
  Effects& operator=(Effects other) noexcept {
    std::swap(first_, other.first_);
    std::swap(last_, other.last_);
    return *this;
  }
  ~Effects() {
    if (first_ != nullptr) delete_nodes();
  }

  // The one effect that `make` returns, built where it is to stay.
  template <class Make>
  static Effects made_by(const Make& make) {
    using Kind = decltype(make());
    struct Maker {
      operator Kind() const { return run(); }
      const Make& run;
    };
    Effects effects;
    effects.first_ = effects.last_ = new Node{Effect(std::in_place_type<Kind>, Maker{make})};
    return effects;
  }

  template <class Kind, class = std::enable_if_t<kIsEffect<Kind>>>
  Effects& operator+=(Kind&& effect) {
    Node* node = new Node{Effect(std::in_place_type<Kind>, std::forward<Kind>(effect))};
    return link(node, node);
  }
  Effects& operator+=(Effect effect);
  Effects& operator+=(const Effects& more);
  Effects& operator+=(Effects&& more) {
    if (more.empty()) return *this;
    return link(std::exchange(more.first_, nullptr), std::exchange(more.last_, nullptr));
  }
  bool operator==(const Effects& other) const;

  [[nodiscard]] bool empty() const { return first_ == nullptr; }
  [[nodiscard]] std::size_t size() const { return std::distance(begin(), end()); }
  [[nodiscard]] const Effect& back() const { return last_->effect; }
  [[nodiscard]] Iterator<const Effect> begin() const { return {first_}; }
  [[nodiscard]] Iterator<const Effect> end() const { return {}; }
  Iterator<Effect> begin() { return {first_}; }
  Iterator<Effect> end() { return {}; }

  template <class Kind>
  [[nodiscard]] const Kind* first() const {
    for (const Effect& effect : *this) {
      if (const auto* found = std::get_if<Kind>(&effect)) return found;
    }
    return nullptr;
  }

 private:
  Effects& link(Node* from, Node* to) {
    (empty() ? first_ : last_->next) = from;
    last_ = to;
    return *this;
  }
  void delete_nodes();

  Node* first_ = nullptr;
  Node* last_ = nullptr;
};

// The items of a braced list are constant, so each holds its effects where they can be taken from.
struct Effects::Listed {
  template <class Item, class = std::enable_if_t<std::is_same_v<std::decay_t<Item>, Effects> ||
                                                 std::is_same_v<std::decay_t<Item>, Effect> ||
                                                 kIsEffect<std::decay_t<Item>>>>
  Listed(Item&& item) {
    effects += std::forward<Item>(item);
  }
  mutable Effects effects;
};

inline Effects::Effects(std::initializer_list<Listed> items) {
  for (const Listed& item : items) *this += std::move(item.effects);
}

// Effects by declared key (keys.h). `{}` in place of a unit is the battle's own memory.
inline CounterSet set_counter(const UnitId& unit, CounterKey key, int value) {
  return {unit, std::string(key.name), value};
}
template <class T>
TraitSet set_trait(const UnitId& unit, TraitKey<T> key, const std::type_identity_t<T>& value) {
  return {unit, std::string(key.name), to_value(value)};
}
Effects remember(const UnitId& unit, std::string_view name, Value&& value, Lasts lasts,
                 Remembers::Holds holds);
template <class T, class Name>
Effects remember(const UnitId& unit, const MemoKey<T, Name>& key,
                 const std::type_identity_t<T>& value) {
  constexpr bool kUnits = std::is_same_v<T, UnitId> || std::is_same_v<T, std::vector<UnitId>>;
  return remember(unit, key.name, to_value(value), key.lasts,
                  kUnits ? Remembers::Holds::units : Remembers::Holds::no_unit);
}
template <class Name>
Effects remember(const UnitId& unit, const MemoKey<Mark, Name>& key) {
  return remember(unit, key, Mark{});
}
Effects forget(const UnitId& unit, std::string_view name);
template <class T, class Name>
Effects forget(const UnitId& unit, const MemoKey<T, Name>& key) {
  return forget(unit, key.name);
}

void apply(Battle& battle, const Effect& effect);
void apply(Battle& battle, const Effects& effects);
Battle after(Battle battle, const Effects& effects);

// The unit that an effect changes, or none.
UnitId subject(const Effect& effect);

}  // namespace adjutant::rules
