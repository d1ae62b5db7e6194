#include "club/forces.h"

#include <fmt/core.h>

#include <algorithm>

#include "club/log/club_log.h"
#include "rules/error.h"
#include "rules/text.h"
#include "rules/weapons.h"

namespace adjutant::club {
namespace {

bool musters(const rules::Action& action) {
  return action.is(rules::Verb::side) || action.is(rules::Verb::unit) ||
         action.is(rules::Verb::leader) || action.is(rules::Verb::brigade) ||
         action.verb == rules::kWeaponWord;
}

std::string fact(const rules::Action& action, std::string_view name) {
  const rules::Value* value = rules::find(action.facts, name);
  return value != nullptr ? rules::to_string(*value) : "";
}

// The side that a mustering action is for. A change to a leader or a brigade need not say.
std::string side_of(const rules::Action& action, const rules::Battle& before) {
  const std::string id = fact(action, "id");
  if (action.is(rules::Verb::side)) return fact(action, "id");
  if (action.verb == rules::kWeaponWord)
    return before[rules::UnitId{fact(action, "unit")}].side.text;
  if (action.facts.contains("side")) return fact(action, "side");
  if (action.is(rules::Verb::leader)) return before[rules::LeaderId{id}].side.text;
  return before[rules::BrigadeId{id}].side.text;
}

// What happens to a leader, a brigade or a weapon in play is that game's story, and no part of the
// forces.
bool changes_in_play(const rules::Action& action, const rules::Battle& before) {
  const std::string id = fact(action, "id");
  if (before.turn == 0) return false;
  if (action.verb == rules::kWeaponWord) return true;
  if (action.is(rules::Verb::leader)) return before.find(rules::LeaderId{id}) != nullptr;
  return action.is(rules::Verb::brigade) && before.find(rules::BrigadeId{id}) != nullptr;
}

// A unit that joined the record already hurt starts the next game fresh.
void at_full_strength(rules::Action& action) {
  if (!action.is(rules::Verb::unit)) return;
  const auto number = [&](const char* fact) {
    return rules::value_as<int>(rules::find(action.facts, fact)).value_or(0);
  };
  action.facts["figures"] = std::min(number("figures") + number("casualties"), rules::kMaxFigures);
  for (const char* hurt : {"casualties", "status"}) action.facts.erase(hurt);
}

}  // namespace

StatedActions mustered_in(const replay::History& history, const std::string& side) {
  const std::string wanted = side.empty() ? "" : history.battle()[rules::SideId{side}].id.text;
  StatedActions actions;
  history.walk(replay::kFirstPlace, [&](const replay::ActionRecord& record,
                                        const rules::Battle& before) {
    const rules::Action& played = record.action;
    if (!record.seen || !record.live() || !musters(played) || changes_in_play(played, before))
      return true;
    if (!wanted.empty() && !rules::same_word(side_of(played, before), wanted)) return true;
    rules::Action action{.verb = played.verb, .facts = played.facts, .audience = played.audience};
    for (const char* place : {"x", "y", "facing"}) action.facts.erase(place);
    at_full_strength(action);
    actions.push_back({std::move(action)});
    return true;
  });
  return actions;
}

Forces save_forces(Club& club, const std::string& author, const rules::System& system,
                   const std::string& name, const StatedActions& actions) {
  Forces forces{checked_force_name(name)};
  for (const replay::StatedAction& stated : actions) {
    if (!musters(stated.action)) {
      throw rules::Error("", "forces hold only side, unit, leader and brigade lines", stated.line);
    }
    forces.notation += rules::to_string(rules::entry_of(system, stated.action)) + '\n';
  }
  if (replay::play_through({{.system = system.name, .pack = system.pack}, actions},
                           {.resolver = club.resolver()})
          .history()
          .battle()
          .units.empty()) {
    throw rules::Error("", "there are no units to save");
  }
  record(club, author,
         {.kind = "forces",
          .text = fmt::format(R"(saved the {} forces "{}")", system.label, forces.name),
          .items = {MetadataStore::forces_item(system, forces)}});
  return forces;
}

void delete_forces(Club& club, const std::string& author, const rules::System& system,
                   const std::string& name) {
  const Forces found = find_forces(club.metadata(), system, name);
  record(club, author,
         {.kind = "forces",
          .text = fmt::format(R"(deleted the {} forces "{}")", system.label, found.name),
          .items = {MetadataStore::forces_item(system, {found.name, ""})}});
}

}  // namespace adjutant::club
