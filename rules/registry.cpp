// The systems that are compiled in.
#include "rules/error.h"
#include "rules/notation/actions.h"
#include "rules/packs/pack.h"
#include "rules/resolver.h"
#include "rules/text.h"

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

const System& system_named(std::string_view name) {
  if (const System* system = find_named(systems(), lower(plain_dashes(trim(name))))) return *system;
  throw Error("", unknown("system", name, names_of(systems())));
}

SystemPtr built_in_system(const Opening& opening) {
  if (!opening.pack.empty()) {
    for (const System& system : systems()) {
      if (system.pack == opening.pack) return {SystemPtr(), &system};
    }
    return read_pack(opening.pack);
  }
  // These last as long as the program, so the pointer owns nothing and costs nothing to copy.
  return {SystemPtr(), &system_named(opening.system)};
}

}  // namespace adjutant::rules
