// Imports that are too long to be held as actions. Every chart value here is made up.
#include <gmock/gmock.h>

#include "api/support/served_club.h"

namespace adjutant::api {
namespace {

class LongImport : public testing::Test {
 protected:
  static constexpr int kFiller = 1'100;  // more than two handovers

  static std::string times(int count, const std::string& line) {
    std::string lines;
    for (int i = 0; i < count; ++i) lines += line;
    return lines;
  }

  test_support::ApiReply send(const std::string& target, const std::string& text) {
    return club_.post(target, text, {{"Content-Type", "text/plain"}});
  }

  int head_of(const std::string& branch) { return club_.get(branch + "/state").json.at("head"); }
  int levy_in(const std::string& branch) {
    return club_.get(branch + "/state").json.at("units").at(1).at("figures");
  }

  test_support::ServedClub club_;
  // Actions a1 to a5. The foot roll seven dice, and each of 5 or less costs the levy a figure.
  std::string muster_ = R"(game system=fife-and-drum
side id=crown
side id=rebels
unit id=foot side=crown type=regulars figures=28
unit id=levy side=rebels type=militia figures=24
turn
)";
  std::string main_ = club_.open_game(muster_) + "/branches/main";
  std::string filler_ = times(kFiller, "note text=Tea\n");
};

TEST_F(LongImport, ABatchIsPreviewedStoredAndRetriedAsOneChange) {
  const std::string lines = "fire unit=foot target=levy hit=1,2,9,9,9,9,9 as=volley\n" + filler_ +
                            "adjust unit=levy losses=3 because=volley\n";
  const int before = head_of(main_);
  const auto preview = send(main_ + "/batch?preview=true", lines);
  EXPECT_EQ(preview.json.at("changed_count"), kFiller + 1);
  EXPECT_EQ(preview.json.at("state").at("units").at(1).at("figures"), 24 - 2 - 3);
  EXPECT_EQ(head_of(main_), before);

  const test_support::HttpHeaders once{{"Content-Type", "text/plain"}, {"Idempotency-Key", "k"}};
  const auto first = club_.post(main_ + "/batch", lines, once);
  ASSERT_EQ(first.status, 201) << first.body;
  EXPECT_EQ(first.json.at("id"), "a" + std::to_string(5 + kFiller + 2));
  EXPECT_EQ(first.json.at("changed_count"), kFiller + 1);
  club_.restart();
  EXPECT_EQ(club_.post(main_ + "/batch", lines, once).json, first.json);
  EXPECT_EQ(head_of(main_), before + 3 + 2 * kFiller + 2);
  EXPECT_EQ(levy_in(main_), 24 - 2 - 3);
}

TEST_F(LongImport, BadLinesFarApartAreAllNamedAndNothingIsStored) {
  const std::string lines = filler_ + "adjust unit=nobody losses=1\n" + filler_ + "dance\n";
  const int before = head_of(main_);
  for (const auto& [target, start] : {std::pair(main_ + "/batch", 0), {"/games", 6}}) {
    const auto reply = send(target, (start > 0 ? muster_ : "") + lines);
    ASSERT_EQ(reply.status, 422);
    ASSERT_EQ(reply.json.at("errors").size(), 2);
    EXPECT_EQ(reply.json.at("errors").at(0).at("line"), start + kFiller + 1);
    EXPECT_EQ(reply.json.at("errors").at(1).at("line"), start + 2 * kFiller + 2);
  }
  EXPECT_EQ(head_of(main_), before);
  EXPECT_EQ(club_.get("/games").json.at("items").size(), 1);
}

TEST_F(LongImport, ACellEarlyInALongBatchIsBorrowedFromTheClubOrKeptByIt) {
  const std::string charts = "/systems/fife-and-drum/charts";
  ASSERT_EQ(send(charts, "chart,row,column,value\nmorale,militia,B,4\n").status, 200);
  const auto reply =
      send(main_ + "/batch",
           "chart name=morale row=militia column=C value=3\n"
           "fire unit=foot target=levy hit=1,2,3,4,5,9,9\nmorale unit=levy test=5,5\n" +
               filler_);
  ASSERT_EQ(reply.status, 201) << reply.body;
  EXPECT_EQ(club_.get(main_ + "/state").json.at("waiting"), http::Json::array());
  EXPECT_EQ(club_.get(main_ + "/state").json.at("units").at(1).at("status"), "routed");
  const std::string later =
      club_.open_game(muster_ + "chart name=morale row=militia column=C value=3\n");
  EXPECT_EQ(club_.get(later + "/branches/main/actions/a6").json.at("borrowed"), true);
}

TEST_F(LongImport, AListInJsonIsReadAnItemAtATimeAndItsErrorsKeepTheirPlaces) {
  const std::string notes = times(kFiller, R"({"do": "note", "text": "Tea"},)");
  const auto with_last = [&](const std::string& last) {
    return club_.post(main_ + "/batch", R"({"actions": [)" + notes + last + "]}");
  };
  EXPECT_EQ(with_last(R"({"do": "dance"})").json.at("line"), kFiller + 1);
  EXPECT_EQ(with_last(R"({"do": "turn", "do": "turn"})").json.at("pointer"),
            "/actions/" + std::to_string(kFiller) + "/do");
  EXPECT_EQ(with_last(R"({"do": "adjust", "unit": "levy", "losses": 4})").status, 201);
  EXPECT_EQ(levy_in(main_), 20);
}

// No line makes sense, so a refusal for any other reason would show that they had been read.
TEST_F(LongImport, MoreLinesThanABranchCanHoldAreRefusedUnread) {
  const std::string lines = times(5'000, times(1'000, "x\n"));
  for (const auto& reply : {send("/games", muster_ + lines), send(main_ + "/batch", lines)}) {
    EXPECT_EQ(reply.status, 422);
    EXPECT_THAT(reply.body, testing::HasSubstr("at most 10000000 events"));
  }
  EXPECT_THAT(send(main_ + "/batch?before=a5", times(20'001, "x\n")).body,
              testing::HasSubstr("only 20000 actions can be inserted"));
}

TEST_F(LongImport, AnArchiveTooLargeToHoldIsDownloadedAndUploadedWhole) {
  const std::string note = "note text=" + std::string(60'000, 'x') + '\n';
  ASSERT_EQ(send(main_ + "/batch", times(80, note)).status, 201);
  const auto archive = club_.get(main_ + "/export?format=archive");
  ASSERT_GT(archive.body.size(), 80 * 60'000);

  const test_support::ServedClub other;
  const test_support::HttpHeaders once{{"Content-Type", "application/octet-stream"},
                                       {"Idempotency-Key", "k"}};
  EXPECT_THAT(other.post("/games", archive.body.substr(0, archive.body.size() - 800), once).body,
              testing::HasSubstr("cut short"));
  EXPECT_EQ(other.post("/games", archive.body, once).status, 201);
  EXPECT_EQ(other.post("/games", archive.body, once).status, 201);
  std::string changed = archive.body;
  changed.at(changed.rfind("xxxx")) = 'y';
  EXPECT_EQ(other.post("/games", changed, once).status, 409);
  EXPECT_EQ(other.get(main_ + "/checkpoint").json.at("root"),
            club_.get(main_ + "/checkpoint").json.at("root"));
}

}  // namespace
}  // namespace adjutant::api
