// What must hold for every registered rule system, shown on generated battles. A failure names its
// seed. Set ADJUTANT_SEEDS to try more of them.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <random>

#include "club/codec/codec.h"
#include "replay/history/moment.h"
#include "replay/history/narration.h"
#include "replay/history/rerun.h"
#include "replay/history/snapshots.h"
#include "replay/lines.h"
#include "rules/error.h"
#include "rules/generator.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using rules::Battle;
using testing::Contains;
using testing::IsEmpty;

std::string folder_of(std::string name) {
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

class Conformance : public testing::TestWithParam<std::string> {
 protected:
  static const rules::System& system() { return rules::system_named(GetParam()); }

  // Calls `check` with a battle for each seed.
  template <class Check>
  void for_each_battle(Check check) {
    const char* asked = std::getenv("ADJUTANT_SEEDS");  // NOLINT(concurrency-mt-unsafe): one thread
    const int seeds = asked != nullptr ? rules::whole_number(asked).value() : 3;
    for (std::uint64_t seed = 1; seed <= static_cast<std::uint64_t>(seeds); ++seed) {
      SCOPED_TRACE("seed " + std::to_string(seed));
      random_.seed(seed);
      text_ = rules::generate_battle(system(), {seed, 8, 8});
      check(read_battle(text_));
    }
  }

  ActionId any_action(const History& line) {
    return {static_cast<std::uint32_t>(1 + random_() % line.newest().number)};
  }

  // An action with faces, and the same number of other faces for one of its steps.
  std::pair<ActionId, rules::Field> any_reroll(const History& line) {
    for (;;) {
      const ActionRecord& play = line.load(any_action(line));
      if (!play.live() || play.working().throws.empty() || play.working().throws[0].faces.empty())
        continue;
      const rules::Throw& thrown = play.working().throws[0];
      const rules::Pool& pool = thrown.pool;
      std::vector<std::string> faces = rules::shown(play.action.rolls.at(thrown.step).faces);
      for (std::string& face : faces)
        face = pool.name_of(pool.face(static_cast<int>(random_() % pool.sides())));
      return {play.id, {thrown.step, rules::join(faces, ",")}};
    }
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::mt19937_64 random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): seeded for each battle
  std::string text_;
};

// The battle after each action, with no snapshot: the reducer folded from the start.
std::vector<Battle> fold(const History& line) {
  std::vector<Battle> battles{line.system().empty_battle()};
  for (ActionId id{1}; id <= line.newest(); id = id.next()) {
    battles.push_back(rules::after(battles.back(), line.load(id).effects()));
  }
  return battles;
}

void expect_same_at_every_point(const History& line, const std::vector<Battle>& battles) {
  ASSERT_EQ(line.newest().number + 1, battles.size());
  for (ActionId id = line.newest(); id; --id.number) {
    ASSERT_TRUE(line.after(id) == battles[id.number]) << "after " << to_string(id);
  }
}

// The battle as it would stand had these been the actions all along. Nonsense has no effect.
Battle logged_rightly(const History& line) {
  Battle battle = line.system().empty_battle();
  for (ActionId id{1}; id <= line.newest(); id = id.next()) {
    if (line.load(id).struck()) continue;
    try {
      rules::apply(battle, rules::or_throw(rules::TapedTable().resolve(
                                               {line.system(), battle, line.first_cells()},
                                               line.load(id).action))
                               .effects);
    } catch (const rules::Error&) {
      EXPECT_EQ(line.load(id).resolved.standing, Standing::stranded) << to_string(id);
    }
  }
  return battle;
}

bool settles(const ActionRecord& play, const rules::Check& check) {
  return std::any_of(
      play.effects().begin(), play.effects().end(), [&](const rules::Effect& effect) {
        const auto* settled = std::get_if<rules::Settles>(&effect);
        return settled != nullptr && settled->unit == check.unit && settled->verb == check.verb;
      });
}

void expect_invariants(const History& line) {
  line.walk(kFirstPlace, [&](const ActionRecord& play, const Battle& before) {
    const Battle now = rules::after(before, play.effects());
    for (const rules::Unit& unit : now.units) {
      EXPECT_GE(unit.figures, 0) << to_string(play.id);
      EXPECT_TRUE(unit.figures > 0 || unit.gone()) << to_string(play.id);
    }
    for (const rules::Check& check : before.owed) {
      EXPECT_TRUE(now.owes(check.unit, check.verb, check.cause) != nullptr ||
                  settles(play, check) || now[check.unit].gone())
          << to_string(play.id) << " drops " << check.verb;
    }
    for (const rules::Check& check : now.owed)
      EXPECT_NO_THROW(static_cast<void>(line.system().action(check.verb)));
    return true;
  });
}

TEST_P(Conformance, AGeneratedBattleFinishesAndKeepsItsInvariants) {
  for_each_battle([](const History& line) {
    EXPECT_EQ(line.battle().turn, 8);
    EXPECT_THAT(line.waiting(), IsEmpty());
    EXPECT_THAT(moment_at(line, {}).warned, IsEmpty());
    expect_invariants(line);
  });
}

TEST_P(Conformance, AnyPointIsTheSameForwardsBackwardsAndFromASnapshot) {
  for_each_battle([&](const History& generated) {
    Draft draft(generated);
    while (draft.history().newest().number <= 2 * Snapshots::kActionsApart)
      enter(draft, "note text=more");
    expect_same_at_every_point(draft.history(), fold(draft.history()));
    const auto [id, faces] = any_reroll(draft.history());
    draft.amend(id, {faces}, "");
    expect_same_at_every_point(draft.history(), fold(draft.history()));
  });
}

TEST_P(Conformance, StoredEventsGiveTheSameLineAndTheRulesGiveItAgain) {
  for_each_battle([&](const History& line) {
    Draft draft = play_through(read_battle_file(text()));
    const auto [id, faces] = any_reroll(line);
    draft.amend(id, {faces}, "Misread");
    History stored;
    stored.extend([&](const History::Take& take) {
      Position position = 0;
      for (const Event& event : draft.events()) {
        const journal::Entry entry = club::encode(event, "");
        const Logged logged = club::decode(
            {.position = ++position, .audience = entry.audience, .payload = entry.payload});
        ASSERT_TRUE(logged.event == event) << "event " << position;
        take(logged);
      }
    });
    expect_same_at_every_point(stored, fold(draft.history()));
    EXPECT_TRUE(logged_rightly(stored) == stored.battle());
  });
}

// The battle with one action left out, if the rest can be logged without it.
std::optional<Draft> logged_without(const History& history, ActionId left_out) {
  Draft draft(history.opened());
  try {
    for (ActionId id{1}; id <= history.newest(); id = id.next()) {
      if (id != left_out) draft.declare(history.load(id).action);
    }
  } catch (const rules::Error&) {
    return std::nullopt;
  }
  return draft;
}

void expect_same_at_every_place(const History& history, const History& model) {
  const std::vector<Battle> battles = fold(model);
  ASSERT_EQ(history.last_place(), model.last_place());
  for (Place place = kFirstPlace; place <= history.last_place(); place = place.next()) {
    ASSERT_TRUE(history.after(place) == battles[place.number]) << "at place " << place.number;
  }
}

TEST_P(Conformance, InsertingAForgottenActionGivesTheBattleAsIfLoggedRightly) {
  for_each_battle([&](const History& history) {
    for (int inserted = 0; inserted < 2;) {
      const ActionId forgotten = inserted == 0 ? any_reroll(history).first : any_action(history);
      std::optional<Draft> draft = logged_without(history, forgotten);
      if (!draft || forgotten == history.newest()) continue;
      // What followed it now has its id.
      draft->declare(history.load(forgotten).action, Before{forgotten});
      expect_same_at_every_place(draft->history(), history);
      ++inserted;
    }
  });
}

TEST_P(Conformance, MovingALateEntryGivesTheBattleAsIfLoggedRightly) {
  for_each_battle([&](const History& history) {
    for (int moved = 0; moved < 2;) {
      const ActionId late = moved == 0 ? any_reroll(history).first : any_action(history);
      std::optional<Draft> draft = logged_without(history, late);
      if (!draft || late == history.newest()) continue;
      ActionId id;
      try {
        id = draft->declare(history.load(late).action);
      } catch (const rules::Error&) {
        continue;  // it makes no sense at the end
      }
      draft->move(id, Before{late}, "");
      expect_same_at_every_place(draft->history(), history);
      ++moved;
    }
  });
}

TEST_P(Conformance, RestoringARetractedActionGivesTheBattleBack) {
  for_each_battle([&](const History& history) {
    Draft draft(history);
    const ActionId id = any_action(history);
    draft.retract(id, "");
    draft.restore(id, "");
    expect_same_at_every_place(draft.history(), history);
    EXPECT_THAT(draft.history().flagged(), IsEmpty());
  });
}

TEST_P(Conformance, KeepingAsPlayedKeepsExactlyWhatWasPlayed) {
  for_each_battle([&](const History& history) {
    Draft draft(history);
    draft.retract(any_reroll(history).first, "");
    for (ActionId id{1}; id <= history.newest(); id = id.next()) {
      const ActionRecord& flagged = draft.history().load(id);
      if (!flagged.resolved.flagged_by || !flagged.live() || flagged.action.is(rules::Verb::adjust))
        continue;
      draft.keep_as_played(id, "");
      const ActionRecord& kept = draft.history().load(id);
      EXPECT_TRUE(same_result(kept.resolution(), history.load(id).resolution())) << to_string(id);
      EXPECT_FALSE(kept.resolved.flagged_by) << to_string(id);
    }
  });
}

TEST_P(Conformance, ExportThenImportGivesTheSameBattle) {
  for_each_battle([&](const History& line) {
    const History again = read_battle(write_battle(line));
    expect_same_at_every_point(again, fold(line));
    EXPECT_EQ(write_battle(again), write_battle(line));

    Draft fork(line);
    const auto [id, faces] = any_reroll(line);
    fork.fork({.at = id, .changes = {faces}, .seed = 1});
    EXPECT_TRUE(read_battle(write_battle(fork.history())).battle() == fork.history().battle());
    expect_invariants(fork.history());
  });
}

TEST_P(Conformance, ActThenUndoRestoresTheStateAndADoubledUndoRetractsOneAction) {
  for_each_battle([&](const History&) {
    BattleFile file = read_battle_file(text());
    Draft draft(Opened{file.opening});
    for (const BattleFile::Stated& stated : file.actions) {
      const Battle before = draft.history().battle();
      const ActionId id = draft.declare(stated.action);
      draft.retract(id, "");
      const std::size_t events = draft.events().size();
      draft.retract(id, "");
      ASSERT_EQ(draft.events().size(), events);
      ASSERT_TRUE(draft.history().battle() == before) << "line " << stated.line;
      draft.declare(stated.action);
    }
  });
}

TEST_P(Conformance, AForkWithNoChangeEqualsItsParentAtEveryPoint) {
  for_each_battle([&](const History& line) {
    const ActionId id = any_action(line);
    // Restating a field as it is forces every later action to be run again.
    for (const rules::Fields& changes : {rules::Fields{}, rules::Fields{{"why", "No change"}}}) {
      Draft fork(line);
      fork.fork({id, changes});
      expect_same_at_every_point(fork.history(), fold(line));
    }
  });
}

TEST_P(Conformance, ACorrectionGivesTheSameStateAsLoggingItRightly) {
  for_each_battle([&](const History& line) {
    for (int round = 0; round < 4; ++round) {
      // A slip is made and then put right, so the battle as generated is the right answer.
      const auto [id, slip] = any_reroll(line);
      Draft draft(line);
      draft.amend(id, {slip}, "");
      EXPECT_TRUE(draft.history().battle() == logged_rightly(draft.history())) << to_string(id);
      draft.amend(
          id,
          {{slip.name,
            rules::join(rules::shown(line.load(id).action.rolls.at(slip.name).faces), ",")}},
          "");
      EXPECT_TRUE(draft.history().battle() == line.battle()) << to_string(id);
      EXPECT_THAT(draft.history().flagged(), IsEmpty());

      draft.retract(any_action(line), "");
      EXPECT_TRUE(draft.history().battle() == logged_rightly(draft.history()));
      expect_invariants(draft.history());
    }
  });
}

TEST_P(Conformance, EveryRuleThatAResultCitesIsDescribed) {
  std::vector<std::string> known{""};
  for (const rules::RuleText& rule : system().rules) known.push_back(rule.id);
  for_each_battle([&](const History& line) {
    walk_timeline(line, kFirstPlace, [&](const ActionRecord& play, const Narration& told) {
      EXPECT_EQ(told.text.find_first_of("{}[]"), std::string::npos) << told.text;
      for (const rules::Remark& remark : play.working().remarks)
        EXPECT_THAT(known, Contains(remark.rule));
      for (const rules::Calculation& calculation : play.working().calculations) {
        for (const rules::Term& term : calculation.terms) EXPECT_THAT(known, Contains(term.rule));
      }
      return true;
    });
  });
}

// Whether `id` stands in a comment on a line that opens a test, or one of a pack's examples.
bool cited_by_a_test(const std::string& tests, const std::string& id) {
  for (const std::string& line : rules::split(tests, "\n")) {
    const std::size_t comment = line.starts_with("[[examples]]") ? 0 : line.find("{  //");
    if (comment == std::string::npos) continue;
    const std::vector<std::string> cited = rules::split(line.substr(comment), ", ");
    if (std::find(cited.begin(), cited.end(), id) != cited.end()) return true;
  }
  return false;
}

TEST_P(Conformance, EveryRuleIsCitedByATest) {
  std::string tests = system().pack;
  if (tests.empty()) {
    for (const auto& file :
         std::filesystem::directory_iterator("tests/rules/" + folder_of(GetParam()))) {
      tests += contents(file.path());
    }
  }
  int number = 0;
  for (const rules::RuleText& rule : system().rules) {
    EXPECT_TRUE(rule.id.ends_with("-" + std::to_string(++number)))
        << "a rule is missing before " << rule.id;
    EXPECT_TRUE(cited_by_a_test(tests, rule.id)) << rule.id << " has no test";
  }
}

TEST_P(Conformance, TheManualNamesEveryActionOptionAndChart) {
  const std::string page = contents("docs/systems/" + GetParam() + ".md");
  const auto expect_named = [&](const std::string& name) {
    EXPECT_NE(page.find(name), std::string::npos) << name;
  };
  for (const rules::ActionType& action : system().actions) {
    if (!action.shared) expect_named(action.name);
  }
  for (const rules::OptionType& option : system().options) expect_named(option.field.name);
  for (const rules::ChartType& chart : system().charts) expect_named(chart.name);
}

TEST_P(Conformance, ItHasAPlaythroughAndItsScenariosOpen) {
  const History playthrough =
      read_battle(contents("examples/" + GetParam() + "-playthrough.battle"));
  EXPECT_TRUE(playthrough.opened().opening.generated);
  EXPECT_THAT(playthrough.waiting(), IsEmpty());
  expect_invariants(playthrough);
  for (const rules::Scenario& scenario : system().scenarios) {
    EXPECT_FALSE(
        read_battle("game system=" + GetParam() + "\n" + scenario.notation).battle().units.empty());
  }
}

INSTANTIATE_TEST_SUITE_P(Systems, Conformance, testing::ValuesIn(rules::names_of(rules::systems())),
                         [](const auto& one) { return folder_of(one.param); });

}  // namespace
}  // namespace adjutant::replay
