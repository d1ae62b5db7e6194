// Luck, strength and the fairness of dice, as JSON.
#pragma once

#include "api/json/values.h"
#include "replay/line.h"
#include "replay/luck/fairness.h"

namespace adjutant::api {

Json luck_json(const replay::Line& line);
Json fairness_json(const replay::Fairness& fairness);

}  // namespace adjutant::api
