#include "replay/analysis/scratch_battle.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "replay/history/bad_lines.h"
#include "replay/history/draft.h"
#include "replay/history/error.h"
#include "rules/among.h"
#include "rules/error.h"
#include "rules/generator.h"
#include "rules/table/sampled_table.h"

namespace adjutant::replay {

std::string scratch_start(const rules::PackCheck& pack) {
  const rules::System& system = *pack.system;
  const auto example = std::find_if(pack.examples.begin(), pack.examples.end(),
                                    [](const rules::ExampleResult& each) { return each.passed; });
  std::string lines = example != pack.examples.end() ? "" : "# These units are made up.\n";
  const auto take_set_up = [&](const rules::Entry& entry) {
    if (rules::among(rules::field_key(entry.verb), {"side", "unit", "weapon", "option", "chart"})) {
      lines += rules::to_string(entry) + '\n';
    }
  };
  try {
    rules::read_notation(example != pack.examples.end()
                             ? example->battle
                             : rules::generate_battle(system, {.units = 2, .turns = 0}),
                         take_set_up);
  } catch (const rules::Error&) {  // its units cannot be made up, so the writer must type them
    lines = "side id=red\nside id=blue\n";
  }
  return lines + "turn\n";
}

History play_scratch(const rules::SystemPtr& system, std::string_view notation) {
  const History empty =
      Draft(Opened{{system->name}, system->version}, [system](const rules::Opening&) {
        return system;
      }).into_history();
  Draft draft(empty);
  try {
    rules::read_notation(notation, [&](const rules::Entry& entry) {
      for (rules::Action& action : rules::actions_of(*system, entry)) {
        if (draft.declare(std::move(action)).number <= kMaxScratchActions) continue;
        throw Error(Error::Kind::over_limit,
                    fmt::format("a scratch battle has at most {} actions", kMaxScratchActions));
      }
    });
  } catch (const rules::Error& first) {
    throw bad_lines_in(notation, empty, first);
  }
  return std::move(draft).into_history();
}

std::string rolled_line(const History& history, rules::Action action, std::uint64_t seed) {
  rules::SampledTable table(rules::seeded_draw(seed), rules::Source::simulated);
  rules::or_throw(
      table.resolve({history.system(), history.battle(), history.first_cells()}, action));
  for (const auto& [step, faces] : table.rolled()) {
    std::vector<rules::Face>& stated = action.rolls[step].faces;
    stated.insert(stated.end(), faces.begin(), faces.end());
  }
  return rules::to_string(rules::entry_of(history.system(), action)) + '\n';
}

}  // namespace adjutant::replay
