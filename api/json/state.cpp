#include "api/json/state.h"

#include <nlohmann/json.hpp>

#include "api/json/play.h"

namespace adjutant::api {
namespace {

JsonText waiting_json(const replay::Line& line, const replay::Moment& moment) {
  JsonText prompts = JsonText::array();
  for (const replay::ActionId id : moment.waiting) {
    if (const auto& prompt = line[id].resolution().prompt)
      prompts.push_back(prompt_json(id, *prompt));
  }
  return prompts;
}

JsonText warnings_json(const replay::Line& line, const replay::Moment& moment) {
  JsonText warnings = JsonText::array();
  for (const replay::ActionId id : moment.warned) {
    for (const rules::Remark& remark : line[id].working().remarks) {
      if (remark.kind == rules::Remark::Kind::note) continue;
      JsonText warning = remark_json(remark);
      warning.add({{"action", spell(id)}});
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
  JsonText counters = JsonText::object();
  for (const auto& [name, value] : unit.counters) counters.add({{name, value}});
  return JsonText::object(
      {{"id", unit.id.text},
       {"side", unit.side.text},
       {"name", unit.name},
       {"type", unit.type},
       {"figures", unit.figures},
       {"casualties", unit.casualties},
       {"status", unit.status},
       {"status_since", unit.status_since},
       {"brigade", text_or_null(unit.brigade.text)},
       {"traits", values_json(*unit.traits)},
       {"counters", counters},
       {"position", unit.position ? position_json(*unit.position) : JsonText()},
       {"secret", unit.audience.secret() ? JsonText(spell(unit.audience)) : JsonText()}});
}

JsonText side_json(const rules::Side& side) {
  return JsonText::object({{"id", side.id.text}, {"name", side.name}, {"player", side.player}});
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

JsonText result_json(const std::optional<rules::Result>& result) {
  if (!result) return {};
  return JsonText::object({{"winner", text_or_null(result->winner.text)}, {"text", result->text}});
}

JsonText state_json(const replay::Line& line, const replay::Moment& moment,
                    std::optional<replay::Position> head) {
  const rules::Opening& opening = line.opened().opening;
  const rules::Battle& battle = moment.battle;
  return JsonText::object({{"system", opening.system},
                           {"title", opening.title},
                           {"generated", opening.generated},
                           {"head", head.value_or(line.head())},
                           {"at", spell(moment.at)},
                           {"last", spell(line.last())},
                           {"last_turn", line.battle().turn},
                           {"turn", battle.turn},
                           {"phase", battle.phase},
                           {"phases", line.system().phases(battle)},
                           {"sides", array_of(battle.sides, side_json)},
                           {"units", array_of(battle.units, unit_json)},
                           {"leaders", array_of(battle.leaders, leader_json)},
                           {"brigades", array_of(battle.brigades, brigade_json)},
                           {"options", values_json(*battle.options)},
                           {"charts", cells_json(*battle.charts)},
                           {"result", result_json(battle.result)},
                           {"waiting", waiting_json(line, moment)},
                           {"owed", array_of(battle.owed, check_json)},
                           {"warnings", warnings_json(line, moment)},
                           {"flagged", ids_json(moment.flagged)},
                           {"disputed", ids_json(moment.disputed)}});
}

JsonText state_json(const replay::Line& line) {
  return state_json(line, replay::moment_at(line, {}));
}

}  // namespace adjutant::api
