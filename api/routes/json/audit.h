// The audit trail, leaves, checkpoints and proofs as JSON.
#pragma once

#include "api/json/values.h"
#include "club/audit/proofs.h"
#include "club/audit/trail.h"

namespace adjutant::api {

JsonText trail_entry_json(const club::TrailEntry& entry);
JsonText leaf_json(const club::PublishedLeaf& leaf);
JsonText checkpoint_json(const club::SignedCheckpoint& checkpoint);

}  // namespace adjutant::api
