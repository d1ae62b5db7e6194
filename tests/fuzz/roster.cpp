// Army lists, zipped or not: one that is read can be mustered, in every system that takes lists.
#include "fuzz/promises.h"
#include "fuzz/target.h"
#include "lists/army_list.h"
#include "lists/muster.h"
#include "lists/saved.h"
#include "replay/history/battle_file.h"
#include "rules/text.h"

namespace adjutant::fuzz {
namespace {

void try_muster(const lists::ArmyList& list, const rules::System& system) {
  const std::vector<lists::MusteredUnit> units = lists::muster(list, system, "red");
  int figures = 0;
  for (const lists::MusteredUnit& unit : units) {
    if (!unit.missing.empty()) return;
    figures += unit.listed.figures;
  }
  const std::string text =
      "game system=" + system.name + "\nside id=red\n" + lists::write_muster(list, units, system);
  require(rules::is_utf8(text), "a list's notation is UTF-8", text);
  replay::History history;
  require(accepted([&] { history = replay::read_battle(text); }), "a list's notation plays", text);
  for (const rules::Unit& unit : history.battle().units) figures -= unit.figures;
  require(figures == 0, "every figure of a list reaches the table", text);
}

}  // namespace

Seeds seeds() {
  Seeds all = examples(".rosz");
  all.push_back(lists::saved::harbour_watch());
  return all;
}

void read(std::string_view bytes) {
  lists::ArmyList list;
  if (!accepted([&] { list = lists::read_army_list(bytes); })) return;
  for (const rules::System& system : rules::systems()) {
    if (!system.weapon_fields.empty()) try_muster(list, system);
  }
}

// Random bytes reach both the zip reader and the XML reader.
std::optional<std::string> improvise(std::string_view, unsigned) { return std::nullopt; }

}  // namespace adjutant::fuzz
