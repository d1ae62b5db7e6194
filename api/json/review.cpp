#include "api/json/review.h"

#include "api/json/comparison.h"
#include "api/json/state.h"

namespace adjutant::api {
namespace {

using replay::Forecast;

JsonText prospect_json(const replay::Prospect& outcome) {
  return JsonText::object(
      {{"p", outcome.p},
       {"fraction", outcome.fraction},
       {"text", outcome.text},
       {"units", array_of(outcome.units, unit_json)},
       {"waiting", outcome.prompt ? JsonText(outcome.prompt->text) : JsonText()},
       {"happened", outcome.happened}});
}

JsonText odds_chart_json(const replay::OddsChart& chart) {
  const auto bar_json = [](const replay::OddsChart::Bar& bar) {
    return JsonText::object({{"value", bar.value},
                             {"p", bar.p},
                             {"at_least", bar.at_least},
                             {"happened", bar.happened}});
  };
  return JsonText::object({{"unit", chart.unit.text},
                           {"counter", text_or_null(chart.counter)},
                           {"title", chart.title},
                           {"mean", chart.mean},
                           {"bars", array_of(chart.bars, bar_json)}});
}

JsonText spread_json(const replay::Spread& spread) {
  const auto count = [](const auto& one) {
    return JsonText::object({{"value", one.first}, {"runs", one.second}});
  };
  return JsonText::object({{"mean", spread.mean()},
                           {"low", spread.low()},
                           {"median", spread.median()},
                           {"high", spread.high()},
                           {"counts", array_of(spread.runs, count)}});
}

JsonText unit_forecast_json(const Forecast::Unit& unit, int runs) {
  const auto status = [&](const auto& one) {
    const replay::Share share = replay::share_of(one.second, runs);
    return JsonText::object({{"status", one.first},
                             {"runs", one.second},
                             {"p", share.p()},
                             {"low", share.low},
                             {"high", share.high}});
  };
  return JsonText::object({{"id", unit.id.text},
                           {"name", unit.name},
                           {"side", unit.side.text},
                           {"played", outcome_json(unit.played)},
                           {"figures", spread_json(unit.figures)},
                           {"statuses", array_of(unit.statuses, status)}});
}

JsonText side_forecast_json(const Forecast::Side& side) {
  return JsonText::object({{"id", side.id.text},
                           {"name", side.name},
                           {"played", side.played},
                           {"figures", spread_json(side.figures)},
                           {"good_order", spread_json(side.good_order)}});
}

}  // namespace

JsonText odds_json(const replay::Prospects& odds) {
  return JsonText::object(
      {{"headline", odds.headline},
       {"exact", odds.exact},
       {"samples", odds.samples},
       {"stand_ins", array_of(odds.stand_ins, [](const auto& cell) { return cell_json(cell); })},
       {"outcomes", array_of(odds.outcomes, prospect_json)},
       {"rounded", odds.rounded},
       {"charts", array_of(odds.charts, odds_chart_json)}});
}

JsonText forecast_json(const Forecast& forecast) {
  const auto unit = [&](const Forecast::Unit& one) {
    return unit_forecast_json(one, forecast.runs);
  };
  const auto lack = [](const auto& one) {
    return JsonText::object({{"text", one.first}, {"runs", one.second}});
  };
  return JsonText::object({{"runs", forecast.runs},
                           {"seed", forecast.seed},
                           {"from", id_json(forecast.from)},
                           {"caveat", replay::kSimulationCaveat},
                           {"units", array_of(forecast.units, unit)},
                           {"sides", array_of(forecast.sides, side_forecast_json)},
                           {"set_aside", forecast.per_run(forecast.set_aside)},
                           {"checks_rolled", forecast.per_run(forecast.checks_rolled)},
                           {"unresolved", array_of(forecast.unresolved, lack)}});
}

JsonText job_json(const club::JobReport& job) {
  return JsonText::object({{"id", job.id},
                           {"status", to_string(job.status)},
                           {"runs", job.runs},
                           {"done", job.done},
                           {"seed", job.seed},
                           {"error", text_or_null(job.error)},
                           {"result", job.forecast ? forecast_json(*job.forecast) : JsonText()}});
}

}  // namespace adjutant::api
