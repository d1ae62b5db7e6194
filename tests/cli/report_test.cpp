#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace adjutant::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

const std::string kReportedBattle = "examples/fife-and-drum-dispute.battle";

TEST(Report, IsHtmlUnlessAnotherFormatIsAskedFor) {
  EXPECT_THAT(adjutant({"report", kReportedBattle}).out, StartsWith("<!DOCTYPE html>"));
  EXPECT_THAT(adjutant({"report", kReportedBattle, "--format", "markdown"}).out,
              StartsWith("# The eighth die"));
  EXPECT_THAT(adjutant({"report", kReportedBattle, "--format", "csv"}).out,
              HasSubstr(",rolled,hit,,,'5 5 4 4 8 9 7 2,table,d10"));
}

TEST(Report, GoesToItsFileAndLeavesItAloneOnAMistake) {
  const Scratch scratch;
  const std::string file = scratch / "report.html";
  EXPECT_EQ(adjutant({"report", kReportedBattle, "--output", file}).out, "");

  const Finished mistyped =
      adjutant({"report", kReportedBattle, "--output", file, "--format", "htlm"});
  EXPECT_EQ(mistyped.status, 1);
  EXPECT_THAT(mistyped.err, AllOf(HasSubstr("htlm"), HasSubstr("html")));
  EXPECT_THAT(contents(file), HasSubstr("<h1>The eighth die</h1>"));
}

TEST(Luck, IsGivenInWordsOrAsJson) {
  EXPECT_THAT(adjutant({"luck", kReportedBattle}).out,
              AllOf(HasSubstr("British lead by decisions"), HasSubstr("Turning points")));
  // One more hit than expected, and 19 * (3/4 - 5/16) for the rout.
  const auto luck = nlohmann::json::parse(adjutant({"luck", kReportedBattle, "--json"}).out);
  EXPECT_EQ(luck.at("sides").at(0).at("luck"), 9.3125);
}

TEST(Fairness, CountsABattleOnceHoweverOftenItIsNamed) {
  const auto fairness =
      nlohmann::json::parse(adjutant({"fairness", kReportedBattle, kReportedBattle, "--json"}).out);
  EXPECT_EQ(fairness.at("games"), 1);
  EXPECT_EQ(fairness.at("tests").at(0).at("dice"), 10);
  EXPECT_THAT(adjutant({"fairness", kReportedBattle}).out, HasSubstr("too few to tell"));
}

}  // namespace
}  // namespace adjutant::cli
