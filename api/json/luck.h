// Luck, strength and the fairness of dice, as JSON.
#pragma once

#include "api/json/values.h"
#include "replay/analysis/luck/fairness.h"
#include "replay/analysis/luck/luck.h"

namespace adjutant::api {

JsonText luck_json(const replay::MemoizedHistory& history);
// One side's luck and its spread, and no more.
JsonText own_luck_json(const replay::SideLuck& luck);
JsonText fairness_json(const replay::Fairness& fairness);

}  // namespace adjutant::api
