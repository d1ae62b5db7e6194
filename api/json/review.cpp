#include "api/json/review.h"

#include <nlohmann/json.hpp>
#include <random>

#include "api/json/play.h"
#include "api/json/state.h"

namespace adjutant::api {
namespace {

using replay::Forecast;

std::optional<std::uint64_t> seed_from(const Body& body) {
  const std::optional<std::int64_t> seed = body.number("seed", 0, kLargestSeed);
  if (!body.flag("simulate").value_or(seed.has_value())) return std::nullopt;
  return seed ? *seed : std::random_device()();
}

Json fate_json(const std::optional<replay::Fate>& fate) {
  if (!fate) return nullptr;
  Json counters = Json::object();
  for (const auto& [name, count] : fate->counters) counters[name] = count;
  return {{"figures", fate->figures}, {"status", fate->status}, {"counters", std::move(counters)}};
}

Json difference_json(const replay::UnitDifference& unit) {
  return {{"id", unit.id.text},     {"name", unit.name},      {"side", unit.side.text},
          {"a", fate_json(unit.a)}, {"b", fate_json(unit.b)}, {"text", spell(unit)}};
}

Json range_json(rules::Bounds bounds) { return {{"low", bounds.low}, {"high", bounds.high}}; }

Json unit_bounds_json(const replay::UnitBounds& unit) {
  Json counters = Json::object();
  for (const auto& [name, counts] : unit.counters) counters[name] = range_json(counts);
  return {{"id", unit.id.text},
          {"name", unit.name},
          {"figures", range_json(unit.figures)},
          {"statuses", unit.statuses},
          {"counters", std::move(counters)},
          {"text", spell(unit)}};
}

Json doubt_json(const replay::Doubt& doubt) {
  return {{"kind", spell(doubt.kind)}, {"action", id_json(doubt.action)}, {"text", doubt.text}};
}

Json divergence_json(const replay::Chain& chain) {
  if (chain.links.empty()) return nullptr;
  const replay::Link& first = chain.links.front();
  const replay::Told& told = first.either().told;
  return {{"a", first.a ? id_json(first.a->play.id) : Json()},
          {"b", first.b ? id_json(first.b->play.id) : Json()},
          {"turn", told.turn},
          {"phase", told.phase},
          {"headline", told.headline}};
}

Json likelihood_json(const std::optional<replay::Likelihood>& likelihood) {
  if (!likelihood) return nullptr;
  const replay::Share& share = likelihood->mattered;
  return {{"p", share.p()},       {"low", share.low}, {"high", share.high},
          {"times", share.times}, {"runs", share.of}, {"seed", likelihood->seed}};
}

Json prospect_json(const replay::Prospect& outcome) {
  return {{"p", outcome.p},
          {"fraction", outcome.fraction},
          {"text", outcome.text},
          {"units", list_json(outcome.units, unit_json)},
          {"waiting", outcome.prompt ? Json(outcome.prompt->text) : Json()},
          {"happened", outcome.happened}};
}

Json spread_json(const replay::Spread& spread) {
  const auto count = [](const auto& one) {
    return Json{{"value", one.first}, {"runs", one.second}};
  };
  return {{"mean", spread.mean()},
          {"low", spread.low()},
          {"median", spread.median()},
          {"high", spread.high()},
          {"counts", list_json(spread.runs, count)}};
}

Json unit_forecast_json(const Forecast::Unit& unit, int runs) {
  const auto status = [&](const auto& one) {
    const replay::Share share = replay::share_of(one.second, runs);
    return Json{{"status", one.first},
                {"runs", one.second},
                {"p", share.p()},
                {"low", share.low},
                {"high", share.high}};
  };
  return {{"id", unit.id.text},
          {"name", unit.name},
          {"side", unit.side.text},
          {"played", fate_json(unit.played)},
          {"figures", spread_json(unit.figures)},
          {"statuses", list_json(unit.statuses, status)}};
}

Json side_forecast_json(const Forecast::Side& side) {
  return {{"id", side.id.text},
          {"name", side.name},
          {"played", side.played},
          {"figures", spread_json(side.figures)},
          {"good_order", spread_json(side.good_order)}};
}

}  // namespace

replay::WhatIf what_if_from(const Body& body, const replay::Line& line) {
  const std::optional<std::string> at = body.text("at");
  return {at ? line.find(*at).id : replay::ActionId{}, body.fields("set"),
          body.flag("stop").value_or(false), seed_from(body)};
}

Json verdict_json(const replay::Comparison& comparison) {
  return {{"mattered", comparison.mattered},
          {"certain", comparison.certain()},
          {"verdict", comparison.verdict},
          {"bounds", list_json(comparison.bounds, unit_bounds_json)}};
}

Json comparison_json(const rules::System& system, const replay::Comparison& comparison) {
  const auto version = [&](const std::optional<replay::Version>& one) {
    return one ? play_json(system, one->play, one->told) : JsonText();
  };
  const auto link = [&](const replay::Link& one) {
    return Json{{"kind", spell(one.kind)}, {"a", version(one.a)}, {"b", version(one.b)}};
  };
  Json object = verdict_json(comparison);
  object["every_count_tried"] = comparison.every_count_tried;
  object["likelihood"] = likelihood_json(comparison.likelihood);
  object["doubts"] = list_json(comparison.chain.doubts, doubt_json);
  object["divergence"] = divergence_json(comparison.chain);
  object["chain"] = list_json(comparison.chain.links, link);
  object["chain_length"] = comparison.chain.length;
  object["units"] = list_json(comparison.units, difference_json);
  object["newly_owed"] = list_json(comparison.newly_owed, check_json);
  object["no_longer_owed"] = list_json(comparison.no_longer_owed, check_json);
  return object;
}

Json what_if_json(const replay::Line& played, const replay::Line& supposed,
                  const replay::Comparison& comparison) {
  Json object = comparison_json(supposed.system(), comparison);
  if (supposed.seed()) object["seed"] = *supposed.seed();
  object["state"] = state_json(supposed, replay::moment_at(supposed, {}), played.head());
  return object;
}

Json odds_json(const replay::Prospects& odds) {
  return {
      {"headline", odds.headline},
      {"exact", odds.exact},
      {"samples", odds.samples},
      {"stand_ins", list_json(odds.stand_ins, [](const auto& cell) { return cell_json(cell); })},
      {"outcomes", list_json(odds.outcomes, prospect_json)}};
}

Json forecast_json(const Forecast& forecast) {
  const auto unit = [&](const Forecast::Unit& one) {
    return unit_forecast_json(one, forecast.runs);
  };
  const auto lack = [](const auto& one) { return Json{{"text", one.first}, {"runs", one.second}}; };
  return {{"runs", forecast.runs},
          {"seed", forecast.seed},
          {"from", id_json(forecast.from)},
          {"caveat", replay::kSimulationCaveat},
          {"units", list_json(forecast.units, unit)},
          {"sides", list_json(forecast.sides, side_forecast_json)},
          {"set_aside", forecast.per_run(forecast.set_aside)},
          {"checks_rolled", forecast.per_run(forecast.checks_rolled)},
          {"unresolved", list_json(forecast.unresolved, lack)}};
}

Json job_json(const replay::JobReport& job) {
  return {{"id", job.id},
          {"status", spell(job.status)},
          {"runs", job.runs},
          {"done", job.done},
          {"seed", job.seed},
          {"error", text_or_null(job.error)},
          {"result", job.forecast ? forecast_json(*job.forecast) : Json()}};
}

}  // namespace adjutant::api
