#include "api/json/state.h"

#include "api/json/action.h"
#include "rules/packs/model.h"
#include "rules/victory.h"
#include "rules/weapons.h"

namespace adjutant::api {
namespace {

JsonText counters_json(const rules::Named<int>& counters) {
  JsonText object = JsonText::object();
  for (const auto& [name, value] : counters) object.add({{name, value}});
  return object;
}

JsonText waiting_json(const replay::History& history, const replay::Moment& moment) {
  JsonText prompts = JsonText::array();
  for (const replay::ActionId id : moment.waiting) {
    if (const auto& prompt = history.load(id).resolution().prompt)
      prompts.push_back(prompt_json(id, *prompt));
  }
  return prompts;
}

JsonText warnings_json(const replay::History& history, const replay::Moment& moment) {
  JsonText warnings = JsonText::array();
  for (const replay::ActionId id : moment.warned) {
    for (const rules::Remark& remark : history.load(id).working().remarks) {
      if (remark.kind == rules::Remark::Kind::note) continue;
      JsonText warning = remark_json(remark);
      warning.add({{"action", to_string(id)}});
      warnings.push_back(warning);
    }
  }
  return warnings;
}

}  // namespace

JsonText position_json(const rules::Position& position) {
  return JsonText::object({{"x", position.x}, {"y", position.y}, {"facing", position.facing}});
}

JsonText unit_json(const rules::Unit& unit) {
  JsonText traits = JsonText::object();
  for (const auto& [name, value] : *unit.traits) {
    if (!rules::is_weapon_trait(name)) traits.add({{name, value}});
  }
  JsonText object = JsonText::object(
      {{"id", unit.id.text},
       {"side", unit.side.text},
       {"name", unit.name},
       {"type", unit.type},
       {"figures", unit.figures},
       {"casualties", unit.casualties},
       {"status", unit.status},
       {"status_since", unit.status_since},
       {"brigade", text_or_null(unit.brigade.text)},
       {"traits", traits},
       {"counters", counters_json(unit.counters)},
       {"position", unit.position ? position_json(*unit.position) : JsonText()},
       {"secret", unit.audience.secret() ? JsonText(to_string(unit.audience)) : JsonText()}});
  const auto weapon_json = [&](const rules::Weapon& weapon) {
    return JsonText::object({{"id", weapon.id},
                             {"name", weapon.name},
                             {"count", rules::in_use(unit, weapon)},
                             {"values", values_json(weapon.values)}});
  };
  if (const std::vector<rules::Weapon> weapons = rules::weapons_of(unit); !weapons.empty()) {
    object.add({{"weapons", array_of(weapons, weapon_json)}});
  }
  return object;
}

JsonText side_json(const rules::Side& side) {
  JsonText object = JsonText::object(
      {{"id", side.id.text}, {"name", side.name}, {"player", side.player}, {"score", side.score}});
  if (!side.counters.empty()) object.add({{"counters", counters_json(side.counters)}});
  return object;
}

JsonText leader_json(const rules::Leader& leader) {
  return JsonText::object({{"id", leader.id.text},
                           {"side", leader.side.text},
                           {"name", leader.name},
                           {"rating", leader.rating},
                           {"commander", leader.commander},
                           {"attached", text_or_null(leader.attached.text)},
                           {"killed", leader.killed}});
}

JsonText brigade_json(const rules::Brigade& brigade) {
  return JsonText::object({{"id", brigade.id.text},
                           {"side", brigade.side.text},
                           {"name", brigade.name},
                           {"leader", text_or_null(brigade.leader.text)}});
}

JsonText check_json(const rules::Check& check) {
  return JsonText::object({{"unit", check.unit.text},
                           {"do", check.verb},
                           {"cause", check.cause},
                           {"rule", check.rule},
                           {"target", text_or_null(check.target.text)},
                           {"turn", check.turn}});
}

JsonText terms_json(const std::optional<rules::Terms>& terms) {
  if (!terms) return {};
  const bool breaks = terms->by == rules::Terms::By::breaking;
  return JsonText::object(
      {{"by", to_string(terms->by)}, {"break", breaks ? JsonText(terms->percent) : JsonText()}});
}

JsonText result_json(const std::optional<rules::Result>& result) {
  if (!result) return {};
  return JsonText::object({{"winner", text_or_null(result->winner.text)}, {"text", result->text}});
}

JsonText state_json(const replay::History& history, const replay::Moment& moment,
                    std::optional<replay::Position> head) {
  const rules::Opening& opening = history.opened().opening;
  const rules::Battle& battle = moment.battle;
  const replay::Place at = history.place_of(moment.at);
  JsonText state = JsonText::object({{"system", opening.system},
                                     {"title", opening.title},
                                     {"date", text_or_null(opening.date)},
                                     {"generated", opening.generated},
                                     {"head", head.value_or(history.head())},
                                     {"at", to_string(moment.at)},
                                     {"last", to_string(history.id_at(history.last_place()))},
                                     {"place", at.number},
                                     {"last_place", history.last_place().number},
                                     {"first_turn", history.battle().first_turn},
                                     {"last_turn", history.battle().turn},
                                     {"turn", battle.turn},
                                     {"phase", battle.phase},
                                     {"phases", history.system().phases(battle)},
                                     {"sides", array_of(battle.sides, side_json)},
                                     {"units", array_of(battle.units, unit_json)},
                                     {"leaders", array_of(battle.leaders, leader_json)},
                                     {"brigades", array_of(battle.brigades, brigade_json)},
                                     {"options", values_json(*battle.options)},
                                     {"charts", cells_json(*battle.charts)},
                                     {"result", result_json(battle.result)},
                                     {"victory", terms_json(battle.terms)},
                                     {"leading", text_or_null(rules::leading(battle).text)},
                                     {"waiting", waiting_json(history, moment)},
                                     {"owed", array_of(battle.owed, check_json)},
                                     {"warnings", warnings_json(history, moment)},
                                     {"flagged", ids_json(moment.flagged)},
                                     {"disputed", ids_json(moment.disputed)}});
  if (const auto active = battle.memory.get(rules::packs::kActiveSide))
    state.add({{"active", *active}});
  std::vector<replay::ActionId> duplicates = history.in_play_order(history.duplicates());
  std::erase_if(duplicates, [&](replay::ActionId id) { return history.place_of(id) > at; });
  if (!duplicates.empty()) state.add({{"duplicates", ids_json(duplicates)}});
  return state;
}

JsonText state_json(const replay::History& history) {
  return state_json(history, replay::moment_at(history, {}));
}

}  // namespace adjutant::api
