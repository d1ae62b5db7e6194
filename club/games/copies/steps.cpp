#include "club/games/copies/steps.h"

#include <functional>
#include <utility>

#include "replay/history/digest.h"
#include "replay/history/premise.h"

namespace adjutant::club {
namespace {

Overlap overlap_without(const Steps& file, const Steps& game,
                        const std::function<bool(replay::ActionId)>& may_skip) {
  Overlap found;
  for (const Step& step : game) {
    const std::size_t next = found.shared.size();
    if (next < file.size() && file[next].digest == step.digest) {
      found.shared.push_back(step);
    } else if (!may_skip(step.id)) {
      return found;
    }
  }
  found.whole_game = true;
  return found;
}

}  // namespace

rules::Action as_copied(rules::Action action) {
  action.server_rolls = false;
  for (auto& entry : action.rolls) {
    rules::Roll& roll = entry.second;
    const auto disown = [&roll](rules::Source& source) {
      if (source != rules::Source::server) return;
      source = rules::Source::table;
      if (roll.by.empty()) roll.by = "Another device";
    };
    disown(roll.source);
    for (rules::Face& face : roll.faces) disown(face.source);
  }
  return action;
}

Steps steps_of(const replay::History& history) {
  Steps steps;
  std::vector<std::uint64_t> digests(history.newest().number + 1);  // by id, and 0 for none
  const auto add = [&](const replay::ActionRecord& record, const rules::Battle& /*before*/) {
    if (!record.live()) return true;
    rules::Action action = as_copied(record.action);
    // Each copy numbers its actions in its own way, so a cause is known by what it says.
    const std::uint64_t cause = digests.at(replay::cause_of(history, action).number);
    action.because = cause != 0 ? std::to_string(cause) : "";
    const std::string line = rules::to_string(rules::entry_of(history.system(), action));
    steps.push_back({replay::Digest().add(line).value(), record.id});
    digests[record.id.number] = steps.back().digest;
    return true;
  };
  history.walk(replay::kFirstPlace, add, replay::History::Keep::nothing);
  return steps;
}

Overlap overlap(const Steps& file, const Steps& game) {
  return overlap_without(file, game, [](replay::ActionId) { return false; });
}

Overlap overlap(const Steps& file, const rules::Charts& file_cells, const replay::History& game) {
  return overlap_without(file, steps_of(game), [&](replay::ActionId id) {
    const rules::CellSet* set = replay::cell_entered(game.load(id));
    return set != nullptr && !file_cells.contains(set->cell);
  });
}

}  // namespace adjutant::club
