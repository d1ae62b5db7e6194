#include "replay/history/index.h"

#include <algorithm>

#include "replay/history/digest.h"
#include "replay/history/premise.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

void erase(rules::CopyOnWrite<std::set<ActionId>>& ids, ActionId id) {
  if (ids->contains(id)) ids.edit().erase(id);
}

void index_cell(Index& index, const ActionRecord& record, const PlayOrder& order, bool entered) {
  const rules::CellSet* set = cell_entered(record);
  if (set == nullptr) return;
  std::map<ActionId, rules::CellValue>& entries = index.entries.edit(set->cell);
  if (entered) {
    entries[record.id] = set->value;
  } else {
    entries.erase(record.id);
  }
  rules::Charts& first_cells = index.first_cells.edit();
  first_cells.erase(set->cell);
  const auto first = std::min_element(entries.begin(), entries.end(), [&](auto& a, auto& b) {
    return order.place_of(a.first) < order.place_of(b.first);
  });
  if (first != entries.end()) first_cells[set->cell] = first->second;
}

}  // namespace

std::size_t Index::CellHash::operator()(const rules::Cell& cell) const {
  return static_cast<std::size_t>(cell_hash(cell.chart, cell.row, cell.column));
}

void Index::add(const ActionRecord& record, const PlayOrder& order) {
  add_label(record.action.label, record.id, record.struck());
  if (record.struck()) return;
  if (record.waiting()) waiting.edit().insert(record.id);
  if (record.resolved.flagged_by) flagged.edit().insert(record.id);
  if (record.resolved.duplicate_of) duplicates.edit().insert(record.id);
  if (may_depend(record.action.verb, record.action.because)) add_dependent(record.id);
  if (rules::is_presentation(record.action.verb)) presenting.edit().insert(record.id);
  if (record.action.dispute) disputed.edit().insert(record.id);
  for (const rules::Cell& cell : record.working().cells) {
    add_reader(cell_hash(cell.chart, cell.row, cell.column), record.id);
  }
  index_cell(*this, record, order, true);
}

void Index::remove(const ActionRecord& record, const PlayOrder& order) {
  const std::string label = rules::lower(record.action.label);
  if (!label.empty()) labels.edit(label).erase(record.id);
  erase(waiting, record.id);
  erase(flagged, record.id);
  erase(disputed, record.id);
  erase(duplicates, record.id);
  erase(presenting, record.id);
  index_cell(*this, record, order, false);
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

void Index::add_dependent(ActionId id) {
  if (dependents.find(id.number) == nullptr) dependents.edit(id.number) = true;
}

std::size_t Index::copying_cost() const {
  return waiting->size() + flagged->size() + disputed->size() + duplicates->size() +
         presenting->size() + first_cells->size();
}

}  // namespace adjutant::replay
