#include "replay/history/what_if.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/history/error.h"
#include "replay/history/moment.h"
#include "rules/error.h"

namespace adjutant::replay {

std::vector<Edit> edits_of(const WhatIf& what_if) {
  if (!what_if.at && !what_if.changes.empty()) {
    throw rules::Error("at", "say which action to change");
  }
  if (what_if.edits.size() > kMaxEdits) {
    throw rules::Error("edits", fmt::format("a what-if has at most {} edits", kMaxEdits));
  }
  std::vector<Edit> edits = what_if.edits;
  if (!what_if.changes.empty()) {
    edits.insert(edits.begin(), command::Amend{what_if.at, what_if.changes});
  }
  return edits;
}

rules::Action action_to_add(const rules::System& system, std::string_view notation) {
  std::vector<rules::Entry> entries;
  rules::read_notation(notation, [&](const rules::Entry& entry) { entries.push_back(entry); });
  if (entries.size() != 1) throw rules::Error("add", "give one action for each edit");
  return rules::read_action(system, entries.front());
}

Reach reach_of(const History& history, const WhatIf& what_if) {
  Reach reach{history.place_of(what_if.at), history.place_of(what_if.at)};
  const auto touch = [&](Place first, Place last) {
    reach = {reach.first ? std::min(reach.first, first) : first, std::max(reach.last, last)};
  };
  const auto touch_action = [&](const ActionRef& action) {
    const Place place = history.place_of(history.id_of(action));
    touch(place, place);
  };
  const auto touch_gap = [&](const Where& where) {
    const Place after = place_before(history, where);
    touch(after.next(), std::max(after, std::min(kFirstPlace, history.last_place())));
  };
  const rules::Overloaded touch_edit{[&](const command::Enter& add) { touch_gap(add.where); },
                                     [&](const command::Move& move) {
                                       touch_action(move.action);
                                       touch_gap(move.where);
                                     },
                                     [&](const auto& edit) { touch_action(edit.action); }};
  for (const Edit& edit : what_if.edits) {
    try {
      std::visit(touch_edit, edit);
    } catch (const Error& error) {
      // It may name an action that an earlier edit adds. If not, the fork reports it.
      if (error.kind() != Error::Kind::not_found) throw;
    }
  }
  return reach;
}

}  // namespace adjutant::replay
