// A mistake in a pack is found as it is read, and is told by line and in plain words.
#include <gmock/gmock.h>

#include <random>

#include "rules/generator.h"
#include "rules/notation/actions.h"
#include "rules/packs/check.h"
#include "rules/packs/pack.h"
#include "rules/system.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// Each as "3: problem". The body starts at line 3.
std::vector<std::string> mistakes_in(const std::string& body) {
  std::vector<std::string> found;
  for (const Error& error : check_pack("format = 1\nname = \"trial\"\n" + body).mistakes) {
    found.push_back(std::to_string(error.line()) + ": " + error.what());
  }
  return found;
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

using Cases = std::vector<std::pair<std::string, std::string>>;

void expect_each(const Cases& cases, const std::string& before = "",
                 const std::string& after = "") {
  for (const auto& [text, problem] : cases) {
    EXPECT_THAT(mistakes_in(before + text + after), ElementsAre(HasSubstr(problem))) << text;
  }
}

TEST(PackMistakes, AllAreReportedAtOnceAndNoneTwice) {
  EXPECT_THAT(
      mistakes_in(R"(phase = ["shoot"]
[profile]
skill = { default = 4, mx = 6 }
[actions.shoot]
target = "enemy"
[[actions.shoot.steps]]
value = "shots"
is = "unit.figurs"
[[actions.shoot.steps]]
roll = "hit"
dice = "shots * 2"
need = "unit.skill"
[[actions.shoot.steps]]
lose = "hit")"),
      ElementsAre(StartsWith(R"(3: unknown setting "phase"; did you mean "phases"?)"),
                  StartsWith(R"(5: unknown setting "mx"; did you mean "max"?)"),
                  StartsWith(R"(10: is: unknown part of a unit "figurs"; did you mean "figures"?)"),
                  StartsWith(R"(15: a line "who = ..." is needed here)")));
}

TEST(PackMistakes, SeveralLinesThatAreNotTomlAreReportedTogether) {
  EXPECT_THAT(mistakes_in("label = Our game\ncredit = “Ann”\nplayer-turns = yes\ndie = \"d6\nmy "
                          "phases = 3\nname = \"x\""),
              ElementsAre(StartsWith("3: words, dice and formulas go in quotes"),
                          StartsWith("4: use straight quotes"), "5: write true or false",
                          "6: a quotation mark is missing", StartsWith("7: write name = value"),
                          StartsWith("8: this name is given twice")));
}

TEST(PackMistakes, ATotalOfSoManyDiceMustSayOfWhichKind) {
  const std::string total = "[actions.test]\n[[actions.test.steps]]\ntotal = \"test\"\ndice = 2\n";
  EXPECT_THAT(mistakes_in(total),
              ElementsAre(testing::AllOf(StartsWith("6: "), HasSubstr("rolls nothing"))));
  EXPECT_THAT(mistakes_in(total + "die = \"d6\""), testing::IsEmpty());
}

TEST(PackMistakes, NoBreakSpacesFromAWebPageAreNoMistake) {
  EXPECT_THAT(mistakes_in("[actions.shoot]\n[[actions.shoot.steps]]\n"
                          "\u00A0\u00A0value\u00A0=\u00A0\"shots\"\u00A0\n"
                          "is = \"unit.figures\u00A0*\u202F2\"\n"),
              testing::IsEmpty());
}

TEST(PackMistakes, TextThatUpsetsTheTomlLibraryIsRefusedLikeAnyOther) {
  for (const std::string& text :
       {std::string("[\n"), std::string("[[[a]]]"), std::string("[="), std::string("a = é"),
        std::string("é = 1"), std::string("a = [}"), std::string("a = \xE9"),
        std::string("a = 1\0", 6), "a = " + repeated("[", 5'000),
        repeated("a.", 30'000) + "a = 1"}) {
    EXPECT_THAT(mistakes_in(text), ElementsAre(StartsWith("3: "))) << shortened(text, 20);
  }
}

TEST(PackMistakes, AFormulaIsCheckedForItsGrammarNamesAndTypes) {
  expect_each({{"2 +* 3", R"(expected a number or a name before "* 3")"},
               {"(2 + 3", "expected a closing bracket at the end"},
               {"if yes then 1", R"(expected "else" at the end)"},
               {"2 3", R"(before "3")"},
               {"1.5", "whole numbers only"},
               {"2000000", "numbers go up to 1000000"},
               {"3 / 0", "divided by 0"},
               {"figures", "say whose figures this is: unit.figures"},
               {"unit.figures-1", "put spaces around the minus"},
               {"target.figures", R"(unknown name "target.figures")"},
               {"unit.status = shakn", R"(unknown word "shakn")"},
               {"unit.status > 2", "is a word, but a number is needed"},
               {"if unit.figures then 1 else 2", "Compare it"},
               {"if yes then 1 else no", "is a yes or no, but a number is needed"},
               {"2d6 > 7", "Dice are rolled by a step of their own"},
               {"2000d6", "up to 1000 dice"},
               {"round-up(3)", "takes a division"},
               {"mim(1, 2)", R"(did you mean "min")"},
               {"x", R"(unknown name "x")"},
               {"doubled", "put it in single quotes: 'doubled'"},
               {repeated("(", 40) + "1" + repeated(")", 40), "more than 32 levels deep"},
               {repeated("1+", 40) + "1", "more than 32 levels deep"}},
              "actions.act.steps = [{ value = \"x\", is = \"", "\" }]");
}

TEST(PackMistakes, AStepThatCouldGoWrongInAGameIsRefused) {
  expect_each(
      {{R"({ rol = "hit" })", R"(did you mean "roll")"},
       {R"({ roll = "hit" })", R"("need = ..." is needed)"},
       {R"({ roll = "hit", need = 4, dice = "2d6" })", "this is how many dice"},
       {R"({ roll = "hit", need = 4, dice = 1001 })", "from 0 to 1000 dice"},
       {R"({ roll = "hit", need = 4, die = 6 })", "name one die"},
       {R"({ roll = "hit", need = 4, reroll = "sixes" })", R"(unknown word "sixes")"},
       {R"({ roll = "hit", need = 4, rule = "X-1" })", R"(unknown rule "X-1")"},
       {R"({ roll = "why", need = 4 })", "has a meaning of its own"},
       {R"({ total = "x", dice = "d6" }, { total = "x", dice = "d6" })", "in use already"},
       {R"({ total = "x", dice = "d6" }, { refuse = "No", when = "x = 1" })",
        "only before any dice"},
       {R"({ value = "x", cases = [{ when = "yes", is = 1 }] })",
        "the last is for when none applies"},
       {R"({ value = "x", is = "'lost'" }, { set = "unit.status", to = "x" })", R"(can be "lost")"},
       {R"({ set = "unit.figures", to = 1 })", "by a lose step"},
       {R"({ owe = "moral", who = "unit" })", R"(unknown action "moral")"},
       {R"({ draw = "card", from = "deck" })", R"(unknown bag "deck")"},
       {R"({ wound = 1, who = "unit" })", "add wounds = 1"},
       {R"({ bar = "Not now" })", "start with the unit"},
       {R"({ note = "{unit" })", "each { needs its }"},
       {R"({ note = "Hm", warn = "Oh" })", "a step does one thing"}},
      "actions.act.steps = [", "]");
}

TEST(PackMistakes, WhatAPackDeclaresIsChecked) {
  expect_each(
      {{"[actions.turn]", "has a meaning of its own"},
       {"[actions.Shoot]", "small letters"},
       {"[profile]\nphases = [\"move\"]", "above the first heading"},
       {"[actions.act.facts]\nonce = true", "just under the [actions.NAME] heading"},
       {"actions.act.says = \"{unti} act\"", R"(did you mean "unit")"},
       {"actions.act.phases = [\"move\"]", R"(unknown phase "move")"},
       {"[actions.act.steps]", "two brackets"},
       {"profile.skill = { default = 9, max = 6 }", "from 0 to 6"},
       {"profile.figures = 1", "in use already"},
       {"profile.speed = 1.5", "must be whole"},
       {"statuses.shaken = \"bad\"", "one of: sound, unsteady"},
       {"types.foot.weapons = \"pike\"", R"(unknown weapon "pike")"},
       {"phases = [\"close combat\"]", R"("close-combat")"},
       {"charts.fire.rows = { 1-3 = 1, 5-6 = 2 }", "no gap"},
       {"charts.fire = { columns = [1, 2], rows = { foot = [1] } }", "needs 2 values"},
       {"charts.fire.rows = { 1 = \"holds\", 2 = \"runs\" }", "lists them first"},
       {"dice.odd.faces = [1, \"skull\", \"blank\"]", "numbers or symbols"},
       {"[bags.deck]", "say what is in it"},
       {"victory = \"break\"", R"("break = ..." is needed)"},
       {"new-turn.units = [{ roll = \"x\", need = 4 }]", "a new turn cannot"},
       {"new-turn.units = [{ add = 1, to = \"unit.side.score\" }]", "only the unit can change"},
       {"types = [\"foot\", \"horse\"]\ncharts.fire.rows.foot = 1\n"
        "actions.act.steps = [{ value = \"x\", is = \"fire(unit.type)\" }]",
        R"(can be "horse")"}});
}

TEST(PackMistakes, EachLimitIsStated) {
  expect_each({{repeated("#\n", 70'000), "at most 128 KiB"},
               {"label = \"" + repeated("x", 501) + "\"", "limit of 500 bytes"},
               {"actions.act.steps = [" + repeated("{ note = \"x\" },", 101) + "]", "limit of 100"},
               {"dice.odd.faces = [\"a b c e f g h i\", \"j\"]", "limit of 8 symbols"}});
  const PackCheck many = check_pack("format = 1\nactions.a.steps = [" + repeated("{},", 100) + "]");
  EXPECT_EQ(many.mistakes.size(), 100);
  EXPECT_FALSE(many.complete);
}

TEST(PackMistakes, APackOfALaterFormatIsNotGuessedAt) {
  const PackCheck check = check_pack("format = 2\nnovelty = true");
  ASSERT_EQ(check.mistakes.size(), 1);
  EXPECT_THAT(check.mistakes[0].what(), HasSubstr("needs a later release"));
  EXPECT_THROW(read_pack(""), Errors);
}

// Drops a line, or puts one word or byte of the pack in the place of another.
std::string with_a_slip(std::string text, std::mt19937& random) {
  const auto span_at = [&](const char* ends) {
    const std::size_t start = text.find_last_of(ends, random() % text.size()) + 1;
    return std::pair(start, std::min(text.find_first_of(ends, start), text.size()) - start);
  };
  const auto kind = random() % 8;
  const char* const ends = kind < 3 ? "\n" : kind < 5 ? "\"" : " \n\",.()[]{}";
  const auto [from, length] = span_at(ends);
  const std::string other = kind == 7  ? std::string(1, static_cast<char>(random()))
                            : kind < 2 ? ""
                                       : text.substr(from, length);
  const auto [at, replaced] = span_at(ends);
  return text.replace(at, replaced, other);
}

TEST(PackMistakes, AMutatedPackIsRefusedByLineOrElsePlays) {
  std::mt19937 random(16);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases each time
  int refused = 0;
  int played = 0;
  for (const System& system : systems()) {
    for (int round = 0; round < 60 && !system.pack.empty(); ++round) {
      const std::string text =
          with_a_slip(system.pack.substr(0, system.pack.find("[[examples]]")), random);
      SCOPED_TRACE(system.name + ", round " + std::to_string(round));
      const PackCheck check = check_pack(text);
      for (const Error& mistake : check.mistakes) {
        EXPECT_GT(mistake.line(), 0);
        EXPECT_TRUE(is_utf8(mistake.what()));
      }
      if (check.system) {
        EXPECT_NO_THROW(generate_battle(*check.system, {.units = 4, .turns = 2}));
      }
      ++(check.system ? played : refused);
    }
  }
  EXPECT_GT(refused, 60);
  EXPECT_GT(played, 30);
}

}  // namespace
}  // namespace adjutant::rules
