// What is kept between reads: shared histories, luck and reports. A kept answer is held against one
// that is worked out from nothing.
#include <gmock/gmock.h>

#include <random>
#include <regex>

#include "api/access/guests.h"
#include "api/json/luck.h"
#include "club/commands.h"
#include "club/history_cache.h"
#include "club/memo_cache.h"
#include "replay/report/report.h"
#include "rules/generator.h"

namespace adjutant::club {
namespace {

using replay::ActionId;
using replay::MemoizedHistory;
using replay::Reader;
using testing::HasSubstr;
using testing::Not;

// Actions a1 to a5.
const std::string kTwoLines = R"(game system=fife-and-drum
side id=british
side id=american
unit id=33rd side=british type=regulars figures=28
unit id=1md side=american type=continentals figures=28
turn
)";

Reader spectator(const std::string& name) { return reader_for({.name = name}); }
Reader player(const std::string& name, const std::string& side) {
  return reader_for({.role = Role::player, .side = side, .name = name});
}

class KeptReads : public testing::Test {
 protected:
  Club& club() { return served.club(); }
  BranchKey open(const std::string& notation) {
    return club().open_game(replay::read_battle_file(notation), {kOwner}).branch;
  }

  void expect_as_fresh(const BranchKey& key, const Reader& reader,
                       std::optional<Position> as_of = std::nullopt) {
    const HistoryPtr history = club().history(key, reader, as_of);
    const MemoizedHistory kept(*history, club().memo(key));
    ASSERT_EQ(api::luck_json(kept).text(), api::luck_json(*history).text());
    ASSERT_EQ(as_html(report_of(kept)), as_html(report_of(*history)));
  }

  // How many actions a walk has to work out.
  int worked_out(const BranchKey& key, const Reader& reader, const replay::Memo& memo,
                 std::optional<Position> as_of = std::nullopt) {
    struct Thousand {
      [[nodiscard]] static std::size_t weight() { return 1'000; }
    };
    int count = 0;
    const auto work = [&](const replay::ActionRecord&, const rules::Battle&) {
      ++count;
      return Thousand{};
    };
    const HistoryPtr history = club().history(key, reader, as_of);
    MemoizedHistory(*history, memo).walk("test", work, [](auto, auto) { return true; });
    return count;
  }

  static std::string notes(int count) {
    std::string lines;
    for (int i = 0; i < count; ++i) lines += "note text=n" + std::to_string(i) + '\n';
    return lines;
  }

  test_support::ServedClub served;
};

TEST_F(KeptReads, ReadersShareAHistoryForAsLongAsTheySeeTheSame) {
  const BranchKey key = open(kTwoLines + "note text=ambush secret=american\n");
  const auto seen_by = [&](const Reader& reader) { return club().history(key, reader); };
  EXPECT_EQ(seen_by(spectator("Sue")), seen_by(spectator("Sam")));
  EXPECT_EQ(seen_by(spectator("Sue")), seen_by(player("Ann", "british")));
  EXPECT_EQ(seen_by(player("Bob", "american")), seen_by(Reader::umpire()));
  EXPECT_EQ(seen_by(spectator("Sue"))->newest(), ActionId{5});

  const HistoryPtr before = seen_by(spectator("Sam"));
  enter(club(), key, "note text=for-sue secret=person:sue\nnote text=public");
  EXPECT_TRUE(seen_by(spectator("Sue"))->load(ActionId{7}).seen);
  EXPECT_FALSE(seen_by(spectator("Sue"))->load(ActionId{6}).seen);
  EXPECT_FALSE(seen_by(spectator("Sam"))->load(ActionId{7}).seen);
  EXPECT_FALSE(seen_by(player("Bob", "american"))->load(ActionId{7}).seen);
  EXPECT_TRUE(seen_by(player("Bob", "american"))->load(ActionId{6}).seen);
  // It was brought up to date, and not built again.
  EXPECT_EQ(seen_by(spectator("Sam"))->shared_with(*before), replay::Place{5});
}

TEST_F(KeptReads, ThirtySpectatorsNeedOneHistoryBesideTheUmpires) {
  const BranchKey key = open(kTwoLines + "note text=ambush secret=umpire\n");
  HistoryCache cache(club().journal());
  for (int seat = 0; seat < 30; ++seat) {
    cache.reaching(key, spectator("viewer" + std::to_string(seat)), club().journal().head(key));
  }
  EXPECT_EQ(cache.size(), 2);
}

TEST_F(KeptReads, AReaderWhoAsksLateIsNotGivenAHistoryThatLacksTheirNewSecret) {
  const BranchKey key = open(kTwoLines + "note text=ambush secret=umpire\n");
  HistoryCache cache(club().journal());
  const Position first = club().journal().head(key);
  cache.reaching(key, spectator("Sue"), first);
  enter(club(), key, "note text=for-sue secret=person:sue");
  cache.reaching(key, spectator("Sam"), club().journal().head(key));
  EXPECT_TRUE(cache.reaching(key, spectator("Sue"), first)->load(ActionId{7}).seen);
}

TEST_F(KeptReads, OnlyTheActionsFromTheFirstChangeAreWorkedOutAgain) {
  const BranchKey key = open(kTwoLines + notes(95));
  const replay::Memo memo = club().memo(key);
  const Reader umpire = Reader::umpire();
  EXPECT_EQ(worked_out(key, umpire, memo), 100);
  EXPECT_EQ(worked_out(key, spectator("Sue"), memo), 0);
  const Position hundred = club().journal().head(key);
  enter(club(), key, "note text=more");
  EXPECT_EQ(worked_out(key, umpire, memo), 1);
  club().apply(key, {kOwner}, replay::command::Retract{ActionId{92}});
  EXPECT_EQ(worked_out(key, umpire, memo), 10);
  EXPECT_EQ(worked_out(key, umpire, memo, hundred), 0);
  EXPECT_EQ(worked_out(key, umpire, memo, hundred - 20), 0);

  enter(club(), key, "note text=ambush secret=umpire\nnote text=public");
  for (const int expected : {2, 0}) {
    EXPECT_EQ(worked_out(key, umpire, memo), expected);
    EXPECT_EQ(worked_out(key, spectator("Sue"), memo), expected);
  }
}

TEST_F(KeptReads, WhatIsKeptStaysWithinItsBudgetAndTheOldestGoesFirst) {
  constexpr std::size_t kBudget = 250'000;  // two walks of 100 actions, and not three
  MemoCache cache(kBudget);
  const std::string battle = kTwoLines + notes(95);
  const std::vector<BranchKey> keys{open(battle), open(battle), open(battle)};
  for (const BranchKey& key : keys) {
    EXPECT_EQ(worked_out(key, {}, cache.memo_for(key)), 100);
    EXPECT_LE(cache.weight(), kBudget);
  }
  EXPECT_EQ(worked_out(keys[2], {}, cache.memo_for(keys[2])), 0);
  EXPECT_GT(worked_out(keys[0], {}, cache.memo_for(keys[0])), 0);
  cache.clear();
  EXPECT_EQ(cache.weight(), 0);
  EXPECT_EQ(worked_out(keys[0], {}, cache.memo_for(keys[0])), 100);
}

// The check is passed, and its odds are not known until the chart says what a failure would do.
TEST_F(KeptReads, ACellThatIsEnteredLaterReachesTheLuckOfEarlierActions) {
  const BranchKey key = open(R"(game system=washingtons-wars
    side id=red
    side id=blue
    unit id=guards side=red type=line figures=16 morale=A
    chart name=morale-rating row=A value=7 made-up=yes
    chart name=combo row=7 value=2,3,4,5,6 made-up=yes
    turn
    morale unit=guards check=6,6)");
  const auto weighed = [&](std::optional<Position> as_of = std::nullopt) {
    expect_as_fresh(key, {}, as_of);
    return replay::luck_of({*club().history(key, {}, as_of), club().memo(key)}).weighed;
  };
  const Position before_cells = club().journal().head(key);
  ActionId last_cell;
  for (int face = 1; face <= 5; ++face) {  // the cell for a 6 is published
    EXPECT_EQ(weighed().unknown, 1) << face;
    const std::string row = " row=" + std::to_string(face);
    last_cell = enter(club(), key, "chart name=failure column=other value=broken" + row).action;
  }
  EXPECT_EQ(weighed().exact, 1);
  EXPECT_EQ(weighed(before_cells).unknown, 1);
  EXPECT_EQ(weighed().exact, 1);
  club().apply(key, {kOwner}, replay::command::Retract{last_cell});
  EXPECT_EQ(weighed().unknown, 1);
}

TEST_F(KeptReads, AfterAnyCorrectionEveryReaderGetsWhatTheyWouldAfresh) {
  std::mt19937 random(7);
  const std::string text = rules::generate_battle(rules::system_named("fife-and-drum"), {5, 4, 2});
  const BranchKey key =
      open(std::regex_replace(text, std::regex(R"( (generated|\S+\.source)=\S+)"), ""));
  const auto any_action = [&] {
    const std::uint32_t newest = club().history(key, Reader::umpire())->newest().number;
    return ActionId{newest - static_cast<std::uint32_t>(random() % (newest / 2))};
  };
  const auto insert = [&](const char* notation) {
    enter(club(), key, notation, {kOwner}, replay::Before{any_action()});
  };
  const auto apply = [&](const replay::Command& command) { club().apply(key, {kOwner}, command); };
  ActionId retracted;
  const std::vector<std::function<void()>> changes{
      [&] { enter(club(), key, "unit id=scouts side=red type=militia figures=9 secret=red"); },
      [&] { apply(replay::command::Retract{retracted = any_action()}); },
      [&] { insert("adjust unit=red-1 losses=2"); },
      [&] {
        enter(club(), key,
              "fire unit=scouts target=blue-1 class=C rule.dice=4 rule.need=5 hit=1,2,3,9");
      },
      [&] { insert("note text=whisper secret=blue"); },
      [&] {
        apply(replay::command::Move{any_action(), replay::Before{any_action()}});
      },
      [&] { apply(replay::command::Restore{retracted}); },
      [&] { enter(club(), key, "turn"); },
      [&] {
        apply(replay::command::Dispute{any_action(), {"Out of range"}});
      },
      [&] { enter(club(), key, "reveal unit=scouts"); },
      [&] { enter(club(), key, "end winner=red"); },
      [&] { enter(club(), key, "resume"); }};
  for (const auto& change : changes) {
    change();
    for (const Reader& reader : {Reader::umpire(), player("Ann", "red"), spectator("Sue")}) {
      ASSERT_NO_FATAL_FAILURE(expect_as_fresh(key, reader)) << &change - changes.data();
    }
    const Position earlier = 1 + random() % club().journal().head(key);
    ASSERT_NO_FATAL_FAILURE(expect_as_fresh(key, player("Bob", "blue"), earlier)) << earlier;
  }
}

TEST_F(KeptReads, TheUmpiresReportLeavesNoSecretInASpectators) {
  const std::string game = served.open_game(kTwoLines + "note text=ambush secret=umpire\n");
  const std::string report = game + "/branches/main/report";
  const auto sue = test_support::admit_guest(served, game, "Sue", "spectator").token;
  served.post(game + "/branches/main/actions", R"({"do": "note", "text": "public"})");
  EXPECT_THAT(served.get(report).body, HasSubstr("ambush"));
  EXPECT_THAT(served.get(report, sue).body, Not(HasSubstr("ambush")));
  served.post(game + "/branches/main/actions", R"({"do": "end"})");
  EXPECT_THAT(served.get(report, sue).body, HasSubstr("ambush"));
  served.post(game + "/branches/main/actions", R"({"do": "resume"})");
  EXPECT_THAT(served.get(report, sue).body, Not(HasSubstr("ambush")));
}

TEST_F(KeptReads, AReportsVerdictsAndAMembersPageAreTheSameAfterARestart) {
  const std::string game =
      served.open_game(test_support::contents("examples/fife-and-drum-dispute.battle"));
  const std::string main = game + "/branches/main";
  const std::string ann = served.post("/people", R"({"name": "Ann"})").json.at("id");
  const std::string seat = R"({"role": "player", "side": "british"})";
  ASSERT_LT(served.request("PUT", game + "/members/" + ann, seat).status, 300);
  const auto read_all = [&] {
    return served.get(main + "/report").body + served.get(main + "/report?format=markdown").body +
           served.get("/people/" + ann).body + served.get("/fairness").body;
  };
  const std::vector<std::pair<std::string, std::string>> changes{
      {main + "/actions", R"({"do": "adjust", "unit": "1md", "status": "good"})"},
      {game + "/branches", R"({"name": "seven", "at": "volley", "set": {"rule.dice": 7}})"},
      {game + "/branches/seven/actions", R"({"do": "adjust", "unit": "1md", "losses": 9})"},
      {main + "/actions", R"({"do": "end", "winner": "british"})"},
      {main + "/actions/a8/amend", R"({"set": {"test": [1, 1]}})"}};
  std::string last = read_all();
  for (const auto& [target, body] : changes) {
    const test_support::ApiReply reply = served.post(target, body);
    ASSERT_LT(reply.status, 300) << target << reply.body;
    const std::string kept = read_all();
    EXPECT_NE(kept, last) << target;
    served.restart();
    ASSERT_EQ(kept, last = read_all()) << target;
  }
}

}  // namespace
}  // namespace adjutant::club
