#include "api/json/comparison.h"

#include "api/json/action.h"
#include "api/json/state.h"

namespace adjutant::api {
namespace {

JsonText difference_json(const replay::UnitDifference& unit, const rules::System& system) {
  return JsonText::object({{"id", unit.id.text},
                           {"name", unit.name},
                           {"side", unit.side.text},
                           {"a", outcome_json(unit.a)},
                           {"b", outcome_json(unit.b)},
                           {"text", to_string(unit, system)}});
}

JsonText range_json(rules::Bounds bounds) {
  return JsonText::object({{"low", bounds.low}, {"high", bounds.high}});
}

JsonText unit_bounds_json(const replay::UnitBounds& unit) {
  JsonText counters = JsonText::object();
  for (const auto& [name, counts] : unit.counters) counters.add({{name, range_json(counts)}});
  return JsonText::object({{"id", unit.id.text},
                           {"name", unit.name},
                           {"figures", range_json(unit.figures)},
                           {"statuses", unit.statuses},
                           {"counters", std::move(counters)},
                           {"text", to_string(unit)}});
}

JsonText doubt_json(const replay::Doubt& doubt) {
  return JsonText::object(
      {{"kind", to_string(doubt.kind)}, {"action", id_json(doubt.action)}, {"text", doubt.text}});
}

JsonText divergence_json(const replay::Chain& chain) {
  if (chain.links.empty()) return {};
  const replay::Link& first = chain.links.front();
  const replay::Narration& narration = first.either().narration;
  return JsonText::object({{"a", first.a ? id_json(first.a->record.id) : JsonText()},
                           {"b", first.b ? id_json(first.b->record.id) : JsonText()},
                           {"turn", narration.turn},
                           {"phase", narration.phase},
                           {"headline", narration.headline}});
}

JsonText likelihood_json(const replay::Comparison& comparison) {
  if (!comparison.likelihood) return {};
  const replay::Share& share = *comparison.likelihood;
  return JsonText::object({{"p", share.p()},
                           {"low", share.low},
                           {"high", share.high},
                           {"times", share.times},
                           {"runs", share.of},
                           {"seed", comparison.seed}});
}

JsonText grades_json(const std::optional<replay::GradeCounts>& grades) {
  if (!grades) return {};
  JsonText shares = JsonText::object();
  for (std::size_t i = 0; i < replay::kGradeCount; ++i) {
    const auto grade = static_cast<replay::Grade>(i);
    shares.add({{to_string(grade), static_cast<double>((*grades)[grade]) / grades->total()}});
  }
  return shares;
}

JsonText unknowns_json(const replay::Comparison& comparison) {
  return array_of(comparison.unknowns, [&](const replay::Unknown& unknown) {
    const replay::ActionId action =
        unknown.action ? unknown.action : comparison.chain.links.at(0).either().record.id;
    return JsonText::object({{"prompt", prompt_json(action, unknown.prompt)},
                             {"tried", unknown.values},
                             {"decides", unknown.decides}});
  });
}

JsonText moments_json(const replay::ComparedMoments& moments) {
  const auto moment = [](const replay::ComparedMoment& one) {
    return JsonText::object({{"at", to_string(one.at)}, {"head", one.head}, {"turn", one.turn}});
  };
  return JsonText::object(
      {{"a", moment(moments.a)}, {"b", moment(moments.b)}, {"text", moments.text}});
}

JsonText side_comparison_json(const replay::SideComparison& side) {
  const auto in_line = [](const replay::SideComparison::InLine& one) {
    return JsonText::object({{"score", one.score}, {"losses", one.losses}});
  };
  return JsonText::object(
      {{"id", side.id.text}, {"name", side.name}, {"a", in_line(side.a)}, {"b", in_line(side.b)}});
}

JsonText turn_strength_json(const replay::TurnStrength& turn) {
  return JsonText::object(
      {{"turn", turn.turn}, {"a", turn.a}, {"b", turn.b}, {"differs", turn.differs}});
}

JsonText unit_spread_json(const replay::UnitSpread& unit) {
  return JsonText::object({{"id", unit.id.text},
                           {"name", unit.name},
                           {"side", unit.side.text},
                           {"a", outcome_json(unit.a)},
                           {"figures", range_json(unit.figures)},
                           {"out_of_fight", unit.out_of_fight},
                           {"text", unit.text}});
}

}  // namespace

JsonText outcome_json(const std::optional<replay::UnitOutcome>& outcome) {
  if (!outcome) return {};
  JsonText counters = JsonText::object();
  for (const auto& [name, count] : outcome->counters) counters.add({{name, count}});
  return JsonText::object({{"figures", outcome->figures},
                           {"status", outcome->status},
                           {"counters", std::move(counters)}});
}

JsonText verdict_json(const replay::Comparison& comparison) {
  return JsonText::object({{"mattered", comparison.mattered},
                           {"certain", comparison.certain()},
                           {"grade", to_string(comparison.grade)},
                           {"grades", grades_json(comparison.grades)},
                           {"verdict", comparison.verdict},
                           {"bounds", array_of(comparison.bounds, unit_bounds_json)},
                           {"unknowns", unknowns_json(comparison)}});
}

JsonText comparison_json(const rules::System& system, const replay::Comparison& comparison,
                         const std::string& question) {
  const auto version = [&](const std::optional<replay::Version>& one) {
    return one ? record_json(system, one->record, one->narration, one->place) : JsonText();
  };
  const auto link = [&](const replay::Link& one) {
    return JsonText::object({{"kind", to_string(one.kind)},
                             {"a", version(one.a)},
                             {"b", version(one.b)},
                             {"moved", one.moved ? JsonText(to_string(*one.moved)) : JsonText()}});
  };
  const auto difference = [&](const replay::UnitDifference& unit) {
    return difference_json(unit, system);
  };
  JsonText object = JsonText::object({{"question", text_or_null(question)}});
  object.merge(verdict_json(comparison));
  object.add({{"moments", moments_json(comparison.moments)},
              {"leading", JsonText::object({{"a", text_or_null(comparison.leading_in_a.text)},
                                            {"b", text_or_null(comparison.leading_in_b.text)}})},
              {"sides", array_of(comparison.sides, side_comparison_json)},
              {"strength", array_of(comparison.strength, turn_strength_json)},
              {"parts", comparison.parts},
              {"rejoins", comparison.rejoins},
              {"spread", array_of(comparison.spread, unit_spread_json)},
              {"every_count_tried", comparison.every_count_tried},
              {"likelihood", likelihood_json(comparison)},
              {"doubts", array_of(comparison.chain.doubts, doubt_json)},
              {"divergence", divergence_json(comparison.chain)},
              {"chain", array_of(comparison.chain.links, link)},
              {"chain_length", comparison.chain.length},
              {"units", array_of(comparison.units, difference)},
              {"newly_owed", array_of(comparison.newly_owed, check_json)},
              {"no_longer_owed", array_of(comparison.no_longer_owed, check_json)}});
  return object;
}

JsonText what_if_json(const replay::History& played, const replay::History& supposed,
                      replay::Comparison comparison, const std::string& question) {
  comparison.moments.b.head = played.head();
  JsonText object = comparison_json(supposed.system(), comparison, question);
  if (supposed.seed()) object.add({{"seed", *supposed.seed()}});
  object.add({{"state", state_json(supposed, replay::moment_at(supposed, {}), played.head())}});
  return object;
}

}  // namespace adjutant::api
