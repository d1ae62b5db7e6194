#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace adjutant::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Each unit as "id figures status", with semicolons between.
std::string units_after(const std::string& example, std::vector<std::string> more = {}) {
  more.insert(more.begin(), {"replay", "examples/" + example + ".battle", "--json"});
  const nlohmann::json state = nlohmann::json::parse(adjutant(more).out);
  std::string text;
  for (const nlohmann::json& unit : state.at("units")) {
    text += unit.at("id").get<std::string>() + " " + unit.at("figures").dump() + " " +
            unit.at("status").get<std::string>() + "; ";
  }
  return text;
}

TEST(Replay, EachWorkedExampleGivesTheResultInItsComments) {
  EXPECT_EQ(units_after("fife-and-drum-tutorial", {"--turn", "1"}),
            "33rd 29 good; guns 4 good; 1md 24 good; 2md 24 good; ");
  EXPECT_EQ(units_after("fife-and-drum-tutorial"),
            "33rd 29 good; guns 4 good; 1md 19 good; 2md 23 good; ");
  EXPECT_EQ(units_after("fife-and-drum-dispute"), "33rd 29 good; 1md 19 routed; ");
  EXPECT_EQ(units_after("fife-and-drum-charts"), "33rd 30 good; va 17 good; ");
  EXPECT_THAT(units_after("colonial-wars-treeline"), HasSubstr("party 7 "));
  EXPECT_THAT(units_after("pony-wars-donga"), HasSubstr("impi 8 "));
  EXPECT_THAT(units_after("washingtons-wars-camden"), HasSubstr("voi 17 disordered"));
}

TEST(Replay, TellsTheBattleAndWhatIsOutstanding) {
  EXPECT_THAT(
      adjutant({"replay", "examples/fife-and-drum-charts.battle"}).out,
      AllOf(HasSubstr("33rd Foot fire on Virginia Militia: 7 dice needing 5 or less, 3 hits"),
            HasSubstr("(FD-10)"), HasSubstr("Owed"), HasSubstr("chart.fire.militia.A")));
}

TEST(Replay, AnErrorNamesTheFileTheLineAndTheNearestName) {
  const Scratch scratch;
  const std::string file = scratch.write("slip.battle", "game system=fife-and-drum\n\ntrun\n");
  const Finished run = adjutant({"replay", file});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.out, "");
  EXPECT_THAT(run.err, AllOf(HasSubstr(file + ":3:"), HasSubstr("did you mean \"turn\"")));
  EXPECT_THAT(adjutant({"replay", scratch / "none.battle"}).err,
              HasSubstr("none.battle: No such file"));
  EXPECT_THAT(adjutant({"repaly"}).err, HasSubstr("did you mean \"replay\""));
}

TEST(Replay, NotationThatIsWrittenReadsBackTheSame) {
  const std::string generated = adjutant({"generate", "fife-and-drum", "--turns", "2"}).out;
  const std::string written = adjutant({"replay", "-", "--notation"}, generated).out;
  EXPECT_THAT(written, HasSubstr("generated=yes"));
  EXPECT_EQ(adjutant({"replay", "-", "--sums"}, written).out,
            adjutant({"replay", "-", "--sums"}, generated).out);
}

TEST(Replay, ATitleCannotDriveTheTerminal) {
  const Finished run = adjutant({"replay", "-"},
                                "game system=fife-and-drum title=\"\xC2\x9B"
                                "2J\"");
  EXPECT_THAT(run.out + run.err, Not(HasSubstr("\xC2\x9B")));
}

}  // namespace
}  // namespace adjutant::cli
