// The state of a battle as JSON: the State of the OpenAPI document, and its parts.
#pragma once

#include "api/json/values.h"
#include "replay/moment.h"

namespace adjutant::api {

Json state_json(const replay::Line& line, const replay::Moment& moment);
// At the end of the line.
Json state_json(const replay::Line& line);

Json unit_json(const rules::Unit& unit);
Json position_json(const rules::Position& position);
Json side_json(const rules::Side& side);
Json leader_json(const rules::Leader& leader);
Json brigade_json(const rules::Brigade& brigade);
Json check_json(const rules::Check& check);
Json result_json(const std::optional<rules::Result>& result);

}  // namespace adjutant::api
