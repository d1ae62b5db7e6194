// Giving up a backup or a check part of the way.
#pragma once

#include "journal/values/storage.h"

namespace adjutant::journal {

inline void stop_if(const Cancelled& cancelled) {
  if (cancelled && cancelled()) throw Error(Error::Kind::storage, "it was stopped before its end");
}

}  // namespace adjutant::journal
