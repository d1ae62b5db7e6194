#include "replay/audit/trail.h"

#include "replay/audit/table.h"
#include "rules/error.h"

namespace adjutant::replay {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using Kind = TrailEntry::Kind;

std::vector<TrailEntry> deeds(Tabletop& table, const TrailQuery& query = {},
                              const Reader& reader = Reader::umpire()) {
  return audit_trail(table.club, table.key, reader, query).deeds;
}

// "Ann entered a6"
std::vector<std::string> outline(const std::vector<TrailEntry>& all) {
  std::vector<std::string> lines;
  lines.reserve(all.size());
  for (const TrailEntry& deed : all) {
    lines.push_back(deed.author + " " + spell(deed.kind) + " " + spell(deed.action));
  }
  return lines;
}

// One deed of nearly every kind. Gives the position before them.
Position quarrel(Tabletop& table) {
  const Position start = table.head();
  const ActionId volley = table.act("fire unit=33rd target=1md rule.dice=3 why=Smoke");
  table.change([&](Draft& draft) { draft.answer(volley, fields("hit=1,2,9")); }, "Bob");
  const ActionId slip = table.act("adjust unit=33rd losses=1");
  table.amend(volley, "hit=1,2,3", "Misread");
  table.change([&](Draft& draft) { draft.dispute(volley, {.claim = "Cocked die"}); }, "Bob");
  table.undo(slip, "Wrong unit");
  table.key = table.fork("clear", {volley, fields("rule.dice=2")});
  return start;
}

TEST(Trail, TellsWhoDidWhatInLogOrder) {
  Tabletop table;
  const std::vector<TrailEntry> all = deeds(table, {.after = quarrel(table)});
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
  EXPECT_EQ(deeds(table).front().text, "Uma opened a game of Fife & Drum: Camden");
}

TEST(Trail, FiltersByPersonUnitAndKind) {
  Tabletop table;
  quarrel(table);
  EXPECT_THAT(outline(deeds(table, {.person = "bob", .unit = "1MD"})),
              ElementsAre("Bob answered a6", "Bob disputed a6", "Bob forked a6"));
  table.amend({6}, "rule.dice=1");
  EXPECT_THAT(outline(deeds(table, {.kind = read_deed_kind("Overruled")})),
              ElementsAre("Ann overruled a6", "Uma corrected a6"));
  EXPECT_THAT([] { read_deed_kind("corected"); },
              testing::ThrowsMessage<rules::Error>(HasSubstr("corrected")));
}

TEST(Trail, PagesJoinUpToTheWhole) {
  Tabletop table;
  quarrel(table);
  std::vector<std::string> paged;
  for (std::optional<Position> after = 0; after;) {
    const TrailPage page = audit_trail(table.club, table.key, {}, {.after = *after, .limit = 1});
    ASSERT_THAT(page.deeds, SizeIs(1));
    paged.push_back(page.deeds[0].text);
    after = page.next;
  }
  std::vector<std::string> whole;
  for (const TrailEntry& deed : deeds(table)) whole.push_back(deed.text);
  EXPECT_EQ(paged, whole);
  EXPECT_THAT(whole, SizeIs(14));
}

TEST(Trail, RollingAgainAfterAnUndoShowsBesideTheFirstRoll) {
  Tabletop table;
  const ActionId first = table.act(kServerVolley);
  const rules::Roll roll = (*table.club.line(table.key, {}))[first].action.rolls.at("hit");
  table.undo(first);
  table.undo(table.act("turn"));  // which must not hide it
  const ActionId second = table.act(std::string(kServerVolley) + " rule.dice=5");

  const std::vector<TrailEntry> again = deeds(table, {.rerolls_only = true});
  ASSERT_THAT(again, SizeIs(1));
  EXPECT_EQ(again[0].action, second);
  EXPECT_EQ(again[0].rerolls.at(0).was.action, first);
  EXPECT_EQ(again[0].rerolls.at(0).was.roll, roll);
  EXPECT_THAT(again[0].text, HasSubstr("Rolled again: hit was " + spell_dice(roll) + " in a6"));
  EXPECT_EQ(deeds(table, {.kind = Kind::undid}).at(0).rolls.at(0).roll, roll);
}

TEST(Trail, SoDoesRollingTwiceAndUndoingTheWorse) {
  Tabletop table;
  const ActionId worse = table.act("fire unit=33rd target=1md hit=9,9,9,9");
  table.act("fire unit=33rd target=1md hit=1,1,1,1");
  table.undo(worse);
  EXPECT_THAT(deeds(table, {.rerolls_only = true}).at(0).text,
              HasSubstr("hit was 9, 9, 9, 9 in a6, and is 1, 1, 1, 1 in a7"));
}

TEST(Trail, SoDoDiceThatAreTakenAwayAndAnsweredAfresh) {
  Tabletop table;
  const ActionId volley = table.act("fire unit=33rd target=1md hit=9,9,9,9");
  table.change([&](Draft& draft) { draft.amend(volley, {{"hit", ""}}, ""); });
  table.change([&](Draft& draft) { draft.answer(volley, fields("hit.count=4")); });
  EXPECT_THAT(deeds(table, {.rerolls_only = true}).at(0).text,
              HasSubstr("hit was 9, 9, 9, 9 in a6, and is count 4 in a6"));
}

TEST(Trail, MoreDiceTheSameDiceAndNextTurnsDiceAreNotRerolls) {
  Tabletop table;
  const ActionId volley = table.act("fire unit=33rd target=1md hit=9,9");
  table.change([&](Draft& draft) { draft.answer(volley, fields("hit=8,8")); });
  table.undo(volley);
  table.undo(table.act("fire unit=33rd target=1md hit=9,9,8,8"));
  table.act("turn\nfire unit=33rd target=1md hit=1,2,3,4");
  EXPECT_THAT(deeds(table, {.rerolls_only = true}), IsEmpty());
}

TEST(Trail, HoldsNothingThatItsReaderMayNotSee) {
  Tabletop table;
  table.act("unit id=ambush side=american type=riflemen figures=3 secret=american");
  const ActionId volley = table.act("fire unit=ambush target=33rd hit=1,2,9");
  table.key = table.fork("other", {volley, fields("why=ambush rule.dice=1")});
  table.undo(volley, "The ambush held fire");
  const ActionId note = table.act("note text=Rain secret=umpire");
  table.change([&](Draft& draft) { draft.reveal(note); });

  const std::vector<TrailEntry> seen = deeds(table, {}, player_of("british"));
  for (const TrailEntry& deed : seen) EXPECT_THAT(deed.text, Not(HasSubstr("ambush")));
  EXPECT_EQ(outline(seen).back(), "Uma revealed a8");
  EXPECT_THAT(deeds(table, {.unit = "ambush"}, player_of("british")), IsEmpty());
  EXPECT_THAT(outline(deeds(table, {.unit = "ambush"}, player_of("american"))),
              ElementsAre("Ann entered a6", "Ann entered a7", "Bob forked a7", "Bob undid a7"));
}

}  // namespace
}  // namespace adjutant::replay
