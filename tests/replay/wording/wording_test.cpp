// Players read narration, verdicts and the report, so no id, step name or field name may reach
// them.
#include <gmock/gmock.h>

#include <algorithm>
#include <regex>
#include <set>

#include "replay/analysis/compare.h"
#include "replay/analysis/question.h"
#include "replay/history/battle_file.h"
#include "replay/history/narration.h"
#include "replay/report/report.h"
#include "rules/among.h"
#include "rules/generator.h"
#include "rules/support/system_test_name.h"
#include "rules/table/table.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Words = std::set<std::string>;

// Finds the words in a text that belong to the machinery. A name of one plain word, such as `hit`,
// cannot be told from English, so those are left to the tests of whole sentences below.
class Jargon {
 public:
  explicit Jargon(const History& history) {
    const rules::System& system = history.system();
    add_all(system.traits, system.counters, std::vector{system.unit_type});
    for (const rules::OptionType& option : system.options) add(option.field);
    for (const rules::StatusType& status : system.statuses) add(status.name);
    for (const std::string& phase : system.phases(history.battle())) add(phase);
    for (const rules::ChartType& chart : system.charts) {
      add(chart.name);
      add_all(std::vector{chart.row, chart.column.value_or(chart.row), chart.value});
    }
    for (const rules::ActionType& type : system.actions) {
      add(type.name);
      add_all(type.facts, type.steps, type.decisions, type.calculations, type.outcomes);
    }
    // A generated id is in lower case, and its name is not.
    const rules::Battle& battle = history.battle();
    for (const rules::Side& side : battle.sides) ids_.insert(side.id.text);
    for (const rules::Unit& unit : battle.units) ids_.insert(unit.id.text);
    for (const rules::Leader& leader : battle.leaders) ids_.insert(leader.id.text);
    for (const rules::Brigade& brigade : battle.brigades) ids_.insert(brigade.id.text);
  }

  void expect_none_in(const std::string& text) {
    static const std::regex kNotation(R"(a\d+|\d+d\d+|.*=.*|(rule|outcome|chart|option)\..+)");
    for (std::string word : rules::split(text, " ,;:()|*?!\"\n")) {
      while (word.ends_with('.')) word.pop_back();
      if (!seen_.insert(word).second) continue;
      const auto of_family = [&](const std::string& stem) { return word.starts_with(stem + "-"); };
      if (names_.contains(word) || ids_.contains(word) || std::regex_match(word, kNotation) ||
          std::any_of(families_.begin(), families_.end(), of_family)) {
        ADD_FAILURE() << '"' << word << "\" in: " << rules::shortened(text, 200);
      }
    }
  }

 private:
  void add(const std::string& name) {
    // "6-pounder" and "0-4" are written so in English too.
    static const std::regex kJoinedWords(".*[a-z]-.*");
    if (name.find('-') != std::string::npos && std::regex_match(name, kJoinedWords))
      names_.insert(name);
  }
  void add(const rules::StepType& step) {
    add(step.name);
    if (step.family) families_.insert(step.name);
  }
  void add(const rules::FieldType& field) {
    add(field.name);
    if (field.family) families_.insert(field.name);
    for (const std::string& choice : field.choices) add(choice);
  }
  template <class... Lists>
  void add_all(const Lists&... lists) {
    const auto add_each = [this](const auto& list) {
      for (const auto& one : list) this->add(one);
    };
    (add_each(lists), ...);
  }

  Words names_;
  Words families_;
  Words ids_;
  Words seen_;
};

class Wording : public testing::TestWithParam<std::string> {
 protected:
  static History generated(std::uint64_t seed, int turns) {
    return read_battle(generate_battle(rules::system_named(GetParam()), {seed, 6, turns}));
  }
};

TEST_P(Wording, NarrationAndPromptsHaveNoJargon) {
  int prompts = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const History history = generated(seed, 4);
    Jargon jargon(history);
    history.walk(kFirstPlace, [&](const ActionRecord& record, const rules::Battle& before) {
      const Narration told = narrate(history.system(), before, record);
      jargon.expect_none_in(told.text);
      for (const std::string& result : told.results) jargon.expect_none_in(result);
      // Without its decisions, and then its dice too, the action asks for them. Done twice over,
      // it draws the warnings that a generated battle never has.
      rules::Action action = record.action;
      const auto try_in = [&](const rules::Battle& battle) {
        const auto again =
            rules::if_valid(rules::TapedTable().resolve({history.system(), battle, {}}, action));
        if (!again) return;
        for (const rules::Remark& remark : again->working.remarks)
          jargon.expect_none_in(remark.text);
        if (again->prompt) jargon.expect_none_in(again->prompt->text);
        prompts += again->prompt ? 1 : 0;
      };
      try_in(rules::after(before, record.effects()));
      action.decisions.clear();
      try_in(before);
      action.rolls.clear();
      try_in(before);
      return true;
    });
  }
  EXPECT_GT(prompts, 0);
}

TEST_P(Wording, TheReportHasNoJargon) {
  const History history = generated(5, 1);
  Jargon jargon(history);
  const std::vector<std::string> lines = rules::split(as_markdown(report_of(history)), "\n");
  EXPECT_GT(lines.size(), 20U);
  for (const std::string& line : lines) {
    const bool is_picture = line.find("]: data:image/") != std::string::npos;
    if (!is_picture) jargon.expect_none_in(line);
  }
}

TEST_P(Wording, VerdictsHaveNoJargon) {
  const History history = generated(6, 1);
  Jargon jargon(history);
  Words verbs_dropped;
  history.walk(kFirstPlace, [&](const ActionRecord& record, const rules::Battle&) {
    if (record.working().throws.empty() || !verbs_dropped.insert(record.action.verb).second)
      return true;
    const WhatIf dropped{.seed = 1, .edits = {command::Retract{record.id}}};
    const History without = suppose(history, dropped);
    jargon.expect_none_in(question_of(history, without, dropped));
    jargon.expect_none_in(compare(history, without).verdict);

    // Its question must name each field that it changes in words too.
    WhatIf changed{.at = record.id, .seed = 1};
    for (const rules::Field& field : entry_of(history.system(), record.action).fields) {
      if (record.action.rolls.contains(field.name)) changed.changes.push_back({field.name, ""});
    }
    for (const rules::Calculation& value : record.working().calculations) {
      const rules::Field ruling{"rule." + value.name, rules::to_string(value.value)};
      if (!rules::among(ruling, changed.changes)) changed.changes.push_back(ruling);
    }
    jargon.expect_none_in(question_of(history, suppose(history, changed), changed));
    return true;
  });
  EXPECT_FALSE(verbs_dropped.empty());
}

INSTANTIATE_TEST_SUITE_P(Systems, Wording, testing::ValuesIn(names_of(rules::systems())),
                         rules::system_test_name);

Narration last_of(const std::string& system, const std::string& lines) {
  const History history = read_battle(
      "game system=" + system + "\nside id=gb name=British\nside id=us name=Americans\n" + lines);
  const Place last = history.last_place();
  return narrate(history.system(), history.before(last), history.load(last));
}

TEST(Sentences, InitiativeNamesTheSides) {
  EXPECT_EQ(last_of("fife-and-drum", "turn\ninitiative roll-gb=4 roll-us=5 choice=move-first").text,
            "The commanders roll for initiative: the British roll 4, and the Americans 5");
  EXPECT_THAT(last_of("fife-and-drum", "turn\ninitiative roll-gb=4").text,
              HasSubstr("(Americans): roll 1 d10"));
}

TEST(Sentences, AnOpposedRollNamesTheUnitsAndAnAttackItsSaves) {
  const std::string units =
      "unit id=a side=gb name=Guards figures=5\nunit id=b side=us name=Rifles figures=5\nturn\n";
  EXPECT_EQ(last_of("free-play", units + "contest unit=a target=b roll=3 target-roll=1").text,
            "Guards roll against Rifles: Guards roll 3, and Rifles 1");
  EXPECT_EQ(last_of("free-play",
                    units + "attack unit=a target=b dice=2 need=4 save-need=5 hit=4,1 save=6")
                .text,
            "Guards attack Rifles: Guards roll 2 dice needing 4 or more, 1 hit; Rifles roll 1 die "
            "needing 5 or more, 1 save");
}

TEST(Sentences, DiceThatSeveralUnitsThrowTogetherAreNotPutDownToOne) {
  const std::string text =
      last_of("fife-and-drum", R"(unit id=a side=gb name=Guards type=regulars figures=4
unit id=b side=gb name=Buffs type=regulars figures=4
unit id=c side=us name=Rifles type=riflemen figures=4
chart name=melee row=regulars column=C value=5
chart name=melee row=riflemen column=C value=3
turn
melee unit=a with=b target=c attacker-hit=1,9 defender-hit=9)")
          .text;
  EXPECT_THAT(text, HasSubstr("attacker, 2 dice needing 5 or less, 1 hit; defender, 1 die"));
}

TEST(Sentences, ACertainHitIsNeededTheWayThatTheGameReadsDice) {
  const std::string attack =
      "unit id=a side=gb figures=5\nunit id=b side=us figures=5\nattack unit=a target=b die=d10 "
      "hit=7 ";
  EXPECT_THAT(last_of("free-play", attack + "need=1").text, HasSubstr("needing 1 or more"));
  EXPECT_THAT(last_of("free-play", attack + "need=10 success=at-most").text,
              HasSubstr("needing 10 or less"));
}

TEST(Sentences, ACounterSaysWhatItCounts) {
  const std::string hurt =
      "unit id=a side=gb name=Guards figures=5\nadjust unit=a counter=wounds value=3\n";
  EXPECT_THAT(last_of("free-play", hurt).results, ElementsAre("Guards now have three wounds"));
  EXPECT_THAT(last_of("free-play", hurt + "adjust unit=a counter=wounds by=-2").results,
              ElementsAre("Guards have one wound left"));
  EXPECT_THAT(last_of("free-play", hurt + "adjust unit=a counter=glory by=2").results,
              ElementsAre("Guards now have 2 on their glory counter"));
}

TEST(Sentences, ABattleLoggedFromTurnSixIsToldAndChartedFromThere) {
  const std::string battle =
      "unit id=a side=gb figures=5\nunit id=b side=us figures=5 casualties=2 status=shaken\nturn "
      "number=6\n";
  EXPECT_EQ(last_of("free-play", battle).headline, "Turn 6");
  const std::string report =
      as_markdown(report_of(read_battle("game system=free-play\nside id=gb\nside id=us\n" + battle +
                                        "attack unit=a target=b need=4 hit=5\nturn")));
  EXPECT_THAT(report, HasSubstr("| 6 | 5 | 4 |"));
  EXPECT_THAT(report, testing::Not(HasSubstr("\n| 5 |")));
}

}  // namespace
}  // namespace adjutant::replay
