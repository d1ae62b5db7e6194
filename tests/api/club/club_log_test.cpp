// The club's own log, and the charts that games share through it.
#include "club/log/club_log.h"

#include "api/club/served_people.h"
#include "journal/maintenance.h"

namespace adjutant::test_support {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string kCharts = "/systems/fife-and-drum/charts";

class ClubLog : public ServedPeople {
 public:
  void set_cell(int value, const Guest& as = {}) const {
    const Json cell{{"chart", "melee"}, {"row", "militia"}, {"column", "C"}, {"value", value}};
    must("POST", kCharts, Json{{"cells", Json::array({cell})}}.dump(), as);
  }
  // Gives the action's path.
  [[nodiscard]] std::string enter_cell(const std::string& in_game, int value) const {
    return in_game + "/branches/main/actions/" +
           play(in_game, "chart name=melee row=militia column=C value=" + std::to_string(value));
  }
  [[nodiscard]] Json cell() const {
    const Json cells = must("GET", kCharts).at("cells");
    return cells.empty() ? Json() : cells.at(0).at("value");
  }
};

TEST_F(ClubLog, TheTrailSaysWhoChangedWhatNewestFirstAndIsNoGame) {
  const Guest dee = deputy("Dee");
  set_cell(3, dee);
  static_cast<void>(enter_cell(game, 4));
  must("PUT", "/systems/fife-and-drum/forces/Picket", Json{{"game", id_of(game)}}.dump(), dee);
  must("PATCH", game, R"({"title": "Hobkirk", "archived": true})", dee);
  EXPECT_THAT(
      each(served.get("/club/trail"), "text"),
      ElementsAre(
          R"(Dee edited "Camden": renamed it "Hobkirk"; archived it)",
          R"(Dee saved the Fife & Drum forces "Picket")",
          R"(owner changed the Fife & Drum chart melee, militia, C from 3 to 4, in "Camden")",
          "Dee changed the Fife & Drum chart melee, militia, C from blank to 3",
          "owner made Dee a deputy", "Dee joined the club, by a link from owner",
          "owner made a link to join the club"));
  const ApiReply first = served.get("/club/trail?kind=chart&limit=1");
  const ApiReply last = served.get("/club/trail?kind=chart&limit=1&after=" +
                                   first.json.at("next").get<std::string>());
  EXPECT_THAT(each(last, "author"), ElementsAre("Dee"));
  EXPECT_EQ(last.json.at("next"), nullptr);
  EXPECT_EQ(status("GET", "/club/trail", "", member("Ann")), 403);
  EXPECT_THAT(each(served.get("/games?archived=any"), "title"), ElementsAre("Hobkirk"));
  EXPECT_EQ(status("GET", "/games/@club/branches/main/events"), 404);
  EXPECT_EQ(status("GET", "/games/@club/branches/main/proofs/leaves"), 404);
}

TEST_F(ClubLog, AnUndoLeavesACellThatTheClubHasSinceSetEvenToTheSameValue) {
  const std::string entry = enter_cell(game, 4);
  served.post(kCharts, "chart,row,column,value\nmelee,militia,C,4\n",
              {{"Content-Type", "text/csv"}});
  must("POST", entry + "/retract");
  EXPECT_EQ(cell(), 4);
  set_cell(6);
  must("POST", entry + "/restore");
  EXPECT_EQ(cell(), 6);
}

TEST_F(ClubLog, AmendingAnOldEntryLeavesTheClubsNewerValue) {
  const std::string entry = enter_cell(game, 4);
  must("POST", entry + "/amend", R"({"set": {"value": 5}})");
  EXPECT_EQ(cell(), 5);
  set_cell(6);
  must("POST", entry + "/amend", R"({"set": {"why": "From the book"}})");
  must("POST", entry + "/amend", R"({"set": {"value": 2}})");
  EXPECT_EQ(cell(), 6);
}

TEST_F(ClubLog, EachGameTakesBackOnlyWhatItGave) {
  set_cell(3);
  const std::string first = enter_cell(game, 4);
  const std::string second = enter_cell(served.open_game(kCamden), 5);
  must("POST", first + "/amend", R"({"set": {"why": "From the book"}})");
  EXPECT_EQ(cell(), 5);
  must("POST", first + "/retract");
  EXPECT_EQ(cell(), 5);
  must("POST", second + "/retract");
  EXPECT_EQ(cell(), 3);
  must("POST", first + "/restore");
  EXPECT_EQ(cell(), 4);
}

TEST_F(ClubLog, ABackupHasTheLogAndWhatTheShelfLosesIsFoundAndRestoredFromIt) {
  const std::string gone = served.open_game(kCamden);
  const Guest ann = member("Ann");
  pick(gone, ann, "british");
  must("DELETE", gone);
  must("DELETE", "/bin/" + id_of(gone));
  const Scratch scratch;
  const std::string copy = scratch / "copy";
  const journal::Totals totals = journal::back_up(served.directory(), copy);
  EXPECT_EQ(totals.games, 1);
  EXPECT_EQ(totals.club_events, 5);
  EXPECT_THAT(club::keys_out_of_step(copy), IsEmpty());

  const std::string key = "person/" + ann.id;
  const auto lose_and_mend = [&](bool log_was_cut) {
    journal::Journal::open(copy)->shelve({{key, std::nullopt}});
    EXPECT_THAT(club::keys_out_of_step(copy), ElementsAre(key));
    const auto opened = journal::Journal::open(copy);
    club::Club mended(*opened);
    EXPECT_EQ(club::mend_club(mended, log_was_cut), 1);
    return club::kept(mended, key);
  };
  EXPECT_EQ(lose_and_mend(false), club::kept(served.club(), key));
  // With events lost, the shelf may be the later of the two.
  EXPECT_EQ(lose_and_mend(true), std::nullopt);
  EXPECT_THAT(club::keys_out_of_step(copy), IsEmpty());
}

}  // namespace
}  // namespace adjutant::test_support
