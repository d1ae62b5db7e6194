#include "replay/line/index.h"

#include <algorithm>

#include "replay/codec/codec.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

void erase(rules::Shared<std::set<ActionId>>& ids, ActionId id) {
  if (ids->contains(id)) ids.edit().erase(id);
}

void index_cell(Index& index, const Play& play, bool entered) {
  const rules::CellSet* set = cell_entered(play);
  if (set == nullptr) return;
  std::map<ActionId, rules::CellValue>& entries = index.entries.edit()[set->cell];
  if (entered) {
    entries[play.id] = set->value;
  } else {
    entries.erase(play.id);
  }
  rules::Charts& first_cells = index.first_cells.edit();
  first_cells.erase(set->cell);
  if (!entries.empty()) first_cells[set->cell] = entries.begin()->second;
}

}  // namespace

void Index::add(const Play& play) {
  add_label(play.action.label, play.id, play.struck());
  if (play.struck()) return;
  if (play.waiting()) waiting.edit().insert(play.id);
  if (play.resolved.flagged_by) flagged.edit().insert(play.id);
  if (play.action.dispute) disputed.edit().insert(play.id);
  for (const rules::Cell& cell : play.working().cells) {
    add_reader(cell_hash(cell.chart, cell.row, cell.column), play.id);
  }
  index_cell(*this, play, true);
}

void Index::remove(const Play& play) {
  const std::string label = rules::lower(play.action.label);
  if (!label.empty()) labels.edit(label).erase(play.id);
  erase(waiting, play.id);
  erase(flagged, play.id);
  erase(disputed, play.id);
  index_cell(*this, play, false);
}

void Index::add_label(const std::string& label, ActionId id, bool struck) {
  if (!label.empty()) labels.edit(rules::lower(label))[id] = struck;
}

ActionId Index::labelled(const std::string& lower_case_label) const {
  const Holders* holders = labels.find(lower_case_label);
  if (holders == nullptr || holders->empty()) return {};
  const auto standing = std::find_if(holders->rbegin(), holders->rend(),
                                     [](const auto& holder) { return !holder.second; });
  return (standing != holders->rend() ? standing : holders->rbegin())->first;
}

void Index::add_reader(std::uint64_t cell, ActionId id) {
  const ActionId* first = first_readers.find(cell);
  if (first == nullptr || id < *first) first_readers.edit(cell) = id;
}

std::size_t Index::copying_cost() const {
  return waiting->size() + flagged->size() + disputed->size() + entries->size();
}

}  // namespace adjutant::replay
