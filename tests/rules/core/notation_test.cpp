#include <gmock/gmock.h>

#include <random>

#include "api/encoding/encoding.h"
#include "rules/error.h"
#include "rules/notation/actions.h"

namespace adjutant::rules {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

const System& fife() { return system_named("fife-and-drum"); }

Action action(std::string_view bytes) {
  Action last;
  read_notation(api::decode_file(bytes),
                [&](const Entry& entry) { last = read_action(fife(), entry); });
  return last;
}

std::string written(const Action& action) { return to_string(entry_of(fife(), action)); }

// The last line in its one spelling, or why it is refused.
std::string tidied(std::string_view bytes) {
  try {
    return written(action(bytes));
  } catch (const Error& error) {
    return "line " + std::to_string(error.line()) + ": " + error.what();
  }
}

std::string set(std::string_view line, const Fields& changes) {
  return written(changed(fife(), action(line), changes));
}

TEST(Notation, TakesWhatPhonesAndNotepadProduce) {
  for (const char* typed : {
           "Fire Unit=a TARGET=b Class=c Why=“Rounded up” hit=5,10,4",
           "fire unit = a target= b class =C why='Rounded up' hit=5, 0, 4",
           "\xEF\xBB\xBF# notes\r\n\r\n\tfire unit=a\ttarget=b class=C why=\"Rounded up” hit=5,0,4 "
           "# ha\r\n\x1A",
           "fire\u00A0unit=a\u2003target＝b\u200E class=C why=„Rounded up“ hit=\"5 0 4\"",
           "fire unit=a target=b class=C why=\x93Rounded up\x94 hit=5,0,4,",
           "turn\rfire hit=5 ,0 ,4 why=«Rounded up» class=C target=b unit=a",
       }) {
    EXPECT_EQ(tidied(typed), "fire unit=a target=b class=C why=\"Rounded up\" hit=5,10,4") << typed;
  }
  EXPECT_EQ(tidied(std::string("\xFF\xFEt\0u\0r\0n\0\r\0\n\0", 14)), "turn");
  EXPECT_EQ(tidied("adjust unit=a losses=−2"), "adjust unit=a losses=-2");
  EXPECT_EQ(tidied("reserve–move unit=Ja\u0308ger distance=4,5”"),
            "reserve-move unit=Jäger distance=4.5");
  EXPECT_EQ(tidied("move unit=a distance=\"6 inches\""), "move unit=a distance=6");
}

TEST(Notation, TextKeepsItsApostrophesQuotesAndSpaces) {
  const auto text = [](const char* line) { return to_string(action(line).facts.at("text")); };
  EXPECT_EQ(text("note text='Lee’s men'"), "Lee’s men");
  EXPECT_EQ(text("note text=\"the “Buffs” # 1\""), "the “Buffs” # 1");
  EXPECT_EQ(text("note text=Steady, lads"), "Steady, lads");
}

TEST(Notation, AnOptionHasAShortForm) {
  EXPECT_EQ(tidied("option Melee-Tie=Defender"), "option name=melee-tie value=Defender");
  EXPECT_EQ(tidied("option why=ours melee-tie=defender"),
            "option name=melee-tie value=defender why=ours");
}

TEST(Notation, ErrorsNameTheLineTheFieldAndTheNearestName) {
  const std::string fire = "turn\n\nfire unit=a target=b ";
  const auto names = [](const std::string& field, const std::string& more) {
    return AllOf(StartsWith("line 3: " + field + ": "), HasSubstr(more));
  };
  EXPECT_THAT(tidied("\nfier unit=a"), AllOf(StartsWith("line 2"), HasSubstr("\"fire\"?")));
  EXPECT_THAT(tidied(fire + "clas=C"), names("clas", "\"class\"?"));
  EXPECT_THAT(tidied(fire + "rule.dcie=3"), names("rule.dcie", "\"rule.dice\"?"));
  EXPECT_THAT(tidied(fire + "option.mele-tie=x"), names("option.mele-tie", "\"melee-tie\"?"));
  EXPECT_THAT(tidied(fire + "chart.fire.milita.A=1"), names("chart.fire.milita.a", "\"militia\"?"));
  EXPECT_THAT(tidied(fire + "hit=11"), names("hit", "not a face of the d10"));
  EXPECT_THAT(tidied(fire + "hit.count=1 hit.on=200"), names("hit.on", "not a face"));
  EXPECT_THAT(tidied(fire + "hit=1 hit.count=1"), names("hit", "only one of"));
  EXPECT_THAT(tidied(fire + "Unit=c"), names("unit", "twice"));
  EXPECT_THAT(tidied(fire + "why=\"oops"), names("why", "not closed"));
  EXPECT_THAT(tidied(fire + "why= hit=1"), names("why", "no value"));
  EXPECT_THAT(tidied(fire + "as=a12"), names("as", "look like an id"));
  EXPECT_THAT(tidied(fire + "secret=person:"), names("secret", "who may know"));
  EXPECT_THAT(tidied(fire + "why=two words"), HasSubstr("put the whole value in quotes"));
  EXPECT_THAT(tidied("fire unit=a"), HasSubstr("target: fire needs this field"));
}

TEST(Notation, AMessageRepeatsNoControlCharacter) {
  EXPECT_THAT(tidied("\x1B[32m"), HasSubstr("\"?[32m\""));
  EXPECT_THAT(tidied("move unit=\"a\\nb\""), HasSubstr("\"a?b\""));
}

TEST(Notation, LimitsHold) {
  std::string dice = "fire unit=a target=b hit=1";
  for (int i = 1; i < kMaxDice; ++i) dice += ",1";
  EXPECT_EQ(tidied(dice), dice);
  EXPECT_THAT(tidied(dice + ",1"), HasSubstr("1000 dice"));
  EXPECT_THAT(tidied("note text=" + std::string(kMaxActionBytes, 'x')), HasSubstr("64 KiB"));
  EXPECT_THAT(tidied(std::string(kMaxImportBytes + 1, '\n')), HasSubstr("64 MiB"));
  // This fits as typed, but not once its backslashes are doubled for export.
  EXPECT_THAT(tidied("note text=" + std::string(kMaxActionBytes / 2, '\\')), HasSubstr("64 KiB"));
}

Entry random_entry(std::mt19937& random) {
  const std::vector<std::string> pieces{"a",  "n", "5", " ", "\u00A0", "\t",  "\n",
                                        "\"", "'", "“", "”", "’",      "\\",  "#",
                                        "=",  ",", "é", "–", "🎲",      "x=1", "."};
  const auto text = [&] {
    std::string made;
    for (int i = random() % 6; i > 0; --i) made += pieces[random() % pieces.size()];
    return made;
  };
  const std::vector<std::vector<Fields>> choices{
      {{{"why", text()}}},
      {{{"because", "a12"}}, {{"because", "volley"}}},
      {{{"dispute", text()}}, {{"dispute.decision", text()}, {"dispute.what-if", "other"}}},
      {{{"hit", "1,0,3"}},
       {{"hit", "1,2"}, {"hit.source", "server,table"}},
       {{"hit.count", "2"}, {"hit.of", "5"}, {"hit.on", "1,2"}},
       {{"hit.count", "0"}, {"hit.on", "none"}},
       {{"hit.source", "table"}},
       {{"hit.source", "server"}}},
      {{{"hit.by", text()}}},
      {{{"source", "server"}}, {{"source", "simulated"}}},
      {{{"secret", "person:x" + text()}}, {{"secret", "umpire"}}, {{"as", "volley"}}},
      {{{"distance", "4.25"}}, {{"range", "short"}}},
      {{{"rule.dice", "8"}}, {{"outcome.losses", "3"}}},
      {{{"option.melee-tie", "defender"}},
       {{"chart.morale-bands.C", "8-10"}},
       {{"chart.fire.militia.A", "4"}}},
  };
  Entry entry{"fire", {{"unit", "Jäger"}, {"target", "1-md"}}};
  for (const std::vector<Fields>& group : choices) {
    const std::size_t pick = random() % (group.size() + 1);
    if (pick < group.size()) {
      entry.fields.insert(entry.fields.end(), group[pick].begin(), group[pick].end());
    }
  }
  return entry;
}

TEST(Notation, WhatIsWrittenReadsBackAsTheSameAction) {
  for (unsigned seed = 0; seed < 2000; ++seed) {
    std::mt19937 random(seed);
    const Action made = read_action(fife(), random_entry(random));
    ASSERT_TRUE(action(written(made)) == made) << "seed " << seed << ": " << written(made);
  }
}

TEST(Changes, NewDiceReplaceTheOldAndANewRulingItsReason) {
  EXPECT_THAT(set("fire unit=a target=b hit=1,2 hit.source=server", {{"hit.count", "1"}}),
              EndsWith("b hit.count=1"));
  EXPECT_THAT(set("fire unit=a target=b rule.dice=8 why=x", {{"rule.dice", "7"}}),
              EndsWith("b rule.dice=7"));
  EXPECT_THAT(set("fire unit=a target=b rule.dice=8", {{"rule.dice", ""}}), EndsWith("target=b"));
  EXPECT_THROW(set("fire unit=a target=b", {{"class", ""}}), Error);
}

TEST(Changes, NeverPassOffTypedDiceAsTheServers) {
  const auto source = [](std::string_view line, const Fields& changes) {
    return changed(fife(), action(line), changes).rolls.at("hit").faces.front().source;
  };
  EXPECT_EQ(source("fire unit=a target=b hit=1,2", {{"source", "server"}}), Source::table);
  EXPECT_EQ(source("fire unit=a target=b hit=9 source=server", {{"hit", "1"}}), Source::table);
  EXPECT_EQ(source("fire unit=a target=b hit=9 source=server", {{"class", "A"}}), Source::server);
}

TEST(Notation, ATurnOrAPhaseNeedsNoFieldName) {
  EXPECT_EQ(tidied("Turn 6 # after supper"), "turn number=6");
  EXPECT_EQ(tidied("turn 6 why=late"), "turn number=6 why=late");
  EXPECT_EQ(tidied("phase fire"), "phase name=fire");
  EXPECT_THAT(tidied("turn six"), HasSubstr("number: \"six\" is not a whole number"));
  EXPECT_THAT(tidied("turn 6 number=7"), HasSubstr("twice"));
}

TEST(Notation, FacesMayHaveOnlySpacesBetweenThem) {
  EXPECT_EQ(tidied("fire hit=5 0  4, 3 unit=33 target=1md"),
            "fire unit=33 target=1md hit=5,10,4,3");
  EXPECT_THAT(tidied("fire unit=a target=b hit=5 4 11"), HasSubstr("\"11\" is not a face"));
  EXPECT_THAT(tidied("adjust unit=a losses=1 2"), HasSubstr("\"1 2\" is not a whole number"));
  EXPECT_THAT(tidied("fire unit=a target=b hit=5 4 short"), HasSubstr("is not name=value"));
}

TEST(Notation, ANameRunsOnToTheNextField) {
  EXPECT_EQ(tidied("side name=The King's  Men player=Ann Lee id=crown # ours"),
            "side id=crown name=\"The King's Men\" player=\"Ann Lee\"");
}

TEST(Notation, APlusIsRefusedWhereTheRollMustBeLow) {
  EXPECT_THAT(tidied("fire unit=a target=b rule.need=4+"), HasSubstr("\"4+\" is not a whole"));
}

std::string each_action(std::string_view line) {
  std::string text;
  try {
    read_notation(line, [&](const Entry& entry) {
      for (const Action& one : actions_of(fife(), entry)) text += written(one) + "; ";
    });
  } catch (const Error& error) {
    return error.what();
  }
  return text;
}

TEST(Notation, ALineThatListsUnitsIsAnActionForEach) {
  EXPECT_EQ(each_action("move unit=a, b distance=6"),
            "move unit=a distance=6; move unit=b distance=6; ");
  EXPECT_THAT(each_action("move unit=a,A"), HasSubstr("listed twice"));
  EXPECT_THAT(each_action("move unit=a,b as=advance"), HasSubstr("its own line"));
  EXPECT_THAT(each_action("morale unit=a,b test=4,4"), HasSubstr("its own line"));
  EXPECT_THAT(each_action("fire unit=a,b target=c"), HasSubstr("one word"));
}

TEST(Notation, ADateHasItsYearFirst) {
  const auto opening = [](const char* date) {
    return read_opening({"game", {{"system", "free-play"}, {"date", date}}});
  };
  EXPECT_EQ(to_string(entry_of(opening("2028/2/29"))), "game system=free-play date=2028-02-29");
  for (const char* date : {"2027-02-29", "2026-13-01", "03/04/2026", "26-03-14", "March", ""}) {
    EXPECT_THAT([&] { opening(date); }, testing::ThrowsMessage<Error>(HasSubstr("year first")))
        << date;
  }
}

TEST(Suggestions, OnlyANearNameIsSuggested) {
  const std::vector<std::string> types{"regulars", "militia", "indians"};
  for (const char* near : {"milita", "Miltiia", "mil", "militiamen"}) {
    EXPECT_THAT(unknown("type", near, types), HasSubstr("did you mean \"militia\"?")) << near;
  }
  EXPECT_EQ(unknown("type", "hessians", types),
            "unknown type \"hessians\" (one of: regulars, militia, indians)");
  EXPECT_EQ(unknown("class", "Z", {"A", "B"}), "unknown class \"Z\" (one of: A, B)");
  EXPECT_THAT(tidied("fire unit=a target=b before=a7"), testing::Not(HasSubstr("did you mean")));
}

}  // namespace
}  // namespace adjutant::rules
