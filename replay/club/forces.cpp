#include "replay/club/forces.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/error.h"
#include "rules/error.h"
#include "rules/sheets/sheets.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

constexpr std::size_t kMaxNameBytes = 120;

bool musters(const rules::Action& action) {
  return action.verb == "side" || action.verb == "unit" || action.verb == "leader" ||
         action.verb == "brigade";
}

std::string fact(const rules::Action& action, std::string_view name) {
  const rules::Value* value = rules::find(action.facts, name);
  return value != nullptr ? rules::spell(*value) : "";
}

// The side that a mustering action is for. A change to a leader or a brigade need not say.
std::string side_of(const rules::Action& action, const rules::Battle& before) {
  const std::string id = fact(action, "id");
  if (action.verb == "side") return fact(action, "id");
  if (action.facts.contains("side")) return fact(action, "side");
  if (action.verb == "leader") return before[rules::LeaderId{id}].side.text;
  return before[rules::BrigadeId{id}].side.text;
}

// What happens to a leader or a brigade in play is that game's story, and no part of the forces.
bool changes_in_play(const rules::Action& action, const rules::Battle& before) {
  const std::string id = fact(action, "id");
  if (before.turn == 0) return false;
  if (action.verb == "leader") return before.find(rules::LeaderId{id}) != nullptr;
  return action.verb == "brigade" && before.find(rules::BrigadeId{id}) != nullptr;
}

bool has_side(const StatedActions& actions, const rules::Battle& battle, const std::string& id) {
  const auto adds_it = [&](const BattleFile::Stated& stated) {
    return stated.action.verb == "side" && rules::same_word(fact(stated.action, "id"), id);
  };
  return battle.find(rules::SideId{id}) != nullptr ||
         std::any_of(actions.begin(), actions.end(), adds_it);
}

std::string checked_name(const std::string& typed) {
  const std::string text =
      rules::spell(rules::read_value(rules::field::text("", ""), "name", typed));
  std::string name(rules::trim(text));
  if (name.empty() || name.size() > kMaxNameBytes) {
    throw rules::Error("name", fmt::format("a name is from 1 to {} bytes long", kMaxNameBytes));
  }
  return name;
}

}  // namespace

StatedActions read_actions(const rules::System& system, std::string_view notation) {
  StatedActions actions;
  rules::read_notation(notation, [&](const rules::Entry& entry) {
    if (!actions.empty() || !rules::same_word(entry.verb, "game")) {
      actions.push_back({rules::read_action(system, entry), entry.line});
    } else if (const std::string other = rules::read_opening(entry).system; other != system.name) {
      throw rules::Error("system", fmt::format("this is for {}, not {}", other, system.name));
    }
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

StatedActions mustered_in(const Line& line, const std::string& side) {
  const std::string wanted = side.empty() ? "" : line.battle()[rules::SideId{side}].id.text;
  StatedActions actions;
  line.walk({1}, [&](const Play& play, const rules::Battle& before) {
    const rules::Action& played = play.action;
    if (!play.seen || !play.live() || !musters(played) || changes_in_play(played, before))
      return true;
    if (!wanted.empty() && !rules::same_word(side_of(played, before), wanted)) return true;
    rules::Action action{.verb = played.verb, .facts = played.facts};
    for (const char* place : {"x", "y", "facing"}) action.facts.erase(place);
    actions.push_back({std::move(action)});
    return true;
  });
  return actions;
}

ActionId declare_all(Draft& draft, const StatedActions& actions) {
  if (actions.empty()) throw rules::Error("", "there are no actions to enter");
  ActionId last;
  for (const BattleFile::Stated& stated : actions) {
    try {
      last = draft.declare(stated.action);
    } catch (const rules::Error& error) {
      throw error.at_line(stated.line);
    }
  }
  return last;
}

Forces find_forces(const Shelves& shelves, const rules::System& system, const std::string& name) {
  const std::vector<Forces> all = shelves.forces(system);
  const std::string wanted = checked_name(name);
  for (const Forces& forces : all) {
    if (rules::same_word(forces.name, wanted)) return forces;
  }
  throw Error(Error::Kind::not_found, rules::unknown("saved forces", name, rules::names_of(all)));
}

void add_forces(StatedActions& actions, const Shelves& shelves, const rules::System& system,
                const std::string& name, const rules::Battle& battle) {
  for (BattleFile::Stated& saved :
       read_actions(system, find_forces(shelves, system, name).notation)) {
    if (saved.action.verb == "side" && has_side(actions, battle, fact(saved.action, "id")))
      continue;
    actions.push_back({std::move(saved.action)});
  }
}

Forces save_forces(Club& club, const rules::System& system, const std::string& name,
                   const StatedActions& actions) {
  Forces forces{checked_name(name)};
  for (const BattleFile::Stated& stated : actions) {
    if (!musters(stated.action)) {
      throw rules::Error("", "forces hold only side, unit, leader and brigade lines", stated.line);
    }
    forces.notation += rules::spell(rules::entry_of(system, stated.action)) + '\n';
  }
  if (play_through({{system.name}, actions}).line().battle().units.empty()) {
    throw rules::Error("", "there are no units to save");
  }
  club.journal().shelve({Shelves::forces_item(system, forces)});
  return forces;
}

void delete_forces(Club& club, const rules::System& system, const std::string& name) {
  const Forces found = find_forces(club.shelves(), system, name);
  club.journal().shelve({Shelves::forces_item(system, {found.name, ""})});
}

}  // namespace adjutant::replay
