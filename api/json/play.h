// Actions as JSON: as they were stated, and as they came out.
#pragma once

#include "api/json/values.h"
#include "replay/timeline.h"

namespace adjutant::api {

// The flat object that would enter the action again.
JsonText action_json(const rules::System& system, const rules::Action& action);
Json fields_json(const rules::Fields& fields);

// The Play of the OpenAPI document: the action told, with its working.
JsonText play_json(const rules::System& system, const replay::Play& play, const replay::Told& told);
JsonText play_json(const replay::Line& line, replay::ActionId id);

// Its calculations, throws, struck dice, notes and warnings.
JsonText working_json(const rules::Working& working);
JsonText pool_json(const rules::Pool& pool);
JsonText prompt_json(replay::ActionId id, const rules::Prompt& prompt);
JsonText remark_json(const rules::Remark& remark);
JsonText dispute_json(const rules::Dispute& dispute);

}  // namespace adjutant::api
