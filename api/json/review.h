// Odds and simulations as JSON.
#pragma once

#include "api/json/values.h"
#include "club/games/simulations.h"
#include "replay/analysis/odds.h"

namespace adjutant::api {

JsonText odds_json(const replay::Prospects& odds);
JsonText forecast_json(const replay::Forecast& forecast);
JsonText job_json(const club::JobReport& job);

}  // namespace adjutant::api
