// Campaigns and the league, through their routes. The figures are worked out by hand.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "api/access/guests.h"
#include "club/site/site.h"
#include "rules/generator.h"

namespace adjutant::test_support {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// The losses are a9 and a10.
constexpr const char* kFirstGame = R"(
  game system=fife-and-drum title=Camden
  side id=british name=British
  side id=american name=Americans
  unit id=33rd side=british name="33rd Foot" type=regulars figures=29 points=58
  unit id=1md side=american name="1st Maryland" type=continentals figures=24
  unit id=scouts side=american name=Scouts type=riflemen figures=2
  leader id=kalb side=american name="De Kalb" attach=1md
  leader id=webster side=british name=Webster attach=33rd
  turn
  adjust unit=33rd losses=5 status=shaken
  adjust unit=scouts losses=2
  leader id=kalb killed=yes
  end winner=british)";

std::string id_in(const std::string& path) { return path.substr(path.rfind('/') + 1); }

class Season : public testing::Test {
 protected:
  Json must(const std::string& method, const std::string& target,
            const std::string& body = "") const {
    const ApiReply reply =
        served.request(method, target, body, {{"Content-Type", "application/json"}});
    EXPECT_LT(reply.status, 300) << target << ": " << reply.body;
    return reply.json;
  }

  [[nodiscard]] std::string linked(const std::string& game) const {
    return campaign + "/games/" + id_in(game);
  }

  // The 33rd get two back, on the 4 and the 6. The scouts get none.
  void roll_at_the_table() const {
    must("PUT", linked(first));
    must(
        "POST", linked(first) + "/recovery",
        R"({"rolls": [{"unit": "33rd", "faces": [1, 2, 4, 6, 3]}, {"unit": "scouts", "faces": [1, 3]}]})");
  }

  [[nodiscard]] std::string next_game() const {
    return "/games/" + must("POST", campaign + "/games").at("game_ids").back().get<std::string>();
  }

  void enter(const std::string& game, const std::string& notation) const {
    must("POST", game + "/branches/main/batch", Json{{"notation", notation}}.dump());
  }

  [[nodiscard]] std::vector<std::string> units_of(const std::string& game) const {
    std::vector<std::string> units;
    const Json state = must("GET", game + "/branches/main/state");
    for (const Json& unit : state.at("units")) {
      units.push_back(fmt::format("{} {} {}", unit.at("id").get<std::string>(),
                                  unit.at("figures").get<int>(),
                                  unit.at("status").get<std::string>()));
    }
    return units;
  }

  [[nodiscard]] std::vector<std::string> league(const std::string& query = "") const {
    std::vector<std::string> rows;
    const Json table = must("GET", "/league" + query);
    for (const Json& row : table.at("standings")) {
      rows.push_back(fmt::format("{} {} {}", row.at("rank").get<int>(),
                                 row.at("name").get<std::string>(), row.at("points").get<int>()));
    }
    return rows;
  }

  std::string play(const std::string& red, const std::string& blue, const std::string& winner,
                   const std::string& date) const {
    return served.open_game(
        fmt::format("game system=free-play date={}\nside id=red player={}\nside id=blue "
                    "player={}\nturn\nend {}",
                    date, red, blue, winner.empty() ? "" : "winner=" + winner));
  }

  ServedClub served;
  std::string first = served.open_game(kFirstGame);
  std::string campaign =
      "/campaigns/" +
      must("POST", "/campaigns", R"({"name": "Carolinas", "recovery": {"die": 6, "need": 4}})")
          .at("id")
          .get<std::string>();
};

TEST_F(Season, TheNextGameHasTheSurvivorsAndTheRecoveredButNotTheDead) {
  roll_at_the_table();
  must("PUT", linked(first) + "/honours",
       R"({"honours": [{"unit": "33rd", "text": "Stood firm"}]})");
  const std::string second = next_game();

  EXPECT_THAT(units_of(second), ElementsAre("33rd 26 good", "1md 24 good"));
  const Json state = must("GET", second + "/branches/main/state");
  EXPECT_EQ(state.at("units").at(0).at("traits").at("points"), 52);
  ASSERT_EQ(state.at("leaders").size(), 1U);
  EXPECT_EQ(state.at("leaders").at(0).at("attached"), "33rd");
  EXPECT_THAT(
      served.get(second + "/branches/main/timeline").body,
      testing::AllOf(HasSubstr("De Kalb fell"), HasSubstr("Honours of 33rd Foot: Stood firm"),
                     HasSubstr("recovered 2 of 5 casualties, rolling 1, 2, 4, 6, 3")));
  EXPECT_EQ(served.post(campaign + "/games").status, 409);
}

TEST_F(Season, TheServerRollsEachMissingDieOnceAndItOutlivesARestart) {
  must("PUT", linked(first));
  const Json rolled =
      must("POST", linked(first) + "/recovery").at("units").at(0).at("service").at(0);
  const std::vector<int> faces = rolled.at("faces");
  EXPECT_THAT(faces, testing::AllOf(testing::SizeIs(5),
                                    testing::Each(testing::AllOf(testing::Ge(1), testing::Le(6)))));
  EXPECT_EQ(rolled.at("left"),
            24 + std::count_if(faces.begin(), faces.end(), [](int face) { return face >= 4; }));

  served.restart();
  EXPECT_EQ(must("POST", linked(first) + "/recovery").at("units").at(0).at("service").at(0),
            rolled);
  EXPECT_EQ(served
                .post(linked(first) + "/recovery",
                      R"({"rolls": [{"unit": "33rd", "faces": [6, 6, 6, 6, 6]}]})")
                .status,
            409);
}

TEST_F(Season, BadDiceAreRefusedWhole) {
  must("PUT", linked(first));
  const auto refusal = [&](const std::string& roll) {
    return served
        .post(linked(first) + "/recovery",
              R"({"rolls": [{"unit": "33rd", "faces": [1, 1, 1, 1, 1]}, )" + roll + "]}")
        .body;
  };
  EXPECT_THAT(refusal(R"({"unit": "scouts", "faces": [4]})"),
              HasSubstr("Scouts need 2 dice, not 1"));
  EXPECT_THAT(refusal(R"({"unit": "scouts", "faces": [4, 7]})"), HasSubstr("a d6 has no 7"));
  EXPECT_THAT(refusal(R"({"unit": "scuots", "faces": [4, 4]})"), HasSubstr("did you mean"));
  EXPECT_EQ(must("GET", campaign).at("units").at(0).at("service").at(0).at("unrolled"), 5);
}

TEST_F(Season, ACorrectionIsToldToEveryLaterGameAndChangesNone) {
  roll_at_the_table();
  const std::string second = next_game();
  enter(second, "turn\nend");
  const std::string third = next_game();
  const auto told = [&](const std::string& game) {
    return must("GET", game + "/campaign").at("campaign");
  };
  EXPECT_THAT(told(second).at("notices"), IsEmpty());

  // With three lost, the dice that count are 1, 2 and 4.
  must("POST", first + "/branches/main/actions/a9/amend", R"({"set": {"losses": 3}})");
  EXPECT_EQ(told(second).at("notices"), Json::array({"33rd Foot came to this game with 26 figures, "
                                                     "but the earlier games now leave them 27."}));
  EXPECT_EQ(told(third).at("doubted_since"), id_in(second));
  EXPECT_THAT(units_of(second), ElementsAre("33rd 26 good", "1md 24 good"));

  must("POST", linked(second) + "/accept");
  EXPECT_THAT(told(second).at("notices"), IsEmpty());
  EXPECT_EQ(told(third).at("doubted_since"), nullptr);
}

TEST_F(Season, AGameWhoseForerunnersAreAllInTheBinBeginsTheCampaign) {
  roll_at_the_table();
  const std::string second = next_game();
  must("DELETE", first);
  EXPECT_THAT(must("GET", second + "/campaign").at("campaign").at("notices"), IsEmpty());
}

TEST_F(Season, AUnitThatSitsOutAGameIsInTheNextAndAHiddenOneShowsNowhere) {
  roll_at_the_table();
  const std::string second = next_game();
  must("POST", second + "/branches/main/actions/a4/retract");
  enter(second, "unit id=quzzaxle side=british type=regulars figures=8 secret=british\nturn");
  must("PATCH", campaign, R"({"published": true})");
  std::string site;
  club::write_site(served.club(), {},
                   [&](const std::string&, const std::string& bytes) { site += bytes; });
  EXPECT_THAT(site, HasSubstr("Camden: 29 fought, and 5 fell, of whom 2 recovered"));
  EXPECT_THAT(site + served.get(campaign).body, Not(HasSubstr("quzzaxle")));

  enter(second, "end");
  EXPECT_THAT(units_of(next_game()), ElementsAre("33rd 26 good", "1md 24 good", "quzzaxle 8 good"));
}

TEST_F(Season, AGeneratedBattleOfEverySystemCanBeCarriedForward) {
  for (const rules::System& system : rules::systems()) {
    SCOPED_TRACE(system.name);
    const std::string game = served.open_game(rules::generate_battle(system, {1, 6, 2}));
    if (must("GET", game).at("ended") == false) enter(game, "end");
    campaign =
        "/campaigns/" +
        must("POST", "/campaigns", Json{{"name", system.name}}.dump()).at("id").get<std::string>();
    must("PUT", linked(game));
    const auto figures_in = [&](const std::string& played) {
      int figures = 0;
      const Json state = must("GET", played + "/branches/main/state");
      for (const Json& unit : state.at("units")) {
        if (unit.at("status") != "destroyed") figures += unit.at("figures").get<int>();
      }
      return figures;
    };
    EXPECT_EQ(figures_in(next_game()), figures_in(game));
  }
}

TEST_F(Season, AMixedUnitThatLostFiguresTakesItsRecoveredBack) {
  const std::string game = served.open_game(R"(
    game system=colonial-wars
    side id=crown
    unit id=rangers side=crown type=light-infantry order=loose figures=10 quality=1d12,9d8 weapon=musket
    turn
    adjust unit=rangers losses=3
    end)");
  must("PUT", linked(game));
  must("POST", linked(game) + "/recovery",
       R"({"rolls": [{"unit": "rangers", "faces": [4, 1, 1]}]})");
  EXPECT_THAT(units_of(next_game()), ElementsAre("rangers 8 good"));
}

TEST_F(Season, ADestroyedUnitHasLostEvenTheFiguresThatItStillShows) {
  const std::string game = served.open_game(R"(
    game system=colonial-wars
    side id=crown
    unit id=rangers side=crown type=light-infantry order=loose figures=4 quality=1d12,3d8 weapon=musket
    unit id=scouts side=crown type=light-infantry order=loose figures=2 weapon=musket
    turn
    adjust unit=rangers status=destroyed
    adjust unit=scouts status=destroyed
    end)");
  must("PUT", linked(game));
  must("POST", linked(game) + "/recovery", R"({"rolls": [
    {"unit": "rangers", "faces": [4, 1, 6, 1]}, {"unit": "scouts", "faces": [1, 3]}]})");
  EXPECT_THAT(units_of(next_game()), ElementsAre("rangers 2 good"));
}

TEST_F(Season, NoNoticeGivesAwayAUnitThatWasHiddenInTheSetUp) {
  roll_at_the_table();
  const std::string second = next_game();
  must("POST", second + "/branches/main/actions/a3/amend", R"({"set": {"secret": "british"}})");
  must("POST", first + "/branches/main/actions/a9/amend", R"({"set": {"losses": 3}})");
  const auto notices = [&] { return must("GET", second + "/campaign")["campaign"]["notices"]; };
  EXPECT_THAT(notices(), IsEmpty());

  enter(second, "turn\nreveal unit=33rd");
  EXPECT_THAT(notices(), testing::SizeIs(1));
}

TEST_F(Season, PresetsComeToTheNextGame) {
  const std::string game = served.open_game(R"(
    game system=free-play
    preset name=bows dice=3 need=4
    side id=red
    side id=blue
    unit id=archers side=red figures=6
    unit id=levy side=blue figures=9
    turn
    end)");
  must("PUT", linked(game));
  const std::string second = next_game();
  enter(second, "turn\nattack unit=archers target=levy preset=bows hit=3,4,6");
  EXPECT_THAT(units_of(second), ElementsAre("archers 6 good", "levy 7 good"));
}

TEST_F(Season, EachSurvivorKeepsTheirWeapon) {
  const std::string game = served.open_game(R"(
    game system=free-play
    side id=red
    unit id=squad side=red figures=20
    weapon unit=squad id=gun attacks=1
    turn
    adjust unit=squad losses=4
    end)");
  must("PUT", linked(game));
  must("POST", linked(game) + "/recovery",
       R"({"rolls": [{"unit": "squad", "faces": [4, 1, 1, 1]}]})");
  const Json state = must("GET", next_game() + "/branches/main/state");
  EXPECT_EQ(state.at("units").at(0).at("weapons").at(0).at("count"), 17);
}

TEST_F(Season, AGameIsInOneCampaignOfOneSystemAndGuestsRunNone) {
  must("PUT", linked(first));
  EXPECT_EQ(served.request("PUT", linked(play("Ann", "Bob", "red", "2026-01-01"))).status, 422);
  const std::string other = must("POST", "/campaigns", R"({"name": "Other"})").at("id");
  EXPECT_EQ(served.request("PUT", "/campaigns/" + other + "/games/" + id_in(first)).status, 409);
  EXPECT_EQ(served.post("/campaigns", R"({"name": "carolinas"})").status, 409);

  const Guest umpire = admit_guest(served, first, "Uma", "umpire");
  EXPECT_EQ(served.post(campaign + "/games", "", umpire.token).status, 403);
  must("DELETE", campaign);
  EXPECT_EQ(served.get(first + "/campaign", umpire.token).json.at("campaign"), nullptr);
}

TEST_F(Season, TheLeagueHasTheClubsPointsAndLeavesOutTests) {
  play("Ann", "Bob", "red", "2026-01-10");
  play("Bob", "Cal", "", "2026-02-10");
  play("Bob", "Cal", "", "2026-03-10");
  play("Ann", "ann", "red", "2026-03-10");
  must("PATCH", play("Cal", "Ann", "red", "2026-03-11"), R"({"test": true})");

  EXPECT_THAT(league(), ElementsAre("1 Ann 3", "2 Bob 2", "2 Cal 2"));
  EXPECT_THAT(league("?from=2026-02-10&to=2026-03-09"), ElementsAre("1 Bob 1", "1 Cal 1"));
  must("PATCH", "/league", R"({"win": 5, "draw": 3, "loss": 1})");
  EXPECT_THAT(league(), ElementsAre("1 Bob 7", "2 Cal 6", "3 Ann 5"));
  EXPECT_EQ(served.get("/league?from=soon").status, 400);
}

}  // namespace
}  // namespace adjutant::test_support
