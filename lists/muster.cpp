#include "lists/muster.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "lists/listed_values.h"
#include "rules/error.h"
#include "rules/notation/actions.h"
#include "rules/sheets/layout.h"
#include "rules/text.h"
#include "rules/victory.h"
#include "rules/weapons.h"

namespace adjutant::lists {
namespace {

// Hands out each name once, and then with a number after it.
class UniqueNames {
 public:
  explicit UniqueNames(std::string separator) : separator_(std::move(separator)) {}

  bool claim(std::string_view name) { return taken_.insert(rules::lower(name)).second; }
  std::string make(const std::string& stem) {
    std::string name = stem;
    while (!claim(name)) name = fmt::format("{}{}{}", stem, separator_, ++repeats_[stem] + 1);
    return name;
  }

 private:
  std::string separator_;
  std::set<std::string> taken_;
  rules::Named<int> repeats_;
};

std::string id_stem(std::string_view name, const char* otherwise) {
  constexpr std::size_t kRoomForANumber = 8;
  std::string stem =
      rules::shortened(rules::sheets::key_of(name), rules::kMaxWordBytes - kRoomForANumber);
  stem.erase(stem.find_last_not_of(".-") + 1);
  return rules::is_word(stem) ? rules::composed(stem) : otherwise;
}

// The list's category, or else the unit's own name, if the system has such a type.
std::optional<rules::Value> type_of(const ListedUnit& unit, const rules::FieldType& type) {
  const bool any_words = type.kind != rules::FieldType::Kind::choice;
  for (const std::string& name : {unit.category, any_words ? "" : unit.name}) {
    try {
      if (!name.empty()) return rules::read_value(type, type.name, rules::lower(name));
    } catch (const rules::Error&) {  // the system's usual type serves
    }
  }
  return std::nullopt;
}

// A journal that says "Marines attack Marines" tells nobody anything.
std::string name_for(const ListedUnit& listed, const std::string& side, const rules::Battle& battle,
                     UniqueNames& names) {
  std::string name = names.make(listed.name);
  for (const rules::Unit& unit : battle.units) {
    if (unit.side.text == side || unit.audience.secret()) continue;
    if (rules::same_word(unit.name, name)) {
      return names.make(fmt::format("{} ({})", name, battle[rules::SideId{side}].name));
    }
  }
  return name;
}

void add_weapon_actions(MusteredUnit& unit, const rules::System& system) {
  if (system.weapon_fields.empty()) return;
  UniqueNames ids("-");
  for (const ListedWeapon& weapon : unit.listed.weapons) {
    rules::Action action{
        .verb = rules::kWeaponWord,
        .facts = listed_values(weapon.profile, system.weapon_fields, unit.listed.notes)};
    action.facts["unit"] = unit.id;
    action.facts["id"] = ids.make(id_stem(weapon.profile.name, "weapon"));
    action.facts["name"] = weapon.profile.name;
    if (weapon.count != std::max(unit.listed.figures, 1)) action.facts["count"] = weapon.count;
    unit.actions.push_back(std::move(action));
  }
}

}  // namespace

std::vector<MusteredUnit> muster(const ArmyList& list, const rules::System& system,
                                 const std::string& side, const rules::Battle& battle) {
  const rules::Value side_id = rules::read_value(rules::field::word("side", "Side"), "side", side);
  const rules::ActionType& verb = system.action(rules::Verb::unit);
  UniqueNames ids("-");
  UniqueNames names(" ");
  for (const rules::Unit& unit : battle.units) {
    ids.claim(unit.id.text);
    if (rules::same_word(unit.side.text, side)) names.claim(unit.name);
  }

  std::vector<MusteredUnit> units;
  for (const ListedUnit& listed : list.units) {
    MusteredUnit unit{ids.make(id_stem(side + ' ' + listed.name, "unit")), listed};
    rules::Action action{.verb = verb.name,
                         .facts = listed_values(listed.profile, system.traits, unit.listed.notes)};
    action.facts["id"] = unit.id;
    action.facts["side"] = side_id;
    action.facts["name"] = name_for(listed, side, battle, names);
    action.facts["figures"] = std::max(listed.figures, 1);
    if (list.points || listed.points > 0) action.facts[rules::kPointsTrait] = listed.points;
    if (const auto type = type_of(listed, system.unit_type)) action.facts["type"] = *type;
    for (const rules::FieldType& fact : verb.facts) {
      if (fact.required && !action.facts.contains(fact.name)) unit.missing.push_back(fact.name);
    }
    unit.actions.push_back(std::move(action));
    add_weapon_actions(unit, system);
    units.push_back(std::move(unit));
  }
  return units;
}

std::string write_muster(const ArmyList& list, const std::vector<MusteredUnit>& units,
                         const rules::System& system) {
  std::string text = "# " + (list.name.empty() ? "An army list" : list.name);
  if (list.points) text += ", " + rules::counted(*list.points, "point", "points");
  text += '\n';
  for (const MusteredUnit& unit : units) {
    text += '\n';
    for (const std::string& note : unit.listed.notes) text += fmt::format("# {}\n", note);
    if (!unit.missing.empty()) {
      text += fmt::format("# The list does not give: {}.\n", rules::join(unit.missing, ", "));
    }
    for (const rules::Action& action : unit.actions) {
      text += fmt::format("{}{}\n", unit.listed.figures == 0 ? "# " : "",
                          rules::to_string(rules::entry_of(system, action)));
    }
  }
  return text;
}

}  // namespace adjutant::lists
