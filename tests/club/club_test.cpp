#include "club/club.h"

#include <gmock/gmock.h>

#include <thread>

#include "club/club_on_disk.h"
#include "club/codec/codec.h"
#include "club/codec/flat.h"
#include "club/history_cache.h"
#include "club/server_dice.h"
#include "replay/lines.h"
#include "rules/error.h"
#include "schemas/events.capnp.h"
#include "support/whole_archive.h"

namespace adjutant::club {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::ThrowsMessage;

const Reader kBritish{.audiences = {rules::read_audience("british")}};
const Reader kAmerican{.audiences = {rules::read_audience("american")}};

class ClubTest : public ClubOnDisk {
 protected:
  BranchKey open(const std::string& text = kTwoRegiments) {
    return club().open_game(read_battle_file(text), {kOwner}).branch;
  }

  Receipt act(const BranchKey& key, const std::string& notation,
              const Request& request = {kOwner}) {
    return enter(club(), key, notation, request);
  }

  void undo(const BranchKey& key, ActionId id) {
    club().apply(key, {kOwner}, command::Retract{id, ""});
  }

  HistoryPtr line(const BranchKey& key, const Reader& reader = Reader::umpire()) {
    return club().history(key, reader);
  }
  std::string unit(const BranchKey& key, const std::string& id) {
    return standing_of(line(key)->battle(), id);
  }
};

TEST_F(ClubTest, AForkAndItsParentGoTheirOwnWaysAndSurviveARestart) {
  const BranchKey main = open(contents("examples/fife-and-drum-dispute.battle"));
  const WhatIf seven_dice{line(main)->find("volley").id, fields("rule.dice=7")};
  const BranchKey fork = club().apply(main, {kOwner}, Fork{seven_dice, "seven"}).branch;
  act(main, "adjust unit=33rd losses=1");
  for (int run = 0; run < 2; ++run, restart()) {
    EXPECT_EQ(unit(main, "1md"), "19 routed");
    EXPECT_EQ(unit(fork, "1md"), "20 good");
    EXPECT_EQ(unit(fork, "33rd"), "29 good");
  }
}

TEST_F(ClubTest, AsOfShowsWhatWasBelievedBeforeACorrection) {
  const BranchKey key = open();
  const Receipt slip = act(key, "adjust unit=1md losses=9");
  undo(key, slip.action);
  EXPECT_EQ(unit(key, "1md"), "24 good");
  EXPECT_EQ(standing_of(club().history(key, {}, slip.history->head())->battle(), "1md"), "15 good");
}

TEST_F(ClubTest, ARetryGetsTheFirstReceipt) {
  const BranchKey key = open();
  const Request request{.caller = kOwner, .idempotency_key = "k", .fingerprint = "one"};
  const Receipt first = act(key, "adjust unit=1md losses=1", request);
  act(key, "adjust unit=1md losses=1");
  restart();
  const Receipt again = act(key, "adjust unit=1md losses=1", request);
  EXPECT_EQ(again.action, first.action);
  EXPECT_EQ(again.history->battle(), first.history->battle());
  EXPECT_EQ(unit(key, "1md"), "22 good");
  EXPECT_THROW(act(key, "turn", {.caller = kOwner, .idempotency_key = "k", .fingerprint = "two"}),
               journal::Error);
}

TEST_F(ClubTest, NonsenseOrAMovedHeadStoresNothing) {
  const BranchKey key = open();
  const Position head = line(key)->head();
  EXPECT_THROW(act(key, "turn\nfire unit=33rd target=nobody"), rules::Error);
  EXPECT_THROW(act(key, "turn", {.caller = kOwner, .expected_heads = {{head - 1}}}),
               journal::Error);
  EXPECT_EQ(club().journal().head(key), head);
}

TEST_F(ClubTest, ConcurrentScribesLoseNothing) {
  const BranchKey key = open();
  {
    std::vector<std::jthread> scribes;
    scribes.reserve(4);
    for (int i = 0; i < 4; ++i) {
      scribes.emplace_back([&] {
        for (int n = 0; n < 5; ++n) act(key, "adjust unit=1md losses=1");
      });
    }
  }
  EXPECT_EQ(unit(key, "1md"), "4 good");
}

TEST_F(ClubTest, ACellIsAskedForOnceAndCopiedIntoTheNextGame) {
  const std::string volley = "turn\nfire unit=1md target=33rd hit=1,2,3,4,5,6";
  const BranchKey first = open();
  EXPECT_THAT(act(first, volley).history->waiting(), SizeIs(1));
  const ActionId entry = act(first, "chart name=fire row=continentals column=C value=2").action;

  const BranchKey second = open();
  act(second, volley);
  EXPECT_EQ(standing_of(read_battle(write_battle(*line(second))).battle(), "33rd"), "14 good");

  undo(first, entry);
  EXPECT_EQ(unit(second, "33rd"), "14 good");
  EXPECT_THAT(act(open(), volley).history->waiting(), SizeIs(1));
}

TEST_F(ClubTest, UndoingASlipBringsBackTheClubsValueWhichAWhatIfThenUses) {
  act(open(), "chart name=fire row=regulars column=A value=7");
  const BranchKey other = open();
  undo(other, act(other, "chart name=fire row=regulars column=A value=2").action);

  const BranchKey main = open();
  const ActionId volley = act(main, "turn\nfire unit=33rd target=1md hit=2,6,7,8").action;
  const Receipt flank = club().apply(main, {kOwner}, Fork{{volley, fields("class=A")}, "flank"});
  EXPECT_EQ(standing_of(flank.history->battle(), "1md"), "21 good");
}

TEST_F(ClubTest, AClubsOwnValueForAPublishedCellHoldsFromTheStart) {
  act(open(), "chart name=fire row=regulars column=C value=1");
  const BranchKey next = open();
  act(next, "turn\nfire unit=33rd target=1md hit=1,2,3,4");
  EXPECT_EQ(unit(next, "1md"), "23 good");
}

TEST_F(ClubTest, ServerDiceComeFromTheCommittedSeedAndCannotBeClaimed) {
  const BranchKey key = open();
  const Receipt volley = act(key, "turn\nfire unit=33rd target=1md hit.source=server");
  const std::string seed = club().metadata().dice_seed(key.game).value();
  EXPECT_EQ(volley.history->opened().dice_commitment, commitment_to(seed));
  const std::vector<rules::Face>& faces =
      volley.history->load(volley.action).action.rolls.at("hit").faces;
  ASSERT_THAT(faces, SizeIs(4));
  EXPECT_EQ(faces[3], (rules::Face{server_dice(seed, "main")(volley.action)("hit", 3, 10) + 1,
                                   rules::Source::server}));
  EXPECT_THAT(write_battle(*volley.history), HasSubstr("hit.source=server"));
  EXPECT_THAT([&] { act(key, "fire unit=33rd target=1md hit=1,1,1,1 hit.source=server"); },
              ThrowsMessage<rules::Error>(HasSubstr("only the server")));
}

TEST_F(ClubTest, AHiddenUnitsVolleyShowsOnlyItsEffect) {
  const BranchKey key = open();
  act(key, "unit id=ambush side=american type=riflemen figures=3 secret=american\nturn");
  const ActionId volley = act(key, "fire unit=ambush target=33rd hit=1,2,9",
                              {{key.game, Role::player, "american", "Bob"}})
                              .action;

  EXPECT_EQ(line(key, kAmerican)->battle().units.size(), 3);
  EXPECT_EQ(standing_of(line(key, kBritish)->battle(), "33rd"), "14 good");
  EXPECT_THAT(write_battle(*line(key, kBritish)),
              AllOf(HasSubstr("losses=2"), Not(HasSubstr("ambush"))));
  EXPECT_THAT(
      [&] {
        act(key, "reveal unit=ambus", {{key.game, Role::player, "british", "Ann"}});
      },
      ThrowsMessage<rules::Error>(Not(HasSubstr("ambush"))));

  undo(key, volley);
  EXPECT_EQ(standing_of(line(key, kBritish)->battle(), "33rd"), "16 good");
  act(key, "reveal unit=ambush");
  EXPECT_EQ(line(key, kBritish)->battle(), line(key)->battle());
}

TEST_F(ClubTest, SecretsComeOutWhenRevealedOrWhenTheGameEnds) {
  const BranchKey key = open();
  const ActionId first = act(key, "note text=first secret=umpire").action;
  act(key, "note text=second secret=umpire");
  club().apply(key, {kOwner}, command::Reveal{first});
  EXPECT_THAT(write_battle(*line(key, {})), AllOf(HasSubstr("first"), Not(HasSubstr("second"))));
  act(key, "end");
  EXPECT_THAT(write_battle(*line(key, {})), HasSubstr("second"));
}

TEST_F(ClubTest, AnAdoptedForkIsWherePlayContinues) {
  const BranchKey main = open();
  const BranchKey fork = club().apply(main, {kOwner}, Fork{.name = "other"}).branch;
  act(fork, "turn\nturn");
  EXPECT_EQ(club().metadata().game(main.game).turn, 0);
  club().apply(fork, {kOwner}, UpdateBranch{.adopt = true});
  EXPECT_EQ(club().metadata().game(main.game).line, "other");
  EXPECT_EQ(club().metadata().game(main.game).turn, 2);
  EXPECT_THROW(club().apply(fork, {kOwner}, UpdateBranch{.archived = true}), Error);
  EXPECT_THAT(line(main)->waiting(), IsEmpty());
}

// Among so many, some are all but certain to share a writer slot.
TEST_F(ClubTest, EachOfManyGamesKeepsItsOwnSummary) {
  std::vector<BranchKey> games(150);
  for (BranchKey& key : games) key = open();
  for (const BranchKey& key : games) act(key, "turn");
  for (const BranchKey& key : games) EXPECT_EQ(club().metadata().game(key.game).turn, 1);
}

TEST_F(ClubTest, TheSummaryFollowsOnlyTheBranchThatWasAdopted) {
  const BranchKey main = open();
  const BranchKey fork = club().apply(main, {kOwner}, Fork{.name = "other"}).branch;
  act(main, "turn");
  club().apply(fork, {kOwner}, UpdateBranch{.adopt = true});
  act(main, "turn\nturn\nturn");
  act(fork, "turn\nturn");
  EXPECT_EQ(club().metadata().game(main.game).line, "other");
  EXPECT_EQ(club().metadata().game(main.game).turn, 2);
}

TEST_F(ClubTest, ALabelThatOnlyUndoneActionsHaveNamesTheLastOfThem) {
  const BranchKey key = open();
  const ActionId first = act(key, "note text=first").action;
  const ActionId second = act(key, "note text=second as=x").action;
  undo(key, second);
  club().apply(key, {kOwner}, command::Amend{first, fields("as=x"), ""});
  EXPECT_EQ(line(key)->labelled("x"), first);
  undo(key, first);
  EXPECT_EQ(line(key)->labelled("x"), second);
  restart();
  EXPECT_EQ(line(key)->labelled("x"), second);
}

TEST_F(ClubTest, ALineThatIsDecodedAfterItIsHandedOutCountsAgainstTheCache) {
  constexpr std::size_t kNotes = 1'000;
  std::string battle = kTwoRegiments;
  for (std::size_t note = 0; note < kNotes; ++note) battle += "note text=more\n";
  const BranchKey walked = open(battle);
  const BranchKey other = open();
  HistoryCache cache(club().journal());
  const auto read = [&](const BranchKey& key) {
    return cache.reaching(key, Reader::umpire(), club().journal().head(key));
  };
  read(walked)->walk(replay::kFirstPlace, [](const auto&, const auto&) { return true; });
  const std::size_t before = cache.weight();
  std::this_thread::sleep_for(std::chrono::milliseconds(60));  // until the next weighing
  read(other);
  EXPECT_GT(cache.weight(), before + kNotes * sizeof(ActionRecord));
}

TEST_F(ClubTest, AGameInPlayStaysInAFullCacheUntilMuchOfItIsDecoded) {
  std::string battle = kTwoRegiments;
  for (int note = 0; note < 400; ++note) battle += "note text=more\n";
  const BranchKey in_play = open(battle);
  // Secrets are held decoded, at 3 KB each.
  for (int note = 0; note < 9'000; ++note) battle += "note text=psst secret=british\n";
  const BranchKey heavy = open(battle);
  HistoryCache cache(club().journal());
  const auto read = [&](const BranchKey& key) {
    return cache.reaching(key, Reader::umpire(), club().journal().head(key));
  };
  const auto use_others = [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(60));  // until the next weighing
    for (int other = 0; other < 4; ++other) read(open());
  };
  for (const BranchKey& key : {heavy, in_play}) {
    cache.offer(key, read(key), HistoryCache::Use::written);
  }
  const std::weak_ptr held = read(in_play);

  use_others();
  ASSERT_GT(cache.weight(), 24 << 20);
  ASSERT_FALSE(held.expired());
  read(in_play)->walk(replay::kFirstPlace, [](const auto&, const auto&) { return true; });
  use_others();
  EXPECT_TRUE(held.expired());
}

TEST_F(ClubTest, EnteringARollLeavesEarlierActionsInTheLog) {
  const BranchKey key = open();
  act(key, "turn\nfire unit=33rd target=1md class=C hit=9,9,9,9,9,9,9");
  restart();
  const ActionId again = act(key, "fire unit=33rd target=1md class=C hit=9,9,9,9,9,9,9").action;
  EXPECT_EQ(line(key)->loaded(), 0);
  EXPECT_EQ(line(key)->load(again).resolved.duplicate_of.next(), again);
}

// A stream holds its game's system for as long as it is open.
TEST_F(ClubTest, AGamesSystemDoesNotKeepItsHistoryInMemory) {
  const BranchKey key = open();
  const HistoryPtr history = club().history(key, Reader::umpire());
  const auto holders = history.use_count();
  const rules::SystemPtr system = club().system(key);
  EXPECT_EQ(system->name, "fife-and-drum");
  EXPECT_EQ(history.use_count(), holders);
}

TEST(Resolver, GivesAGameASystemThatWasMadeAtRunTime) {
  const auto skirmish = [](const rules::Opening& opening) -> rules::SystemPtr {
    if (opening.system != "skirmish") return rules::built_in_system(opening);
    auto system = std::make_shared<rules::System>(rules::system_named("free-play"));
    system->name = opening.system;
    return system;
  };
  const test_support::Scratch scratch;
  const auto journal = journal::Journal::open(scratch / "data");
  Club first(*journal, skirmish);
  const std::string battle = "game system=skirmish\nside id=red\nunit id=mob side=red figures=9";
  const BranchKey key = first.open_game(read_battle_file(battle, skirmish), {kOwner}).branch;
  enter(first, key, "adjust unit=mob losses=2");
  first.apply(key, {kOwner}, Fork{{{3}, fields("losses=5")}, "worse"});

  const auto elsewhere = journal::Journal::open(scratch / "elsewhere");
  Club second(*elsewhere, skirmish);
  import_archive(second, export_archive(first, key.game, Reader::umpire()), {kOwner});
  EXPECT_EQ(standing_of(second.history(key, {})->battle(), "mob"), "7 good");
  EXPECT_EQ(standing_of(second.history({key.game, "worse"}, {})->battle(), "mob"), "4 good");
  EXPECT_THAT([&] { Club(*journal).history(key, {}); },
              ThrowsMessage<Error>(HasSubstr("no rule system")));
}

TEST_F(ClubTest, AUnitThatJoinedHurtIsSavedAtFullStrength) {
  const BranchKey key = open();
  act(key, "unit id=2md side=american type=continentals figures=19 casualties=5 status=shaken");
  const StatedActions saved = mustered_in(*line(key), "american");
  const Draft mustered = play_through({{"fife-and-drum"}, saved});
  EXPECT_EQ(standing_of(mustered, "2md"), "24 good");
  EXPECT_EQ(mustered.history().battle()[rules::UnitId{"2md"}].casualties, 0);
}

TEST_F(ClubTest, ARequestWithNoCallerChangesNothing) {
  const BranchKey key = open();
  const Position head = club().journal().head(key);
  for (const Command& asked : {Command{command::Retract{"a4"}}, Command{EnterBatch{}},
                               Command{Fork{}}, Command{UpdateBranch{.title = "Mine"}}}) {
    EXPECT_THAT([&] { club().apply(key, {}, asked); },
                ThrowsMessage<Error>(HasSubstr("not joined")));
  }
  EXPECT_THROW(club().open_game(read_battle_file(kTwoRegiments), {}), Error);
  EXPECT_EQ(club().journal().head(key), head);
}

TEST_F(ClubTest, AReasonThatReadsLikeABorrowedCellsDoesNotKeepACellFromTheClub) {
  const BranchKey key = open();
  const ActionId entry =
      act(key, R"(chart name=fire row=continentals column=C value=2 why="From the club's charts")")
          .action;
  const rules::System& system = rules::system_named("fife-and-drum");
  EXPECT_THAT(club().metadata().charts(system), SizeIs(1));
  restart();
  undo(key, entry);
  EXPECT_THAT(club().metadata().charts(system), IsEmpty());
  club().apply(key, {kOwner}, command::Restore{entry});
  EXPECT_THAT(club().metadata().charts(system), SizeIs(1));
}

TEST(Codec, AnOldLogsBorrowedCellIsKnownByItsReason) {
  const auto borrowed_in = [](std::uint16_t format) {
    const std::string payload = flatten<schemas::Event>([&](schemas::Event::Builder event) {
      event.setFormat(format);
      event.initDeclared().setWhy("From the club's charts");
    });
    const Event event = decode({.audience = "everyone", .payload = payload}).event;
    return std::get<Declared>(event.body).action.borrowed;
  };
  EXPECT_TRUE(borrowed_in(1));
  EXPECT_FALSE(borrowed_in(2));
}

TEST(Codec, ANewerFormatIsRefusedNamingBothVersions) {
  const std::string payload =
      flatten<schemas::Event>([](schemas::Event::Builder event) { event.setFormat(7); });
  EXPECT_THAT([&] { decode({.position = 1, .payload = payload}); },
              ThrowsMessage<Error>(AllOf(HasSubstr("version 7"), HasSubstr("up to version 2"))));
}

TEST(Codec, APayloadReadsAtAnyAlignmentAndACutOneIsDamaged) {
  const Event event{{3}, {}, Retracted{"Wrong unit"}};
  const std::string bytes = " " + encode(event, "").payload;
  const std::string_view payload = std::string_view(bytes).substr(1);
  EXPECT_EQ(decode({.audience = "everyone", .payload = payload}).event, event);
  for (std::size_t size = 0; size < payload.size(); ++size) {
    EXPECT_THROW(decode({.audience = "everyone", .payload = payload.substr(0, size)}), Error)
        << size;
  }
}

}  // namespace
}  // namespace adjutant::club
