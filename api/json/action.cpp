#include "api/json/action.h"

#include <array>

namespace adjutant::api {
namespace {

// In the order of their enumerators.
constexpr std::array kReadings{"successes", "total", "faces", "symbols", "chosen", "drawn"};
constexpr std::array kExtras{"none", "once", "chain"};
constexpr std::array kPromptKinds{"dice", "decision", "cell"};

JsonText term_json(const rules::Term& term) {
  return JsonText::object({{"value", term.value}, {"reason", term.reason}, {"rule", term.rule}});
}

JsonText calculation_json(const rules::Calculation& calculation) {
  return JsonText::object({{"name", calculation.name},
                           {"value", calculation.value},
                           {"rule", calculation.rule},
                           {"text", replay::to_string(calculation)},
                           {"terms", array_of(calculation.terms, term_json)},
                           {"overruled", calculation.overruled},
                           {"calculated", calculation.calculated}});
}

JsonText bounds_json(const std::optional<rules::Bounds>& bounds) {
  if (!bounds) return {};
  return JsonText::object({{"low", bounds->low}, {"high", bounds->high}});
}

JsonText part_json(const rules::Throw::Part& part) {
  return JsonText::object(
      {{"name", part.name}, {"count", part.count}, {"bounds", bounds_json(part.bounds)}});
}

JsonText kind_json(const rules::Marks::Kind& kind) {
  return JsonText::object({{"name", kind.name},
                           {"count", kind.count},
                           {"number", kind.number},
                           {"symbols", kind.symbols}});
}

JsonText throw_json(const rules::Throw& thrown) {
  const auto source = [](const rules::Face& face) { return to_string(face.source); };
  JsonText object = JsonText::object({{"step", thrown.step},
                                      {"reading", name_in(kReadings, thrown.reading)},
                                      {"pool", pool_json(thrown.pool)},
                                      {"faces", rules::values(thrown.faces)},
                                      {"sources", array_of(thrown.faces, source)},
                                      {"result", thrown.result},
                                      {"bounds", bounds_json(thrown.bounds)}});
  if (thrown.pool.marks) object.add({{"names", face_names(thrown.faces)}});
  if (!thrown.parts.empty()) object.add({{"parts", array_of(thrown.parts, part_json)}});
  return object;
}

JsonText struck_json(const rules::Struck& struck) {
  JsonText object = JsonText::object({{"step", struck.step}, {"faces", struck.faces}});
  if (!struck.names.empty()) object.add({{"names", struck.names}});
  return object;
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
  const auto worded_throw_json = [&](const rules::Throw& thrown) {
    JsonText worded = throw_json(thrown);
    if (type != nullptr) worded.add({{"text", replay::to_string(thrown, *type)}});
    return worded;
  };
  object.add({{"calculations", array_of(working.calculations, calculation_json)},
              {"throws", array_of(working.throws, worded_throw_json)},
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

JsonText fields_json(const rules::Fields& fields) {
  JsonText object = JsonText::object();
  for (const rules::Field& field : fields) object.add({{field.name, text_or_null(field.value)}});
  return object;
}

JsonText marks_json(const rules::Marks& marks) {
  return JsonText::object({{"name", marks.name},
                           {"symbols", marks.symbols},
                           {"kinds", array_of(marks.kinds, kind_json)}});
}

JsonText pool_json(const rules::Pool& pool) {
  JsonText object = JsonText::object({{"dice", pool.dice},
                                      {"die", die_json(pool.die)},
                                      {"need", pool.hits.any() ? format_need(pool) : ""},
                                      {"hits", rules::listed(pool.hits)},
                                      {"twice", rules::listed(pool.twice)},
                                      {"fumbles", rules::listed(pool.fumbles)},
                                      {"extra", name_in(kExtras, pool.extra)}});
  if (pool.again.any()) object.add({{"again", rules::listed(pool.again)}});
  if (pool.criticals.any()) object.add({{"criticals", rules::listed(pool.criticals)}});
  if (pool.keep != 0) object.add({{"keep", pool.keep}});
  if (pool.marks) object.add({{"marks", marks_json(*pool.marks)}});
  return object;
}

JsonText prompt_json(replay::ActionId id, const rules::Prompt& prompt) {
  JsonText object = JsonText::object({{"action", to_string(id)},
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

JsonText record_json(const rules::System& system, const replay::ActionRecord& record,
                     const replay::Narration& narration, replay::Place place) {
  const rules::Action& action = record.action;
  JsonText object = JsonText::object(
      {{"id", to_string(record.id)},
       {"place", place.number},
       {"label", text_or_null(action.label)},
       {"turn", narration.turn},
       {"phase", narration.phase},
       {"seen", record.seen},
       {"fields", record.seen ? action_json(system, action) : JsonText()},
       {"notation", record.seen ? to_string(entry_of(system, action)) : ""},
       {"headline", narration.headline},
       {"text", narration.text},
       {"results", narration.results},
       {"units", array_of(narration.units, [](const auto& unit) { return unit.text; })}});
  add_working(object, record.working(), rules::find_named(system.actions, action.verb));
  const std::optional<rules::Prompt>& prompt = record.resolution().prompt;
  const bool secret = action.audience.secret() && !record.disclosed;
  object.add({{"prompt", prompt && record.live() ? prompt_json(record.id, *prompt) : JsonText()},
              {"standing", to_string(record.resolved.standing)},
              {"reason", record.resolved.reason},
              {"flagged_by", id_json(record.resolved.flagged_by)},
              {"dispute", action.dispute ? dispute_json(*action.dispute) : JsonText()},
              {"secret", secret ? JsonText(to_string(action.audience)) : JsonText()},
              {"author", record.author},
              {"time", format_time(record.time)}});
  if (!action.because.empty()) object.add({{"because", action.because}});
  if (!narration.as_played.empty()) object.add({{"as_played", narration.as_played}});
  return object;
}

JsonText record_json(const replay::History& history, const replay::ActionRecord& record,
                     const replay::Narration& narration) {
  JsonText object = record_json(history.system(), record, narration, history.place_of(record.id));
  if (record.action.borrowed) object.add({{"borrowed", true}});
  const replay::ActionId original = record.resolved.duplicate_of;
  if (original && !history.load(original).struck()) {
    object.add({{"duplicate_of", to_string(original)}});
  }
  return object;
}

JsonText record_json(const replay::History& history, replay::ActionId id) {
  const replay::ActionRecord& record = history.load(id);
  return record_json(history, record,
                     replay::narrate(history.system(), *history.shared_before(id), record));
}

}  // namespace adjutant::api
