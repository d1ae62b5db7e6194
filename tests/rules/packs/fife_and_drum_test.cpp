// The reach of the language: a built-in system's fire and morale, restated as a pack.
#include "rules/fife_and_drum/fife_and_drum.h"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "rules/generator.h"
#include "rules/notation/actions.h"
#include "rules/packs/pack.h"
#include "rules/support/examples.h"

namespace adjutant::rules {
namespace {

// The pack's charts are all the club's, and its bands of casualties are their upper ends.
Battle with_every_cell(const System& built_in, Battle battle) {
  Charts& cells = battle.charts.edit();
  for (const ChartType& chart : built_in.charts) {
    for (const ChartType::Published& known : chart.published) {
      const Cell cell{chart.name, known.row, known.column};
      if (const Value* value = built_in.published(cell, battle))
        cells.try_emplace(cell, CellValue{*value});
    }
  }
  for (auto& [cell, entered] : cells) {
    if (cell.chart == "morale-bands") entered.value = fife_and_drum::band_limit(entered.value);
  }
  return battle;
}

// Without a pack's own record of each action, or the built-in system's of which side fired first.
std::vector<Effect> comparable(const Effects& effects) {
  std::vector<Effect> kept;
  for (const Effect& effect : effects) {
    const auto* memo = std::get_if<Remembers>(&effect);
    if (memo == nullptr || (memo->unit && !memo->name.starts_with("did-"))) kept.push_back(effect);
  }
  return kept;
}

TEST(FifeAndDrumAsAPack, FireAndMoraleHaveTheSameEffectsInGeneratedBattles) {
  const System& built_in = system_named("fife-and-drum");
  const SystemPtr pack = read_pack(read_file("tests/rules/packs/fife-and-drum.toml"));
  std::map<std::string, int> compared;
  std::set<std::string> statuses;

  const auto compare = [&](const Battle& battle, const Entry& entry) {
    SCOPED_TRACE(to_string(entry));
    const Resolution wanted =
        or_throw(TapedTable().resolve({built_in, battle, {}}, read_action(built_in, entry)));
    const Battle same = with_every_cell(built_in, battle);
    const Resolution found =
        or_throw(TapedTable().resolve({*pack, same, {}}, read_action(*pack, entry)));
    EXPECT_EQ(found.prompt, std::nullopt);
    EXPECT_THAT(comparable(found.effects),
                testing::UnorderedElementsAreArray(comparable(wanted.effects)));
    ++compared[entry.verb];
    if (const auto* becomes = found.effects.first<Becomes>()) statuses.insert(becomes->status);
  };

  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Battle battle = built_in.empty_battle();
    read_notation(
        generate_battle(built_in, {.seed = seed, .units = 8, .turns = 5}), [&](const Entry& entry) {
          if (entry.verb == "game") return;
          const Action action = read_action(built_in, entry);
          if (action.verb == "fire" || action.verb == "morale") {
            // The test after a melee also decides the melee, which the pack leaves out.
            const Unit& unit = battle[UnitId{to_string(action.facts.at("unit"))}];
            if (action.verb == "fire" || !unit.memory.has(fife_and_drum::kFought))
              compare(battle, entry);
          }
          apply(battle, or_throw(TapedTable().resolve({built_in, battle, {}}, action)).effects);
        });
  }
  EXPECT_GT(compared["fire"], 150);
  EXPECT_GT(compared["morale"], 80);
  EXPECT_THAT(statuses, testing::IsSupersetOf({"shaken", "routed"}));
}

}  // namespace
}  // namespace adjutant::rules
