// The real program on a disk that is full or read-only, and its rolling backups.
#include <gmock/gmock.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <functional>
#include <thread>

#include "cli/serving.h"

namespace adjutant::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;

void wait_until(const std::function<bool()>& holds) {
  while (!holds()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
}

// A tmpfs that only this process and its children see.
class SmallDisk : public testing::Test {
 public:
  void SetUp() override {
    mounted = ::unshare(CLONE_NEWNS) == 0 &&
              ::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0 &&
              std::filesystem::create_directory(disk) &&
              ::mount("tmpfs", disk.c_str(), "tmpfs", 0, "size=24m") == 0;
    if (!mounted) GTEST_SKIP() << "mounting a tmpfs needs root";

    // A crash leaves the note in the write-ahead log, and an ended game has a seed to reveal.
    Serving server(data);
    branch = server.import("fife-and-drum-dispute");
    ASSERT_EQ(server.note(branch, "before"), 201);
    ended = server.import("fife-and-drum-tutorial");
    ASSERT_EQ(server.client.post(ended + "/actions", R"({"do": "end"})").status, 201);
    server.program.finish(SIGKILL);
  }
  void TearDown() override {
    if (mounted) ::umount2(disk.c_str(), MNT_DETACH);
  }

  void fill() const { std::ofstream(disk + "/filler") << std::string(std::size_t{25} << 20, 'x'); }
  void remount(unsigned long flags) const {
    ASSERT_EQ(::mount(nullptr, disk.c_str(), nullptr, MS_REMOUNT | flags, nullptr), 0);
  }

  void expect_reading_until(const std::string& cause, const std::function<void()>& mend) const {
    const std::string game = std::filesystem::path(ended).parent_path().parent_path().filename();
    EXPECT_EQ(adjutant({"export", game, scratch / "game.adjutant", "--data", data}).err, "");
    EXPECT_EQ(adjutant({"verify", scratch / "game.adjutant"}).status, 0);
    EXPECT_EQ(adjutant({"check", "--data", data}).status, 0);
    EXPECT_EQ(adjutant({"backup", scratch / "copy", "--data", data}).status, 0);
    EXPECT_THAT(adjutant({"import", "examples/fife-and-drum-charts.battle", "--data", data}).err,
                HasSubstr(cause));

    const Serving server(data);
    EXPECT_THAT(server.notes(branch), testing::ElementsAre("before"));
    EXPECT_EQ(server.get("/api/v1/games").at("items").size(), 2);
    EXPECT_EQ(server.client.get(ended + "/export?format=archive").status, 200);
    EXPECT_EQ(server.note(branch, "after"), 503);
    const auto health = server.client.get("/health");
    EXPECT_EQ(health.status, 503);
    EXPECT_THAT(health.body, AllOf(HasSubstr("read_only"), HasSubstr(cause)));

    mend();
    wait_until([&] { return server.get("/health").at("status") == "ok"; });
    EXPECT_EQ(server.note(branch, "after"), 201);
    EXPECT_THAT(server.notes(branch), testing::ElementsAre("before", "after"));
  }

  Scratch scratch;
  std::string disk = scratch / "disk";
  std::string data = disk + "/data";
  std::string branch;
  std::string ended;
  bool mounted = false;
};

TEST_F(SmallDisk, WhileItIsFullEverythingIsReadAndWritingResumesWithRoom) {
  fill();
  expect_reading_until("the disk is full", [&] { std::filesystem::remove(disk + "/filler"); });
}

TEST_F(SmallDisk, WhileItIsReadOnlyEverythingIsReadAndWritingResumesOnceItIsNot) {
  remount(MS_RDONLY);
  expect_reading_until("Read-only file system", [&] { remount(0); });
}

TEST_F(SmallDisk, AnOwnerWithNoTokenIsLentOneThatNoLogHolds) {
  std::filesystem::remove(data + "/owner.token");
  fill();
  Program server({"serve", "--data", data, "--port", "0"});
  const std::string line = server.line_with("owner.token");
  const std::string folder = std::filesystem::path(line.substr(line.find('/'))).parent_path();
  const std::string token = owner_token(folder);
  const test_support::HttpClient client(server.port(), {{"Authorization", "Bearer " + token}});
  EXPECT_EQ(client.get(branch + "/state").status, 200);
  const Finished stopped = server.finish(SIGTERM);
  EXPECT_EQ(stopped.status, 0);
  EXPECT_THAT(stopped.out + stopped.err, testing::Not(HasSubstr(token)));
  EXPECT_FALSE(std::filesystem::exists(folder));
}

TEST_F(SmallDisk, ABackupThatWouldCrowdItIsNotMade) {
  const Serving server(data);
  const auto refused = server.client.post("/api/v1/storage/backups", "");
  EXPECT_EQ(refused.status, 503);
  EXPECT_THAT(refused.body, HasSubstr("MiB free"));
  EXPECT_EQ(server.note(branch, "after"), 201);
}

// A limit on the size of its files needs no root, and stops its log too.
TEST(FullDisk, TheServerAndItsLogOutlastIt) {
  const Scratch scratch;
  Serving server(scratch / "data");
  const std::string branch = server.import("fife-and-drum-dispute");
  server.program.limit_files(0);
  for (int tries = 0; tries < 3; ++tries) EXPECT_EQ(server.note(branch, "a"), 503);
  EXPECT_EQ(server.get("/api/v1/health").at("writable"), false);
  EXPECT_EQ(server.client.get(branch + "/export?format=archive").status, 200);

  server.program.limit_files(RLIM_INFINITY);
  EXPECT_EQ(server.note(branch, "a"), 201);
  EXPECT_EQ(server.get("/api/v1/health").at("status"), "ok");
  EXPECT_EQ(server.client.get("/api/v1/bin").status, 200);
  EXPECT_THAT(server.program.finish(SIGTERM).err, HasSubstr("/api/v1/bin"));
}

TEST(RollingBackups, TheServerMakesThemUnaskedAndRepairFindsThem) {
  const Scratch scratch;
  const std::string data = scratch / "data";
  Serving server(data, "serve", {"--backup-every", "1s", "--backup-dir", scratch / "stick"});
  const std::string branch = server.import("fife-and-drum-dispute");
  wait_until([&] { return !server.get("/api/v1/storage").at("backups").empty(); });
  EXPECT_THAT(server.program.finish(SIGTERM).err, HasSubstr("Made the backup adjutant-"));

  std::filesystem::remove_all(data + "/db");
  EXPECT_THAT(adjutant({"repair", "--data", data}).out,
              AllOf(HasSubstr("Backup: " + scratch / "stick"), HasSubstr("From the backup: "),
                    testing::Not(HasSubstr("Lost"))));
  EXPECT_EQ(Serving(data).note(branch, "after"), 201);
}

TEST(RollingBackups, ASettingThatMakesNoSenseIsRefusedBeforeAnythingIsMade) {
  const Scratch scratch;
  for (const auto& [option, value] : {std::pair{"--backup-every", "30"},
                                      {"--backup-every", "25h"},
                                      {"--backup-every", "m"},
                                      {"--backup-keep", "0"},
                                      {"--backup-size", "0"}}) {
    const Finished refused = adjutant({"serve", "--data", scratch / "data", option, value});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(option));
  }
  EXPECT_FALSE(std::filesystem::exists(scratch / "data"));
}

}  // namespace
}  // namespace adjutant::cli
