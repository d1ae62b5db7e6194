// A simulation skips the working, keeps what it has looked up, and lets a suspended rule run on.
// None of that may change a result, in any system.
#include <gmock/gmock.h>

#include <algorithm>

#include "replay/analysis/script.h"
#include "replay/history/battle_file.h"
#include "rules/generator.h"
#include "rules/odds.h"
#include "rules/table/sampled_table.h"
#include "rules/table/simulated_table.h"

namespace adjutant::replay {
namespace {

using Detail = rules::Table::Detail;

// Stops a rule at its first missing answer.
class StoppingTable final : public rules::Table {
  [[nodiscard]] bool may_run_on() const override { return false; }
};

std::vector<std::pair<std::string, std::string>> bars_in(const rules::Working& working) {
  std::vector<std::pair<std::string, std::string>> bars;
  for (const rules::Remark& remark : working.remarks) {
    if (remark.kind == rules::Remark::Kind::bar) bars.emplace_back(remark.rule, remark.unit.text);
  }
  return bars;
}

class Shortcuts : public testing::TestWithParam<std::string> {
 protected:
  static History generated(std::uint64_t seed) {
    return read_battle(rules::generate_battle(rules::system_named(GetParam()), {seed, 8, 5}));
  }
};

// Each action meets its own battle and two later ones, in which it is often barred or nonsense.
TEST_P(Shortcuts, AnActionHasTheSameEffectsAndBarsWithoutItsWorking) {
  const History history = generated(1);
  rules::SimulatedTable quiet;
  int with_effects = 0;
  history.walk(kFirstPlace, [&](const ActionRecord& record, const rules::Battle& before) {
    SCOPED_TRACE(to_string(record.id));
    const rules::Action action = rules::without_dice(record.action);
    rules::PreparedAction prepared(history.system(), action);
    const rules::Battle after = rules::after(before, record.effects());
    for (const rules::Battle* battle : {&before, &after, &history.battle()}) {
      const rules::Scene scene{history.system(), *battle, history.first_cells()};
      const std::uint64_t seed = record.id.number + battle->turn;
      const std::optional<rules::Resolution> full =
          rules::if_valid(rules::SampledTable(rules::seeded_draw(seed), rules::Source::simulated)
                              .resolve(scene, action));
      quiet.begin(seed, Detail::bars);
      if (!full) {
        EXPECT_THROW(quiet.play(scene, prepared), rules::Error);
        continue;
      }
      EXPECT_TRUE(quiet.play(scene, prepared) == full->effects);
      EXPECT_TRUE(quiet.prompt() == full->prompt);
      EXPECT_EQ(bars_in(quiet.working()), bars_in(full->working));
      EXPECT_THAT(quiet.working().cells, testing::IsEmpty());
      if (!full->effects.empty()) ++with_effects;
    }
    return !HasFailure();
  });
  EXPECT_GT(with_effects, 50);
}

TEST_P(Shortcuts, ARunEndsInTheSameBattleWithoutItsWorkingAndWhateverRanBefore) {
  const Script script(generated(2), {}, {});
  Script::Player quick(script);
  std::vector<rules::Battle> endings;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Playout expected = Script::Player(script, Detail::all).play(seed);
    const Playout run = quick.play(seed);
    EXPECT_TRUE(run.battle == expected.battle);
    EXPECT_EQ(run.set_aside, expected.set_aside);
    EXPECT_EQ(run.checks_rolled, expected.checks_rolled);
    EXPECT_EQ(run.unresolved, expected.unresolved);
    endings.push_back(run.battle);
  }
  EXPECT_LT(std::count(endings.begin(), endings.end(), endings.front()), 4);
}

// The action lacks its dice, then its decisions as well, and then the charts too.
TEST_P(Shortcuts, ARuleThatRunsOnWaitsJustAsOneThatIsStopped) {
  const History history = generated(3);
  const rules::Charts no_cells;
  int waiting = 0;
  const auto compare = [&](const rules::Battle& battle, const rules::Action& action) {
    const rules::Scene scene{history.system(), battle, no_cells};
    const auto stopped = rules::if_valid(StoppingTable().resolve(scene, action));
    EXPECT_TRUE(rules::if_valid(rules::TapedTable().resolve(scene, action)) == stopped);
    if (stopped && stopped->prompt) ++waiting;
  };
  history.walk(kFirstPlace, [&](const ActionRecord& record, rules::Battle battle) {
    SCOPED_TRACE(to_string(record.id));
    rules::Action action = record.action;
    if (!action.rolls.empty()) {
      std::vector<rules::Face>& faces = action.rolls.rbegin()->second.faces;
      faces.resize(faces.size() / 2);
      compare(battle, action);
    }
    action.decisions.clear();
    compare(battle, action);
    battle.charts = {};
    compare(battle, rules::without_dice(action));
    return !HasFailure();
  });
  EXPECT_GT(waiting, 5);
}

INSTANTIATE_TEST_SUITE_P(EverySystem, Shortcuts,
                         testing::ValuesIn(rules::names_of(rules::systems())),
                         [](const auto& system) {
                           std::string name = system.param;
                           std::replace(name.begin(), name.end(), '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace adjutant::replay
