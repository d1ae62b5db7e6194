// Who moves first, and who fires first.
#include <fmt/core.h>

#include "rules/error.h"
#include "rules/fife_and_drum/fife_and_drum.h"
#include "rules/words.h"

namespace adjutant::rules::fife_and_drum {
namespace {

constexpr MemoKey<Mark> kWinner{"initiative"};
// The other side has begun to move, or to fire.
constexpr MemoKey<Mark> kFirstMoveOver{"first-move-over"};
constexpr MemoKey<Mark> kFirstFireOver{"first-fire-over"};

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
  const std::string question =
      fmt::format("The roll goes to {}. Do they move first or fire first?", with_article(winner));
  const bool moves_first = table.choose("choice", "FD-5", {}, question) == "move-first";
  table.note("FD-5", fmt::format("{} win, and {}", winner.name,
                                 moves_first ? "move first and fire second"
                                             : "fire first and move second"));

  const MemoKey<SideId> taken = moves_first ? kFirstMove : kFirstFire;
  const MemoKey<SideId> left = moves_first ? kFirstFire : kFirstMove;
  Effects effects{remember({}, kWinner), remember({}, taken, winner.id)};
  if (battle.sides.size() == 2) {
    const Side& loser = battle.sides[winner.id == battle.sides.front().id ? 1 : 0];
    effects += remember({}, left, loser.id);
  }
  return effects;
}

}  // namespace

Effects take_turn(const Battle& battle, const Unit& unit, MemoKey<SideId> first, RuleId rule,
                  Table& table) {
  if (!battle.memory.has(first)) return {};
  const MemoKey<Mark> passed = first.name == kFirstMove.name ? kFirstMoveOver : kFirstFireOver;
  if (battle.memory[first] != unit.side) return remember({}, passed);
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
