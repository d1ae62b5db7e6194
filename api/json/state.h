// The state of a battle as JSON: the State of the OpenAPI document, and its parts.
#pragma once

#include "api/json/values.h"
#include "replay/history/moment.h"

namespace adjutant::api {

// For a history whose last events were never written, `head` is that of the real one.
JsonText state_json(const replay::History& history, const replay::Moment& moment,
                    std::optional<replay::Position> head = std::nullopt);
// At the end of the history.
JsonText state_json(const replay::History& history);

JsonText unit_json(const rules::Unit& unit);
JsonText position_json(const rules::Position& position);
JsonText side_json(const rules::Side& side);
JsonText leader_json(const rules::Leader& leader);
JsonText brigade_json(const rules::Brigade& brigade);
JsonText check_json(const rules::Check& check);
JsonText terms_json(const std::optional<rules::Terms>& terms);
JsonText result_json(const std::optional<rules::Result>& result);

}  // namespace adjutant::api
