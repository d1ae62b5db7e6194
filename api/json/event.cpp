#include "api/json/event.h"

#include <array>

#include "api/json/action.h"
#include "api/json/state.h"

namespace adjutant::api {
namespace {

// In the order of the alternatives, and of the enumerators.
constexpr std::array kEffectKinds{
    "joins", "side",     "leader", "brigade",   "losses",  "transfers", "becomes", "counter",
    "trait", "assigned", "placed", "remembers", "forgets", "owes",      "settles", "turn",
    "phase", "option",   "cell",   "ends",      "scores",  "terms",     "breaks"};
static_assert(kEffectKinds.size() == std::variant_size_v<rules::Effect>);
constexpr std::array kCauses{"correction", "kept-as-played", "what-if"};
constexpr std::array kLasts{"turn", "game"};

struct EffectMembers {
  JsonText operator()(const rules::Joins& it) const {
    return JsonText::object({{"unit", unit_json(it.unit)}});
  }
  JsonText operator()(const rules::SideSet& it) const {
    return JsonText::object({{"side", side_json(it.side)}});
  }
  JsonText operator()(const rules::LeaderSet& it) const {
    return JsonText::object({{"leader", leader_json(it.leader)}});
  }
  JsonText operator()(const rules::BrigadeSet& it) const {
    return JsonText::object({{"brigade", brigade_json(it.brigade)}});
  }
  JsonText operator()(const rules::Losses& it) const {
    return JsonText::object({{"unit", it.unit.text}, {"figures", it.figures}});
  }
  JsonText operator()(const rules::Transfers& it) const {
    return JsonText::object(
        {{"unit", it.unit.text}, {"figures", it.figures}, {"casualties", it.casualties}});
  }
  JsonText operator()(const rules::Becomes& it) const {
    return JsonText::object({{"unit", it.unit.text}, {"status", it.status}});
  }
  JsonText operator()(const rules::CounterSet& it) const {
    return JsonText::object({{"unit", it.unit.text}, {"name", it.name}, {"value", it.value}});
  }
  JsonText operator()(const rules::TraitSet& it) const {
    return JsonText::object({{"unit", it.unit.text}, {"name", it.name}, {"value", it.value}});
  }
  JsonText operator()(const rules::Assigned& it) const {
    return JsonText::object({{"unit", it.unit.text}, {"brigade", text_or_null(it.brigade.text)}});
  }
  JsonText operator()(const rules::Placed& it) const {
    return JsonText::object({{"unit", it.unit.text}, {"position", position_json(it.position)}});
  }
  JsonText operator()(const rules::Remembers& it) const {
    return JsonText::object({{"unit", text_or_null(it.unit.text)},
                             {"name", it.name},
                             {"value", it.value},
                             {"lasts", name_in(kLasts, it.lasts)},
                             {"audience", to_string(it.audience)}});
  }
  JsonText operator()(const rules::Forgets& it) const {
    return JsonText::object({{"unit", text_or_null(it.unit.text)},
                             {"name", it.name},
                             {"audience", to_string(it.audience)}});
  }
  JsonText operator()(const rules::Owes& it) const {
    return JsonText::object({{"check", check_json(it.check)}});
  }
  JsonText operator()(const rules::Settles& it) const {
    return JsonText::object(
        {{"unit", it.unit.text}, {"do", it.verb}, {"cause", text_or_null(it.cause)}});
  }
  JsonText operator()(const rules::TurnBegins& it) const {
    return it.first == 1 ? JsonText::object() : JsonText::object({{"number", it.first}});
  }
  JsonText operator()(const rules::PhaseBegins& it) const {
    return JsonText::object({{"phase", it.phase}});
  }
  JsonText operator()(const rules::OptionSet& it) const {
    return JsonText::object({{"name", it.name}, {"value", it.value}});
  }
  JsonText operator()(const rules::CellSet& it) const {
    return JsonText::object({{"cell", cell_json(it.cell, it.value)}});
  }
  JsonText operator()(const rules::Scores& it) const {
    JsonText object = JsonText::object({{"side", it.side.text}, {"points", it.points}});
    if (!it.counter.empty()) object.add({{"name", it.counter}});
    return object;
  }
  JsonText operator()(const rules::TermsSet& it) const {
    return JsonText::object({{"victory", terms_json(it.terms)}});
  }
  JsonText operator()(const rules::SideBreaks& it) const {
    return JsonText::object({{"side", it.side.text}});
  }
  JsonText operator()(const rules::Ends& it) const {
    return JsonText::object({{"result", result_json(it.result)}});
  }
};

struct EventMembers {
  const rules::System& system;
  replay::ActionId action;

  JsonText operator()(const replay::Opened& it) const {
    JsonText object = JsonText::object({{"system", it.opening.system},
                                        {"title", it.opening.title},
                                        {"date", text_or_null(it.opening.date)},
                                        {"generated", it.opening.generated},
                                        {"rules_version", it.rules_version},
                                        {"dice_commitment", it.dice_commitment}});
    if (!it.opening.pack.empty()) object.add({{"pack", it.opening.pack}});
    return object;
  }
  JsonText operator()(const replay::Declared& it) const {
    return JsonText::object({{"fields", action_json(system, it.action)}});
  }
  JsonText operator()(const replay::Rolled& it) const {
    const rules::Roll& roll = it.roll;
    const auto source = [](const rules::Face& face) { return to_string(face.source); };
    JsonText members = JsonText::object({{"step", it.step},
                                         {"die", it.die ? die_json(*it.die) : JsonText()},
                                         {"faces", rules::values(roll.faces)},
                                         {"sources", array_of(roll.faces, source)},
                                         {"by", roll.by},
                                         {"drawn", it.drawn}});
    if (roll.faces.empty()) members.add({{"source", to_string(roll.source)}});
    if (roll.count) members.add({{"count", *roll.count}});
    if (roll.total) members.add({{"total", *roll.total}});
    if (const auto names = face_names(roll.faces); !names.empty()) members.add({{"names", names}});
    if (!roll.parts.empty()) {
      JsonText parts = JsonText::object();
      for (const auto& [name, count] : roll.parts) parts.add({{name, count}});
      members.add({{"parts", parts}});
    }
    if (roll.of) members.add({{"of", *roll.of}});
    if (roll.on) members.add({{"on", rules::listed(*roll.on)}});
    return members;
  }
  JsonText operator()(const replay::Chose& it) const {
    return JsonText::object({{"step", it.step}, {"value", it.value}});
  }
  JsonText operator()(const replay::Ruled& it) const {
    return JsonText::object({{"name", it.name},
                             {"value", it.value},
                             {"calculated", it.calculated},
                             {"why", it.why},
                             {"outcome", it.outcome}});
  }
  JsonText operator()(const replay::Resolved& it) const {
    const rules::Resolution& resolution = it.resolution;
    JsonText members = JsonText::object(
        {{"effects", array_of(resolution.effects, effect_json)},
         {"prompt", resolution.prompt ? prompt_json(action, *resolution.prompt) : JsonText()},
         {"standing", to_string(it.standing)},
         {"reason", it.reason},
         {"flagged_by", id_json(it.flagged_by)}});
    if (it.duplicate_of) members.add({{"duplicate_of", to_string(it.duplicate_of)}});
    if (it.fixed) members.add({{"fixed", true}});
    members.merge(working_json(resolution.working));
    return members;
  }
  JsonText operator()(const replay::Amended& it) const {
    return JsonText::object({{"fields", action_json(system, it.revised)},
                             {"cause", name_in(kCauses, it.cause)},
                             {"why", it.why}});
  }
  JsonText operator()(const replay::Retracted& it) const {
    return JsonText::object({{"why", it.why}});
  }
  JsonText operator()(const replay::Forked& it) const {
    return JsonText::object(
        {{"set", fields_json(it.changes)}, {"stop", it.stop}, {"seed", it.seed}});
  }
  JsonText operator()(const replay::Revealed& it) const {
    return JsonText::object({{"fields", action_json(system, it.action)}});
  }
  JsonText operator()(const replay::Concealed&) const { return JsonText::object(); }
  JsonText operator()(const replay::Restored& it) const {
    return JsonText::object({{"why", it.why}});
  }

  JsonText operator()(const replay::Placed& it) const {
    constexpr std::array kReasons{"inserted", "moved", "added-by-what-if", "moved-by-what-if"};
    return JsonText::object({{"after", to_string(it.after)},
                             {"cause", kReasons.at(static_cast<std::size_t>(it.cause))},
                             {"why", it.why}});
  }

  JsonText operator()(const replay::Adopted& it) const {
    return JsonText::object({{"from", it.from}, {"to", it.to}});
  }
  JsonText operator()(const replay::Noted& it) const {
    return JsonText::object({{"dispute", dispute_json(it.dispute)}});
  }
};

}  // namespace

const char* effect_kind(const rules::Effect& effect) { return kEffectKinds.at(effect.index()); }

JsonText effect_json(const rules::Effect& effect) {
  JsonText object = JsonText::object({{"kind", effect_kind(effect)}});
  object.merge(std::visit(EffectMembers{}, effect));
  return object;
}

JsonText event_json(const rules::System& system, const replay::Logged& logged) {
  const replay::Event& event = logged.event;
  JsonText object = JsonText::object({{"position", logged.position},
                                      {"time", format_time(logged.time)},
                                      {"author", logged.author},
                                      {"audience", to_string(event.audience)},
                                      {"kind", kind_of(event)},
                                      {"action", id_json(event.action)}});
  object.merge(std::visit(EventMembers{system, event.action}, event.body));
  return object;
}

}  // namespace adjutant::api
