// Importing later copies of a `.battle` file. Every chart value here is made up.
#include <gmock/gmock.h>

#include <future>

#include "club/club_on_disk.h"
#include "club/games/copies/import.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "support/whole_archive.h"

namespace adjutant::club {
namespace {

using testing::HasSubstr;
using Outcome = Imported::Outcome;

// Actions a1 to a5. The 33rd fire four dice, and hit on 5 or less.
const std::string kMuster = R"(game system=fife-and-drum id=k7
  side id=british
  side id=american
  unit id=33rd side=british type=regulars figures=16
  unit id=1md side=american type=continentals figures=24
  turn
)";
const std::string kOneHit = "fire unit=33rd target=1md hit=1,9,9,9\n";
const std::string kTwoHits = "fire unit=33rd target=1md hit=1,2,9,9\n";
const std::string kThreeHits = "fire unit=33rd target=1md hit=1,2,3,9\n";
const std::string kTurn = "turn\n";

class LaterCopy : public ClubOnDisk {
 protected:
  Imported import(const std::string& text) {
    Imported done = club().open_file(read_battle_file(text), {kOwner});
    game_ = done.receipt.branch.game;
    return done;
  }
  BranchKey line() { return {game_, club().metadata().game(game_).line}; }
  HistoryPtr on(const std::string& branch) {
    return club().history({game_, branch}, Reader::umpire());
  }
  int marylanders(const std::string& branch) { return on(branch)->battle().units[1].figures; }
  int games() {
    int count = 0;
    club().metadata().games("", [&](const GameSummary&) { return ++count > 0; });
    return count;
  }

 private:
  std::string game_;
};

TEST_F(LaterCopy, AddsOnlyTheRestEvenAfterARestart) {
  EXPECT_EQ(import(kMuster + kOneHit).outcome, Outcome::opened);
  restart();
  const Imported longer = import(kMuster + kOneHit + "turn 2\n" + kTwoHits);
  EXPECT_EQ(longer.outcome, Outcome::extended);
  EXPECT_EQ(longer.text, "Added 2 actions to the game, which had the rest already.");
  EXPECT_EQ(marylanders("main"), 21);
  EXPECT_EQ(games(), 1);
}

TEST_F(LaterCopy, ThatIsTheSameOrOlderChangesNothing) {
  const Position head = import(kMuster + kOneHit + kTurn).receipt.history->head();
  EXPECT_EQ(import(kMuster + kOneHit + kTurn).outcome, Outcome::unchanged);
  EXPECT_THAT(import(kMuster).text, HasSubstr("has later entries"));
  EXPECT_EQ(on("main")->head(), head);
}

TEST_F(LaterCopy, WithNoIdOrAnotherIsANewGame) {
  import(kTwoRegiments);
  import(kTwoRegiments);
  import(kMuster);
  import("game system=fife-and-drum id=k8");
  EXPECT_EQ(games(), 4);
}

TEST_F(LaterCopy, CorrectedOnThePhoneBecomesTheLineAndKeepsTheOldRecord) {
  import(kMuster + kOneHit + kTurn);
  const std::string corrected = kMuster + kThreeHits + kTurn + kTwoHits;
  const Imported done = import(corrected);
  EXPECT_EQ(done.outcome, Outcome::corrected);
  EXPECT_THAT(done.text, HasSubstr("starting in turn 1"));
  EXPECT_EQ(line().branch, "file-1");
  EXPECT_EQ(marylanders("file-1"), 19);
  EXPECT_EQ(marylanders("main"), 23);

  EXPECT_EQ(import(kMuster + kOneHit + kTurn).outcome, Outcome::unchanged);
  EXPECT_EQ(import(corrected + kTurn + kOneHit).outcome, Outcome::extended);
  EXPECT_EQ(marylanders("file-1"), 18);
  EXPECT_TRUE(verify(archive_of(club(), line().game, Reader::umpire()), {}).sound());
}

TEST_F(LaterCopy, MayCorrectItsVeryFirstAction) {
  import(kMuster + kOneHit);
  std::string renamed = kMuster + kOneHit;
  renamed.insert(renamed.find("id=british") + 10, " name=Crown");
  EXPECT_EQ(import(renamed).outcome, Outcome::corrected);
  EXPECT_EQ(on("file-1")->battle().sides.at(0).name, "Crown");
  EXPECT_EQ(marylanders("file-1"), 23);
}

TEST_F(LaterCopy, MayCorrectAChartCellThatEarlierActionsRead) {
  const std::string volley = kMuster +
                             "unit id=levy side=british type=militia figures=16\n"
                             "fire unit=levy target=1md hit=1,2,3,4\n"
                             "chart name=fire row=militia column=C value=";
  import(volley + "1\n");
  EXPECT_EQ(marylanders("main"), 23);
  EXPECT_EQ(import(volley + "3\n").outcome, Outcome::corrected);
  EXPECT_EQ(marylanders("file-1"), 21);
  EXPECT_EQ(import(volley + "3\nturn").outcome, Outcome::extended);
  EXPECT_TRUE(club().metadata().charts(on("main")->system()).empty());
}

TEST_F(LaterCopy, KeepsCorrectionsAndNotesMadeAtTheServer) {
  import(kMuster + kOneHit);
  club().apply(line(), {kOwner}, command::Amend{"a6", {{"hit", "1,2,3,9"}}, ""});
  enter(club(), line(), "note text=Checked");
  const std::string longer = kMuster + kOneHit + "adjust unit=1md losses=2 because=a6\n";
  EXPECT_EQ(import(longer).outcome, Outcome::extended);
  EXPECT_EQ(marylanders("main"), 19);
  EXPECT_EQ(import(longer).outcome, Outcome::unchanged);

  EXPECT_EQ(import(longer + "adjust unit=1md losses=1 because=a7").outcome, Outcome::extended);
  EXPECT_EQ(on("main")->find("a9").action.because, "a8");
  // Both have now changed the volley, so neither is thrown over for the other.
  EXPECT_EQ(import(kMuster + kTwoHits + kTurn + kTurn + kTurn).outcome, Outcome::diverged);
  EXPECT_EQ(marylanders("main"), 18);
}

TEST_F(LaterCopy, OfAGameThatWentOnAtTheServerGetsOneBranch) {
  import(kMuster + kOneHit);
  enter(club(), line(), kTurn + kThreeHits);
  EXPECT_EQ(import(kMuster + kOneHit).outcome, Outcome::unchanged);

  const std::string longer = kMuster + kOneHit + kTurn + kTwoHits;
  const Imported done = import(longer);
  EXPECT_EQ(done.outcome, Outcome::diverged);
  EXPECT_THAT(done.text, HasSubstr("starting in turn 2"));
  EXPECT_EQ(import(longer).outcome, Outcome::unchanged);
  EXPECT_EQ(import(longer + kTurn + kTwoHits).added, 2);

  EXPECT_EQ(line().branch, "main");
  EXPECT_EQ(marylanders("main"), 20);
  EXPECT_EQ(marylanders("file-1"), 19);
  EXPECT_EQ(club().tree(line().game).size(), 2);
}

TEST_F(LaterCopy, DoesNotDoubleWhatTheServerLoggedToo) {
  import(kMuster);
  enter(club(), line(), kOneHit);
  EXPECT_EQ(import(kMuster + kOneHit + kTurn).added, 1);
  EXPECT_EQ(marylanders("main"), 23);
}

TEST_F(LaterCopy, MayHoldDiceThatThePhoneRolled) {
  const std::string rolled = "fire unit=33rd target=1md hit=1,9,9,9 hit.source=server\n" + kTurn;
  import(kMuster + rolled);
  EXPECT_EQ(import(kMuster + rolled + rolled).added, 2);
  EXPECT_EQ(import(kMuster + rolled + rolled + rolled).added, 2);
  EXPECT_EQ(marylanders("main"), 21);
  EXPECT_TRUE(verify(archive_of(club(), line().game, Reader::umpire()), {}).sound());
}

TEST_F(LaterCopy, WithABadLineOrOtherRulesStoresNothing) {
  const Position head = import(kMuster).receipt.history->head();
  EXPECT_THROW(import(kMuster + kOneHit + "move unit=nobody"), rules::Error);
  EXPECT_THROW(import("game system=free-play id=k7\nturn"), replay::Error);
  EXPECT_EQ(on("main")->head(), head);
  EXPECT_EQ(games(), 1);
}

TEST_F(LaterCopy, MayBeImportedByADeputyButNotByAPlayer) {
  import(kMuster);
  const BattleFile longer = read_battle_file(kMuster + kOneHit);
  const Membership player{line().game, Role::player, "british", "Red"};
  EXPECT_THROW(club().open_file(longer, {player}), replay::Error);
  const Membership deputy{.role = Role::deputy, .name = "Second", .person = "p1"};
  EXPECT_EQ(club().open_file(longer, {deputy}).outcome, Outcome::extended);
}

TEST_F(LaterCopy, SentTwiceAtOnceMakesOneGame) {
  const auto send = [&] { club().open_file(read_battle_file(kMuster + kOneHit), {kOwner}); };
  auto other = std::async(std::launch::async, send);
  send();
  other.get();
  EXPECT_EQ(games(), 1);
}

}  // namespace
}  // namespace adjutant::club
