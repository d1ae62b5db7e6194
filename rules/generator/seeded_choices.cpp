#include "rules/generator/seeded_choices.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/table/sampled_table.h"
#include "rules/text.h"

namespace adjutant::rules::generator {
namespace {

using Kind = FieldType::Kind;
using Role = FieldType::Role;

// A number with no examples is taken from this far up its range.
constexpr int kLowEnd = 5;
constexpr int kLongestDistance = 12;

bool fits(Role role, const SideId& side, const Unit* actor) {
  if (actor == nullptr || role == Role::any) return true;
  return (side == actor->side) != (role == Role::enemy);
}

template <class All, class Test>
std::vector<std::string> ids_of(const All& all, Test wanted) {
  std::vector<std::string> ids;
  for (const auto& one : all) {
    if (wanted(one)) ids.push_back(one.id.text);
  }
  return ids;
}

// What the field could name, if it names something in the battle.
std::optional<std::vector<std::string>> candidates(const FieldType& field, const Battle& battle,
                                                   const Unit* actor) {
  const Role role = field.role;
  // A leader or brigade of no stated role is most likely the actor's own.
  const Role own = role == Role::any ? Role::ally : role;
  switch (field.kind) {
    case Kind::unit:
    case Kind::units:
      return ids_of(battle.units, [&](const Unit& unit) {
        const bool is_spoken_for = &unit == actor && role != Role::actor;
        return !unit.gone() && !is_spoken_for && fits(role, unit.side, actor);
      });
    case Kind::side:
      return ids_of(battle.sides, [&](const Side& side) { return fits(role, side.id, actor); });
    case Kind::leader:
      return ids_of(battle.leaders, [&](const Leader& leader) {
        return !leader.killed && fits(own, leader.side, actor);
      });
    case Kind::brigade:
      return ids_of(battle.brigades,
                    [&](const Brigade& brigade) { return fits(own, brigade.side, actor); });
    default: return std::nullopt;
  }
}

}  // namespace

std::uint64_t SeededChoices::bits() { return seed_for(seed_, ++drawn_); }

int SeededChoices::between(int lowest, int highest) {
  return lowest + static_cast<int>(bits() % (highest - lowest + 1));
}

std::optional<std::string> SeededChoices::some_of(std::vector<std::string> names, int most) {
  if (names.empty()) return std::nullopt;
  if (most == 1) return one_of(names);
  names = shuffled(std::move(names));
  names.resize(std::min<std::size_t>(names.size(), between(1, most)));
  return join(names, ",");
}

std::optional<std::string> SeededChoices::value_for(const FieldType& field, const Battle& battle,
                                                    const Unit* actor) {
  if (auto ids = candidates(field, battle, actor)) {
    return some_of(*std::move(ids), field.kind == Kind::units ? 2 : 1);
  }
  if (!field.examples.empty()) return to_string(one_of(field.examples));
  switch (field.kind) {
    case Kind::number: {
      const int lowest = std::clamp(0, field.min, field.max);
      return std::to_string(between(lowest, std::min(lowest + kLowEnd, field.max)));
    }
    case Kind::distance: return std::to_string(between(1, kLongestDistance));
    case Kind::flag: return one_in(2) ? "yes" : "no";
    case Kind::choice: return some_of(field.choices, 1);
    case Kind::choices: return some_of(field.choices, 2);
    default: return fmt::format("{}-{}", field.name, between(1, 99));
  }
}

}  // namespace adjutant::rules::generator
