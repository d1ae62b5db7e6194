// The club's packs, the games that are played under them, and army lists in those games.
#include <gmock/gmock.h>

#include "api/access/guests.h"
#include "api/support/served_club.h"
#include "club/packs/pack_cache.h"
#include "rules/system.h"

namespace adjutant::test_support {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

const HttpHeaders kText{{"Content-Type", "text/plain"}};

// A figure rolls a d6, and each die of `need` or more removes an enemy.
std::string duel(int need = 4, const std::string& name = "duel") {
  return "format = 1\nname = \"" + name + R"("
label = "Duel"

[actions.shoot]
target = "enemy"

[[actions.shoot.steps]]
roll = "hit"
dice = "unit.figures"
need = )" +
         std::to_string(need) + R"(

[[actions.shoot.steps]]
lose = "hit"
who = "target"

[[examples]]
name = "A 4 hits"
battle = """
side id=red
side id=blue
unit id=a side=red figures=1
unit id=b side=blue figures=2
shoot unit=a target=b hit=4
"""
expect = "b.figures = 1"
)";
}

const std::string kArmies =
    "side id=red\nside id=blue\nunit id=a side=red figures=3\nunit id=b side=blue "
    "figures=9\nturn\n";
const std::string kShot = R"({"do": "shoot", "unit": "a", "target": "b", "hit": [4, 5, 6]})";

class Packs : public testing::Test {
 protected:
  Packs() { EXPECT_EQ(club.post("/packs", duel(), kText).status, 201); }

  [[nodiscard]] std::string start() const { return club.open_game("game system=duel\n" + kArmies); }

  // The target's figures, after dice of 4, 5 and 6 have been rolled at it.
  static int shoot(const ServedClub& served, const std::string& game) {
    const ApiReply reply = served.post(game + "/branches/main/actions?state=true", kShot);
    EXPECT_EQ(reply.status, 201) << reply.body;
    return reply.json.at("state").at("units").at(1).at("figures");
  }

  ServedClub club;
};

TEST_F(Packs, EditingOrDeletingAPackChangesNoStoredGame) {
  const std::string before = start();
  ASSERT_EQ(club.request("PUT", "/packs/duel", duel(6), kText).status, 200);
  const std::string after = start();
  EXPECT_EQ(shoot(club, before), 6);
  EXPECT_EQ(shoot(club, after), 8);

  ASSERT_EQ(club.request("DELETE", "/packs/duel").status, 204);
  club.restart();
  EXPECT_EQ(shoot(club, before), 3);
  EXPECT_EQ(shoot(club, after), 7);
  EXPECT_EQ(club.get(before + "/system").json.at("label"), "Duel");
  EXPECT_EQ(club.post("/games", R"({"system": "duel"})").status, 422);
}

TEST_F(Packs, AnArchiveAndAnExportBothOpenWhereThePackIsUnknownOrDifferent) {
  const std::string game = start();
  shoot(club, game);
  const std::string archive = club.get(game + "/branches/main/export?format=archive").body;
  const std::string notation = club.get(game + "/branches/main/export?format=battle").body;
  EXPECT_THAT(notation, HasSubstr("\n| need = 4\n"));

  const ServedClub other;
  ASSERT_EQ(other.post("/games", archive, kText).status, 201);
  EXPECT_EQ(shoot(other, game), 3);
  other.post("/packs", duel(6), kText);
  const std::string copy = other.open_game(notation);
  EXPECT_EQ(shoot(other, copy), 3);
}

TEST_F(Packs, AGameOfAShippedPackHoldsItsText) {
  const std::string game = club.open_game("game system=hit-wound-save\n");
  EXPECT_EQ(club.get(game + "/branches/main/events").json.at("items").at(0).at("pack"),
            club.get("/packs/hit-wound-save").json.at("text"));
}

TEST_F(Packs, TheStateSaysWhoseTurnItIs) {
  const std::string game = club.open_game(
      "game system=hit-wound-save\nside id=red\nside id=blue\nturn\nplayer side=blue\nturn\n");
  EXPECT_EQ(club.get(game + "/branches/main/state?at=a4").json.at("active"), "blue");
  EXPECT_FALSE(club.get(game + "/branches/main/state").json.contains("active"));
}

TEST_F(Packs, AGameCanStartFromAPackThatTheClubDoesNotKeep) {
  const ApiReply started = club.post("/games", Json{{"pack", duel(5, "raid")}}.dump());
  EXPECT_EQ(started.json.at("system"), "raid");
  EXPECT_EQ(club.get("/packs/raid").status, 404);
  EXPECT_THAT(club.post("/games", Json{{"pack", duel()}, {"system", "raid"}}.dump()).body,
              HasSubstr("the pack is called"));
}

TEST_F(Packs, LinesOfAPackAreRefusedAnywhereButAfterTheGameLine) {
  const ApiReply refused = club.post("/games", "game system=duel\nside id=red\n| a = 1\n", kText);
  EXPECT_EQ(refused.json.at("line"), 2);
  EXPECT_THAT(refused.body, HasSubstr("straight after the game line"));
}

TEST_F(Packs, APackWithMistakesIsRefusedByLineAndNotKept) {
  std::string text = duel(4, "raid");
  text.replace(text.find("unit.figures"), 12, "unit.figurs");
  for (const char* route : {"/packs", "/pack-check"}) {
    EXPECT_EQ(club.post(route, text, kText).json.at("errors").at(0).at("line"), 10);
  }
  EXPECT_EQ(club.get("/packs/raid").status, 404);
}

TEST_F(Packs, NoPackIsOverwrittenUnawares) {
  EXPECT_EQ(club.post("/packs", duel(5), kText).status, 409);
  EXPECT_EQ(club.post("/packs", duel(5, "free-play"), kText).status, 409);
  EXPECT_EQ(club.request("PUT", "/packs/duel", duel(5, "raid"), kText).status, 422);
  EXPECT_EQ(club.request("DELETE", "/packs/hit-wound-save").status, 403);

  const std::string revision = club.get("/packs/duel").json.at("revision");
  EXPECT_EQ(club.request("PUT", "/packs/duel?revision=" + revision, duel(5), kText).status, 200);
  EXPECT_EQ(club.request("PUT", "/packs/duel?revision=" + revision, duel(6), kText).status, 409);
  club.restart();
  EXPECT_EQ(club.get("/packs/duel?format=toml").body, duel(5));
  EXPECT_EQ(club.get("/packs").json.at("items").at(0).at("name"), "duel");
}

TEST_F(Packs, AGuestReadsTheRulesOfTheirOwnGameAndNoMore) {
  const std::string game = start();
  const Guest guest = admit_guest(club, game, "Ann", "player", "red");
  EXPECT_EQ(club.get(game + "/system", guest.token).json.at("id"), "duel");
  EXPECT_EQ(club.get("/packs/duel", guest.token).status, 403);
  EXPECT_EQ(club.post("/packs", duel(4, "raid"), guest.token).status, 403);
  EXPECT_EQ(club.get("/systems/duel", {{"Authorization", ""}}).status, 404);
  EXPECT_EQ(club.get("/packs/duel/system").json.at("id"), "duel");
}

TEST_F(Packs, CheckingRunsTheExamples) {
  const auto example = [&](int need) {
    return club.post("/pack-check", duel(need), kText).json.at("examples").at(0);
  };
  EXPECT_EQ(example(4).at("passed"), true);
  EXPECT_EQ(example(5).at("passed"), false);
}

TEST_F(Packs, AScratchBattleGivesOddsAndCanBeRolled) {
  Json trial{{"pack", duel(6)},
             {"battle", kArmies},
             {"action", {{"do", "shoot"}, {"unit", "a"}, {"target", "b"}}}};
  // Three dice all miss: (5/6)^3.
  EXPECT_EQ(
      club.post("/pack-trial", trial.dump()).json.at("odds").at("outcomes").at(0).at("fraction"),
      "125/216");
  trial["pack"] = duel(1);
  trial["seed"] = 7;
  const Json rolled = club.post("/pack-trial", trial.dump()).json;
  EXPECT_EQ(rolled.at("state").at("units").at(1).at("figures"), 6);
  EXPECT_THAT(rolled.at("battle").get<std::string>(), HasSubstr("source=simulated"));
  trial["battle"] = "side id=red\nunit id=a\n";
  EXPECT_EQ(club.post("/pack-trial", trial.dump()).json.at("line"), 2);
}

TEST(PackCache, GamesShareOneReadingOfAPackUntilManyOthersHaveBeenRead) {
  club::PackCache cache;
  const rules::SystemPtr first = cache.read(duel());
  EXPECT_EQ(cache.read(duel()), first);
  for (std::size_t other = 0; other < club::kPacksCached; ++other) {
    cache.read(duel(4, "raid-" + std::to_string(other)));
  }
  EXPECT_EQ(first.use_count(), 1);
}

// Two copies of the made-up list. Five carbines have 10 shots that hit on 3, and marines save on 3.
class ArmyLists : public testing::Test {
 protected:
  void bring_lists(const std::string& system) {
    game = club.open_game("game system=" + system + "\nside id=red\nside id=blue\n");
    main = game + "/branches/main";
    for (const std::string side : {"red", "blue"}) {
      const Json list = club.post(main + "/army-list?side=" + side,
                                  contents("examples/lists/harbour-watch.rosz"), kText)
                            .json;
      Json actions = Json::array();
      for (const Json& unit : list.at("units")) {
        for (const Json& action : unit.at("actions")) actions.push_back(action);
      }
      ASSERT_EQ(club.post(main + "/batch", Json{{"actions", actions}}.dump()).status, 201);
    }
  }

  Json attack(const std::string& unit, const std::string& target, Json dice = Json::object()) {
    dice.update({{"do", "attack"}, {"unit", unit}, {"target", target}, {"weapon", "carbine"}});
    const ApiReply reply = club.post(main + "/actions?state=true", dice.dump());
    EXPECT_EQ(reply.status, 201) << reply.body;
    return reply.json;
  }

  ServedClub club;
  std::string game;
  std::string main;
};

TEST_F(ArmyLists, InAPackAnAttackIsUnitTargetAndWeapon) {
  bring_lists("hit-wound-save");
  const Json offer = club.get(main + "/offers?unit=red-marines&target=blue-marines")
                         .json.at("units")
                         .at(0)
                         .at("offers")
                         .at(0);
  EXPECT_EQ(offer.at("choices").at("weapon").at(0),
            (Json{{"value", "carbine"}, {"label", "Carbine ×5"}}));
  // Strength 4 wounds toughness 4 on 4, and the save of 3 becomes 4. Four wounds are two marines.
  const Json volley = attack("red-marines", "blue-marines",
                             {{"hit", {3, 3, 3, 3, 3, 3, 2, 2, 2, 2}},
                              {"wound", {4, 4, 4, 4, 4, 3}},
                              {"save", {4, 3, 3, 3, 3}}});
  EXPECT_EQ(volley.at("state").at("units").at(2).at("figures"), 3);
  EXPECT_EQ(attack("blue-marines", "red-marines").at("action").at("prompt").at("pool").at("dice"),
            6);
}

TEST_F(ArmyLists, InFreePlayTheTwoProfilesGiveEveryNumber) {
  bring_lists("free-play");
  const Json volley = attack("red-marines", "blue-marines",
                             {{"hit", {3, 3, 3, 3, 3, 2, 2, 2, 2, 2}},
                              {"wound", {4, 4, 4, 4, 3}},
                              {"save", {4, 3, 3, 3}}});
  // Three wounds are one marine, and half of the next.
  EXPECT_EQ(volley.at("state").at("units").at(2).at("figures"), 4);
  EXPECT_EQ(volley.at("state").at("units").at(2).at("counters").at("wounds"), 1);
  EXPECT_EQ(attack("blue-marines", "red-marines", {{"dice", 3}})
                .at("action")
                .at("prompt")
                .at("pool")
                .at("dice"),
            3);
}

TEST_F(ArmyLists, WeaponsAreSavedWithTheForces) {
  bring_lists("hit-wound-save");
  const Json source{{"game", game.substr(game.rfind('/') + 1)}, {"side", "red"}};
  const std::string saved =
      club.request("PUT", "/systems/hit-wound-save/forces/watch", source.dump())
          .json.at("notation");
  EXPECT_THAT(saved, HasSubstr("weapon unit=red-marines id=sabre"));
  EXPECT_THAT(saved, Not(HasSubstr("blue")));
}

TEST_F(ArmyLists, APlayersExportArmsAUnitThatWasRevealedToThem) {
  game = club.open_game(
      "game system=hit-wound-save\nside id=red\nside id=blue\n"
      "unit id=scouts side=blue figures=3 secret=blue\n"
      "weapon unit=scouts id=longbow attacks=1 skill=3\nturn\n");
  main = game + "/branches/main";
  const Guest red = admit_guest(club, game, "Ann", "player", "red");
  EXPECT_THAT(club.get(main + "/events", red.token).body, Not(HasSubstr("longbow")));
  club.post(main + "/actions", R"({"do": "reveal", "unit": "scouts"})");
  const std::string copy = club.open_game(club.get(main + "/export?format=battle", red.token).body);
  const Json weapons = club.get(copy + "/branches/main/state").json.at("units").at(0).at("weapons");
  EXPECT_THAT(weapons, Contains(Json{{"id", "longbow"},
                                     {"name", "longbow"},
                                     {"count", 3},
                                     {"values", {{"attacks", 1}, {"skill", 3}}}}));
}

TEST_F(ArmyLists, ABadRequestSaysWhatIsWrong) {
  bring_lists("free-play");
  const std::string list = contents("examples/lists/harbour-watch.rosz");
  EXPECT_EQ(club.post(main + "/army-list", list, kText).status, 400);
  EXPECT_THAT(club.post(main + "/army-list?side=rde", list, kText).body, HasSubstr("red"));
  const ApiReply refused = club.post(main + "/army-list?side=red", "side,name\n", kText);
  EXPECT_EQ(refused.status, 422);
  EXPECT_THAT(refused.body, HasSubstr("no army list"));
}

}  // namespace
}  // namespace adjutant::test_support
