#include "rules/system.h"

namespace adjutant::rules {

#define ADJUTANT_SYSTEM(folder) \
  namespace folder {            \
  System system();              \
  }
#include "rules/systems.def"
#undef ADJUTANT_SYSTEM

const std::vector<System>& systems() {
  static const std::vector<System> kSystems{
#define ADJUTANT_SYSTEM(folder) folder::system(),
#include "rules/systems.def"
#undef ADJUTANT_SYSTEM
  };
  return kSystems;
}

}  // namespace adjutant::rules
