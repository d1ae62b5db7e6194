// Folds events into a history. It gathers the actions that they change, so that the battle is
// folded again only once.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "replay/history/action_store.h"
#include "replay/history/history.h"

namespace adjutant::replay {

// What a history must know of an action that it leaves in a store.
struct ActionOutline {
  std::string label;
  bool warned = false;
  bool dependent = false;            // see may_depend
  std::vector<std::uint64_t> cells;  // the `cell_hash` of each that it looked for
};

// The battle from a place to the end, as worked out by somebody who had to apply the effects
// anyway.
struct Folded {
  Place first;                               // none if nothing is known
  std::map<Place, rules::Battle> snapshots;  // before each place from there on at which one is due
  SharedBattle end;
};

class EventApplier {
 public:
  explicit EventApplier(History& history);

  void take(Logged&& logged);

  // These three add an action without decoding it. It must be public and stand as first resolved,
  // with no prompt, flag or dispute, must enter no cell, and must be no photo or the like.
  void begin_stored();
  // The battle to which the caller must apply its effects. Null if `finish` will see to that.
  [[nodiscard]] rules::Battle* battle_to_update();
  void add_stored(std::shared_ptr<const ActionStore> store, EventRange events,
                  const ActionOutline& outline);

  // Brings the history's actions and their order up to date, but not its battle.
  void commit_records();
  // Brings all of it up to date. It may then be given more events.
  void finish(Folded known = {});

  [[nodiscard]] ActionId newest() const { return newest_; }

 private:
  enum class Copy { whole, unresolved };

  ActionRecord& edit(ActionId id, Copy copy = Copy::whole);
  void grow_to(ActionId id);
  void note_change(Place place);
  void open(Opened opened);
  void fork(ActionId at, const Forked& forked);
  void place(ActionId id, const Placed& placed);
  [[nodiscard]] bool far_behind() const;
  void leave_milestone();

  History::State& state_;
  ActionId newest_;
  std::map<ActionId, std::unique_ptr<ActionRecord>> changed_;
};

}  // namespace adjutant::replay
