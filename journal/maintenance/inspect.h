// The deep check behind `check`, which repairs and backups use too.
#pragma once

#include "journal/maintenance.h"
#include "journal/store/directory.h"

namespace adjutant::journal {

// Looks at everything but the format file. The caller holds the directory's lock.
CheckReport inspect(const Directory& directory, const Cancelled& cancelled = {});
// Throws if the directory is no journal, or a newer one. Otherwise looks at everything.
CheckReport inspect_with_format(const Directory& directory);

}  // namespace adjutant::journal
