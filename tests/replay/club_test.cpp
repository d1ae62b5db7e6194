#include "replay/club/club.h"

#include <gmock/gmock.h>

#include <thread>

#include "replay/clubhouse.h"
#include "replay/codec/codec.h"
#include "replay/codec/flat.h"
#include "replay/lines.h"
#include "replay/server_dice.h"
#include "rules/error.h"
#include "schemas/events.capnp.h"

namespace adjutant::replay {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::ThrowsMessage;

const Reader kBritish{.audiences = {rules::read_audience("british")}};
const Reader kAmerican{.audiences = {rules::read_audience("american")}};

class ClubTest : public Clubhouse {
 protected:
  BranchKey open(const std::string& text = kTwoRegiments) {
    return club().open_game(read_battle_file(text), {}).branch;
  }

  Receipt act(const BranchKey& key, const std::string& notation, const Request& request = {}) {
    return club().write(key, request, [&](Draft& draft) { return enter(draft, notation); });
  }

  void undo(const BranchKey& key, ActionId id) {
    club().write(key, {}, [&](Draft& draft) {
      draft.retract(id, "");
      return id;
    });
  }

  LinePtr line(const BranchKey& key, const Reader& reader = Reader::umpire()) {
    return club().line(key, reader);
  }
  std::string unit(const BranchKey& key, const std::string& id) {
    return standing_of(line(key)->battle(), id);
  }
};

TEST_F(ClubTest, AForkAndItsParentGoTheirOwnWaysAndSurviveARestart) {
  const BranchKey main = open(contents("examples/fife-and-drum-dispute.battle"));
  const BranchKey fork = club()
                             .fork(main, "seven", "", {},
                                   [](const Line& parent) {
                                     return WhatIf{parent.find("volley").id, fields("rule.dice=7")};
                                   })
                             .branch;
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
  EXPECT_EQ(standing_of(club().line(key, {}, slip.line->head())->battle(), "1md"), "15 good");
}

TEST_F(ClubTest, ARetryGetsTheFirstReceipt) {
  const BranchKey key = open();
  const Request request{.idempotency_key = "k", .fingerprint = "one"};
  const Receipt first = act(key, "adjust unit=1md losses=1", request);
  act(key, "adjust unit=1md losses=1");
  restart();
  const Receipt again = act(key, "adjust unit=1md losses=1", request);
  EXPECT_EQ(again.action, first.action);
  EXPECT_EQ(again.line->battle(), first.line->battle());
  EXPECT_EQ(unit(key, "1md"), "22 good");
  EXPECT_THROW(act(key, "turn", {.idempotency_key = "k", .fingerprint = "two"}), journal::Error);
}

TEST_F(ClubTest, NonsenseOrAMovedHeadStoresNothing) {
  const BranchKey key = open();
  const Position head = line(key)->head();
  EXPECT_THROW(act(key, "turn\nfire unit=33rd target=nobody"), rules::Error);
  EXPECT_THROW(act(key, "turn", {.expected_head = head - 1}), journal::Error);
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
  EXPECT_THAT(act(first, volley).line->waiting(), SizeIs(1));
  const ActionId entry = act(first, "chart name=fire row=continentals column=C value=2").action;

  const BranchKey second = open();
  act(second, volley);
  EXPECT_EQ(standing_of(read_battle(write_battle(*line(second))).battle(), "33rd"), "14 good");

  undo(first, entry);
  EXPECT_EQ(unit(second, "33rd"), "14 good");
  EXPECT_THAT(act(open(), volley).line->waiting(), SizeIs(1));
}

TEST_F(ClubTest, UndoingASlipBringsBackTheClubsValueWhichAWhatIfThenUses) {
  act(open(), "chart name=fire row=regulars column=A value=7");
  const BranchKey other = open();
  undo(other, act(other, "chart name=fire row=regulars column=A value=2").action);

  const BranchKey main = open();
  const ActionId volley = act(main, "turn\nfire unit=33rd target=1md hit=2,6,7,8").action;
  const Receipt flank = club().fork(main, "flank", "", {}, [&](const Line&) {
    return WhatIf{volley, fields("class=A")};
  });
  EXPECT_EQ(standing_of(flank.line->battle(), "1md"), "21 good");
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
  const std::string seed = club().shelves().dice_seed(key.game).value();
  EXPECT_EQ(volley.line->opened().dice_commitment, commitment_to(seed));
  const std::vector<rules::Face>& faces =
      (*volley.line)[volley.action].action.rolls.at("hit").faces;
  ASSERT_THAT(faces, SizeIs(4));
  EXPECT_EQ(faces[3], (rules::Face{server_dice(seed, "main")(volley.action)("hit", 3, 10) + 1,
                                   rules::Source::server}));
  EXPECT_THAT(write_battle(*volley.line), HasSubstr("hit.source=server"));
  EXPECT_THAT([&] { act(key, "fire unit=33rd target=1md hit=1,1,1,1 hit.source=server"); },
              ThrowsMessage<rules::Error>(HasSubstr("only the server")));
}

TEST_F(ClubTest, AHiddenUnitsVolleyShowsOnlyItsEffect) {
  const BranchKey key = open();
  act(key, "unit id=ambush side=american type=riflemen figures=3 secret=american\nturn");
  const ActionId volley =
      act(key, "fire unit=ambush target=33rd hit=1,2,9", {.reader = kAmerican}).action;

  EXPECT_EQ(line(key, kAmerican)->battle().units.size(), 3);
  EXPECT_EQ(standing_of(line(key, kBritish)->battle(), "33rd"), "14 good");
  EXPECT_THAT(write_battle(*line(key, kBritish)),
              AllOf(HasSubstr("losses=2"), Not(HasSubstr("ambush"))));
  EXPECT_THAT([&] { act(key, "reveal unit=ambus", {.reader = kBritish}); },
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
  club().write(key, {}, [&](Draft& draft) {
    draft.reveal(first);
    return first;
  });
  EXPECT_THAT(write_battle(*line(key, {})), AllOf(HasSubstr("first"), Not(HasSubstr("second"))));
  act(key, "end");
  EXPECT_THAT(write_battle(*line(key, {})), HasSubstr("second"));
}

TEST_F(ClubTest, AnAdoptedForkIsWherePlayContinues) {
  const BranchKey main = open();
  const BranchKey fork =
      club().fork(main, "other", "", {}, [](const Line&) { return WhatIf{}; }).branch;
  act(fork, "turn\nturn");
  EXPECT_EQ(club().shelves().game(main.game).turn, 0);
  club().update_branch(fork, {.adopt = true});
  EXPECT_EQ(club().shelves().game(main.game).line, "other");
  EXPECT_EQ(club().shelves().game(main.game).turn, 2);
  EXPECT_THROW(club().update_branch(fork, {.archived = true}), Error);
  EXPECT_THAT(line(main)->waiting(), IsEmpty());
}

// Among so many, some are all but certain to share a writer's desk.
TEST_F(ClubTest, EachOfManyGamesKeepsItsOwnCard) {
  std::vector<BranchKey> games(150);
  for (BranchKey& key : games) key = open();
  for (const BranchKey& key : games) act(key, "turn");
  for (const BranchKey& key : games) EXPECT_EQ(club().shelves().game(key.game).turn, 1);
}

TEST_F(ClubTest, TheCardFollowsOnlyTheBranchThatWasAdopted) {
  const BranchKey main = open();
  const BranchKey fork =
      club().fork(main, "other", "", {}, [](const Line&) { return WhatIf{}; }).branch;
  act(main, "turn");
  club().update_branch(fork, {.adopt = true});
  act(main, "turn\nturn\nturn");
  act(fork, "turn\nturn");
  EXPECT_EQ(club().shelves().game(main.game).line, "other");
  EXPECT_EQ(club().shelves().game(main.game).turn, 2);
}

TEST_F(ClubTest, ALabelThatOnlyUndoneActionsHaveNamesTheLastOfThem) {
  const BranchKey key = open();
  const ActionId first = act(key, "note text=first").action;
  const ActionId second = act(key, "note text=second as=x").action;
  undo(key, second);
  club().write(key, {}, [&](Draft& draft) {
    draft.amend(first, fields("as=x"), "");
    return first;
  });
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
  const BranchKey exported = open(battle);
  const BranchKey other = open();
  LineCache cache(club().journal());
  const auto read = [&](const BranchKey& key) {
    return cache.reaching(key, Reader::umpire(), club().journal().head(key));
  };
  write_battle(*read(exported));
  const std::size_t before = cache.weight();
  std::this_thread::sleep_for(std::chrono::milliseconds(60));  // until the next weighing
  read(other);
  EXPECT_GT(cache.weight(), before + kNotes * sizeof(Play));
}

TEST(Codec, ANewerFormatIsRefusedNamingBothVersions) {
  const std::string payload =
      flatten<schemas::Event>([](schemas::Event::Builder event) { event.setFormat(7); });
  EXPECT_THAT([&] { decode({.position = 1, .payload = payload}); },
              ThrowsMessage<Error>(AllOf(HasSubstr("version 7"), HasSubstr("version 1"))));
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
}  // namespace adjutant::replay
