#include "api/json/play.h"

#include <array>

#include "api/json/object.h"

namespace adjutant::api {
namespace {

// In the order of their enumerators.
constexpr std::array kReadings{"successes", "total", "faces"};
constexpr std::array kExtras{"none", "once", "chain"};
constexpr std::array kPromptKinds{"dice", "decision", "cell"};

Json term_json(const rules::Term& term) {
  return object_of({{"value", term.value}, {"reason", term.reason}, {"rule", term.rule}});
}

Json calculation_json(const rules::Calculation& calculation) {
  return object_of(
      {{"name", calculation.name},
       {"value", value_json(calculation.value)},
       {"rule", calculation.rule},
       {"text", replay::spell(calculation)},
       {"terms", list_json(calculation.terms, term_json)},
       {"overruled", calculation.overruled},
       {"calculated", calculation.calculated ? value_json(*calculation.calculated) : Json()}});
}

Json bounds_json(const std::optional<rules::Bounds>& bounds) {
  if (!bounds) return nullptr;
  return object_of({{"low", bounds->low}, {"high", bounds->high}});
}

Json throw_json(const rules::Throw& thrown) {
  const auto source = [](const rules::Face& face) { return spell(face.source); };
  return object_of({{"step", thrown.step},
                    {"reading", name_in(kReadings, thrown.reading)},
                    {"pool", pool_json(thrown.pool)},
                    {"faces", rules::values(thrown.faces)},
                    {"sources", list_json(thrown.faces, source)},
                    {"result", thrown.result},
                    {"bounds", bounds_json(thrown.bounds)}});
}

Json struck_json(const rules::Struck& struck) {
  return object_of({{"step", struck.step}, {"faces", struck.faces}});
}

Json remarks_json(const rules::Working& working, bool notes) {
  Json remarks = Json::array();
  for (const rules::Remark& remark : working.remarks) {
    if ((remark.kind == rules::Remark::Kind::note) == notes) remarks.push_back(remark_json(remark));
  }
  return remarks;
}

// With the action's type, each throw is also told in words.
void add_working(Json& object, const rules::Working& working, const rules::ActionType* type) {
  const auto told_throw_json = [&](const rules::Throw& thrown) {
    Json told = throw_json(thrown);
    if (type != nullptr) add_to(told, {{"text", replay::spell(thrown, *type)}});
    return told;
  };
  add_to(object,
         {{"calculations", list_json(working.calculations, calculation_json)},
          {"throws", list_json(working.throws, told_throw_json)},
          {"struck", list_json(working.struck, struck_json)},
          {"notes", remarks_json(working, true)},
          {"warnings", remarks_json(working, false)},
          {"cells", list_json(working.cells, [](const auto& cell) { return cell_json(cell); })},
          {"outcomes", working.outcomes}});
}

}  // namespace

Json action_json(const rules::System& system, const rules::Action& action) {
  Json object = Json::object();
  object["do"] = action.verb;
  for (const rules::TypedField& field : fields_of(system, action)) {
    object[field.name] = std::visit([](const auto& value) { return Json(value); }, field.value);
  }
  return object;
}

Json fields_json(const rules::Fields& fields) {
  Json object = Json::object();
  for (const rules::Field& field : fields) object[field.name] = text_or_null(field.value);
  return object;
}

Json pool_json(const rules::Pool& pool) {
  return object_of({{"dice", pool.dice},
                    {"die", die_json(pool.die)},
                    {"need", pool.hits.any() ? spell_need(pool) : ""},
                    {"hits", rules::listed(pool.hits)},
                    {"twice", rules::listed(pool.twice)},
                    {"fumbles", rules::listed(pool.fumbles)},
                    {"extra", name_in(kExtras, pool.extra)}});
}

Json prompt_json(replay::ActionId id, const rules::Prompt& prompt) {
  Json object = {{"action", spell(id)},   {"kind", name_in(kPromptKinds, prompt.kind)},
                 {"field", prompt.field}, {"text", prompt.text},
                 {"rule", prompt.rule},   {"choices", prompt.choices}};
  if (prompt.kind == rules::Prompt::Kind::dice) {
    object["pool"] = pool_json(prompt.pool);
    object["reading"] = name_in(kReadings, prompt.reading);
  }
  if (prompt.kind == rules::Prompt::Kind::cell) object["cell"] = cell_json(prompt.cell);
  return object;
}

Json remark_json(const rules::Remark& remark) {
  return object_of(
      {{"rule", remark.rule}, {"text", remark.text}, {"unit", text_or_null(remark.unit.text)}});
}

Json dispute_json(const rules::Dispute& dispute) {
  return object_of({{"claim", dispute.claim},
                    {"what_if", text_or_null(dispute.what_if)},
                    {"decision", text_or_null(dispute.decision)}});
}

Json working_json(const rules::Working& working) {
  Json object = Json::object();
  add_working(object, working, nullptr);
  return object;
}

Json play_json(const rules::System& system, const replay::Play& play, const replay::Told& told) {
  const rules::Action& action = play.action;
  Json object =
      object_of({{"id", spell(play.id)},
                 {"label", text_or_null(action.label)},
                 {"turn", told.turn},
                 {"phase", told.phase},
                 {"seen", play.seen},
                 {"fields", play.seen ? action_json(system, action) : Json()},
                 {"notation", play.seen ? spell(entry_of(system, action)) : ""},
                 {"headline", told.headline},
                 {"text", told.text},
                 {"results", told.results},
                 {"units", list_json(told.units, [](const auto& unit) { return unit.text; })}});
  add_working(object, play.working(), play.seen ? &system.action(action.verb) : nullptr);
  const std::optional<rules::Prompt>& prompt = play.resolution().prompt;
  add_to(object, {{"prompt", prompt && play.live() ? prompt_json(play.id, *prompt) : Json()},
                  {"standing", spell(play.resolved.standing)},
                  {"reason", play.resolved.reason},
                  {"flagged_by", id_json(play.resolved.flagged_by)},
                  {"dispute", action.dispute ? dispute_json(*action.dispute) : Json()},
                  {"secret", action.audience.secret() ? Json(spell(action.audience)) : Json()},
                  {"author", play.author},
                  {"time", spell_time(play.time)}});
  return object;
}

Json play_json(const replay::Line& line, replay::ActionId id) {
  return play_json(line.system(), line[id], replay::tell(line.system(), line.before(id), line[id]));
}

}  // namespace adjutant::api
