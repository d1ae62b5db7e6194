// Between the halves of a repair: giving the salvaged keys what only a backup still has.
#pragma once

#include "journal/maintenance.h"
#include "journal/store/checkpoint_file.h"

namespace adjutant::journal {

// The backup has passed a check. Nothing sound in `salvaged` is replaced, so what was written after
// the backup stays. Adds to the report's `recovered` and `warnings`.
void fill_gaps(const Store& backup, const KeptCheckpoints& kept, Store& salvaged,
               RepairReport& report);

}  // namespace adjutant::journal
