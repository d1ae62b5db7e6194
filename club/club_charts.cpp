#include "club/club_charts.h"

#include <fmt/core.h>

#include <map>

#include "club/chart_edits.h"
#include "club/upkeep/upkeep.h"

namespace adjutant::club {
namespace {

// Older entries can no longer be taken back from the club's chart.
constexpr std::size_t kMaxCellSources = 32;

std::optional<rules::CellValue> value_of(const CellSources& sources) {
  std::optional<rules::CellValue> value = sources.base;
  for (const CellSources::Entry& entry : sources.entries) {
    if (!entry.undone) value = entry.value;
  }
  return value;
}

// Works out what one game's changes make of the club's cells.
class CellKeeper {
 public:
  CellKeeper(const GameSummary& game, const rules::System& system, const MetadataStore& metadata)
      : game_(game), system_(system), metadata_(metadata) {}

  void enter(replay::ActionId action, const rules::CellSet& set) {
    CellSources& sources = sources_of(set.cell);
    // An id comes round again on a branch that is adopted.
    std::erase_if(sources.entries, [&](const auto& entry) { return is_ours(entry, action); });
    sources.entries.push_back({game_.id, action, set.value});
    if (sources.entries.size() <= kMaxCellSources) return;
    if (!sources.entries.front().undone) sources.base = sources.entries.front().value;
    sources.entries.erase(sources.entries.begin());
  }

  void set_undone(replay::ActionId action, const rules::CellSet* set, bool undone) {
    if (CellSources::Entry* entry = entry_of(action, set)) entry->undone = undone;
  }

  void amend(replay::ActionId action, const rules::CellSet* was, const rules::CellSet* now,
             bool borrowed) {
    if (was == nullptr || now == nullptr || was->cell != now->cell) {
      set_undone(action, was, true);
      if (now != nullptr) enter(action, *now);
    } else if (CellSources::Entry* entry = entry_of(action, was)) {
      entry->value = now->value;
    } else if (borrowed && was->value != now->value &&
               value_of(sources_of(was->cell)) == was->value) {
      enter(action, *now);  // the umpire corrects the very value that the club lent
    }
  }

  [[nodiscard]] std::vector<ClubChange> changes() const {
    std::vector<ClubChange> all;
    for (const auto& [cell, sources] : cells_) {
      if (sources.entries.empty()) continue;
      const std::optional<rules::CellValue> value = value_of(sources);
      all.push_back(
          {"chart",
           fmt::format("{}, in {}",
                       cell_change_in_words(system_, cell, metadata_.cell(system_, cell), value),
                       game_in_words(game_)),
           game_.id,
           {MetadataStore::cell_item(system_, cell, value),
            MetadataStore::cell_sources_item(system_, cell, sources)}});
    }
    return all;
  }

 private:
  [[nodiscard]] bool is_ours(const CellSources::Entry& entry, replay::ActionId action) const {
    return entry.game == game_.id && entry.action == action;
  }

  CellSources& sources_of(const rules::Cell& cell) {
    const auto [found, added] = cells_.try_emplace(cell);
    if (added) found->second = metadata_.cell_sources(system_, cell);
    return found->second;
  }

  CellSources::Entry* entry_of(replay::ActionId action, const rules::CellSet* set) {
    if (set == nullptr) return nullptr;
    for (CellSources::Entry& entry : sources_of(set->cell).entries) {
      if (is_ours(entry, action)) return &entry;
    }
    return nullptr;
  }

  const GameSummary& game_;
  const rules::System& system_;
  const MetadataStore& metadata_;
  std::map<rules::Cell, CellSources> cells_;
};

const rules::CellSet* cell_in(const replay::History& history, replay::ActionId id) {
  return id <= history.newest() ? cell_entered(history.load(id)) : nullptr;
}

}  // namespace

std::vector<ClubChange> cells_to_keep(const GameSummary& game, const replay::History& before,
                                      const replay::Draft& draft,
                                      const std::vector<replay::Event>& earlier,
                                      const MetadataStore& metadata) {
  const replay::History& after = draft.history();
  CellKeeper keeper(game, before.system(), metadata);
  const auto take = [&](const replay::Event& event) {
    const replay::ActionId id = event.action;
    if (std::holds_alternative<replay::Declared>(event.body)) {
      const rules::CellSet* set = cell_in(after, id);
      if (set != nullptr && !after.load(id).action.borrowed) keeper.enter(id, *set);
    } else if (std::holds_alternative<replay::Retracted>(event.body)) {
      keeper.set_undone(id, cell_in(before, id), true);
    } else if (std::holds_alternative<replay::Restored>(event.body)) {
      keeper.set_undone(id, cell_in(after, id), false);
    } else if (std::holds_alternative<replay::Amended>(event.body) && id <= before.newest()) {
      keeper.amend(id, cell_in(before, id), cell_in(after, id), before.load(id).action.borrowed);
    }
  };
  for (const replay::Event& event : earlier) take(event);
  for (const replay::Event& event : draft.events()) take(event);
  return keeper.changes();
}

}  // namespace adjutant::club
