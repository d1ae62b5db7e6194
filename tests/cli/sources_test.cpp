// What a command can be given beside a battle in notation: a pack, an archive or an army list.
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "cli/program.h"
#include "support/http_client.h"

namespace adjutant::cli {
namespace {

using testing::HasSubstr;

class GivenPack : public testing::Test {
 protected:
  [[nodiscard]] std::string pack_needing(const std::string& need) const {
    return scratch.write(need + ".toml", R"(format = 1
name = "duel"
label = "Duel"
[actions.shoot]
target = "enemy"
[[actions.shoot.steps]]
roll = "hit"
dice = "unit.figures"
need = )" + need + R"(
[[actions.shoot.steps]]
lose = "hit"
who = "target"
)");
  }

  static int figures_left(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"replay", "--json"});
    const Finished run = adjutant(arguments);
    EXPECT_EQ(run.err, "");
    return nlohmann::json::parse(run.out).at("units").at(1).at("figures");
  }

  [[nodiscard]] std::string carrying_its_pack() const {
    return adjutant({"replay", battle, "--rules", pack_needing("4"), "--notation"}).out;
  }

  Scratch scratch;
  std::string battle = scratch.write("duel.battle",
                                     "game system=duel\nside id=red\nside id=blue\n"
                                     "unit id=a side=red figures=3\nunit id=b side=blue figures=9\n"
                                     "turn\nshoot unit=a target=b hit=4,5,6 as=shot\n");
};

TEST_F(GivenPack, ABattleIsPlayedUnderItAndThenCarriesIt) {
  EXPECT_THAT(adjutant({"replay", battle}).err, HasSubstr("unknown system \"duel\""));
  EXPECT_EQ(figures_left({battle, "--rules", pack_needing("4")}), 6);
  const std::string whole = scratch.write("whole.battle", carrying_its_pack());
  EXPECT_EQ(figures_left({whole}), 6);
  EXPECT_EQ(figures_left({whole, "--rules", pack_needing("6")}), 8);
}

TEST_F(GivenPack, ItsMistakesAreGivenByFileAndLine) {
  EXPECT_THAT(adjutant({"replay", battle, "--rules", pack_needing("four")}).err,
              HasSubstr("four.toml:9: "));
}

TEST_F(GivenPack, EveryCommandThatReadsABattleReadsItsArchiveAlike) {
  const std::string data = scratch / "data";
  const std::string archive = scratch / "duel.adjutant";
  Program server({"serve", "--data", data, "--port", "0"});
  const int port = server.port();
  const test_support::HttpClient client(port, {{"Authorization", "Bearer " + owner_token(data)}});
  const std::string game =
      nlohmann::json::parse(
          client.post("/api/v1/games", carrying_its_pack(), {{"Content-Type", "text/plain"}}).body)
          .at("id");
  server.finish(SIGTERM);
  adjutant({"export", game, archive, "--data", data});

  EXPECT_EQ(adjutant({"verify", archive}).status, 0);
  const std::vector<std::vector<std::string>> commands{{"replay"},
                                                       {"report", "--format", "markdown"},
                                                       {"luck"},
                                                       {"fairness"},
                                                       {"odds", "--at", "shot"},
                                                       {"simulate", "--at", "shot", "--runs", "20"},
                                                       {"whatif", "--drop", "shot"}};
  for (std::vector<std::string> command : commands) {
    command.insert(command.begin() + 1, archive);
    const Finished archived = adjutant(command);
    command[1] = battle;
    command.insert(command.end(), {"--rules", pack_needing("4")});
    EXPECT_EQ(archived.status, 0) << archived.err;
    EXPECT_EQ(archived.out, adjutant(command).out) << command[0];
  }
  EXPECT_EQ(adjutant({"compare", archive, battle, "--rules", pack_needing("4")}).status, 0);
  EXPECT_THAT(adjutant({"report", archive, "--format", "csv"}).out, HasSubstr("4 5 6"));
  EXPECT_EQ(figures_left({archive, "--rules", pack_needing("6")}), 8);
  const std::string cut = scratch.write("cut.adjutant", contents(archive).substr(0, 200));
  EXPECT_THAT(adjutant({"replay", cut}).err, HasSubstr("cut.adjutant: "));
}

TEST(Roster, ItGivesEachUnitAsJson) {
  const nlohmann::json marines =
      nlohmann::json::parse(
          adjutant({"roster", "examples/lists/harbour-watch.rosz", "--side", "red", "--json"}).out)
          .at("units")
          .at(0);
  EXPECT_EQ(marines.at("id"), "red-marines");
  EXPECT_EQ(marines.at("name"), "Marines");
  EXPECT_EQ(marines.at("figures"), 5);
  EXPECT_EQ(marines.at("points"), 80);
}

TEST(Roster, AFileThatIsNoListIsRefusedByName) {
  const Finished run = adjutant({"roster", "README.md", "--side", "red"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("README.md: this is no army list"));
}

}  // namespace
}  // namespace adjutant::cli
