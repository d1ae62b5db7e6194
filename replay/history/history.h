// One branch's actions in play order, each with its latest resolution.
//
// A History is a value, folded from events and nothing else, so it runs no rules. Copies share
// their actions and are cheap. A record that it hands out lasts until that action changes.
//
// It knows nothing of storage. Whoever builds one may leave actions in an ActionStore; `load`,
// `find`, `before`, `after` and the walks then ask that store, and pass on what it throws.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "replay/history/action_record.h"
#include "replay/history/command.h"
#include "rules/resolver.h"

namespace adjutant::replay {

using SharedBattle = rules::CopyOnWrite<rules::Battle>;

class History {
 public:
  History();
  // The resolver is asked for the game's rule system when the opening event arrives.
  explicit History(rules::SystemResolver resolver);
  History(const History& other);
  History(History&& other) noexcept;
  History& operator=(const History& other);
  History& operator=(History&& other) noexcept;
  ~History();

  // Folds in events, in log order. `feed` is called once, and hands them over one by one.
  using Take = std::function<void(Logged)>;
  void extend(const std::function<void(const Take&)>& feed);
  // The same, but `battle` and `shortly_before` are out of date until the next `extend`. It saves
  // applying later effects that are about to be replaced.
  void stage(const std::function<void(const Take&)>& feed);
  // Accounts for an event that the reader may not see.
  void pass_over(Position position);
  // This history as it stood at or before a position, from which to read on to that position.
  [[nodiscard]] History milestone(Position position) const;

  [[nodiscard]] const Opened& opened() const;
  [[nodiscard]] const rules::System& system() const;
  [[nodiscard]] const rules::SystemPtr& shared_system() const;
  [[nodiscard]] Position head() const;
  [[nodiscard]] bool has_secrets() const;
  // Those to whom any of its secret events went.
  [[nodiscard]] const std::set<rules::Audience>& secret_audiences() const;
  // Whether the event says something that has since been concealed, and is now for umpires alone.
  [[nodiscard]] bool conceals(const Logged& logged) const;

  // Ids run from 1 to the action entered last, and places from 1 to the same number.
  [[nodiscard]] ActionId newest() const;
  [[nodiscard]] Place last_place() const { return {newest().number}; }
  // No action and no place stand for each other: the start of the game.
  [[nodiscard]] Place place_of(ActionId id) const;
  [[nodiscard]] ActionId id_at(Place place) const;
  [[nodiscard]] std::vector<ActionId> in_play_order(const std::set<ActionId>& ids) const;
  // Whether the order has been changed so often that it may not be changed again.
  [[nodiscard]] bool order_is_full() const;

  // These throw not_found. `find` takes an id or a label, and its error gives the nearest label.
  [[nodiscard]] const ActionRecord& load(ActionId id) const;
  [[nodiscard]] const ActionRecord& load(Place place) const { return load(id_at(place)); }
  [[nodiscard]] const ActionRecord& find(std::string_view name) const;
  [[nodiscard]] ActionId id_of(const ActionRef& action) const;
  // It loads nothing. The action must be there.
  [[nodiscard]] RecordVersion version_of(ActionId id) const;
  // The action that has this label, or none.
  [[nodiscard]] ActionId labelled(std::string_view label) const;
  // Up to this place, the two histories are known to be the same. They may agree further.
  [[nodiscard]] Place shared_with(const History& other) const;

  // The battle after the last action, which lasts until the history is next extended; and just
  // before and after any one.
  [[nodiscard]] const rules::Battle& battle() const;
  [[nodiscard]] rules::Battle before(Place place) const;
  [[nodiscard]] rules::Battle after(Place place) const { return before(place.next()); }
  [[nodiscard]] rules::Battle before(ActionId id) const { return before(place_of(id)); }
  [[nodiscard]] rules::Battle after(ActionId id) const { return after(place_of(id)); }
  // The same as `before`, but it copies nothing for the first action of the latest change.
  [[nodiscard]] SharedBattle shared_before(ActionId id) const;
  // Visits the actions from `first` on, each with the battle before it, until `visit` says false.
  // With `Keep::nothing`, a record that has to be read from the store lasts only for its visit, so
  // that one pass over a long game does not leave all of it in memory.
  enum class Keep { records, nothing };
  void walk(Place first,
            const std::function<bool(const ActionRecord&, const rules::Battle&)>& visit,
            Keep keep = Keep::records) const;
  // The same, for a visitor that needs only the battle. It loads no records.
  void walk_battle(Place first,
                   const std::function<bool(Place, const rules::Battle&)>& visit) const;
  // The same, for one that needs only the records. It keeps none that it has to read.
  void walk_records(Place first,
                    const std::function<bool(Place, const ActionRecord&)>& visit) const;
  // A place at or before the start of the turn, from which to walk to it.
  [[nodiscard]] Place shortly_before(rules::Turn turn) const;

  [[nodiscard]] const std::set<ActionId>& waiting() const;
  [[nodiscard]] const std::set<ActionId>& flagged() const;
  [[nodiscard]] const std::set<ActionId>& disputed() const;
  // Photos, terrain and the like: see presentation.h.
  [[nodiscard]] const std::set<ActionId>& presenting() const;
  // Those that look like a second entry of an action that still stands.
  [[nodiscard]] std::set<ActionId> duplicates() const;
  // Those that may have happened only because of another: see premise.h.
  [[nodiscard]] std::set<ActionId> dependents() const;
  // The latest `most` actions up to `upto` that have warnings, in play order.
  [[nodiscard]] std::vector<ActionId> warned(Place upto, std::size_t most) const;

  // The first value entered for each cell, which holds from the start of the game.
  [[nodiscard]] const rules::Charts& first_cells() const;
  // A copy for analysis, never to be stored, in which these cells fill any gap that the game's own
  // leave. A what-if may need a cell that the game as played never did.
  [[nodiscard]] History with_spare_cells(const rules::Charts& cells) const;
  // Whether the cell has been entered, even if that was taken back.
  [[nodiscard]] bool ever_entered(const rules::Cell& cell) const;
  // A place at or before the first action that looks the cell up, or none.
  [[nodiscard]] Place first_to_read(const rules::Cell& cell) const;

  // The newest action that a what-if took over from its parent or added itself; those entered
  // after it were played on this branch. None on a branch that was never a what-if.
  [[nodiscard]] ActionId inherited() const;
  // The seed with which the latest what-if simulated its missing dice, if it did.
  [[nodiscard]] std::optional<std::uint64_t> seed() const;

  // A rough count of the bytes that it holds, including those that it shares.
  [[nodiscard]] std::size_t weight() const;
  // About how many of its actions have been read from their store, and are held since.
  [[nodiscard]] std::size_t loaded() const;

  struct State;  // history_state.h

 private:
  friend class EventApplier;

  std::unique_ptr<State> state_;
};

}  // namespace adjutant::replay
