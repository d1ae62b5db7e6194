// What a History is made of. Every large part is shared between copies.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "replay/history/action_vector.h"
#include "replay/history/history.h"
#include "replay/history/index.h"
#include "replay/history/play_order.h"
#include "replay/history/snapshots.h"

namespace adjutant::replay {

struct History::State {
  // The battle just before a place.
  struct Bookmark {
    Place next;
    SharedBattle battle;
  };

  [[nodiscard]] Place last_place() const { return {actions.newest().number}; }
  [[nodiscard]] const ActionRecord& load(ActionId id) const;
  // The battle before a place if it is held as it is, or else null.
  [[nodiscard]] const SharedBattle* held_before(Place place) const;
  [[nodiscard]] rules::Battle before(Place place) const;
  // Applies the effects of the actions at these places, for as long as `go_on` says true.
  void apply_effects(Place first, Place last, rules::Battle& to,
                     const std::function<bool(Place)>& go_on) const;

  rules::SystemResolver resolver = rules::built_in_system;
  rules::CopyOnWrite<Opened> opened;
  rules::SystemPtr system;
  Position head = 0;
  rules::CopyOnWrite<std::set<rules::Audience>> secret_audiences;
  rules::CopyOnWrite<std::map<ActionId, Position>> concealed;
  ActionId inherited;
  std::optional<std::uint64_t> seed;

  ActionVector actions;
  PlayOrder order;
  Index index;

  // The battle after the place `folded`. From `first_changed` on, if there is one, neither this nor
  // the snapshots take account of the latest events.
  SharedBattle battle;
  Place folded;
  Place first_changed;
  Snapshots snapshots;
  // Where the latest events began, since that is what their writer asks about next.
  std::optional<Bookmark> bookmark;

  // Earlier states, in log order, each without milestones of its own.
  rules::CopyOnWrite<std::vector<std::shared_ptr<const State>>> milestones;
  // How many stored actions have been loaded, by this history and those that share them.
  std::shared_ptr<std::atomic<std::size_t>> loaded = std::make_shared<std::atomic<std::size_t>>();
};

}  // namespace adjutant::replay
