#include <gmock/gmock.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <mutex>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

#include "cli/serving.h"

namespace adjutant::cli {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

TEST(Serve, AFileGivesTheSameStateOverHttpBeforeAndAfterARestart) {
  const Scratch scratch;
  std::map<std::string, std::string> branches;
  for (int run = 0; run < 2; ++run) {
    Serving server(scratch / "data");
    for (const std::string name :
         {"fife-and-drum-tutorial", "fife-and-drum-dispute", "fife-and-drum-charts"}) {
      if (run == 0) branches[name] = server.import(name);
      const Json expected =
          Json::parse(adjutant({"replay", "examples/" + name + ".battle", "--json"}).out);
      const Json state = server.get(branches[name] + "/state");
      for (const char* part : {"turn", "phase", "units", "waiting", "owed", "warnings"}) {
        EXPECT_EQ(state.at(part), expected.at(part)) << name << " " << part;
      }
    }
    const Finished stopped = server.program.finish(SIGTERM);
    EXPECT_EQ(stopped.status, 0);
    EXPECT_THAT(stopped.out + stopped.err, Not(HasSubstr(server.token)));
    std::istringstream log(stopped.err);
    for (std::string line; std::getline(log, line);) {
      EXPECT_TRUE(Json::parse(line).contains("event"));
    }
  }
}

TEST(Serve, ItsOutputLeadsToAPageThatSignsTheOwnerIn) {
  const Scratch scratch;
  Serving server(scratch / "data");
  ASSERT_EQ(server.client.get("/api/v1/health").status, 200);
  const Finished stopped = server.program.finish(SIGTERM);
  EXPECT_THAT(stopped.out, testing::ContainsRegex("open file:///.*/data/sign-in.html"));
  EXPECT_THAT(
      contents(scratch / "data/sign-in.html"),
      HasSubstr("url=http://127.0.0.1:" + std::to_string(server.port) + "/#token=" + server.token));
}

TEST(Serve, ASecondServerOnTheSameDirectoryOrPortIsRefused) {
  const Scratch scratch;
  const Serving first(scratch / "data");
  const Finished directory = adjutant({"serve", "--data", scratch / "data", "--port", "0"});
  EXPECT_EQ(directory.status, 1);
  EXPECT_THAT(directory.err, HasSubstr(scratch / "data"));
  const Finished port =
      adjutant({"serve", "--data", scratch / "other", "--port", std::to_string(first.port)});
  EXPECT_EQ(port.status, 1);
  EXPECT_THAT(port.err, HasSubstr(std::to_string(first.port)));
  EXPECT_EQ(first.client.get("/api/v1/health").status, 200);
}

TEST(Serve, TheDemoLoadsItsBattlesOnce) {
  const Scratch scratch;
  for (int run = 0; run < 2; ++run) {
    Serving demo(scratch / "data", "demo");
    EXPECT_EQ(demo.get("/api/v1/games").at("items").size(), 5);
    const auto campaigns = demo.get("/api/v1/campaigns").at("items");
    ASSERT_EQ(campaigns.size(), 1);
    EXPECT_EQ(campaigns.at(0).at("generated"), true);
    EXPECT_EQ(campaigns.at(0).at("game_ids").size(), 3);
    EXPECT_EQ(demo.program.finish(SIGINT).status, 0);
  }
}

TEST(Serve, KilledUnderLoadItKeepsEveryAcknowledgedActionOnce) {
  const Scratch scratch;
  std::string branch;
  std::mutex mutex;
  std::multiset<std::string> sent;
  std::vector<std::string> unanswered;
  for (int run = 0; run < 3; ++run) {
    Serving server(scratch / "data");
    if (run == 0) branch = server.import("fife-and-drum-dispute");
    for (const std::string& text : std::exchange(unanswered, {})) {
      EXPECT_LT(server.note(branch, text), 300);
    }
    const std::vector<std::string> stored = server.notes(branch);
    ASSERT_EQ(std::multiset<std::string>(stored.begin(), stored.end()), sent);

    std::atomic<int> numbers = 0;
    const auto scribe = [&] {
      for (int number = ++numbers; number < 10'000; number = ++numbers) {
        const std::string text = "n" + std::to_string(run) + "-" + std::to_string(number);
        bool answered = true;
        try {
          EXPECT_LT(server.note(branch, text), 300);
        } catch (const std::runtime_error&) {
          answered = false;
        }
        const std::lock_guard lock(mutex);
        sent.insert(text);
        if (!answered) return unanswered.push_back(text);
      }
    };
    const std::array<std::jthread, 4> scribes{std::jthread(scribe), std::jthread(scribe),
                                              std::jthread(scribe), std::jthread(scribe)};
    while (numbers < 40) std::this_thread::yield();
    server.program.finish(SIGKILL);
  }
}

TEST(Backup, BackUpRestoreAppendBackUpAndRestoreAgain) {
  const Scratch scratch;
  std::string branch;
  std::vector<std::string> notes;
  for (int round = 0; round < 3; ++round) {
    const std::string data = scratch / ("data" + std::to_string(round));
    const std::string backup = scratch / ("backup" + std::to_string(round));
    const Serving server(data);
    if (round == 0) branch = server.import("fife-and-drum-dispute");
    ASSERT_EQ(server.notes(branch), notes);
    ASSERT_LT(server.note(branch, notes.emplace_back("round" + std::to_string(round))), 300);
    ASSERT_EQ(adjutant({"backup", backup, "--data", data}).status, 0);
    const std::string restored = scratch / ("data" + std::to_string(round + 1));
    ASSERT_EQ(adjutant({"restore", backup, "--data", restored}).status, 0);
  }
  EXPECT_THAT(adjutant({"check", "--data", scratch / "data3"}).out, HasSubstr("Sound: games 1"));
  EXPECT_THAT(adjutant({"repair", "--data", scratch / "data3"}).out, HasSubstr("Nothing is wrong"));
}

TEST(Repair, AGameWhoseAdoptedBranchIsLostGoesOnFromWhatIsLeft) {
  const Scratch scratch;
  const std::string data = scratch / "data";
  Serving before(data);
  const std::string main = before.import("fife-and-drum-dispute");
  const std::string game = main.substr(0, main.find("/branches"));
  ASSERT_LT(before.note(main, "kept"), 300);
  ASSERT_LT(before.note(main, "spoilt"), 300);
  // Damage costs the rest of a 32 KiB block of the log, and the adoption must lie beyond that.
  for (int i = 0; i < 100; ++i) {
    ASSERT_LT(before.note(main, std::string(100, 'x') + std::to_string(i)), 300);
  }
  ASSERT_EQ(before.client.post(game + "/branches", R"({"name": "other"})").status, 201);
  ASSERT_EQ(before.client.request("PATCH", game + "/branches/other", R"({"adopt": true})").status,
            200);
  before.program.finish(SIGKILL);

  for (const auto& file : std::filesystem::directory_iterator(data + "/db")) {
    if (file.path().extension() != ".log") continue;
    std::string bytes = contents(file.path());
    bytes.at(bytes.find("spoilt")) = 'S';
    std::ofstream(file.path(), std::ios::binary) << bytes;
  }
  EXPECT_EQ(adjutant({"check", "--data", data}).status, 1);
  EXPECT_THAT(adjutant({"repair", "--data", data}).out,
              testing::AllOf(HasSubstr(", branch other\n"), HasSubstr("turn 1, on branch main\n")));

  const Serving after(data);
  EXPECT_EQ(after.get(game).at("line"), "main");
  EXPECT_THAT(after.notes(main), testing::ElementsAre("kept"));
  EXPECT_EQ(
      adjutant({"verify", "-"}, after.client.get(main + "/export?format=archive").body).status, 0);
}

}  // namespace
}  // namespace adjutant::cli
