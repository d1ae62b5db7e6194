#include "rules/generator.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "rules/error.h"
#include "rules/notation/actions.h"
#include "rules/support/played.h"
#include "rules/support/system_test_name.h"
#include "rules/table/table.h"

namespace adjutant::rules {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;

constexpr std::uint64_t kMostSeeds = 40;

// What a battle's notation comes to when it is read as a game would be.
struct Reading {
  Battle battle;
  std::set<std::string> verbs;
  std::vector<std::string> faults;
  std::vector<int> throws_by_turn;
};

void check_line(const Action& action, const Resolution& resolution, const std::string& line,
                std::vector<std::string>& faults) {
  if (resolution.prompt) faults.push_back(line + " waits: " + resolution.prompt->text);
  for (const Remark& remark : resolution.working.remarks) {
    if (remark.kind != Remark::Kind::note) faults.push_back(line + " warns: " + remark.text);
  }
  for (const auto& [step, roll] : action.rolls) {
    for (const Face& face : roll.faces) {
      if (face.source != Source::simulated) faults.push_back(line + " claims real dice");
    }
  }
}

Reading read(const System& system, const std::string& notation) {
  // A cell that fills a gap holds for the whole game, even for the actions before it.
  const Charts later_cells = *Played(notation).battle().charts;
  Reading reading{system.empty_battle()};
  read_notation(notation, [&](const Entry& entry) {
    if (entry.verb == "game") return;
    const Action action = read_action(system, entry);
    const Resolution resolution =
        or_throw(TapedTable().resolve({system, reading.battle, later_cells}, action));
    check_line(action, resolution, to_string(entry), reading.faults);
    apply(reading.battle, resolution.effects);
    reading.verbs.insert(action.verb);
    reading.throws_by_turn.resize(reading.battle.turn + 1);
    reading.throws_by_turn.back() += static_cast<int>(resolution.working.throws.size());
  });
  return reading;
}

class Generated : public testing::TestWithParam<std::string> {
 protected:
  static const System& system() { return system_named(GetParam()); }
  static Reading battle(const BattlePlan& plan) {
    return read(system(), generate_battle(system(), plan));
  }
};

TEST_P(Generated, BattlesAreLegalAndReachEveryActionOfTheSystem) {
  std::set<std::string> unplayed;
  for (const ActionType& type : system().actions) {
    if (!type.shared) unplayed.insert(type.name);
  }
  for (std::uint64_t seed = 1; seed <= kMostSeeds && !unplayed.empty(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Reading reading = battle({.seed = seed, .units = 8, .turns = 5});
    EXPECT_THAT(reading.faults, IsEmpty());
    EXPECT_TRUE(reading.battle.owed.empty());
    EXPECT_EQ(reading.battle.turn, 5);
    for (const std::string& verb : reading.verbs) unplayed.erase(verb);
  }
  EXPECT_THAT(unplayed, IsEmpty());
}

TEST_P(Generated, ALongBattleDoesNotPeterOut) {
  const Reading reading = battle({.units = 4, .turns = 60});
  EXPECT_THAT(reading.faults, IsEmpty());
  EXPECT_LE(reading.battle.units.size(), 10);

  int early = 0;
  int late = 0;
  for (int turn = 1; turn <= 20; ++turn) {
    early += reading.throws_by_turn.at(turn);
    late += reading.throws_by_turn.at(40 + turn);
  }
  EXPECT_GT(early, 20);
  EXPECT_GT(late, early / 3);
}

TEST_P(Generated, ASeedAlwaysGivesTheSameBattle) {
  const std::string first = generate_battle(system(), {.seed = 7, .turns = 2});
  const std::string other = generate_battle(system(), {.seed = 8, .turns = 2});
  EXPECT_EQ(generate_battle(system(), {.seed = 7, .turns = 2}), first);
  EXPECT_NE(other.substr(other.find('\n')), first.substr(first.find('\n')));
}

TEST_P(Generated, WhatIsMadeUpSaysSo) {
  const std::string notation = generate_battle(system(), {.turns = 2});
  EXPECT_THAT(notation.substr(0, notation.find('\n')), HasSubstr("generated=yes"));
  const Played played(notation);
  for (const auto& [cell, value] : *played.battle().charts) {
    EXPECT_TRUE(value.made_up) << to_string(cell);
  }
}

TEST_P(Generated, TwoUnitsAreEnough) { EXPECT_THAT(battle({.units = 2}).faults, IsEmpty()); }

INSTANTIATE_TEST_SUITE_P(EverySystem, Generated, testing::ValuesIn(names_of(systems())),
                         system_test_name);

TEST(Generator, TheSidesStartInTwoFacingLines) {
  const Played played(generate_battle(systems().front(), {.units = 4, .turns = 0}));
  EXPECT_EQ(played.unit("red-1").position, (Position{5, 6, 180}));
  EXPECT_EQ(played.unit("red-2").position, (Position{15, 6, 180}));
  EXPECT_EQ(played.unit("blue-2").position, (Position{15, 42, 0}));
}

TEST(Generator, TheUmpireUsesTheTableOperations) {
  const System& system = system_named("free-play");
  const Reading reading = read(system, generate_battle(system, {.units = 4, .turns = 150}));
  EXPECT_THAT(reading.faults, IsEmpty());
  EXPECT_THAT(reading.verbs, IsSupersetOf({"adjust", "place", "split", "merge", "reinforce",
                                           "withdraw", "note", "option"}));
}

TEST(Generator, APlanPastTheLimitsIsRefused) {
  EXPECT_THROW(generate_battle(systems().front(), {.units = 1}), Error);
  EXPECT_THROW(generate_battle(systems().front(), {.units = 2'001}), Error);
  EXPECT_THROW(generate_battle(systems().front(), {.turns = -1}), Error);
}

}  // namespace
}  // namespace adjutant::rules
