// The packs that come with Adjutant. They are read as any club's would be.
#include "rules/packs/model.h"

namespace adjutant::rules {

#define ADJUTANT_PACK(name, text)                      \
  namespace name {                                     \
  System system() { return packs::load(text).system; } \
  }
#include "shipped_packs.def"
#undef ADJUTANT_PACK

}  // namespace adjutant::rules
