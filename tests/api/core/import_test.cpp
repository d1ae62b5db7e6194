// Typed-up battles through the API. Every chart value here is made up.
#include <gmock/gmock.h>

#include "api/support/served_club.h"

namespace adjutant::api {
namespace {

class Import : public testing::Test {
 protected:
  test_support::ApiReply send(const std::string& target, const std::string& text) {
    return club_.post(target, text, {{"Content-Type", "text/plain"}});
  }

  void keep_cells(const std::string& rows) {
    const auto reply = send("/systems/fife-and-drum/charts", "chart,row,column,value\n" + rows);
    ASSERT_EQ(reply.status, 200) << reply.body;
  }

  std::string open(const std::string& lines) {
    return club_.open_game(muster_ + lines) + "/branches/main";
  }

  http::Json levy_in(const std::string& branch) {
    return club_.get(branch + "/state").json.at("units").at(1);
  }

  static std::vector<int> lines_of(const test_support::ApiReply& reply) {
    std::vector<int> lines;
    for (const http::Json& error : reply.json.at("errors")) lines.push_back(error.at("line"));
    return lines;
  }

  test_support::ServedClub club_;
  std::string muster_ = R"(game system=fife-and-drum date=2026-05-02
side id=crown
side id=rebels
unit id=foot side=crown type=regulars figures=28
unit id=levy side=rebels type=militia figures=24
turn
)";
  std::string volley_ = "fire unit=foot target=levy hit=1,2,3,4,5,9,9\n";
  std::string slips_ = "withdraw unit=levi\nturn\nmorale unit=levy test=11\n";
};

TEST_F(Import, KeepsTheDate) {
  const std::string game = club_.open_game(muster_);
  club_.restart();
  EXPECT_EQ(club_.get(game).json.at("date"), "2026-05-02");
  EXPECT_EQ(club_.get(game + "/branches/main/state").json.at("date"), "2026-05-02");
}

TEST_F(Import, ReportsEveryBadLineAndStoresNothing) {
  const auto reply = send("/games", muster_ + slips_);
  EXPECT_EQ(reply.status, 422);
  EXPECT_EQ(reply.json.at("line"), 7);
  EXPECT_THAT(lines_of(reply), testing::ElementsAre(7, 9));
  EXPECT_THAT(reply.json.at("detail").get<std::string>(), testing::HasSubstr("\nline 9: test: "));
  EXPECT_EQ(club_.get("/games").json.at("items").size(), 0);
}

TEST_F(Import, ABatchReportsEveryBadLineToo) {
  EXPECT_THAT(lines_of(send(open("") + "/batch", slips_)), testing::ElementsAre(1, 3));
}

TEST_F(Import, SeveralUnitsMoveInOneRequest) {
  const auto reply = club_.post(open("") + "/actions", R"({"do":"move","unit":["foot","levy"]})");
  EXPECT_EQ(reply.status, 201);
  EXPECT_EQ(reply.json.at("id"), "a7");
}

TEST_F(Import, UsesTheClubsCellsAtOnceAndKeepsThemAsItsOwn) {
  keep_cells("morale,militia,B,4\n");
  const std::string branch = open(volley_ + "morale unit=levy test=5,5\nend\n");
  keep_cells("morale,militia,B,9\n");
  club_.restart();
  EXPECT_EQ(levy_in(branch).at("status"), "routed");
  const http::Json state = club_.get(branch + "/state").json;
  EXPECT_EQ(state.at("waiting").size(), 0);
  EXPECT_EQ(state.at("warnings").size(), 0);

  // Importing an archive verifies it, which runs every action again.
  const test_support::ServedClub other;
  EXPECT_EQ(other.post("/games", club_.get(branch + "/export?format=archive").body).status, 201);
}

TEST_F(Import, AFilesOwnCellOutranksTheClubs) {
  keep_cells("morale,militia,B,4\n");
  const std::string branch =
      open(volley_ + "morale unit=levy test=5,5\nchart name=morale row=militia column=B value=5\n");
  EXPECT_EQ(levy_in(branch).at("status"), "good");
}

TEST_F(Import, AHouseCellReplacesAPublishedOneAndCausesStillNameTheirActions) {
  keep_cells("fire,regulars,C,2\n");
  const std::string branch = open(volley_ + "note text=Ouch because=a6\n");
  EXPECT_EQ(levy_in(branch).at("casualties"), 2);
  EXPECT_EQ(club_.get(branch + "/actions/a7").json.at("fields").at("do"), "fire");
  EXPECT_EQ(club_.get(branch + "/actions/a8").json.at("because"), "a7");
}

}  // namespace
}  // namespace adjutant::api
