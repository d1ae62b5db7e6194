#include "replay/history/battle_file.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

void visit_actions(BattleFile& file, ActionStream::Wanted wanted,
                   const std::function<void(rules::Action&)>& visit) {
  for (StatedAction& stated : file.actions) {
    try {
      visit(stated.action);
    } catch (const rules::Error& error) {
      throw error.at_line(stated.line);
    }
  }
  file.more.read(wanted, [&](StatedAction stated) { visit(stated.action); });
}

std::optional<rules::CellSet> cell_stated_by(const rules::System& system,
                                             const rules::Action& action) {
  if (!action.is(rules::Verb::chart)) return std::nullopt;
  const rules::Battle empty = system.empty_battle();
  const ActionRecord record{
      .action = action,
      .resolved = {rules::or_throw(rules::TapedTable().resolve({system, empty, {}}, action))}};
  const rules::CellSet* set = cell_entered(record);
  return set != nullptr ? std::optional(*set) : std::nullopt;
}

// The first value of each cell holds from the start, so knowing them spares running anything twice.
rules::Charts read_cells(const rules::System& system, BattleFile& file) {
  rules::Charts cells;
  visit_actions(file, ActionStream::Wanted::chart_cells, [&](const rules::Action& action) {
    if (const auto set = cell_stated_by(system, action)) cells.emplace(set->cell, set->value);
  });
  return cells;
}

// A cell that has the club's value is marked, so that undoing it leaves the club's alone.
void mark_if_borrowed(const rules::System& system, rules::Action& action,
                      const rules::Charts& club) {
  if (const auto set = cell_stated_by(system, action)) {
    action.borrowed = club.contains(set->cell) && club.at(set->cell) == set->value;
  }
}

// Moves the spare cells that the action has looked for into `needed`. Which cells a secret action
// needed would give it away, so it takes them all.
void note_needed(const History& history, ActionId id, rules::Charts& spare, rules::Charts& needed) {
  const ActionRecord& record = history.load(id);
  const auto is_gap = [&](const rules::Cell& cell) {
    return history.system().published(cell, history.battle()) == nullptr;
  };
  if (record.action.audience.secret()) {
    for (const auto& entry : spare) {
      if (is_gap(entry.first)) needed.insert(entry);
    }
  }
  for (const rules::Cell& cell : record.working().cells) {
    if (is_gap(cell)) needed.insert(spare.extract(cell));
  }
}

// No action would ever ask for a cell in which the club differs from the published rules, so those
// are entered before play begins. Returns how many there were.
std::size_t enter_house_cells(Draft& draft, rules::Charts& spare) {
  rules::Charts house;
  for (const auto& [cell, value] : spare) {
    const History& history = draft.history();
    const rules::Value* published = history.system().published(cell, history.battle());
    if (published != nullptr && *published != value.value) house.emplace(cell, value);
  }
  for (const auto& [cell, value] : house) {
    draft.declare(borrowing(cell, value));
    spare.erase(cell);
  }
  return house.size();
}

// The house cells that were put among the file's own actions.
struct Inserted {
  std::size_t after = 0;
  std::size_t count = 0;
};

// `because=a12` counts the file's own actions, so it must step over those.
void renumber_cause(std::string& cause, const Inserted& inserted, ActionId newest) {
  if (inserted.count == 0 || !rules::looks_like_an_id(cause)) return;
  const std::size_t number = read_action_id(cause).number;
  if (number > inserted.after && number <= newest.number) {
    cause = "a" + std::to_string(number + inserted.count);
  }
}

}  // namespace

BattleFile open_battle_file(std::string_view text, const rules::SystemResolver& resolver) {
  const std::optional<rules::Entry> first = rules::read_first_entry(text);
  if (!first) throw rules::Error("", "there is no battle here: it needs a game line", 1);
  BattleFile file;
  rules::SystemPtr system;
  try {
    file.opening = rules::read_opening(*first, resolver);
    system = resolver(file.opening);
  } catch (const rules::Error& error) {
    throw error.at_line(first->line);
  }
  file.more = actions_in(text, std::move(system));
  require_room(1, file.more.lines);
  return file;
}

BattleFile read_battle_file(std::string_view text, const rules::SystemResolver& resolver) {
  BattleFile file = open_battle_file(text, resolver);
  std::exchange(file.more, {}).read(ActionStream::Wanted::all, [&](StatedAction stated) {
    file.actions.push_back(std::move(stated));
  });
  return file;
}

Draft play_through(BattleFile file, const PlayOptions& options) {
  const std::size_t lines = file.actions.size() + file.more.lines;
  require_room(1, lines);
  const rules::SystemPtr system = options.resolver(file.opening);
  rules::Charts cells = read_cells(*system, file);
  rules::Charts spare = options.charts;
  std::erase_if(spare, [&](const auto& entry) { return cells.contains(entry.first); });
  cells.insert(spare.begin(), spare.end());
  rules::Charts needed;

  Draft draft(Opened{file.opening, system->version, options.dice_commitment}, options.resolver);
  draft.foresee(cells);
  std::size_t played = 0;
  Inserted house;
  const auto before_play = [&] { return draft.history().battle().turn == 0; };
  const auto hand_over = [&] {
    require_room(draft.history().head(), lines - std::min(played, lines));
    if (options.handover) draft.go_on_from(options.handover(draft.history(), draft.events()));
  };
  visit_actions(file, ActionStream::Wanted::all, [&](rules::Action& action) {
    if (action.is(rules::Verb::turn) && before_play() && !file.opening.generated &&
        house.count == 0) {
      house = {played, enter_house_cells(draft, spare)};
    }
    renumber_cause(action.because, house, draft.history().newest());
    mark_if_borrowed(*system, action, options.charts);
    const ActionId id = draft.declare(std::move(action));
    if (!spare.empty()) note_needed(draft.history(), id, spare, needed);
    if (++played % kActionsBetweenHandovers != 0) return;
    if (options.progress) options.progress(std::min(played, lines), lines);
    hand_over();
  });
  if (before_play()) enter_house_cells(draft, spare);
  for (const auto& [cell, value] : needed) draft.declare(borrowing(cell, value));
  draft.foresee(std::nullopt);
  hand_over();
  return draft;
}

History read_battle(std::string_view text, const Progress& progress) {
  return play_through(open_battle_file(text), {.progress = progress, .handover = drop_events})
      .into_history();
}

}  // namespace adjutant::replay
