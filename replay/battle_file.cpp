#include "replay/battle_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/timeline.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

constexpr std::size_t kActionsAtATime = 512;

// The first value of each cell holds from the start, so knowing them spares running anything twice.
rules::Charts first_cells(const rules::System& system, const BattleFile& file) {
  const rules::Battle empty = system.empty_battle();
  rules::Charts cells;
  for (const BattleFile::Stated& stated : file.actions) {
    if (stated.action.verb != "chart") continue;
    try {
      const Play play{
          .action = stated.action,
          .resolved = {rules::TapedTable().resolve({system, empty, {}}, stated.action)}};
      if (const rules::CellSet* set = cell_entered(play)) cells.emplace(set->cell, set->value);
    } catch (const rules::Error& error) {
      throw error.at_line(stated.line);
    }
  }
  return cells;
}

std::string comment(std::string text) {
  std::replace(text.begin(), text.end(), '\n', ' ');
  return fmt::format("# {}\n", rules::shortened(text, rules::kMaxActionBytes / 2));
}

// What a reader saw of a secret action, as adjustments.
std::string write_unseen(const Play& play) {
  std::string text;
  const auto adjust = [&](const rules::UnitId& unit, rules::Fields fields) {
    fields.insert(fields.begin(), {"unit", unit.text});
    fields.push_back({"why", "Something unseen"});
    text += rules::spell(rules::Entry{"adjust", std::move(fields)}) + '\n';
  };
  const rules::Overloaded write{
      [&](const rules::Losses& losses) {
        adjust(losses.unit, {{"losses", std::to_string(losses.figures)}});
      },
      [&](const rules::Becomes& becomes) {
        adjust(becomes.unit, {{"status", becomes.status}});
      },
      [&](const rules::CounterSet& set) {
        adjust(set.unit, {{"counter", set.name}, {"value", std::to_string(set.value)}});
      },
      [](const auto&) {}};
  for (const rules::Effect& effect : play.effects()) std::visit(write, effect);
  return text;
}

// A unit that this reader first knew of when it was revealed.
rules::Action muster(const rules::Unit& unit) {
  rules::Action action{.verb = "unit", .facts = *unit.traits};
  action.facts.insert({{"id", unit.id.text},
                       {"side", unit.side.text},
                       {"name", unit.name},
                       {"type", unit.type},
                       {"figures", std::max(unit.figures, 1)}});
  return action;
}

std::string write_play(const rules::System& system, const Play& play, const rules::Battle& before) {
  if (play.resolved.standing == Standing::abandoned) return "";
  if (!play.seen) return write_unseen(play);
  const rules::Joins* joins =
      play.effects().empty() ? nullptr : std::get_if<rules::Joins>(&*play.effects().begin());
  if (joins != nullptr && play.action.verb == "reveal" && before.find(joins->unit.id) == nullptr) {
    return rules::spell(rules::entry_of(system, muster(joins->unit))) + '\n';
  }
  const std::string text = rules::spell(rules::entry_of(system, play.action));
  if (!play.live()) return comment(fmt::format("{}: {}", spell(play.resolved.standing), text));
  return fmt::format("{}{}\n", play.action.verb == "turn" ? "\n" : "", text);
}

}  // namespace

BattleFile read_battle_file(std::string_view bytes) {
  BattleFile file;
  const rules::System* system = nullptr;
  rules::read_notation(bytes, [&](const rules::Entry& entry) {
    if (system != nullptr) {
      file.actions.push_back({rules::read_action(*system, entry), entry.line});
      return;
    }
    file.opening = rules::read_opening(entry);
    system = &rules::system_named(file.opening.system);
  });
  if (system == nullptr) throw rules::Error("", "there is no battle here: it needs a game line", 1);
  return file;
}

Draft play_through(BattleFile file, const std::string& dice_commitment, const Handover& handover,
                   const Progress& progress) {
  const rules::System& system = rules::system_named(file.opening.system);
  const rules::Charts cells = first_cells(system, file);
  Draft draft(Opened{file.opening, system.version, dice_commitment});
  draft.foresee(cells);
  std::size_t played = 0;
  for (BattleFile::Stated& stated : file.actions) {
    try {
      draft.declare(std::move(stated.action));
    } catch (const rules::Error& error) {
      throw error.at_line(stated.line);
    }
    if (++played % kActionsAtATime != 0) continue;
    if (progress) progress(played, file.actions.size());
    if (handover) {
      draft = Draft(handover(draft));
      draft.foresee(cells);
    }
  }
  draft.foresee(std::nullopt);
  return draft;
}

Line read_battle(std::string_view bytes, const Progress& progress) {
  const auto drop_events = [](const Draft& draft) { return draft.line(); };
  return play_through(read_battle_file(bytes), "", drop_events, progress).line();
}

std::string write_battle(const Line& line) {
  std::string text = rules::spell(rules::entry_of(line.opened().opening)) + '\n';
  line.walk({1}, [&](const Play& play, const rules::Battle& before) {
    text += write_play(line.system(), play, before);
    return true;
  });
  return text;
}

}  // namespace adjutant::replay
