#include "api/json/state.h"

#include "api/json/object.h"
#include "api/json/play.h"

namespace adjutant::api {
namespace {

Json waiting_json(const replay::Line& line, const replay::Moment& moment) {
  Json prompts = Json::array();
  for (const replay::ActionId id : moment.waiting) {
    if (const auto& prompt = line[id].resolution().prompt)
      prompts.push_back(prompt_json(id, *prompt));
  }
  return prompts;
}

Json warnings_json(const replay::Line& line, const replay::Moment& moment) {
  Json warnings = Json::array();
  for (const replay::ActionId id : moment.warned) {
    for (const rules::Remark& remark : line[id].working().remarks) {
      if (remark.kind == rules::Remark::Kind::note) continue;
      warnings.push_back(remark_json(remark));
      warnings.back()["action"] = spell(id);
    }
  }
  return warnings;
}

}  // namespace

Json position_json(const rules::Position& position) {
  return object_of({{"x", position.x}, {"y", position.y}, {"facing", position.facing}});
}

Json unit_json(const rules::Unit& unit) {
  Json counters = Json::object();
  for (const auto& [name, value] : unit.counters) counters[name] = value;
  return object_of({{"id", unit.id.text},
                    {"side", unit.side.text},
                    {"name", unit.name},
                    {"type", unit.type},
                    {"figures", unit.figures},
                    {"casualties", unit.casualties},
                    {"status", unit.status},
                    {"status_since", unit.status_since},
                    {"brigade", text_or_null(unit.brigade.text)},
                    {"traits", values_json(*unit.traits)},
                    {"counters", std::move(counters)},
                    {"position", unit.position ? position_json(*unit.position) : Json()},
                    {"secret", unit.audience.secret() ? Json(spell(unit.audience)) : Json()}});
}

Json side_json(const rules::Side& side) {
  return object_of({{"id", side.id.text}, {"name", side.name}, {"player", side.player}});
}

Json leader_json(const rules::Leader& leader) {
  return object_of({{"id", leader.id.text},
                    {"side", leader.side.text},
                    {"name", leader.name},
                    {"rating", leader.rating ? Json(*leader.rating) : Json()},
                    {"commander", leader.commander},
                    {"attached", text_or_null(leader.attached.text)},
                    {"killed", leader.killed}});
}

Json brigade_json(const rules::Brigade& brigade) {
  return object_of({{"id", brigade.id.text},
                    {"side", brigade.side.text},
                    {"name", brigade.name},
                    {"leader", text_or_null(brigade.leader.text)}});
}

Json check_json(const rules::Check& check) {
  return object_of({{"unit", check.unit.text},
                    {"do", check.verb},
                    {"cause", check.cause},
                    {"rule", check.rule},
                    {"target", text_or_null(check.target.text)},
                    {"turn", check.turn}});
}

Json result_json(const std::optional<rules::Result>& result) {
  if (!result) return nullptr;
  return object_of({{"winner", text_or_null(result->winner.text)}, {"text", result->text}});
}

Json state_json(const replay::Line& line, const replay::Moment& moment) {
  const rules::Opening& opening = line.opened().opening;
  const rules::Battle& battle = moment.battle;
  return object_of({{"system", opening.system},
                    {"title", opening.title},
                    {"generated", opening.generated},
                    {"head", line.head()},
                    {"at", spell(moment.at)},
                    {"last", spell(line.last())},
                    {"last_turn", line.battle().turn},
                    {"turn", battle.turn},
                    {"phase", battle.phase},
                    {"phases", line.system().phases(battle)},
                    {"sides", list_json(battle.sides, side_json)},
                    {"units", list_json(battle.units, unit_json)},
                    {"leaders", list_json(battle.leaders, leader_json)},
                    {"brigades", list_json(battle.brigades, brigade_json)},
                    {"options", values_json(*battle.options)},
                    {"charts", cells_json(*battle.charts)},
                    {"result", result_json(battle.result)},
                    {"waiting", waiting_json(line, moment)},
                    {"owed", list_json(battle.owed, check_json)},
                    {"warnings", warnings_json(line, moment)},
                    {"flagged", ids_json(moment.flagged)},
                    {"disputed", ids_json(moment.disputed)}});
}

Json state_json(const replay::Line& line) { return state_json(line, replay::moment_at(line, {})); }

}  // namespace adjutant::api
