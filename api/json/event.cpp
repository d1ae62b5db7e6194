#include "api/json/event.h"

#include <array>
#include <nlohmann/json.hpp>

#include "api/json/play.h"
#include "api/json/state.h"

namespace adjutant::api {
namespace {

// In the order of the alternatives, and of the enumerators.
constexpr std::array kEffectKinds{"joins",     "side",      "leader",  "brigade", "losses",
                                  "transfers", "becomes",   "counter", "trait",   "assigned",
                                  "placed",    "remembers", "forgets", "owes",    "settles",
                                  "turn",      "phase",     "option",  "cell",    "ends"};
static_assert(kEffectKinds.size() == std::variant_size_v<rules::Effect>);
constexpr std::array kCauses{"correction", "kept-as-played", "what-if"};
constexpr std::array kLasts{"turn", "game"};

struct EffectMembers {
  Json operator()(const rules::Joins& it) const { return {{"unit", unit_json(it.unit)}}; }
  Json operator()(const rules::SideSet& it) const { return {{"side", side_json(it.side)}}; }
  Json operator()(const rules::LeaderSet& it) const { return {{"leader", leader_json(it.leader)}}; }
  Json operator()(const rules::BrigadeSet& it) const {
    return {{"brigade", brigade_json(it.brigade)}};
  }
  Json operator()(const rules::Losses& it) const {
    return {{"unit", it.unit.text}, {"figures", it.figures}};
  }
  Json operator()(const rules::Transfers& it) const {
    return {{"unit", it.unit.text}, {"figures", it.figures}, {"casualties", it.casualties}};
  }
  Json operator()(const rules::Becomes& it) const {
    return {{"unit", it.unit.text}, {"status", it.status}};
  }
  Json operator()(const rules::CounterSet& it) const {
    return {{"unit", it.unit.text}, {"name", it.name}, {"value", it.value}};
  }
  Json operator()(const rules::TraitSet& it) const {
    return {{"unit", it.unit.text}, {"name", it.name}, {"value", value_json(it.value)}};
  }
  Json operator()(const rules::Assigned& it) const {
    return {{"unit", it.unit.text}, {"brigade", text_or_null(it.brigade.text)}};
  }
  Json operator()(const rules::Placed& it) const {
    return {{"unit", it.unit.text}, {"position", position_json(it.position)}};
  }
  Json operator()(const rules::Remembers& it) const {
    return {{"unit", text_or_null(it.unit.text)},
            {"name", it.name},
            {"value", value_json(it.value)},
            {"lasts", name_in(kLasts, it.lasts)},
            {"audience", spell(it.audience)}};
  }
  Json operator()(const rules::Forgets& it) const {
    return {
        {"unit", text_or_null(it.unit.text)}, {"name", it.name}, {"audience", spell(it.audience)}};
  }
  Json operator()(const rules::Owes& it) const { return {{"check", check_json(it.check)}}; }
  Json operator()(const rules::Settles& it) const {
    return {{"unit", it.unit.text}, {"do", it.verb}, {"cause", text_or_null(it.cause)}};
  }
  Json operator()(const rules::TurnBegins&) const { return Json::object(); }
  Json operator()(const rules::PhaseBegins& it) const { return {{"phase", it.phase}}; }
  Json operator()(const rules::OptionSet& it) const {
    return {{"name", it.name}, {"value", value_json(it.value)}};
  }
  Json operator()(const rules::CellSet& it) const {
    return {{"cell", cell_json(it.cell, it.value)}};
  }
  Json operator()(const rules::Ends& it) const { return {{"result", result_json(it.result)}}; }
};

struct EventMembers {
  const rules::System& system;
  replay::ActionId action;

  Json operator()(const replay::Opened& it) const {
    return {{"system", it.opening.system},
            {"title", it.opening.title},
            {"generated", it.opening.generated},
            {"rules_version", it.rules_version},
            {"dice_commitment", it.dice_commitment}};
  }
  Json operator()(const replay::Declared& it) const {
    return {{"fields", action_json(system, it.action)}};
  }
  Json operator()(const replay::Rolled& it) const {
    const rules::Roll& roll = it.roll;
    const auto source = [](const rules::Face& face) { return spell(face.source); };
    Json members = {{"step", it.step},
                    {"die", it.die ? die_json(*it.die) : Json()},
                    {"faces", rules::values(roll.faces)},
                    {"sources", list_json(roll.faces, source)},
                    {"by", roll.by},
                    {"drawn", it.drawn}};
    if (roll.faces.empty()) members["source"] = spell(roll.source);
    if (roll.count) members["count"] = *roll.count;
    if (roll.total) members["total"] = *roll.total;
    if (roll.of) members["of"] = *roll.of;
    if (roll.on) members["on"] = rules::listed(*roll.on);
    return members;
  }
  Json operator()(const replay::Chose& it) const {
    return {{"step", it.step}, {"value", value_json(it.value)}};
  }
  Json operator()(const replay::Ruled& it) const {
    return {{"name", it.name},
            {"value", value_json(it.value)},
            {"calculated", it.calculated ? value_json(*it.calculated) : Json()},
            {"why", it.why},
            {"outcome", it.outcome}};
  }
  Json operator()(const replay::Resolved& it) const {
    const rules::Resolution& resolution = it.resolution;
    Json members = {
        {"effects", list_json(resolution.effects, effect_json)},
        {"prompt", resolution.prompt ? prompt_json(action, *resolution.prompt) : Json()},
        {"standing", spell(it.standing)},
        {"reason", it.reason},
        {"flagged_by", id_json(it.flagged_by)}};
    members.update(working_json(resolution.working));
    return members;
  }
  Json operator()(const replay::Amended& it) const {
    return {{"fields", action_json(system, it.revised)},
            {"cause", name_in(kCauses, it.cause)},
            {"why", it.why}};
  }
  Json operator()(const replay::Retracted& it) const { return {{"why", it.why}}; }
  Json operator()(const replay::Forked& it) const {
    return {{"set", fields_json(it.changes)},
            {"stop", it.stop},
            {"seed", it.seed ? Json(*it.seed) : Json()}};
  }
  Json operator()(const replay::Revealed& it) const {
    return {{"fields", action_json(system, it.action)}};
  }
  Json operator()(const replay::Adopted& it) const { return {{"from", it.from}, {"to", it.to}}; }
  Json operator()(const replay::Noted& it) const { return {{"dispute", dispute_json(it.dispute)}}; }
};

}  // namespace

Json effect_json(const rules::Effect& effect) {
  Json object = Json::object();
  object["kind"] = kEffectKinds.at(effect.index());
  object.update(std::visit(EffectMembers{}, effect));
  return object;
}

Json event_json(const rules::System& system, const replay::Logged& logged) {
  const replay::Event& event = logged.event;
  Json object = {{"position", logged.position}, {"time", spell_time(logged.time)},
                 {"author", logged.author},     {"audience", spell(event.audience)},
                 {"kind", kind_of(event)},      {"action", id_json(event.action)}};
  object.update(std::visit(EventMembers{system, event.action}, event.body));
  return object;
}

}  // namespace adjutant::api
