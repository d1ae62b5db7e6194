// Actions as JSON: as they were stated, and as they came out.
#pragma once

#include "api/json/values.h"
#include "replay/history/narration.h"

namespace adjutant::api {

// The flat object that would enter the action again.
JsonText action_json(const rules::System& system, const rules::Action& action);
JsonText fields_json(const rules::Fields& fields);

// The Play of the OpenAPI document: the action in words, with its working.
JsonText record_json(const rules::System& system, const replay::ActionRecord& record,
                     const replay::Narration& narration, replay::Place place);
// These two add `duplicate_of`, which depends on the rest of the history.
JsonText record_json(const replay::History& history, const replay::ActionRecord& record,
                     const replay::Narration& narration);
JsonText record_json(const replay::History& history, replay::ActionId id);

// Its calculations, throws, struck dice, notes and warnings.
JsonText working_json(const rules::Working& working);
JsonText marks_json(const rules::Marks& marks);
JsonText pool_json(const rules::Pool& pool);
JsonText prompt_json(replay::ActionId id, const rules::Prompt& prompt);
JsonText remark_json(const rules::Remark& remark);
JsonText dispute_json(const rules::Dispute& dispute);

}  // namespace adjutant::api
