// adjutant roster: an army list as notation.
#include <memory>
#include <stdexcept>

#include "api/routes/json/army_list.h"
#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/terminal.h"
#include "lists/muster.h"
#include "rules/error.h"

namespace adjutant::cli {
namespace {

struct RosterOptions {
  std::string file;
  std::string side;
  std::string system;
  Sources sources;
  bool json = false;
};

lists::ArmyList load_army_list(const std::string& path) {
  try {
    return lists::read_army_list(read_file(path, lists::kMaxListBytes));
  } catch (const rules::Error& error) {
    throw std::runtime_error(path + ": " + error.what());
  }
}

int write_roster(const RosterOptions& options) {
  const std::vector<std::string>& packs = options.sources.rules;
  const rules::SystemPtr system =
      load_system(options.system.empty() && packs.empty() ? "free-play" : options.system, packs);
  const lists::ArmyList list = load_army_list(options.file);
  const std::vector<lists::MusteredUnit> units = lists::muster(list, *system, options.side);
  if (options.json) {
    print_json(api::army_list_json(list, units, *system));
  } else {
    write_file("-", printable(lists::write_muster(list, units, *system)));
  }
  return 0;
}

}  // namespace

Command roster_command() {
  const auto options = std::make_shared<RosterOptions>();
  return {"roster",
          "Write a BattleScribe or New Recruit army list as notation",
          {{"FILE", "A .ros or .rosz file, or - for standard input", &options->file, true},
           {"--side", "The id of the side that fields it", &options->side, true},
           {"--system", "The rule system, if not free play", &options->system},
           rules_argument(options->sources),
           json_argument(options->json, "the units")},
          [options] { return write_roster(*options); }};
}

}  // namespace adjutant::cli
