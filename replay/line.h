// A line of play: one branch's actions in play order, each with its latest resolution.
//
// A Line is a value, folded from events and nothing else, so it runs no rules. Copies share their
// history and are cheap. It keeps a snapshot of the battle every so many actions, and makes again
// those that a later event outdates, so any point is a short fold away. A Play that it hands out
// lasts until that action changes.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "replay/event.h"
#include "rules/system.h"

namespace adjutant::replay {

struct Play {
  ActionId id;
  // False if the action is secret from this line's reader, who then has only the effects they saw.
  bool seen = false;
  rules::Action action;
  std::string author;
  journal::Time time;
  Resolved resolved;
  // While it is flagged: how it came out before.
  std::shared_ptr<const rules::Resolution> as_played;
  // The audiences that have been sent a resolution of it.
  std::vector<rules::Audience> told;
  // By step: how many of its last faces a what-if lacked, and had simulated.
  rules::Named<int> filled_in;

  // A copy of all but `resolved` and `as_played`.
  [[nodiscard]] Play unresolved() const {
    return {id, seen, action, author, time, {}, nullptr, told, filled_in};
  }

  [[nodiscard]] const rules::Resolution& resolution() const { return resolved.resolution; }
  [[nodiscard]] const rules::Effects& effects() const { return resolution().effects; }
  [[nodiscard]] const rules::Working& working() const { return resolution().working; }
  [[nodiscard]] bool live() const { return resolved.standing == Standing::played; }
  [[nodiscard]] bool waiting() const { return live() && resolution().prompt.has_value(); }
  // Taken back or left behind, so that no later change can bring it back.
  [[nodiscard]] bool struck() const {
    return resolved.standing == Standing::retracted || resolved.standing == Standing::abandoned;
  }
};

// Stored events, which never change. It visits those in (after, upto] that the line's reader may
// see, in order, until `visit` says false.
using Log = std::function<void(Position after, Position upto,
                               const std::function<bool(const journal::Record&)>& visit)>;
// The log of these entries, from position 1 and all with one time. They must outlive it.
std::shared_ptr<const Log> log_of(const std::vector<journal::Entry>& entries,
                                  journal::Time time = {});

class Line {
 public:
  Line();
  Line(const Line& other);
  Line(Line&& other) noexcept;
  Line& operator=(const Line& other);
  Line& operator=(Line&& other) noexcept;
  ~Line();

  // Folds in events, in log order. `feed` is called once, and hands them over one by one.
  using Take = std::function<void(Logged)>;
  void extend(const std::function<void(const Take&)>& feed);
  // The same for a log's next events, up to a position. They are trusted to be sound. It is many
  // times quicker and smaller, since it reads only their effects, and keeps the log from which to
  // read a Play when one is asked for.
  void read_on(const std::shared_ptr<const Log>& log, Position upto);
  // Accounts for an event that the reader may not see.
  void pass_over(Position position);
  // This line as it stood at or before a position: the place from which to read on to it.
  [[nodiscard]] Line milestone(Position position) const;

  [[nodiscard]] const Opened& opened() const;
  [[nodiscard]] const rules::System& system() const;
  [[nodiscard]] Position head() const;
  [[nodiscard]] bool has_secrets() const;

  // The last action, of any standing. Ids run from 1 to this.
  [[nodiscard]] ActionId last() const;
  const Play& operator[](ActionId id) const;
  // By id or label. Throws not_found, with the nearest label.
  [[nodiscard]] const Play& find(std::string_view name) const;
  // The action that has this label, or none.
  [[nodiscard]] ActionId labelled(std::string_view label) const;
  // Up to this action, the two lines are known to be the same. They may agree further.
  [[nodiscard]] ActionId shared_with(const Line& other) const;

  // The battle after the last action, and just before and after any one.
  [[nodiscard]] const rules::Battle& battle() const;
  [[nodiscard]] rules::Battle before(ActionId id) const;
  [[nodiscard]] rules::Battle after(ActionId id) const { return before(id.next()); }
  // Visits the actions from `first` on, each with the battle before it, until `visit` says false.
  void walk(ActionId first,
            const std::function<bool(const Play&, const rules::Battle&)>& visit) const;
  // The same, for a visitor that needs only the battle. It decodes nothing but effects.
  void walk_battle(ActionId first,
                   const std::function<bool(ActionId, const rules::Battle&)>& visit) const;
  // A place at or before the start of the turn, from which to walk to it.
  [[nodiscard]] ActionId shortly_before(rules::Turn turn) const;

  [[nodiscard]] const std::set<ActionId>& waiting() const;
  [[nodiscard]] const std::set<ActionId>& flagged() const;
  [[nodiscard]] const std::set<ActionId>& disputed() const;
  // The latest `most` actions up to `upto` that have warnings, in play order.
  [[nodiscard]] std::vector<ActionId> warned(ActionId upto, std::size_t most) const;

  // The first value entered for each cell, which holds from the start of the game.
  [[nodiscard]] const rules::Charts& first_cells() const;
  // Whether the cell has been entered, even if that was taken back.
  [[nodiscard]] bool ever_entered(const rules::Cell& cell) const;
  // An action at or before the first that looks the cell up, or none.
  [[nodiscard]] ActionId first_to_read(const rules::Cell& cell) const;

  // The last action that a what-if took over from its parent, or none on a line as played.
  [[nodiscard]] ActionId inherited() const;
  // The seed with which the latest what-if simulated its missing dice, if it did.
  [[nodiscard]] std::optional<std::uint64_t> seed() const;

  // A rough count of the bytes that it holds, including those that it shares.
  [[nodiscard]] std::size_t weight() const;

  struct State;  // replay/line/state.h

 private:
  std::unique_ptr<State> state_;
};

// The cell that a `chart` action enters, if the play is one.
const rules::CellSet* cell_entered(const Play& play);

}  // namespace adjutant::replay
