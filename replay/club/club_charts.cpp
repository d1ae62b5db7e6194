#include "replay/club/club_charts.h"

namespace adjutant::replay {
namespace {

constexpr const char* kBorrowed = "From the club's charts";

bool missing(const Line& line, const rules::Cell& cell) {
  return !line.ever_entered(cell) && !line.battle().charts->contains(cell) &&
         line.system().published(cell, line.battle()) == nullptr;
}

const rules::CellSet* entered_here(const Line& line, ActionId id) {
  if (id > line.last() || line[id].action.why == kBorrowed) return nullptr;
  return cell_entered(line[id]);
}

}  // namespace

void borrow_cells(Draft& draft, const Shelves& shelves) {
  const Line& line = draft.line();
  const auto borrow = [&](const rules::Cell& cell) {
    const auto value = missing(line, cell) ? shelves.cell(line.system(), cell) : std::nullopt;
    if (value) draft.declare(entering(cell, *value, kBorrowed));
  };
  // The club may have gained a cell since an action began to wait for it.
  for (const ActionId id : std::vector(line.waiting().begin(), line.waiting().end())) {
    const std::optional<rules::Prompt> prompt = line[id].resolution().prompt;
    if (prompt && prompt->kind == rules::Prompt::Kind::cell && !line[id].action.audience.secret())
      borrow(prompt->cell);
  }
  // Entering a cell records more events, whose actions may look for more cells.
  for (std::size_t i = 0; i < draft.events().size(); ++i) {
    const Event& event = draft.events()[i];
    if (std::holds_alternative<Declared>(event.body) && event.audience.secret()) {
      // Which cells a secret action borrowed would give it away, so it borrows them all.
      for (const auto& [cell, value] : shelves.charts(line.system())) {
        if (missing(line, cell)) draft.declare(entering(cell, value, kBorrowed));
      }
    } else if (const auto* resolved = std::get_if<Resolved>(&event.body);
               resolved != nullptr && !event.audience.secret()) {
      for (const rules::Cell& cell : std::vector(resolved->resolution.working.cells)) borrow(cell);
    }
  }
}

void borrow_house_cells(Draft& draft, const Shelves& shelves) {
  const Line& line = draft.line();
  for (const auto& [cell, value] : shelves.charts(line.system())) {
    const rules::Value* published = line.system().published(cell, line.battle());
    if (published != nullptr && *published != value.value && !line.ever_entered(cell)) {
      draft.declare(entering(cell, value, kBorrowed));
    }
  }
}

std::vector<journal::ShelfItem> cells_to_keep(const Line& before, const Draft& draft,
                                              const Shelves& shelves) {
  const rules::System& system = before.system();
  std::vector<journal::ShelfItem> items;
  std::map<rules::Cell, std::optional<rules::CellValue>> changes;
  for (const Event& event : draft.events()) {
    const bool amended = std::holds_alternative<Amended>(event.body);
    if (!amended && !std::holds_alternative<Declared>(event.body) &&
        !std::holds_alternative<Retracted>(event.body)) {
      continue;
    }
    // A slip that is taken back must not live on in the club's chart.
    const rules::CellSet* old = entered_here(before, event.action);
    if (old != nullptr && shelves.cell(system, old->cell) == old->value) {
      const rules::Charts& left = *draft.line().battle().charts;
      changes[old->cell] = left.contains(old->cell) ? std::optional(left.at(old->cell))
                                                    : shelves.replaced_cell(system, old->cell);
      if (!amended) items.push_back(Shelves::replaced_cell_item(system, old->cell, std::nullopt));
    }
    const rules::CellSet* now = amended ? cell_entered(draft.line()[event.action])
                                        : entered_here(draft.line(), event.action);
    if (now == nullptr) continue;
    if (!changes.contains(now->cell)) {
      items.push_back(
          Shelves::replaced_cell_item(system, now->cell, shelves.cell(system, now->cell)));
    }
    changes[now->cell] = now->value;
  }
  items.reserve(items.size() + changes.size());
  for (const auto& [cell, value] : changes)
    items.push_back(Shelves::cell_item(system, cell, value));
  return items;
}

}  // namespace adjutant::replay
