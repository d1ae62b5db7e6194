// Renaming, finding, binning and purging games.
#include <filesystem>

#include "api/club/served_people.h"
#include "support/read_file.h"

namespace adjutant::test_support {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Upkeep : public ServedPeople {
 public:
  [[nodiscard]] Texts titles(const std::string& query = "") const {
    return each(served.get("/games?" + query), "title");
  }
  std::string titled(const std::string& title, const std::string& ending) const {
    std::string path = served.open_game(kCamden + ending);
    must("PATCH", path, Json{{"title", title}}.dump());
    return path;
  }
  [[nodiscard]] bool on_disk(const std::string& text) const {
    for (const auto& file : std::filesystem::recursive_directory_iterator(served.directory())) {
      if (file.is_regular_file() && read_file(file.path()).find(text) != std::string::npos) {
        return true;
      }
    }
    return false;
  }
};

TEST_F(Upkeep, ANewTitleAndDateOutlastPlayAndLeaveTheGamesLogAlone) {
  const std::string before = served.get(main + "/checkpoint").body;
  must("PATCH", game, R"({"title": " Camden, again ", "date": "2026/3/14"})");
  EXPECT_EQ(served.get(main + "/checkpoint").body, before);
  play(game, "turn");
  served.restart();
  const Json now = must("GET", game);
  EXPECT_EQ(Json::array({now.at("title"), now.at("date"), now.at("turn")}),
            Json::array({"Camden, again", "2026-03-14", 2}));
  EXPECT_THAT(served.get(main + "/export").body,
              HasSubstr(R"(title="Camden, again" date=2026-03-14)"));
  EXPECT_THAT(served.get(main + "/report").body, HasSubstr("Camden, again"));
  const ServedClub away;
  EXPECT_EQ(away.post("/games", served.get(main + "/export?format=archive").body).json.at("title"),
            "Camden, again");

  EXPECT_EQ(served.request("PATCH", game, R"({"title": "No", "date": "14/3/26"})").json.at("field"),
            "date");
  const Json undated = must("PATCH", game, R"({"date": null})");
  EXPECT_EQ(undated.at("date"), nullptr);
  EXPECT_EQ(undated.at("title"), "Camden, again");
  EXPECT_EQ(status("PATCH", game, R"({"test": true})", member("Ann")), 403);
}

TEST_F(Upkeep, TheListIsFilteredByPlayerWinnerAndMarks) {
  const Guest ann = member("Ann");
  pick(titled("Won", "end winner=british"), ann, "british");
  const std::string lost = titled("Lost", "end winner=american");
  pick(lost, ann, "british");
  admit_guest(served, lost, "Bob", "player", "american");
  must("PATCH", titled("Drawn", "end"), R"({"test": true})");
  must("PATCH", titled("Old", "side id=french player=Jean"), R"({"archived": true})");

  EXPECT_THAT(titles(), ElementsAre("Drawn", "Lost", "Won", "Camden"));
  EXPECT_THAT(titles("player=ann"), ElementsAre("Lost", "Won"));
  EXPECT_THAT(titles("winner=" + ann.id), ElementsAre("Won"));
  EXPECT_THAT(titles("winner=Bob&player=Ann"), ElementsAre("Lost"));
  EXPECT_THAT(titles("winner=Americans"), ElementsAre("Lost"));
  EXPECT_THAT(titles("winner=draw"), ElementsAre("Drawn"));
  EXPECT_THAT(titles("test=true"), ElementsAre("Drawn"));
  EXPECT_THAT(titles("archived=true&player=Jean"), ElementsAre("Old"));
  EXPECT_THAT(titles("q=bob"), ElementsAre("Lost"));
  EXPECT_EQ(must("GET", lost, "", ann).at("winner"), "american");
}

TEST_F(Upkeep, AGameIsFoundByTheDayThatTheListShows) {
  const Json undated = must("POST", "/games", R"({"system": "free-play", "title": "Undated"})");
  EXPECT_THAT(titles("q=" + undated.at("created").get<std::string>().substr(0, 10)),
              testing::Contains("Undated"));
  must("PATCH", "/games/" + undated.at("id").get<std::string>(), R"({"date": "1999-03-14"})");
  EXPECT_THAT(titles("q=14%20March%201999"), ElementsAre("Undated"));
}

TEST_F(Upkeep, ASearchIgnoresLetterCaseInAnyScript) {
  must("POST", "/games", R"({"system": "free-play", "title": "Überfall bei Бородино"})");
  for (const char* typed : {"%C3%BCberfall", "u%CC%88berfall", "%D0%B1%D0%BE%D1%80%D0%BE"}) {
    EXPECT_THAT(titles(std::string("q=") + typed), ElementsAre("Überfall bei Бородино")) << typed;
  }
}

TEST_F(Upkeep, ASystemIsFoundByTheNameThatTheScreenShows) {
  must("POST", "/games", R"({"system": "washingtons-wars", "title": "Cowpens"})");
  EXPECT_THAT(titles("q=Fife%20%26%20Drum"), ElementsAre("Camden"));
  for (const char* typed : {"Washington%27s", "Washington%E2%80%99s%20Wars", "washingtons-wars"}) {
    EXPECT_THAT(titles(std::string("q=") + typed), ElementsAre("Cowpens")) << typed;
  }
}

TEST_F(Upkeep, AGameInTheBinIsServedToNobodyUntilTheOwnerRestoresIt) {
  const Guest dee = deputy("Dee");
  const Guest ann = admit_guest(served, game, "Ann", "player", "british");
  const std::string code = Json{{"invite", code_for(game, R"({"role": "spectator"})")}}.dump();
  const std::string binned = "/bin/" + id_of(game);
  EXPECT_EQ(status("DELETE", binned), 404);
  EXPECT_EQ(status("DELETE", game, "", ann), 403);
  must("DELETE", game, "", dee);
  served.restart();
  EXPECT_THAT(titles("archived=any"), IsEmpty());
  EXPECT_EQ(status("GET", game), 404);
  EXPECT_EQ(status("POST", main + "/actions", R"({"do": "turn"})", ann), 404);
  EXPECT_EQ(status("POST", "/join/preview", code), 401);
  EXPECT_THAT(each(served.get("/bin"), "title"), ElementsAre("Camden"));

  EXPECT_EQ(status("POST", binned + "/restore", "", dee), 403);
  EXPECT_EQ(status("DELETE", binned, "", dee), 403);
  must("POST", binned + "/restore");
  EXPECT_THAT(titles(), ElementsAre("Camden"));
  must("POST", main + "/actions", R"({"do": "turn"})", ann);
  must("POST", "/join/preview", code);
}

TEST_F(Upkeep, APurgedGameIsInNoFileAndCanBeImportedAgain) {
  const std::string marker = "qZx7-Vexxo9Qib_3kLm";  // which compression leaves as it is
  const std::string archive = served.get(main + "/export?format=archive").body;
  const std::string kept = served.open_game(kCamden);
  const Guest ann = admit_guest(served, game, "Ann", "player", "british");
  play(game, "note text=" + marker);
  served.restart();  // so that some of it is in a table, and some in the write-ahead log
  play(game, "note text=" + marker);
  must("POST", game + "/branches", Json{{"title", marker}}.dump());
  must("PATCH", game, R"({"test": true})");
  must("DELETE", game);
  ASSERT_TRUE(on_disk(marker));

  must("DELETE", "/bin/" + id_of(game));
  EXPECT_FALSE(on_disk(marker));
  EXPECT_EQ(status("GET", game), 404);
  EXPECT_EQ(status("GET", "/me", "", ann), 401);
  EXPECT_THAT(served.get("/bin").json.at("items"), IsEmpty());
  EXPECT_THAT(each(served.get("/club/trail"), "text"), Contains(R"(owner purged "Camden")"));

  EXPECT_EQ(must("POST", "/games", archive).at("test"), false);
  EXPECT_THAT(served.get(main + "/timeline").body, Not(HasSubstr(marker)));
  play(game, "turn");
  play(kept, "turn");
  served.restart();
  EXPECT_EQ(must("GET", game + "/branches").at("items").size(), 1);
}

}  // namespace
}  // namespace adjutant::test_support
