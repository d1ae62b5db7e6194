// Odds and simulations.
#include <gmock/gmock.h>

#include <thread>

#include "club/heavy_reads.h"
#include "club/simulation_jobs.h"
#include "club/threaded_executor.h"
#include "replay/analysis/odds.h"
#include "replay/history/error.h"
#include "replay/lines.h"
#include "rules/error.h"
#include "rules/generator.h"

namespace adjutant::replay {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using testing::ThrowsMessage;
using testing::UnorderedElementsAre;

History dispute() { return read_battle(contents("examples/fife-and-drum-dispute.battle")); }

// The 33rd have 7 dice needing 5. Maryland need 8 with up to 4 casualties.
History rifle_skirmish(const std::string& play) {
  return read_battle(R"(game system=fife-and-drum
side id=british name=British
side id=american name=American
unit id=33rd side=british name="33rd Foot" type=regulars figures=29
unit id=1md side=american name="1st Maryland" type=continentals figures=24
turn
)" + play);
}

std::vector<std::string> told(const Prospects& odds) {
  std::vector<std::string> all;
  for (const Prospect& one : odds.outcomes) {
    all.push_back(one.fraction + " " + one.text + (one.happened ? " *" : ""));
  }
  return all;
}

Prospects proposed(const History& line, const std::string& verb, const std::string& facts) {
  return odds_of_proposed(line, rules::read_action(line.system(), {verb, fields(facts)}));
}

TEST(Odds, MarylandHadOneChanceInFourOfRouting) {
  const History line = dispute();
  const Prospects odds = odds_of_past(line, line.find("test").id);
  EXPECT_TRUE(odds.exact);
  EXPECT_EQ(odds.headline, "1st Maryland test morale");
  EXPECT_THAT(told(odds), UnorderedElementsAre("1/2 1st Maryland are shaken", "1/4 No unit changes",
                                               "1/4 1st Maryland are routed *"));
  EXPECT_EQ(odds.outcomes[0].p, 0.5);
  EXPECT_EQ(odds.outcomes[0].units[0].status, "shaken");
  EXPECT_EQ(odds.outcomes[0].units[0].figures, 19);
}

TEST(Odds, ARulingStaysUnlessItIsChanged) {
  const History line = dispute();
  const ActionId volley = line.find("volley").id;
  EXPECT_THAT(told(odds_of_past(line, volley)), Contains("7/32 1st Maryland lose 5, leaving 19 *"));
  EXPECT_THAT(told(odds_of_past(line, volley, fields("rule.dice=7"))),
              Contains("21/128 1st Maryland lose 5, leaving 19 *"));
}

TEST(Odds, AStatedOutcomeIsLeftOut) {
  const History line = rifle_skirmish(
      "fire unit=33rd target=1md class=C hit.count=1\nmorale unit=1md outcome.status=shaken");
  EXPECT_THAT(told(odds_of_past(line, line.newest())),
              ElementsAre("16/25 No unit changes", "8/25 1st Maryland are shaken *",
                          "1/25 1st Maryland are routed"));
}

// A shaken unit stays shaken whether it passes (16/25) or half fails (8/25).
TEST(Odds, OutcomesThatLeaveTheUnitsTheSameAreOne) {
  EXPECT_THAT(told(proposed(rifle_skirmish("adjust unit=1md status=shaken"), "morale", "unit=1md")),
              ElementsAre("24/25 No unit changes", "1/25 1st Maryland are routed"));
}

// Two d6 make 9 or more in 4 + 3 + 2 + 1 ways.
TEST(Odds, APacksTestIsToldApartByWhetherItIsPassed) {
  const History line = read_battle(R"(game system=hit-wound-save
side id=red
side id=blue
unit id=squad side=red name=Squad figures=5
unit id=mob side=blue figures=10
turn)");
  EXPECT_THAT(told(proposed(line, "charge", "unit=squad target=mob distance=9")),
              ElementsAre("13/18 Squad fail", "5/18 Squad succeed"));
}

TEST(Odds, AMissingCellIsSaidAndNotGuessed) {
  const Prospects odds = proposed(rifle_skirmish(""), "fire", "unit=33rd target=1md class=A");
  ASSERT_EQ(odds.outcomes.size(), 1);
  EXPECT_EQ(odds.outcomes[0].prompt.value().kind, rules::Prompt::Kind::cell);
}

TEST(Odds, WhatHappenedWasAlwaysPossible) {
  for (const rules::System& system : rules::systems()) {
    const History line = read_battle(rules::generate_battle(system, {.units = 4, .turns = 1}));
    int rolled = 0;
    for (ActionId id{1}; id <= line.newest() && rolled < 3; id = id.next()) {
      if (line.load(id).working().throws.size() != 1) continue;
      ++rolled;
      const Prospects odds = odds_of_past(line, id);
      double sum = 0;
      int happened = 0;
      for (const Prospect& outcome : odds.outcomes) {
        sum += outcome.p;
        happened += outcome.happened ? 1 : 0;
      }
      EXPECT_NEAR(sum, 1, 1e-9) << system.name << " " << to_string(id);
      if (odds.exact && line.load(id).action.outcomes.empty()) {
        EXPECT_EQ(happened, 1) << system.name << " " << to_string(id);
      }
    }
  }
}

Forecast simulate(const History& line, const SimulationPlan& plan, int threads = 0) {
  RunCount progress;
  const club::ThreadedExecutor executor(threads);
  Forecast forecast = Simulation(line, plan).run(progress, executor).value();
  EXPECT_EQ(progress.done, forecast.runs);
  return forecast;
}

double chance_of(const Forecast& forecast, const std::string& status) {
  for (const auto& [one, runs] : forecast.units[1].statuses) {
    if (one == status) return static_cast<double>(runs) / forecast.runs;
  }
  return 0;
}

TEST(Simulation, AgreesWithTheExactOdds) {
  const History line = dispute();
  const Forecast forecast = simulate(line, {.from = line.find("test").id, .runs = 1000});
  EXPECT_NEAR(chance_of(forecast, "shaken"), 0.5, 0.05);
  EXPECT_NEAR(chance_of(forecast, "routed"), 0.25, 0.05);
  EXPECT_THAT(forecast.units[1].figures.runs, ElementsAre(Pair(19, 1000)));
  EXPECT_EQ(forecast.units[1].played, (UnitOutcome{19, "routed"}));
  EXPECT_EQ(forecast.sides[1].figures.mean(), 19);
  EXPECT_DOUBLE_EQ(forecast.sides[1].good_order.mean(), chance_of(forecast, "good"));
}

// One die hits half the time, and the test then routs 1 time in 25.
TEST(Simulation, SetsAsideATestThatIsNotOwed) {
  const History line = dispute();
  const Forecast forecast = simulate(line, {line.find("volley").id, fields("rule.dice=1"), 1000});
  EXPECT_NEAR(forecast.units[1].figures.mean(), 23.5, 0.05);
  EXPECT_EQ(forecast.set_aside, forecast.units[1].figures.runs.at(24));
  EXPECT_NEAR(chance_of(forecast, "routed"), 0.02, 0.015);
  EXPECT_EQ(forecast.checks_rolled, 0);
}

TEST(Simulation, KeepsTheDiceThatTheWhatIfSupposes) {
  const History line = dispute();
  const Forecast forecast = simulate(line, {line.find("volley").id, fields("hit.count=2"), 50});
  EXPECT_THAT(forecast.units[1].figures.runs, ElementsAre(Pair(22, 50)));
}

// The volley missed as played, so no test was recorded. It cannot miss when it needs 10.
TEST(Simulation, RollsANewlyOwedCheckBeforeTheUnitActs) {
  const History line = rifle_skirmish(
      "fire unit=33rd target=1md class=C rule.dice=1 hit=9 as=volley\n"
      "fire unit=1md target=33rd class=C rule.dice=1 rule.need=10 hit=1");
  const Forecast forecast = simulate(line, {line.find("volley").id, fields("rule.need=10"), 1000});
  EXPECT_NEAR(chance_of(forecast, "shaken"), 0.32, 0.05);
  // Those that routed did not fire back.
  EXPECT_DOUBLE_EQ(forecast.set_aside / 1000.0, chance_of(forecast, "routed"));
  EXPECT_GT(forecast.set_aside, 0);
}

TEST(Simulation, CountsWhatItCouldNotResolve) {
  const History line = rifle_skirmish("fire unit=33rd target=1md class=A outcome.losses=2");
  const Forecast forecast = simulate(line, {.runs = 20});
  EXPECT_THAT(forecast.unresolved, ElementsAre(Pair(HasSubstr("the stated outcome was kept"), 20)));
  EXPECT_THAT(forecast.units[1].figures.runs, ElementsAre(Pair(22, 20)));
  EXPECT_EQ(forecast.checks_rolled, 20);
}

TEST(Simulation, OfABattleWithNoDiceIsTheBattle) {
  const Forecast forecast = simulate(rifle_skirmish("adjust unit=1md losses=3"), {.runs = 5});
  EXPECT_FALSE(forecast.from);
  EXPECT_THAT(forecast.units[1].figures.runs, ElementsAre(Pair(21, 5)));
  EXPECT_THAT(forecast.unresolved, IsEmpty());
}

TEST(Simulation, IsTheSameForASeedOnAnyNumberOfThreads) {
  for (const rules::System& system : rules::systems()) {
    const History line = read_battle(rules::generate_battle(system, {.units = 4, .turns = 2}));
    const Forecast alone = simulate(line, {.runs = 8, .seed = 5}, 1);
    EXPECT_TRUE(alone == simulate(line, {.runs = 8, .seed = 5}, 3)) << system.name;
    EXPECT_FALSE(alone.units == simulate(line, {.runs = 8, .seed = 6}).units) << system.name;
  }
}

TEST(Simulation, IsTheSameWithNoThreadsAtAll) {
  RunCount progress;
  EXPECT_TRUE(Simulation(dispute(), {.runs = 50}).run(progress) ==
              simulate(dispute(), {.runs = 50}, 3));
}

TEST(Simulation, PercentilesAreValuesThatOccurred) {
  const Spread spread{{{1, 5}, {2, 45}, {3, 44}, {9, 6}}};
  EXPECT_EQ(spread.percentile(5), 1);
  EXPECT_EQ(spread.percentile(50), 2);
  EXPECT_EQ(spread.percentile(95), 9);
  EXPECT_DOUBLE_EQ(spread.mean(), 2.81);
}

History club_night() { return read_battle(contents("examples/fife-and-drum-club-night.battle")); }

TEST(Simulation, RefusesTooMuchWorkWithTheLimit) {
  EXPECT_THAT([] { Simulation(club_night(), {.runs = kMaxRuns}); },
              ThrowsMessage<Error>(HasSubstr("20000000 actions")));
  EXPECT_THROW(Simulation(dispute(), {.runs = kMaxRuns + 1}), Error);
  EXPECT_THROW(Simulation(dispute(), {.runs = 0}), rules::Error);
}

TEST(SimulationJobs, AreBoundedAndCanBeCancelled) {
  const Simulation lengthy(club_night(), {.runs = 50'000});
  club::HeavyReads pool;
  club::SimulationJobs jobs(pool);
  const std::string id = jobs.start("ann", lengthy).value().id;
  EXPECT_FALSE(jobs.start("ann", lengthy));
  EXPECT_TRUE(jobs.start("bob", lengthy));
  EXPECT_FALSE(jobs.start("cat", lengthy));
  EXPECT_THROW(jobs.cancel("bob", id), Error);

  EXPECT_EQ(jobs.cancel("ann", id).status, club::JobReport::Status::cancelled);
  EXPECT_EQ(jobs.report("ann", id).forecast, nullptr);
  EXPECT_TRUE(jobs.start("cat", lengthy));
}

TEST(SimulationJobs, GiveTheForecastAndForgetTheOldest) {
  const Simulation brief(dispute(), {.runs = 2});
  club::HeavyReads pool;
  club::SimulationJobs jobs(pool);
  club::JobReport report;
  for (std::size_t i = 0; i <= club::SimulationJobs::kMaxKept; ++i) {
    report = jobs.start("ann", brief).value();
    while (report.status == club::JobReport::Status::running) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      report = jobs.report("ann", report.id);
    }
  }
  ASSERT_EQ(report.status, club::JobReport::Status::finished);
  EXPECT_TRUE(*report.forecast == simulate(dispute(), {.runs = 2}));
  EXPECT_THROW(jobs.report("ann", "s1"), Error);
  EXPECT_EQ(jobs.cancel("ann", "s2").status, club::JobReport::Status::finished);
}

}  // namespace
}  // namespace adjutant::replay
