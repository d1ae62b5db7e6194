// Who moves first, and who fires first.
#include <fmt/core.h>

#include "rules/error.h"
#include "rules/fife_and_drum/fife_and_drum.h"

namespace adjutant::rules::fife_and_drum {
namespace {

constexpr const char* kWinner = "initiative";

struct Initiative {};

// FD-5: those who tie for the highest die roll again.
const Side& roll_off(const Battle& battle, Table& table) {
  std::vector<const Side*> rolling;
  for (const Side& side : battle.sides) rolling.push_back(&side);
  while (rolling.size() > 1) {
    std::vector<const Side*> highest;
    int best = 0;
    for (const Side* side : rolling) {
      const int face = table.roll("roll-" + side->id.text, kD10);
      if (face > best) highest.clear();
      if (face >= best) highest.push_back(side);
      best = std::max(best, face);
    }
    rolling = std::move(highest);
  }
  return *rolling.front();
}

Effects initiative(const Battle& battle, const Initiative&, Table& table) {
  if (battle.sides.size() < 2) throw Error("", "initiative needs two sides");
  if (battle.memory.has(kWinner)) table.warn("FD-5", "Initiative has been rolled this turn");

  const auto stated = table.outcome_word("winner");
  const Side& winner = stated ? battle[SideId{*stated}] : roll_off(battle, table);
  const bool moves_first = table.choose("choice", "FD-5") == "move-first";
  table.note("FD-5", fmt::format("{} win, and {}", winner.name,
                                 moves_first ? "move first and fire second"
                                             : "fire first and move second"));

  const char* const taken = moves_first ? kFirstMove : kFirstFire;
  const char* const left = moves_first ? kFirstFire : kFirstMove;
  Effects effects{Remembers{{}, kWinner}, Remembers{{}, taken, winner.id.text}};
  if (battle.sides.size() == 2) {
    const Side& loser = battle.sides[winner.id == battle.sides.front().id ? 1 : 0];
    effects += Remembers{{}, left, loser.id.text};
  }
  return effects;
}

}  // namespace

Effects take_turn(const Battle& battle, const Unit& unit, const char* first, RuleId rule,
                  Table& table) {
  if (!battle.memory.has(first)) return {};
  const std::string passed = fmt::format("{}-over", first);
  if (battle.memory.word(first) != unit.side.text) return {Remembers{{}, passed}};
  if (battle.memory.has(passed)) table.warn(rule, unit, "should have gone before the other side");
  return {};
}

ActionType initiative_action() {
  return Describe<Initiative>("initiative", "Initiative", "The commanders roll for initiative",
                              initiative)
      .cites({"FD-5"})
      .in_phases({"initiative"})
      .rolls({.name = "roll", .label = "Initiative", .die = kD10, .rolled_for = "", .family = true})
      .asks(field::choice("choice", "The winner's choice", {"move-first", "fire-first"}))
      .outcome(field::side("winner", "Winner"))
      .done();
}

}  // namespace adjutant::rules::fife_and_drum
