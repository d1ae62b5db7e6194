// Backups, health and damage, over HTTP.
#include <filesystem>
#include <fstream>

#include "api/club/served_people.h"
#include "club/log/club_log.h"
#include "journal/journal.h"
#include "journal/maintenance.h"

namespace adjutant::test_support {
namespace {

using ClubStorage = ServedPeople;

TEST_F(ClubStorage, OnlyTheOwnerSeesMakesAndDownloadsBackups) {
  const Guest dan = deputy("Dan");
  const Json made = must("POST", "/storage/backups");
  EXPECT_EQ(must("GET", "/storage").at("backups"), Json::array({made}));
  const std::string backup = "/storage/backups/" + made.at("name").get<std::string>();
  EXPECT_EQ(status("GET", "/storage", "", dan), 403);
  EXPECT_EQ(status("POST", "/storage/backups", "", dan), 403);
  EXPECT_EQ(status("GET", backup, "", dan), 403);
  EXPECT_EQ(status("GET", "/storage/backups/..%2Fowner.token"), 404);

  const ApiReply download = served.get(backup);
  EXPECT_EQ(download.body.size(), made.at("bytes"));
  const Scratch scratch;
  EXPECT_EQ(journal::restore(scratch.write("a.zip", download.body), scratch / "data").games, 1);
  EXPECT_THAT(club::keys_out_of_step(scratch / "data"), testing::IsEmpty());
}

TEST_F(ClubStorage, AReplyThatMeetsDamageAndThenHealthNameTheFileAndTheCommand) {
  served.restart();
  EXPECT_EQ(must("GET", "/health").at("status"), "ok");
  std::string table;
  for (const auto& file : std::filesystem::directory_iterator(served.directory() + "/db")) {
    if (file.path().extension() != ".sst") continue;
    table = "db/" + file.path().filename().string();
    std::fstream bytes(file.path());
    const auto first = static_cast<char>(bytes.get() ^ 1);
    bytes.seekp(0).put(first);
  }
  const std::string command = "adjutant repair --data " + served.directory();
  const ApiReply read = served.get(main + "/state");
  EXPECT_EQ(read.status, 500);
  EXPECT_THAT(read.json.at("detail").get<std::string>(),
              testing::AllOf(testing::HasSubstr(table), testing::EndsWith(command)));

  const Json health = must("GET", "/health");
  EXPECT_EQ(health.at("status"), "damaged");
  EXPECT_EQ(health.at("writable"), true);
  EXPECT_EQ(health.at("command"), command);
  EXPECT_THAT(health.at("detail").get<std::string>(), testing::HasSubstr(table));
  EXPECT_THAT(health.dump(), testing::Not(testing::HasSubstr(id_of(game))));
}

TEST_F(ClubStorage, MendingDropsARecordOfAPurgedGameThatCameBack) {
  must("DELETE", game);
  const std::string key = "game/" + id_of(game);
  const std::optional<std::string> summary = club::kept(served.club(), key);
  must("DELETE", "/bin/" + id_of(game));
  served.club().journal().shelve({{key, summary.value()}});
  club::mend_club(served.club(), /*log_was_cut=*/false);
  EXPECT_EQ(club::kept(served.club(), key), std::nullopt);
}

}  // namespace
}  // namespace adjutant::test_support
