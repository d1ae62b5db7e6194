// Typed-up battles on the command line. Every chart value here is made up.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace adjutant::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string kSkirmish = R"(game system=fife-and-drum
side id=crown
side id=rebels
unit id=foot side=crown type=regulars figures=28
unit id=levy side=rebels type=militia figures=24
turn
)";

std::vector<int> reported_lines(const std::string& battle) {
  const Finished run = adjutant({"replay", "-"}, battle);
  EXPECT_EQ(run.status, 1);
  std::vector<int> lines;
  const std::string start = "adjutant: -:";
  for (std::size_t at = 0; (at = run.err.find(start, at)) != std::string::npos;) {
    at += start.size();
    if (run.err.at(at) != ' ') lines.push_back(std::stoi(run.err.substr(at)));
  }
  return lines;
}

TEST(TypedBattle, IsReadAsPeopleTypeIt) {
  const std::string battle = R"(game system=free-play title=The long ford date=2026-05-02
side id=north
side id=south
unit id=javelins side=north type=Light horse figures=8
unit id=darts side=north figures=5
unit id=pikes side=south type=Town militia figures=20
turn 3
move unit=javelins, darts
attack unit=javelins target=pikes need=5+ hit=6 5 2 1
turn 4
attack unit=darts target=pikes need=3 hit=3,3,4 status=Giving ground
)";
  const auto state = nlohmann::json::parse(adjutant({"replay", "-", "--json"}, battle).out);
  EXPECT_EQ(state.at("title"), "The long ford");
  EXPECT_EQ(state.at("date"), "2026-05-02");
  EXPECT_EQ(state.at("turn"), 4);
  EXPECT_EQ(state.at("units").at(2).at("figures"), 20 - 2 - 3);
  EXPECT_EQ(state.at("units").at(2).at("status"), "giving ground");
  const std::string written = adjutant({"replay", "-", "--notation"}, battle).out;
  EXPECT_EQ(nlohmann::json::parse(adjutant({"replay", "-", "--json"}, written).out), state);
}

TEST(TypedBattle, OneRunReportsEveryBadLineOfWhateverKind) {
  EXPECT_THAT(reported_lines(kSkirmish + "fire unit=fot target=levy\n"
                                         "note text=fine\n"
                                         "fire unit=foot target=levy hit=12\n"
                                         "note text=\"open\n"
                                         "withdraw unit=nobody\n"),
              ElementsAre(7, 9, 10, 11));
}

TEST(TypedBattle, ALineThatOnlySuffersFromAnEarlierOneIsNotReported) {
  EXPECT_THAT(reported_lines(kSkirmish + "unit id=guns side=crown type=canon figures=4\n"
                                         "fire unit=guns target=levy\n"
                                         "turn 2 wy=late\n"
                                         "turn 3\n"
                                         "fire unit=gnus target=levy\n"),
              ElementsAre(7, 9, 11));
}

TEST(TypedBattle, PastABadGameLineTheRestIsCheckedOnlyIfTheSystemIsKnown) {
  EXPECT_THAT(reported_lines("game system=free-play date=today\ntrun\n"), ElementsAre(1, 2));
  EXPECT_THAT(reported_lines("game system=chess\ntrun\n"), ElementsAre(1));
}

TEST(TypedBattle, AHundredBadLinesAreTheMostReported) {
  std::string battle = kSkirmish;
  for (int i = 0; i < 150; ++i) battle += "trun\n";
  EXPECT_EQ(reported_lines(battle).size(), 100);
  EXPECT_THAT(adjutant({"replay", "-"}, battle).err, HasSubstr("after that were not checked"));
}

class Charts : public testing::Test {
 protected:
  Scratch scratch_;
  // Five hits call for a test, and two 5s fail it if 4 is needed.
  std::string battle_ =
      scratch_.write("night.battle", kSkirmish +
                                         "fire unit=foot target=levy hit=1,1,1,1,1,9,9 as=volley\n"
                                         "morale unit=levy test=5,5\n");
  std::string charts_ =
      scratch_.write("ours.csv", "chart,row,column,value\nmorale,militia,B,4\nfire,regulars,E,1\n");
};

TEST_F(Charts, FillTheGapsOfABattleWhichThenStandsOnItsOwn) {
  EXPECT_THAT(adjutant({"replay", battle_}).out, HasSubstr("Waiting"));
  const std::string written = adjutant({"replay", "--charts", charts_, battle_, "--notation"}).out;
  EXPECT_THAT(written, Not(HasSubstr("name=fire")));
  const auto state = nlohmann::json::parse(adjutant({"replay", "-", "--json"}, written).out);
  EXPECT_EQ(state.at("units").at(1).at("status"), "routed");
}

TEST_F(Charts, ServeAWhatIfThatNeedsACellThatTheBattleDidNot) {
  const Finished run = adjutant(
      {"whatif", battle_, "--charts", charts_, "--at", "volley", "--set", "class=E", "--json"});
  EXPECT_EQ(nlohmann::json::parse(run.out).at("state").at("waiting").size(), 0);
}

TEST_F(Charts, AreTakenByEveryCommandThatReadsABattleAndAFaultNamesTheSheet) {
  const std::string bad = scratch_.write("bad.csv", "chart,row,column,value\nmorale,militia,B,x\n");
  for (std::vector<std::string> command :
       std::vector<std::vector<std::string>>{{"replay"},
                                             {"report"},
                                             {"luck"},
                                             {"fairness", battle_},
                                             {"compare", battle_},
                                             {"simulate"},
                                             {"odds", "--at", "volley"},
                                             {"whatif", "--at", "volley"}}) {
    command.insert(command.begin() + 1, {"--charts", bad, battle_});
    EXPECT_THAT(adjutant(command).err, HasSubstr("bad.csv:2: ")) << command.front();
  }
}

}  // namespace
}  // namespace adjutant::cli
