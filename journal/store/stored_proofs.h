// Proofs made from the Merkle nodes in the database.
#pragma once

#include <memory>

#include "journal/checkpoint.h"
#include "journal/proofs.h"
#include "journal/store/database.h"

namespace adjutant::journal {

std::unique_ptr<Proofs> stored_proofs(const Database& database, Signer signer);

}  // namespace adjutant::journal
