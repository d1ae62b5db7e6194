#include "api/json/play.h"

#include <array>
#include <nlohmann/json.hpp>

namespace adjutant::api {
namespace {

// In the order of their enumerators.
constexpr std::array kReadings{"successes", "total", "faces"};
constexpr std::array kExtras{"none", "once", "chain"};
constexpr std::array kPromptKinds{"dice", "decision", "cell"};

JsonText term_json(const rules::Term& term) {
  return JsonText::object({{"value", term.value}, {"reason", term.reason}, {"rule", term.rule}});
}

JsonText calculation_json(const rules::Calculation& calculation) {
  return JsonText::object({{"name", calculation.name},
                           {"value", calculation.value},
                           {"rule", calculation.rule},
                           {"text", replay::spell(calculation)},
                           {"terms", array_of(calculation.terms, term_json)},
                           {"overruled", calculation.overruled},
                           {"calculated", calculation.calculated}});
}

JsonText bounds_json(const std::optional<rules::Bounds>& bounds) {
  if (!bounds) return {};
  return JsonText::object({{"low", bounds->low}, {"high", bounds->high}});
}

JsonText throw_json(const rules::Throw& thrown) {
  const auto source = [](const rules::Face& face) { return spell(face.source); };
  return JsonText::object({{"step", thrown.step},
                           {"reading", name_in(kReadings, thrown.reading)},
                           {"pool", pool_json(thrown.pool)},
                           {"faces", rules::values(thrown.faces)},
                           {"sources", array_of(thrown.faces, source)},
                           {"result", thrown.result},
                           {"bounds", bounds_json(thrown.bounds)}});
}

JsonText struck_json(const rules::Struck& struck) {
  return JsonText::object({{"step", struck.step}, {"faces", struck.faces}});
}

JsonText remarks_json(const rules::Working& working, bool notes) {
  JsonText remarks = JsonText::array();
  for (const rules::Remark& remark : working.remarks) {
    if ((remark.kind == rules::Remark::Kind::note) == notes) remarks.push_back(remark_json(remark));
  }
  return remarks;
}

// With the action's type, each throw is also told in words.
void add_working(JsonText& object, const rules::Working& working, const rules::ActionType* type) {
  const auto told_throw_json = [&](const rules::Throw& thrown) {
    JsonText told = throw_json(thrown);
    if (type != nullptr) told.add({{"text", replay::spell(thrown, *type)}});
    return told;
  };
  object.add({{"calculations", array_of(working.calculations, calculation_json)},
              {"throws", array_of(working.throws, told_throw_json)},
              {"struck", array_of(working.struck, struck_json)},
              {"notes", remarks_json(working, true)},
              {"warnings", remarks_json(working, false)},
              {"cells", array_of(working.cells, [](const auto& cell) { return cell_json(cell); })},
              {"outcomes", working.outcomes}});
}

}  // namespace

JsonText action_json(const rules::System& system, const rules::Action& action) {
  JsonText object = JsonText::object({{"do", action.verb}});
  for (const rules::TypedField& field : fields_of(system, action)) {
    object.add({{field.name, field.value}});
  }
  return object;
}

Json fields_json(const rules::Fields& fields) {
  Json object = Json::object();
  for (const rules::Field& field : fields) object[field.name] = text_or_null(field.value);
  return object;
}

JsonText pool_json(const rules::Pool& pool) {
  return JsonText::object({{"dice", pool.dice},
                           {"die", die_json(pool.die)},
                           {"need", pool.hits.any() ? spell_need(pool) : ""},
                           {"hits", rules::listed(pool.hits)},
                           {"twice", rules::listed(pool.twice)},
                           {"fumbles", rules::listed(pool.fumbles)},
                           {"extra", name_in(kExtras, pool.extra)}});
}

JsonText prompt_json(replay::ActionId id, const rules::Prompt& prompt) {
  JsonText object = JsonText::object({{"action", spell(id)},
                                      {"kind", name_in(kPromptKinds, prompt.kind)},
                                      {"field", prompt.field},
                                      {"text", prompt.text},
                                      {"rule", prompt.rule},
                                      {"choices", prompt.choices}});
  if (prompt.kind == rules::Prompt::Kind::dice) {
    object.add({{"pool", pool_json(prompt.pool)}, {"reading", name_in(kReadings, prompt.reading)}});
  }
  if (prompt.kind == rules::Prompt::Kind::cell) object.add({{"cell", cell_json(prompt.cell)}});
  return object;
}

JsonText remark_json(const rules::Remark& remark) {
  return JsonText::object(
      {{"rule", remark.rule}, {"text", remark.text}, {"unit", text_or_null(remark.unit.text)}});
}

JsonText dispute_json(const rules::Dispute& dispute) {
  return JsonText::object({{"claim", dispute.claim},
                           {"what_if", text_or_null(dispute.what_if)},
                           {"decision", text_or_null(dispute.decision)}});
}

JsonText working_json(const rules::Working& working) {
  JsonText object = JsonText::object();
  add_working(object, working, nullptr);
  return object;
}

JsonText play_json(const rules::System& system, const replay::Play& play,
                   const replay::Told& told) {
  const rules::Action& action = play.action;
  JsonText object = JsonText::object(
      {{"id", spell(play.id)},
       {"label", text_or_null(action.label)},
       {"turn", told.turn},
       {"phase", told.phase},
       {"seen", play.seen},
       {"fields", play.seen ? action_json(system, action) : JsonText()},
       {"notation", play.seen ? spell(entry_of(system, action)) : ""},
       {"headline", told.headline},
       {"text", told.text},
       {"results", told.results},
       {"units", array_of(told.units, [](const auto& unit) { return unit.text; })}});
  add_working(object, play.working(), play.seen ? &system.action(action.verb) : nullptr);
  const std::optional<rules::Prompt>& prompt = play.resolution().prompt;
  object.add({{"prompt", prompt && play.live() ? prompt_json(play.id, *prompt) : JsonText()},
              {"standing", spell(play.resolved.standing)},
              {"reason", play.resolved.reason},
              {"flagged_by", id_json(play.resolved.flagged_by)},
              {"dispute", action.dispute ? dispute_json(*action.dispute) : JsonText()},
              {"secret", action.audience.secret() ? JsonText(spell(action.audience)) : JsonText()},
              {"author", play.author},
              {"time", spell_time(play.time)}});
  return object;
}

JsonText play_json(const replay::Line& line, replay::ActionId id) {
  return play_json(line.system(), line[id], replay::tell(line.system(), line.before(id), line[id]));
}

}  // namespace adjutant::api
