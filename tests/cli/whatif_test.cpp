// whatif, compare, odds and simulate. Expected results are in the examples' comments.
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace adjutant::cli {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;

const std::string kDispute = "examples/fife-and-drum-dispute.battle";
const std::string kVerdict =
    "1st Maryland hold instead of routing, with 20 figures where there were 19. With no victory "
    "terms the winner is the umpire's call, and the swing in losses is one figure to the "
    "Americans.\n";

// Whether it mattered, and how the second unit ends.
std::string supposed(const std::string& example, const std::string& at, const std::string& set) {
  const json reply = json::parse(
      adjutant({"whatif", "examples/" + example + ".battle", "--at", at, "--set", set, "--json"})
          .out);
  const json& unit = reply.at("state").at("units").at(1);
  return reply.at("mattered").dump() + " " + unit.at("figures").dump() + " " +
         unit.at("status").get<std::string>();
}

TEST(WhatIf, EachWorkedExampleGivesTheResultInItsComments) {
  EXPECT_EQ(supposed("fife-and-drum-dispute", "volley", "rule.dice=7"), "true 20 good");
  EXPECT_EQ(supposed("fife-and-drum-dispute", "test", "test=9,10"), "false 19 routed");
  EXPECT_EQ(supposed("colonial-wars-treeline", "volley", "terrain=rugged"), "true 10 good");
  EXPECT_EQ(supposed("pony-wars-donga", "volley", "cover=heavy"), "true 12 good");
  EXPECT_EQ(supposed("washingtons-wars-camden", "check", "check.total=6"), "true 17 good");
}

TEST(WhatIf, TellsTheChainAndEndsWithTheVerdict) {
  EXPECT_THAT(adjutant({"whatif", kDispute, "--at", "volley", "--set", "rule.dice=7"}).out,
              AllOf(HasSubstr("As played  8 dice needing 5 or less, 5 hits"),
                    HasSubstr("What if    7 dice needing 5 or less, 4 hits"),
                    HasSubstr("struck from hit: 2"), EndsWith(kVerdict)));
}

TEST(WhatIf, GivesTheLineSimulatedDiceOnlyWhenAskedButAlwaysTheVerdict) {
  std::vector<std::string> nine{"whatif", kDispute, "--at", "volley", "--set", "rule.dice=9"};
  EXPECT_THAT(adjutant(nine).out,
              AllOf(HasSubstr("roll 1 more d10"), HasSubstr("1000 simulated runs")));
  nine.insert(nine.end(), {"--seed", "3"});
  EXPECT_THAT(adjutant(nine).out,
              AllOf(HasSubstr("1 die had to be simulated"), HasSubstr("seed 3")));
}

TEST(WhatIf, WrittenOutItComparesTheSame) {
  const Finished written =
      adjutant({"whatif", kDispute, "--at", "volley", "--set", "rule.dice=7", "--output", "-"});
  EXPECT_THAT(adjutant({"compare", kDispute, "-"}, written.out).out, EndsWith(kVerdict));
}

TEST(WhatIf, CanStopAtTheChange) {
  const json reply = json::parse(
      adjutant({"whatif", kDispute, "--at", "volley", "--set", "rule.dice=7", "--stop", "--json"})
          .out);
  EXPECT_EQ(reply.at("state").at("owed").size(), 1);
}

TEST(WhatIf, EditsMayBeRepeatedAndMixed) {
  const json reply = json::parse(
      adjutant({"whatif", kDispute, "--add", "adjust unit=33rd losses=1 as=late", "--before",
                "volley", "--drop", "test", "--set", "rule.dice=6", "rule.need=4", "--at", "volley",
                "--move", "late", "--after", "volley", "--json"})
          .out);
  // Of the first six dice, only the two 4s hit.
  EXPECT_EQ(reply.at("grade"), "fate");
  EXPECT_EQ(reply["state"]["units"][0]["figures"], 28);
  EXPECT_EQ(reply["state"]["units"][1]["figures"], 22);
}

TEST(WhatIf, SaysThatAMovedActionHappenedElsewhere) {
  const std::string moved =
      adjutant({"whatif", kDispute, "--move", "test", "--before", "volley"}).out;
  EXPECT_THAT(moved, AllOf(HasSubstr("happened later"), HasSubstr("happened earlier"),
                           testing::Not(HasSubstr("did not happen"))));
  EXPECT_THAT(adjutant({"whatif", kDispute, "--drop", "test"}).out, HasSubstr("did not happen"));
}

TEST(WhatIf, AsksPlainlyAboutAStatedOutcome) {
  const std::string battle = R"(game system=colonial-wars
side id=french name=French
unit id=party side=french name="War party" type=indian order=loose figures=12 quality=d10
turn
morale unit=party outcome.passed=yes as=test
)";
  EXPECT_THAT(adjutant({"whatif", "-", "--at", "test", "--set", "outcome.passed=no"}, battle).out,
              HasSubstr(R"(what if the outcome had not been "The leader passed"?)"));
}

TEST(WhatIf, RefusesEditsThatDoNotFitTogether) {
  for (std::vector<std::string> misuse :
       std::vector<std::vector<std::string>>{{},
                                             {"--move", "test"},
                                             {"--drop", "test", "--before", "volley"},
                                             {"--set", "rule.dice=7"}}) {
    misuse.insert(misuse.begin(), {"whatif", kDispute});
    EXPECT_EQ(adjutant(misuse).status, 2) << testing::PrintToString(misuse);
  }
}

TEST(WhatIf, AsksForACellThatDecides) {
  EXPECT_THAT(adjutant({"whatif", kDispute, "--at", "volley", "--set", "class=A"}).out,
              HasSubstr("--add 'chart name=fire row=regulars column=A value=VALUE'"));
}

TEST(WhatIf, NamesTheNearestLabelAndField) {
  const Finished label = adjutant({"whatif", kDispute, "--at", "voley", "--set", "rule.dice=7"});
  EXPECT_EQ(label.status, 1);
  EXPECT_EQ(label.out, "");
  EXPECT_THAT(label.err, HasSubstr("\"volley\""));
  EXPECT_THAT(adjutant({"whatif", kDispute, "--at", "volley", "--set", "rule.dcie=7"}).err,
              HasSubstr("dice\""));
}

TEST(Odds, OfTheMoraleTestAreThoseInTheComments) {
  const json odds = json::parse(adjutant({"odds", kDispute, "--at", "test", "--json"}).out);
  EXPECT_EQ(odds.at("exact"), true);
  std::map<std::string, double> chances;
  for (const json& one : odds.at("outcomes")) {
    chances[one["units"][0]["status"]] += one["p"].get<double>();
  }
  EXPECT_EQ(chances,
            (std::map<std::string, double>{{"good", 0.25}, {"shaken", 0.5}, {"routed", 0.25}}));
}

TEST(Odds, ReadPlainlyForPastAndProposedActions) {
  EXPECT_THAT(adjutant({"odds", kDispute, "--at", "test"}).out,
              HasSubstr("25%  1/4  1st Maryland are routed  (as played)"));
  EXPECT_THAT(adjutant({"odds", kDispute, "--next", "fire unit=33rd target=1md class=C"}).out,
              HasSubstr("21/128  1st Maryland lose 5, leaving 14"));
  EXPECT_THAT(adjutant({"odds", kDispute}).err, HasSubstr("--at"));
}

TEST(Simulate, IsTheSameOnAnyNumberOfThreadsAndStatesItsLimit) {
  const Finished alone = adjutant({"simulate", kDispute, "--runs", "200", "--threads", "1"});
  EXPECT_THAT(alone.out, AllOf(HasSubstr("200 runs"), HasSubstr("would have decided differently")));
  EXPECT_EQ(adjutant({"simulate", kDispute, "--runs", "200", "--threads", "4"}).out, alone.out);
}

TEST(Simulate, StopsAtCtrlC) {
  Program program({"simulate", "examples/fife-and-drum-club-night.battle", "--runs", "50000"});
  static_cast<void>(program.line_with("Fife & Drum"));
  const Finished finished = program.finish(SIGINT);
  EXPECT_EQ(finished.status, 130);
  EXPECT_THAT(finished.err, HasSubstr("cancelled after"));
}

TEST(Simulate, RefusesTooManyRunsWithTheLimit) {
  EXPECT_THAT(adjutant({"simulate", kDispute, "--runs", "100001"}).err, HasSubstr("100000 runs"));
}

}  // namespace
}  // namespace adjutant::cli
