#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "cli/program.h"
#include "support/http_client.h"

namespace adjutant::cli {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

// A game that was played on a server, which has since stopped, and its archive.
class Archives : public testing::Test {
 protected:
  Archives() {
    Program server({"serve", "--data", data, "--port", "0"});
    const int port = server.port();
    const test_support::HttpClient client(port, {{"Authorization", "Bearer " + owner_token(data)}});
    reply = client
                .post("/api/v1/games", contents("examples/fife-and-drum-dispute.battle"),
                      {{"Content-Type", "text/plain"}})
                .body;
    game = Json::parse(reply).at("id");
    key = Json::parse(client.get("/api/v1/verifier-key").body).at("key");
    server.finish(SIGTERM);
    EXPECT_EQ(adjutant({"export", game, archive, "--data", data}).err, "");
  }

  Scratch scratch;
  std::string data = scratch / "data";
  std::string archive = scratch / "game.adjutant";
  std::string reply;
  std::string game;
  std::string key;
};

TEST_F(Archives, VerifyAgainstAKeyAndReceiptsHoweverTheyWereSaved) {
  std::string from_notepad = "\xEF\xBB\xBF";
  for (const char letter : Json::parse(reply).at("receipt").get<std::string>()) {
    from_notepad += letter == '\n' ? std::string("\r\n") : std::string(1, letter);
  }
  const Finished sound = adjutant({"verify", archive, "--key", key, "--json", "--receipt",
                                   scratch.write("reply.json", reply), "--receipt",
                                   scratch.write("receipt.txt", from_notepad + "\r\n")});
  EXPECT_EQ(sound.status, 0) << sound.err;
  EXPECT_EQ(Json::parse(sound.out).at("receipts_held"), 2);
  EXPECT_EQ(Json::parse(sound.out).at("unchecked"), Json::array());
  EXPECT_THAT(adjutant({"verify", archive}).out,
              AllOf(HasSubstr("Sound: game " + game), HasSubstr("Not checked: Whose key")));
  EXPECT_THAT(adjutant({"verify", archive, "--key", "another" + key}).out,
              HasSubstr("is not signed with the key"));
}

TEST_F(Archives, AreNotBlamedForAMistakenKeyOrReceipt) {
  const std::string file = scratch.write("key.txt", key);
  const Finished no_key = adjutant({"verify", archive, "--key", file});
  EXPECT_EQ(no_key.out, "");
  EXPECT_THAT(no_key.err, HasSubstr("--key takes the key itself"));
  const Finished no_receipt = adjutant({"verify", archive, "--receipt", file});
  EXPECT_EQ(no_receipt.out, "");
  EXPECT_THAT(no_receipt.err, HasSubstr("key.txt: this is not a receipt"));
}

TEST_F(Archives, ThatWereChangedAreRefusedNamingTheEvent) {
  std::string bytes = contents(archive);
  bytes.at(bytes.find("everyone")) = 'E';
  const std::string changed = scratch.write("changed.adjutant", bytes);
  const Finished bad = adjutant({"verify", changed, "--json"});
  EXPECT_EQ(bad.status, 1);
  EXPECT_EQ(Json::parse(bad.out).at("faults").at(0).at("event"), 1);
  EXPECT_THAT(bad.err, HasSubstr("changed.adjutant: branch main, event 1:"));
  EXPECT_THAT(adjutant({"import", changed, "--data", scratch / "other"}).err, HasSubstr("event 1"));
  EXPECT_FALSE(std::filesystem::exists(scratch / "other"));
  EXPECT_THAT(adjutant({"verify", "examples/fife-and-drum-dispute.battle"}).err,
              HasSubstr("not an Adjutant archive"));
}

TEST_F(Archives, MoveAGameBetweenDataDirectories) {
  const std::string other = scratch / "other";
  EXPECT_THAT(adjutant({"export", "--data", other}).err, HasSubstr("no data directory"));
  EXPECT_THAT(adjutant({"export", "--data", scratch / "."}).err, HasSubstr("no data directory"));
  EXPECT_EQ(adjutant({"import", archive, "--data", other}).out, "Imported game " + game + "\n");
  EXPECT_EQ(adjutant({"import", archive, "--data", other}).status, 1);
  EXPECT_THAT(adjutant({"export", "--data", other}).out, HasSubstr(game));
  const std::string again = adjutant({"export", game, "-", "--data", other}).out;
  EXPECT_EQ(adjutant({"verify", "-"}, again).status, 0);
}

TEST(LongArchive, GoesOutAndInThroughFilesAndPipes) {
  const Scratch scratch;
  std::string battle = "game system=free-play\n";
  for (int i = 0; i < 80; ++i) battle += "note text=" + std::string(60'000, 'x') + '\n';
  const std::string said = adjutant({"import", "-", "--data", scratch / "here"}, battle).out;
  const std::size_t start = std::string("Imported game ").size();
  const std::string game = said.substr(start, said.find('\n') - start);
  const std::string archive = adjutant({"export", game, "-", "--data", scratch / "here"}).out;
  ASSERT_GT(archive.size(), battle.size());

  EXPECT_TRUE(adjutant({"replay", "-", "--notation"}, archive).out == battle);
  const std::string file = scratch.write("game.adjutant", archive);
  EXPECT_EQ(adjutant({"import", file, "--data", scratch / "there"}).err, "");
  EXPECT_THAT(adjutant({"export", "--data", scratch / "there"}).out, HasSubstr(game));
}

}  // namespace
}  // namespace adjutant::cli
