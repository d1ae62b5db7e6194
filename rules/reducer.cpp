#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "rules/effects.h"
#include "rules/limits.h"

namespace adjutant::rules {
namespace {

template <class T>
void put(std::vector<T>& all, const T& subject) {
  const auto same =
      std::find_if(all.begin(), all.end(), [&](const T& one) { return one.id == subject.id; });
  if (same == all.end()) {
    all.push_back(subject);
  } else {
    *same = subject;
  }
}

Unit* unit_in(Battle& battle, const UnitId& id) {
  const std::optional<std::size_t> place = battle.units.place_of(id);
  return place ? &battle.units.edit(*place) : nullptr;
}

Memory* memory_of(Battle& battle, const UnitId& id, const Audience& audience) {
  if (!id) return audience.secret() ? &battle.secret_memory[audience] : &battle.memory;
  Unit* unit = unit_in(battle, id);
  return unit != nullptr ? &unit->memory : nullptr;
}

void forget_the_turn(Memory& memory) {
  memory.memos.remove_if([](const auto& memo) { return memo.second.lasts == Lasts::turn; });
}

void set_status(Battle& battle, Unit& unit, const std::string& status) {
  unit.status = status;
  unit.status_since = battle.turn;
  if (!unit.gone()) return;
  battle.owed.remove_if([&](const Check& check) { return check.unit == unit.id; });
}

void set_strength(Battle& battle, Unit& unit, std::int64_t figures, std::int64_t casualties) {
  const bool was_wiped_out = unit.figures == 0;
  unit.figures = std::clamp<std::int64_t>(figures, 0, kMaxNumber);
  unit.casualties = std::clamp<std::int64_t>(casualties, 0, kMaxNumber);
  if (unit.figures == 0 && !unit.gone()) set_status(battle, unit, kDestroyed);
  if (unit.figures > 0 && was_wiped_out) set_status(battle, unit, kGood);
}

void change(Battle& battle, Unit& unit, const Losses& losses) {
  const std::int64_t lost = std::min(losses.figures, unit.figures);
  set_strength(battle, unit, unit.figures - lost, unit.casualties + lost);
}

void change(Battle& battle, Unit& unit, const Transfers& transfers) {
  set_strength(battle, unit, std::int64_t{unit.figures} + transfers.figures,
               std::int64_t{unit.casualties} + transfers.casualties);
}

void change(Battle& battle, Unit& unit, const Becomes& becomes) {
  const bool leaves = becomes.status == kDestroyed || becomes.status == kWithdrawn;
  if (unit.figures > 0 || leaves) set_status(battle, unit, becomes.status);
}

void change(Battle&, Unit& unit, const CounterSet& counter) {
  if (counter.value == 0) {
    unit.counters.erase(counter.name);
  } else {
    unit.counters[counter.name] = std::clamp(counter.value, -kMaxNumber, kMaxNumber);
  }
}

void change(Battle&, Unit& unit, const TraitSet& trait) {
  unit.traits.edit()[trait.name] = trait.value;
}
void change(Battle&, Unit& unit, const Assigned& assigned) { unit.brigade = assigned.brigade; }
void change(Battle&, Unit& unit, const Placed& placed) { unit.position = placed.position; }

template <class UnitEffect>
void reduce(Battle& battle, const UnitEffect& effect) {
  if (Unit* unit = unit_in(battle, effect.unit)) change(battle, *unit, effect);
}

void reduce(Battle& battle, const Joins& joins) {
  // A unit that is revealed takes its place last, as it does for those who had not seen it.
  battle.units.remove_if([&](const Unit& unit) {
    return unit.id == joins.unit.id && unit.audience != joins.unit.audience;
  });
  if (Unit* unit = unit_in(battle, joins.unit.id)) {
    *unit = joins.unit;
  } else {
    battle.units.add(joins.unit);
  }
}

void reduce(Battle& battle, const SideSet& set) { put(battle.sides, set.side); }
void reduce(Battle& battle, const LeaderSet& set) { put(battle.leaders, set.leader); }
void reduce(Battle& battle, const BrigadeSet& set) { put(battle.brigades, set.brigade); }
void reduce(Battle& battle, const PhaseBegins& begins) { battle.phase = begins.phase; }
void reduce(Battle& battle, const OptionSet& set) { battle.options.edit()[set.name] = set.value; }
void reduce(Battle& battle, const CellSet& set) { battle.charts.edit()[set.cell] = set.value; }
void reduce(Battle& battle, const Ends& ends) { battle.result = ends.result; }

void reduce(Battle& battle, const Scores& scores) {
  for (Side& side : battle.sides) {
    if (side.id != scores.side) continue;
    int& count = scores.counter.empty() ? side.score : side.counters[scores.counter];
    count = std::clamp<std::int64_t>(std::int64_t{count} + scores.points, -kMaxNumber, kMaxNumber);
    if (count == 0) side.counters.erase(scores.counter);
  }
}

void reduce(Battle& battle, const TermsSet& set) {
  battle.terms = set.terms;
  for (Side& side : battle.sides) side.broken = false;
}

void reduce(Battle& battle, const SideBreaks& breaks) {
  for (Side& side : battle.sides) side.broken = side.broken || side.id == breaks.side;
}

// The commonest effect by far, so it is flattened.
[[gnu::flatten]] void reduce(Battle& battle, const Remembers& remembers) {
  if (Memory* memory = memory_of(battle, remembers.unit, remembers.audience)) {
    Memory::Memo& memo = memory->memos[remembers.name];
    memo.value = remembers.value;
    memo.lasts = remembers.lasts;
  }
}

void reduce(Battle& battle, const Forgets& forgets) {
  if (Memory* memory = memory_of(battle, forgets.unit, forgets.audience)) {
    memory->memos.erase(forgets.name);
  }
}

void reduce(Battle& battle, const Owes& owes) {
  const Check& check = owes.check;
  const std::optional<std::size_t> place = battle.units.place_of(check.unit);
  const auto same = [&](const Check& owed) {
    return owed.unit == check.unit && owed.verb == check.verb && owed.cause == check.cause &&
           owed.target == check.target;
  };
  if (!place || battle.units[*place].gone() ||
      std::any_of(battle.owed.begin(), battle.owed.end(), same)) {
    return;
  }
  battle.owed.push_back(check);
  battle.owed.edit(battle.owed.size() - 1).turn = battle.turn;
}

void reduce(Battle& battle, const Settles& settles) {
  battle.owed.remove_if([&](const Check& check) {
    return check.unit == settles.unit && check.verb == settles.verb &&
           (settles.cause.empty() || check.cause == settles.cause);
  });
}

void reduce(Battle& battle, const TurnBegins& begins) {
  if (battle.turn == 0) battle.first_turn = begins.number_after(0);
  battle.turn = begins.number_after(battle.turn);
  battle.phase = kStartPhase;
  forget_the_turn(battle.memory);
  for (auto& secret : battle.secret_memory) forget_the_turn(secret.second);
  for (std::size_t place = 0; place < battle.units.size(); ++place) {
    if (!battle.units[place].memory.memos.empty()) forget_the_turn(battle.units.edit(place).memory);
  }
}

}  // namespace

void apply(Battle& battle, const Effect& effect) {
  std::visit([&](const auto& one) { reduce(battle, one); }, effect);
}

void apply(Battle& battle, const Effects& effects) {
  for (const Effect& effect : effects) rules::apply(battle, effect);
}

Battle after(Battle battle, const Effects& effects) {
  apply(battle, effects);
  return battle;
}

}  // namespace adjutant::rules
