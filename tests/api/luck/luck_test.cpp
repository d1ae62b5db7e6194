// The routes for luck, fairness, the report and events as CSV.
#include <gmock/gmock.h>

#include "api/support/served_club.h"
#include "support/scratch.h"

namespace adjutant::api {
namespace {

using test_support::ApiReply;
using test_support::Json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class LookingBack : public testing::Test {
 protected:
  void fork(const std::string& body) const {
    ASSERT_EQ(club.post(game + "/branches", body).status, http::kCreated);
  }

  test_support::ServedClub club;
  std::string game =
      club.open_game(test_support::contents("examples/fife-and-drum-dispute.battle"));
  std::string branch = game + "/branches/main";
};

TEST_F(LookingBack, LuckComesWithItsTurningPointsAndEachSidesStrength) {
  const Json luck = club.get(branch + "/luck").json;
  // One more hit than expected, and 19 * (3/4 - 5/16) for the rout.
  EXPECT_EQ(luck.at("turns").at(0).at("sides").at(0).at("luck"), 9.3125);
  EXPECT_EQ(luck.at("turning_points").at(0).at("chance"), 0.25);
  EXPECT_EQ(luck.at("strength").at("by_turn").at(1).at("sides").at(1).at("figures"), 19);
  EXPECT_EQ(club.get(branch + "/luck?as_of=1").json.at("verdict").at("kind"), "none");
}

TEST_F(LookingBack, TheReportHasAPolicyOfItsOwnAndTheBranchesWhatIfs) {
  fork(R"({"name": "seven", "from": "main", "at": "volley", "set": {"rule.dice": 7}})");
  const ApiReply page = club.get(branch + "/report");
  EXPECT_THAT(page.header("Content-Security-Policy"),
              AllOf(StartsWith("default-src 'none'"), HasSubstr("style-src 'unsafe-inline'")));
  EXPECT_THAT(
      page.body,
      HasSubstr("what if they had rolled 7 dice? (seven) 1st Maryland hold instead of routing"));
  EXPECT_THAT(club.get(game + "/branches/seven/report?format=markdown").body,
              HasSubstr("> This is a what-if"));
  EXPECT_EQ(club.get(branch + "/report?format=pdf").status, http::kBadRequest);
}

TEST_F(LookingBack, LaterPlayIsNotPutDownToAWhatIf) {
  fork(R"({"name": "worse", "from": "main", "at": "test", "set": {"test": [9, 10]}})");
  club.post(branch + "/actions", R"({"do": "adjust", "unit": "33rd", "losses": 2})");
  EXPECT_THAT(club.get(branch + "/report").body,
              HasSubstr("(worse, tried before play went on) It changes nothing"));
}

TEST_F(LookingBack, EventsExportAsCsvWithFormulasAsText) {
  club.post(branch + "/actions", R"json({"do": "note", "text": "=SUM(A1)"})json");
  const ApiReply csv = club.get(branch + "/export?format=csv");
  EXPECT_THAT(csv.header("Content-Type"), StartsWith("text/csv"));
  EXPECT_THAT(csv.body, HasSubstr("'=SUM(A1)"));
  EXPECT_THAT(club.get(branch + "/export?format=csv&as_of=1").body,
              AllOf(HasSubstr("opened"), Not(HasSubstr("declared"))));
}

TEST_F(LookingBack, FairnessCountsEachRealRollOnce) {
  fork(R"({"name": "seven", "from": "main", "at": "volley", "set": {"rule.dice": 7}})");
  fork(R"({"name": "worse", "from": "seven", "at": "test", "set": {"test": [9, 10]}})");
  EXPECT_THAT(club.open_game(test_support::contents("examples/fife-and-drum-club-night.battle")),
              StartsWith("/games/"));
  const Json fairness = club.get("/fairness").json;
  EXPECT_EQ(fairness.at("games"), 1);
  ASSERT_EQ(fairness.at("tests").size(), 1);
  EXPECT_EQ(fairness.at("tests").at(0).at("dice"), 10);
  EXPECT_EQ(fairness.at("tests").at(0).at("verdict"), "too-few");
}

TEST_F(LookingBack, NoneOfItIsGivenToAStranger) {
  for (const std::string& target :
       {branch + "/luck", branch + "/report", std::string("/fairness")}) {
    EXPECT_EQ(club.get(target, {{"Authorization", "Bearer wrong"}}).status, http::kUnauthorized);
  }
}

}  // namespace
}  // namespace adjutant::api
