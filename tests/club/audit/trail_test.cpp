#include "club/audit/trail.h"

#include <thread>

#include "club/audit/table.h"
#include "rules/error.h"

namespace adjutant::club {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using Kind = TrailEntry::Kind;

std::vector<TrailEntry> entries(Tabletop& table, const TrailQuery& query = {},
                                const Reader& reader = Reader::umpire()) {
  return AuditTrails().page(table.club, table.key, reader, query).entries;
}

// "Ann entered a6"
std::vector<std::string> outline(const std::vector<TrailEntry>& all) {
  std::vector<std::string> lines;
  lines.reserve(all.size());
  for (const TrailEntry& entry : all) {
    lines.push_back(entry.author + " " + to_string(entry.kind) + " " + to_string(entry.action));
  }
  return lines;
}

// "entered: a6 on main 9, 9 -> a7 1, 1", for each re-roll.
std::vector<std::string> rerolls(Tabletop& table, const Reader& reader = Reader::umpire()) {
  const auto format_roll = [](const StepRoll& one) {
    return to_string(one.action) + (one.branch.empty() ? " " : " on " + one.branch + " ") +
           format_dice(one.roll);
  };
  std::vector<std::string> lines;
  for (const TrailEntry& entry : entries(table, {.rerolls_only = true}, reader)) {
    for (const Reroll& one : entry.rerolls) {
      lines.push_back(to_string(entry.kind) + ": " + format_roll(one.was) + " -> " +
                      format_roll(one.now));
    }
  }
  return lines;
}

// Two dice, so that the lines above stay short.
ActionId fire(Tabletop& table, const std::string& dice, const std::string& more = "") {
  return table.act("fire unit=33rd target=1md rule.dice=2 " + (dice.empty() ? "" : "hit=" + dice) +
                   " " + more);
}

// One deed of nearly every kind. Gives the position before them.
Position quarrel(Tabletop& table) {
  const Position start = table.head();
  const ActionId volley = table.act("fire unit=33rd target=1md rule.dice=3 why=Smoke");
  table.change(command::Answer{volley, fields("hit=1,2,9")}, "Bob");
  const ActionId slip = table.act("adjust unit=33rd losses=1");
  table.amend(volley, "hit=1,2,3", "Misread");
  table.change(command::Dispute{volley, {.claim = "Cocked die"}}, "Bob");
  table.undo(slip, "Wrong unit");
  table.key = table.fork("clear", {volley, fields("rule.dice=2")});
  return start;
}

TEST(Trail, TellsWhoDidWhatInLogOrder) {
  Tabletop table;
  const std::vector<TrailEntry> all = entries(table, {.after = quarrel(table)});
  ASSERT_THAT(outline(all),
              ElementsAre("Ann entered a6", "Ann overruled a6", "Bob answered a6", "Ann entered a7",
                          "Uma corrected a6", "Bob disputed a6", "Bob undid a7", "Bob forked a6"));
  EXPECT_THAT(all[1].changes, ElementsAre(FieldChange{"rule.dice", "4", "3"}));
  EXPECT_EQ(all[1].why, "Smoke");
  EXPECT_THAT(all[2].text, HasSubstr("33rd Foot fire on 1st Maryland: 3 dice needing 5 or less"));
  EXPECT_TRUE(all[3].undone);
  EXPECT_THAT(all[4].text, AllOf(HasSubstr("hit from 1,2,9 to 1,2,3"), HasSubstr("Misread")));
  EXPECT_THAT(all[5].text, HasSubstr("Cocked die"));
  EXPECT_EQ(all[6].why, "Wrong unit");
  EXPECT_THAT(all[7].changes, ElementsAre(FieldChange{"rule.dice", "3", "2"}));
  EXPECT_EQ(entries(table).front().text, "Uma opened a game of Fife & Drum: Camden");
}

TEST(Trail, FiltersByPersonUnitAndKind) {
  Tabletop table;
  quarrel(table);
  EXPECT_THAT(outline(entries(table, {.person = "bob", .unit = "1MD"})),
              ElementsAre("Bob answered a6", "Bob disputed a6", "Bob forked a6"));
  table.amend({6}, "rule.dice=1");
  EXPECT_THAT(outline(entries(table, {.kind = read_trail_kind("Overruled")})),
              ElementsAre("Ann overruled a6", "Uma overruled a6"));
  EXPECT_THAT(outline(entries(table, {.kind = read_trail_kind("corrected")})),
              testing::Contains("Uma overruled a6"));
  EXPECT_THAT([] { read_trail_kind("corected"); },
              testing::ThrowsMessage<rules::Error>(HasSubstr("corrected")));
}

TEST(Trail, PagesJoinUpToTheWhole) {
  Tabletop table;
  quarrel(table);
  std::vector<std::string> paged;
  for (std::optional<Position> after = 0; after;) {
    const TrailPage page =
        AuditTrails().page(table.club, table.key, {}, {.after = *after, .limit = 1});
    ASSERT_THAT(page.entries, SizeIs(1));
    paged.push_back(page.entries[0].text);
    after = page.next;
  }
  std::vector<std::string> whole;
  for (const TrailEntry& entry : entries(table)) whole.push_back(entry.text);
  EXPECT_EQ(paged, whole);
  EXPECT_THAT(whole, SizeIs(14));
}

TEST(Trail, RollingAgainAfterAnUndoShowsBesideTheFirstRoll) {
  Tabletop table;
  const ActionId first = table.act(kServerVolley);
  const rules::Roll roll = table.club.history(table.key, {})->load(first).action.rolls.at("hit");
  table.undo(first);
  table.undo(table.act("turn"));  // which must not hide it
  const ActionId second = table.act(std::string(kServerVolley) + " rule.dice=5");

  const std::vector<TrailEntry> again = entries(table, {.rerolls_only = true});
  ASSERT_THAT(again, SizeIs(1));
  EXPECT_EQ(again[0].action, second);
  EXPECT_EQ(again[0].rerolls.at(0).was.action, first);
  EXPECT_EQ(again[0].rerolls.at(0).was.roll, roll);
  EXPECT_THAT(again[0].text, HasSubstr("Rolled again: hit was " + format_dice(roll) + " in a6"));
  EXPECT_EQ(entries(table, {.kind = Kind::undid}).at(0).rolls.at(0).roll, roll);
}

TEST(Trail, SoDoesRollingTwiceAndUndoingTheWorse) {
  Tabletop table;
  const ActionId worse = table.act("fire unit=33rd target=1md hit=9,9,9,9");
  table.act("fire unit=33rd target=1md hit=1,1,1,1");
  table.undo(worse);
  EXPECT_THAT(entries(table, {.rerolls_only = true}).at(0).text,
              HasSubstr("hit was 9, 9, 9, 9 in a6, and is 1, 1, 1, 1 in a7"));
}

TEST(Trail, SoDoDiceThatAreTakenAwayAndAnsweredAfresh) {
  Tabletop table;
  const ActionId volley = table.act("fire unit=33rd target=1md hit=9,9,9,9");
  table.change(command::Amend{volley, {{"hit", ""}}, ""});
  table.change(command::Answer{volley, fields("hit.count=4")});
  EXPECT_THAT(entries(table, {.rerolls_only = true}).at(0).text,
              HasSubstr("hit was 9, 9, 9, 9 in a6, and is count 4 in a6"));
}

TEST(Trail, MoreDiceTheSameDiceAndNextTurnsDiceAreNotRerolls) {
  Tabletop table;
  const ActionId volley = table.act("fire unit=33rd target=1md hit=9,9");
  table.change(command::Answer{volley, fields("hit=8,8")});
  table.undo(volley);
  table.undo(table.act("fire unit=33rd target=1md hit=9,9,8,8"));
  table.act("turn\nfire unit=33rd target=1md hit=1,2,3,4");
  EXPECT_THAT(entries(table, {.rerolls_only = true}), IsEmpty());
}

TEST(Trail, ALeadersCardsReplaceHisOwnAndNobodyElses) {
  Tabletop table(R"(
    game system=washingtons-wars
    option sequence=cards
    side id=british
    side id=american
    leader id=kalb side=american rating=1
    leader id=rawdon side=british rating=1
    turn)");
  for (const std::string summary : {"1", "2", "3", "4", "wild"}) {
    table.act("chart name=deck value=5 made-up=yes row=" + summary);
  }
  const ActionId first = table.act("draw leader=kalb source=server");
  table.undo(first);
  table.act("draw leader=rawdon source=server");
  const ActionId second = table.act("draw leader=kalb source=server");

  const std::vector<TrailEntry> again = entries(table, {.rerolls_only = true});
  ASSERT_THAT(again, SizeIs(1));
  EXPECT_EQ(again[0].action, second);
  EXPECT_EQ(again[0].rerolls.at(0).was.action, first);
}

TEST(Trail, ShowsAnAdoptionOnBothBranches) {
  Tabletop table;
  const BranchKey main = table.key;
  table.adopt(main);  // which is already the line
  EXPECT_THAT(entries(table, {.kind = Kind::adopted}), IsEmpty());

  const BranchKey other = table.fork("other", {});
  table.adopt(other);
  for (const BranchKey& branch : {main, other}) {
    table.key = branch;
    const std::vector<TrailEntry> all = entries(table, {.kind = read_trail_kind("adopted")}, {});
    ASSERT_THAT(all, SizeIs(1));
    EXPECT_EQ(all[0].text, "Uma adopted other. Changed: line from main to other");
    EXPECT_EQ(all[0].position, table.head());
  }
}

TEST(ForkRerolls, AnAbandonedActionIsMatchedInItsOwnTurn) {
  Tabletop table;
  fire(table, "9,9");
  table.act("turn");
  fire(table, "8,8");
  table.act("turn");
  table.key = table.fork("again", {.at = {5}, .stop = true});
  table.act("turn");
  fire(table, "1,1");
  fire(table, "2,2");  // a second volley, which takes the place of none
  table.act("turn");
  fire(table, "3,3");
  EXPECT_THAT(rerolls(table), ElementsAre("entered: a8 8, 8 -> a11 1, 1"));
}

TEST(ForkRerolls, AbandoningTurnsDoesNotRunThemTogether) {
  Tabletop table;
  table.undo(fire(table, "9,9"));
  table.act("turn");
  fire(table, "8,8");
  table.key = table.fork("again", {.at = {5}, .stop = true});
  EXPECT_THAT(rerolls(table), IsEmpty());
}

TEST(CorrectionRerolls, AVolleyThatIsUndoneAndInsertedTurnsLaterShowsBesideTheFirst) {
  Tabletop table;
  table.undo(fire(table, "9,9"));
  table.act("turn");
  fire(table, "8,8");
  table.act("fire unit=33rd target=1md rule.dice=2 hit=1,1", "Uma", EndOfTurn{1});
  EXPECT_THAT(rerolls(table), ElementsAre("inserted: a6 9, 9 -> a9 1, 1"));
}

TEST(CorrectionRerolls, RestoringIsNoneUnlessItChoosesBetweenTwoTries) {
  Tabletop table;
  const ActionId first = fire(table, "5,5");
  table.undo(first);
  table.change(command::Restore{first});
  fire(table, "7,7");  // a second volley, which takes the place of none
  EXPECT_THAT(rerolls(table), IsEmpty());

  table.act("turn");
  const ActionId fair = fire(table, "5,9");
  table.undo(fair);
  table.undo(fire(table, "9,9"));
  table.change(command::Restore{fair});
  EXPECT_THAT(rerolls(table),
              ElementsAre("entered: a9 5, 9 -> a10 9, 9", "restored: a10 9, 9 -> a9 5, 9"));
}

TEST(CorrectionRerolls, AWhatIfThatStopsLeavesBehindWhatComesLaterInPlay) {
  Tabletop table;
  fire(table, "9,9");
  const ActionId inserted = table.act("note text=Rain", "Uma", After{"a5"});
  table.key = table.fork("again", {.at = inserted, .stop = true});
  fire(table, "1,1");
  EXPECT_THAT(rerolls(table), ElementsAre("entered: a6 9, 9 -> a8 1, 1"));
}

TEST(Trail, TellsOfAWhatIfsEditsAndKeepsASecretsReasonForMoving) {
  Tabletop table;
  const ActionId volley = fire(table, "9,9");
  const ActionId note = table.act("note text=Ambush secret=umpire");
  const Position start = table.head();
  table.change(command::Move{note, Before{volley}, "The ambush came first"});
  const rules::Action rain =
      read_actions(*table.club.system(table.key), "note text=Rain")[0].action;
  table.key = table.fork("wet", {.edits = {command::Enter{rain, After{"a4"}}}});

  const std::vector<TrailEntry> all = entries(table, {.after = start});
  EXPECT_THAT(outline(all), ElementsAre("Uma moved a7", "Bob forked a0", "Bob supposed a8"));
  EXPECT_EQ(all.at(0).why, "The ambush came first");
  EXPECT_THAT(all.at(2).text, HasSubstr("(a4), in the set-up"));
  const std::vector<TrailEntry> seen = entries(table, {.after = start}, {});
  EXPECT_EQ(outline(seen), outline(all));
  EXPECT_THAT(seen.at(0).text, AllOf(HasSubstr("(a5), in"), Not(HasSubstr("mbush"))));
}

TEST(ForkRerolls, ChangedOrDroppedFacesShowBesideTheFirst) {
  Tabletop table;
  const ActionId id = fire(table, "9,9");
  const BranchKey changed = table.fork("changed", {id, fields("hit=1,1")});
  const BranchKey simulated = table.fork("simulated", {id, {{"hit", ""}}, false, 1});
  const BranchKey dropped = table.fork("dropped", {id, {{"hit", ""}}});
  const BranchKey same_dice = table.fork("same-dice", {id, fields("rule.need=9")});

  table.key = changed;
  EXPECT_THAT(rerolls(table), ElementsAre("supposed: a6 9, 9 -> a6 1, 1 (simulated)"));
  table.key = simulated;
  EXPECT_THAT(rerolls(table), ElementsAre(testing::MatchesRegex("supposed: a6 9, 9 .*simulated.")));
  table.key = dropped;
  table.change(command::Answer{id, fields("hit=2,2")});
  EXPECT_THAT(rerolls(table), ElementsAre("answered: a6 9, 9 -> a6 2, 2"));
  table.key = same_dice;
  EXPECT_THAT(entries(table, {.kind = Kind::supposed}), IsEmpty());
}

TEST(ForkRerolls, AnActionOnBothBranchesShowsAtTheAdoption) {
  Tabletop table;
  const BranchKey main = table.key;
  const BranchKey other = table.fork("other", {});
  table.act("note text=Tea");
  const ActionId first = table.act(kServerVolley);
  const rules::Roll roll = table.club.history(main, {})->load(first).action.rolls.at("hit");
  table.key = other;
  table.act(kServerVolley);
  EXPECT_THAT(rerolls(table), IsEmpty());

  table.adopt(other);
  const std::vector<TrailEntry> all = entries(table, {.unit = "33rd", .rerolls_only = true});
  ASSERT_THAT(all, SizeIs(1));
  EXPECT_EQ(all[0].kind, Kind::adopted);
  EXPECT_THAT(all[0].text, HasSubstr("hit was " + format_dice(roll) + " in a7 on main, and is "));
  const std::vector<std::string> at_first = rerolls(table);
  table.key = table.fork("later", {});
  EXPECT_EQ(rerolls(table), at_first);
  table.key = main;
  EXPECT_THAT(rerolls(table), IsEmpty());
}

TEST(ForkRerolls, SoDoesOneThatIsEnteredAfterTheAdoption) {
  Tabletop table;
  const BranchKey main = table.key;
  const BranchKey other = table.fork("other", {});
  table.act("turn");
  fire(table, "9,9");
  table.adopt(other);
  table.key = main;
  fire(table, "7,7");  // on what is by now only a what-if
  table.key = other;
  fire(table, "3,3");
  table.act("turn");
  fire(table, "1,1");
  fire(table, "2,2");
  EXPECT_THAT(rerolls(table), ElementsAre("entered: a7 on main 9, 9 -> a8 1, 1"));
}

TEST(ForkRerolls, SoDoesAWaitingActionThatIsAnsweredOnBoth) {
  Tabletop table;
  const ActionId id = fire(table, "");
  const auto answer = [&](const std::string& dice) {
    table.change(command::Answer{id, fields("hit=" + dice)});
  };
  const BranchKey other = table.fork("other", {});
  answer("9,9");
  table.adopt(other);
  answer("1,1");
  EXPECT_THAT(rerolls(table), ElementsAre("answered: a6 on main 9, 9 -> a6 1, 1"));
}

TEST(ForkRerolls, PassingThroughAThirdBranchHidesNothingAndRepeatsNothing) {
  Tabletop table;
  const BranchKey early = table.fork("early", {});
  fire(table, "9,9");
  const BranchKey late = table.fork("late", {});
  table.act("turn");
  fire(table, "8,8");
  table.adopt(late);
  table.adopt(early);
  fire(table, "1,1");
  fire(table, "2,2");
  table.act("turn");
  fire(table, "3,3");
  EXPECT_THAT(rerolls(table), ElementsAre("entered: a6 on late 9, 9 -> a6 1, 1",
                                          "entered: a8 on main 8, 8 -> a9 3, 3"));
}

TEST(ForkRerolls, NorDoesGoingBackToTheParent) {
  Tabletop table;
  const BranchKey main = table.key;
  table.adopt(table.fork("other", {}));
  fire(table, "9,9");
  table.adopt(main);
  fire(table, "1,1");
  EXPECT_THAT(rerolls(table), ElementsAre("entered: a6 on other 9, 9 -> a6 1, 1"));
}

TEST(ForkRerolls, DiceThatBothBranchesShareAreNone) {
  Tabletop table;
  const ActionId id = table.act(kServerVolley);
  const BranchKey other = table.fork("other", {});
  table.amend(id, "rule.need=9");
  table.adopt(other);
  EXPECT_THAT(rerolls(table), IsEmpty());
}

TEST(ForkRerolls, ASecretRollOnTheOtherBranchStaysSecret) {
  Tabletop table;
  const BranchKey other = table.fork("other", {});
  fire(table, "9,9", "secret=british");
  table.adopt(other);
  fire(table, "1,1");
  EXPECT_THAT(rerolls(table, player_of("british")), SizeIs(1));
  EXPECT_THAT(rerolls(table, player_of("american")), IsEmpty());
}

TEST(Trail, ConcurrentReadersEachPageThroughWhatTheyMaySee) {
  Tabletop table;
  table.act("note text=Rain secret=british");
  quarrel(table);
  table.adopt(table.key);
  fire(table, "1,1");

  AuditTrails trails;
  const auto page_through = [&](const Reader& reader, TrailQuery query) {
    std::vector<std::string> whole;
    for (const TrailEntry& entry : entries(table, query, reader)) whole.push_back(entry.text);
    std::vector<std::string> paged;
    query.limit = 1;
    for (std::optional<Position> after = 0; after;) {
      query.after = *after;
      const TrailPage page = trails.page(table.club, table.key, reader, query);
      paged.push_back(page.entries.at(0).text);
      after = page.next;
    }
    EXPECT_EQ(paged, whole);
  };
  std::vector<std::jthread> readers;
  for (const Reader& reader : {player_of("british"), player_of("american")}) {
    readers.emplace_back(page_through, reader, TrailQuery{});
    readers.emplace_back(page_through, reader, TrailQuery{.person = "Bob"});
  }
}

TEST(Trail, APlaceIsKeptOnlyForTheSameReaderOfTheSameEvents) {
  Tabletop table;
  const Position start = table.head();
  table.act("note text=Tea\nnote text=Rain secret=british\nnote text=Supper");
  AuditTrails trails;
  const Reader british = player_of("british");
  const auto second_page = [&](const Reader& reader, const std::function<void()>& meanwhile) {
    const TrailPage first =
        trails.page(table.club, table.key, british, {.after = start, .limit = 1});
    meanwhile();
    return outline(
        trails.page(table.club, table.key, reader, {.after = first.next.value()}).entries);
  };
  EXPECT_THAT(second_page(british, [] {}), ElementsAre("Ann entered a7", "Ann entered a8"));
  EXPECT_THAT(second_page(player_of("american"), [] {}), ElementsAre("Ann entered a8"));
  EXPECT_THAT(second_page(british, [&] { table.undo({8}); }),
              ElementsAre("Ann entered a7", "Ann entered a8", "Bob undid a8"));
}

TEST(Trail, HoldsNothingThatItsReaderMayNotSee) {
  Tabletop table;
  table.act("unit id=ambush side=american type=riflemen figures=3 secret=american");
  const ActionId volley = table.act("fire unit=ambush target=33rd hit=1,2,9");
  table.key = table.fork("other", {volley, fields("why=ambush rule.dice=1")});
  table.undo(volley, "The ambush held fire");
  const ActionId note = table.act("note text=Rain secret=umpire");
  table.change(command::Reveal{note});

  const std::vector<TrailEntry> seen = entries(table, {}, player_of("british"));
  for (const TrailEntry& entry : seen) EXPECT_THAT(entry.text, Not(HasSubstr("ambush")));
  EXPECT_EQ(outline(seen).back(), "Uma revealed a8");
  EXPECT_THAT(entries(table, {.unit = "ambush"}, player_of("british")), IsEmpty());
  EXPECT_THAT(outline(entries(table, {.unit = "ambush"}, player_of("american"))),
              ElementsAre("Ann entered a6", "Ann entered a7", "Bob forked a7", "Bob undid a7"));
}

}  // namespace
}  // namespace adjutant::club
