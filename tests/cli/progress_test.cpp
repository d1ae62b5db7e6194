// Progress, seen through a pseudo-terminal. The delay is set, so the machine's speed decides
// nothing.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "cli/program.h"

namespace adjutant::cli {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using Arguments = std::vector<std::string>;

const std::string kDisputedBattle = "examples/fife-and-drum-dispute.battle";
const std::string kAtOnce = "ADJUTANT_PROGRESS_DELAY=0";

class Terminal {
 public:
  Terminal() : master_(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
    if (master_ < 0 || ::unlockpt(master_) != 0) throw std::runtime_error("no pseudo-terminal");
  }
  Terminal(const Terminal&) = delete;
  ~Terminal() { ::close(master_); }

  [[nodiscard]] std::string path() const { return ::ptsname(master_); }

  // All that is written until the program ends, or writes `enough`.
  [[nodiscard]] std::string read(const std::string& enough = "") const {
    std::string text;
    std::array<char, 256> block{};
    while (enough.empty() || text.find(enough) == std::string::npos) {
      const ssize_t size = ::read(master_, block.data(), block.size());
      if (size <= 0) break;
      text.append(block.data(), size);
    }
    return text;
  }

 private:
  int master_;
};

// As `adjutant`, with `err` being what the terminal was sent.
Finished watched(const Arguments& arguments, const std::string& delay = kAtOnce) {
  const Terminal terminal;
  Program program(arguments, "", {terminal.path(), {delay}});
  const std::string sent = terminal.read();
  Finished finished = program.finish();
  finished.err = sent;
  return finished;
}

// What stays on the screen, without trailing blanks: a carriage return goes back to overwrite.
std::string left_on_screen(const std::string& sent) {
  std::string screen;
  std::istringstream strokes(sent);
  for (std::string stroke; std::getline(strokes, stroke, '\r') && !stroke.starts_with('\n');) {
    screen.replace(0, stroke.size(), stroke);
  }
  return screen.substr(0, screen.find_last_not_of(' ') + 1);
}

void expect_shows(const Arguments& arguments, const std::string& pattern) {
  const Finished run = watched(arguments);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.err, ContainsRegex(pattern));
  EXPECT_EQ(left_on_screen(run.err), "");
}

TEST(Progress, ShowsForWorkOnABattleAndIsWipedAfter) {
  const Scratch scratch;
  std::string long_battle = "game system=free-play\n";
  for (int line = 0; line < 5000; ++line) long_battle += "note text=Tea\n";

  expect_shows({"generate", "pony-wars", "--turns", "1"}, "Generating: [0-9]+ s");
  expect_shows({"replay", scratch.write("long.battle", long_battle)},
               "Reading the battle: [0-9]+%");
  expect_shows({"report", kDisputedBattle}, "Writing the report: ");
  expect_shows({"simulate", kDisputedBattle, "--runs", "10"}, "Simulating.*: 100%");
}

TEST(Progress, ShowsForWorkOnArchivesAndDataDirectories) {
  const Scratch scratch;
  const std::string data = scratch / "data";
  const std::string archive = scratch / "game.adjutant";
  Program demo({"demo", "--data", data, "--port", "0"});
  static_cast<void>(demo.port());
  demo.finish(SIGTERM);
  std::istringstream games(adjutant({"export", "--data", data}).out);
  std::string game;
  std::getline(games, game);  // the headings
  games >> game;

  expect_shows({"export", game, archive, "--data", data}, "Exporting: 100%");
  expect_shows({"verify", archive}, "Verifying: 100%");
  expect_shows({"import", archive, "--data", scratch / "other"}, "Importing: 100%");
  expect_shows({"backup", scratch / "backup", "--data", data}, "Backing up: ");
  expect_shows({"restore", scratch / "backup", "--data", scratch / "restored"}, "Restoring: ");
  expect_shows({"check", "--data", data}, "Checking: ");
  expect_shows({"repair", "--data", data}, "Repairing: ");
}

TEST(Progress, NeverShowsOffATerminalNorInTheOutput) {
  const Finished piped =
      Program({"report", kDisputedBattle}, "", {.environment = {kAtOnce}}).finish();
  EXPECT_EQ(piped.err, "");
  EXPECT_EQ(watched({"report", kDisputedBattle}).out, piped.out);
}

TEST(Progress, ShowsOnlyOnceTheDelayIsOver) {
  EXPECT_EQ(watched({"report", kDisputedBattle}, "ADJUTANT_PROGRESS_DELAY=3600").err, "");

  // Minutes of work, cut short. The delay is the usual one.
  const Terminal terminal;
  const Program program({"generate", "free-play", "--units", "2000", "--turns", "1000000"}, "",
                        {terminal.path(), {"ADJUTANT_PROGRESS_DELAY="}});
  EXPECT_THAT(terminal.read(" s"), ContainsRegex("^Generating: [1-9]"));
}

TEST(Progress, MakesWayForAnError) {
  const Scratch scratch;
  const Finished run = watched({"replay", scratch.write("slip.battle", "trun")});
  EXPECT_THAT(run.err, HasSubstr("Reading the battle"));
  EXPECT_THAT(left_on_screen(run.err), testing::StartsWith("adjutant: "));
}

}  // namespace
}  // namespace adjutant::cli
