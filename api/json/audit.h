// The audit trail, leaves, checkpoints and proofs as JSON. Hashes are in base64, as in a
// checkpoint.
#pragma once

#include "api/json/values.h"
#include "journal/merkle.h"
#include "replay/audit/trail.h"

namespace adjutant::api {

Json deed_json(const replay::TrailEntry& deed);
// A secret that the reader may not see has its commitment, but no salt or payload.
Json leaf_json(const journal::Record& record, const replay::Reader& reader);
Json proof_json(const journal::merkle::Proof& proof);
Json checkpoint_json(const replay::Club& club, const replay::BranchKey& key, replay::Position size);

// The signed checkpoint at the head that a write led to.
std::string signed_receipt(const replay::Club& club, const replay::Receipt& receipt);

}  // namespace adjutant::api
