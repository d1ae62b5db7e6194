#include <gmock/gmock.h>

#include <filesystem>

#include "cli/program.h"
#include "club/site/published.h"
#include "club/upkeep/upkeep.h"
#include "journal/journal.h"

namespace adjutant::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// The journal stays open throughout, as a running server would have it.
class Site : public testing::Test {
 protected:
  std::string open(const std::string& title, const std::string& date) {
    const std::string battle = "game system=free-play title=\"" + title + "\" date=" + date +
                               "\nside id=red name=Reds player=Ann\nside id=blue name=Blues\nturn"
                               "\nend winner=red";
    return club.open_game(replay::read_battle_file(battle), {club::Membership::owner()})
        .branch.game;
  }

  [[nodiscard]] Finished write() const {
    return adjutant({"site", folder, "--data", scratch / "data", "--title", "Leeds <Wargamers>"});
  }

  Scratch scratch;
  std::string folder = scratch / "site";
  std::unique_ptr<journal::Journal> journal = journal::Journal::open(scratch / "data");
  club::Club club{*journal};
};

TEST_F(Site, HasTheChosenGamesLatestFirstAndNoOthers) {
  const std::string later = open("Cowpens", "2026-04-01");
  const std::string earlier = open("<b>Camden", "2026-03-14");
  open("Private", "2026-05-01");
  for (const std::string& game : {later, earlier}) club::set_published(club, "Ann", game, true);

  EXPECT_THAT(write().out, HasSubstr("Wrote 2 games"));
  const std::string index = contents(folder + "/index.html");
  EXPECT_THAT(index,
              AllOf(HasSubstr("14 March 2026"), HasSubstr("Ann (Reds) against Blues"),
                    HasSubstr("Victory to the Reds"), HasSubstr("Leeds &lt;Wargamers&gt;"),
                    HasSubstr("href=\"game-" + later + ".html\""), Not(HasSubstr("Private"))));
  EXPECT_LT(index.find("Cowpens"), index.find("&lt;b&gt;Camden"));
  EXPECT_THAT(contents(folder + "/game-" + later + ".html"),
              AllOf(HasSubstr("<h1>Cowpens</h1>"), HasSubstr("href=\"index.html\"")));
}

TEST_F(Site, NeitherTheWriteUpNorTheReplayOfAGameInProgressHasItsSecrets) {
  const char* battle = R"(game system=free-play
    side id=red
    unit id=spies side=red name=Quzzaxle figures=3 secret=red
    turn
    note text=Quzzaxle secret=umpire
    note text=Drizzle)";
  const std::string game =
      club.open_game(replay::read_battle_file(battle), {club::Membership::owner()}).branch.game;
  club::set_published(club, "Ann", game, true);
  ASSERT_EQ(write().status, 0);
  for (const char* kind : {"/game-", "/replay-"}) {
    const std::string page = contents(folder + kind + game + ".html");
    EXPECT_NE(page.find("Drizzle"), std::string::npos) << kind;
    EXPECT_EQ(page.find("Quzzaxle"), std::string::npos) << kind;
  }
  EXPECT_THAT(contents(folder + "/game-" + game + ".html"), HasSubstr("replay-" + game + ".html"));
}

TEST_F(Site, LosesThePagesOfAGameThatIsTakenOffOrBinnedAndKeepsTheClubsOwnFiles) {
  const std::string off = open("Off", "2026-04-01");
  const std::string binned = open("Binned", "2026-04-02");
  for (const std::string& game : {off, binned}) club::set_published(club, "Ann", game, true);
  ASSERT_EQ(write().status, 0);
  std::filesystem::create_directory(folder + "/about");
  club::set_published(club, "Ann", off, false);
  club::bin_game(club, "Ann", binned);

  EXPECT_THAT(write().out, HasSubstr("tick Publish"));
  std::vector<std::string> left;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    left.push_back(file.path().filename());
  }
  EXPECT_THAT(left, testing::UnorderedElementsAre(".adjutant-site", "index.html", "about"));
}

TEST_F(Site, IsNotWrittenAmongSomebodyElsesFilesOrFromNothing) {
  const Finished mixed_up = adjutant({"site", scratch / "data"});
  EXPECT_EQ(mixed_up.status, 1);
  EXPECT_THAT(mixed_up.err, HasSubstr("give the data directory with --data"));
  EXPECT_THAT(adjutant({"site", folder, "--data", scratch / "none"}).err,
              HasSubstr("holds no Adjutant journal"));
  EXPECT_FALSE(std::filesystem::exists(folder));
}

}  // namespace
}  // namespace adjutant::cli
