#include "club/games/action_lists.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/history/draft.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/sheets/sheets.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

constexpr std::size_t kMaxForcesNameBytes = 120;
// An inserted action stays decoded for as long as its game is in memory.
constexpr std::size_t kMaxListedActions = 20'000;

// Empty unless the action adds a side.
std::string side_added_by(const rules::Action& action) {
  const rules::Value* id = rules::find(action.facts, "id");
  return action.is(rules::Verb::side) && id != nullptr ? rules::to_string(*id) : "";
}

bool has_side(const StatedActions& actions, const rules::Battle& battle, const std::string& id) {
  const auto adds_it = [&](const replay::StatedAction& stated) {
    return rules::same_word(side_added_by(stated.action), id);
  };
  return battle.find(rules::SideId{id}) != nullptr ||
         std::any_of(actions.begin(), actions.end(), adds_it);
}

}  // namespace

std::string checked_force_name(const std::string& typed) {
  const std::string text =
      rules::to_string(rules::read_value(rules::field::text("", ""), "name", typed));
  std::string name(rules::trim(text));
  if (name.empty() || name.size() > kMaxForcesNameBytes) {
    throw rules::Error("name",
                       fmt::format("a name is from 1 to {} bytes long", kMaxForcesNameBytes));
  }
  return name;
}

replay::ActionStream stream_actions(const rules::System& system, std::string_view notation) {
  const rules::SystemPtr borrowed(rules::SystemPtr(), &system);
  const auto resolver = [&](const rules::Opening& named) {
    return rules::same_word(named.system, system.name) ? borrowed : rules::built_in_system(named);
  };
  const std::optional<rules::Entry> first = rules::read_first_entry(notation);
  if (first && rules::field_key(first->verb) == "game") {
    try {
      const std::string other = rules::read_opening(*first, resolver).system;
      if (other != system.name) {
        throw rules::Error("system", fmt::format("this is for {}, not {}", other, system.name));
      }
    } catch (const rules::Error& error) {
      throw error.at_line(first->line);
    }
  }
  return replay::actions_in(notation, borrowed);
}

StatedActions read_actions(const rules::System& system, std::string_view notation) {
  return as_list(stream_actions(system, notation));
}

StatedActions as_list(const replay::ActionStream& stream) {
  StatedActions actions;
  const auto require_short = [](std::size_t count) {
    if (count <= kMaxListedActions) return;
    throw replay::Error(replay::Error::Kind::over_limit,
                        fmt::format("only {} actions can be inserted or saved together; more can "
                                    "only be added at the end of a game",
                                    kMaxListedActions));
  };
  require_short(stream.lines);
  stream.read(replay::ActionStream::Wanted::all, [&](replay::StatedAction stated) {
    require_short(actions.size() + 1);
    actions.push_back(std::move(stated));
  });
  return actions;
}

StatedActions read_sheet(const rules::System& system, std::string_view csv,
                         const rules::Battle& battle, std::string_view side) {
  StatedActions actions;
  for (rules::SheetAction& read : rules::read_order_of_battle(system, csv, battle, side)) {
    actions.push_back({std::move(read.action), read.row});
  }
  return actions;
}

replay::command::EnterAll expand(const EnterBatch& batch, const replay::History& history,
                                 const Metadata& metadata) {
  const rules::System& system = history.system();
  StatedActions actions;
  for (const std::string& name : batch.forces) {
    add_forces(actions, metadata, system, name, history.battle());
  }
  if (batch.csv) {
    replay::Draft mustered(history);
    if (!actions.empty()) mustered.apply(replay::command::EnterAll{actions, batch.where});
    const StatedActions rows =
        read_sheet(system, *batch.csv, mustered.history().battle(), batch.side);
    actions.insert(actions.end(), rows.begin(), rows.end());
  }
  return {std::move(actions), batch.where};
}

Forces find_forces(const Metadata& metadata, const rules::System& system, const std::string& name) {
  const std::vector<Forces> all = metadata.forces(system);
  const std::string wanted = checked_force_name(name);
  for (const Forces& forces : all) {
    if (rules::same_word(forces.name, wanted)) return forces;
  }
  throw replay::Error(replay::Error::Kind::not_found,
                      rules::unknown("saved forces", name, rules::names_of(all)));
}

void add_forces(StatedActions& actions, const Metadata& metadata, const rules::System& system,
                const std::string& name, const rules::Battle& battle) {
  for (replay::StatedAction& saved :
       read_actions(system, find_forces(metadata, system, name).notation)) {
    const std::string side = side_added_by(saved.action);
    if (!side.empty() && has_side(actions, battle, side)) continue;
    actions.push_back({std::move(saved.action)});
  }
}

}  // namespace adjutant::club
