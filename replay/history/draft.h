// A change to a history, worked out but not yet stored: the history as it would be, and the events
// that would make it so.
//
// One mechanism serves late answers, undo, corrections and what-ifs: record the change, run the
// later actions again on their own dice, and record a new resolution for each that differs.
//
// A function that throws leaves the draft unfit for use. Discard it, and nothing has happened.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "replay/history/command.h"
#include "replay/history/history.h"
#include "replay/history/what_if.h"
#include "rules/table/sampled_table.h"

namespace adjutant::replay {

// The server's dice for an action.
using ServerDice = std::function<rules::Draw(ActionId)>;

class Draft {
 public:
  // A new game.
  explicit Draft(Opened opened, rules::SystemResolver resolver = rules::built_in_system);
  // Without server dice, an action that asks for them waits. With them, nobody else may claim them.
  explicit Draft(History history, ServerDice server_dice = nullptr);

  // For a record that is read whole: the first value of every cell in it, until its end.
  void foresee(std::optional<rules::Charts> cells) { foreseen_ = std::move(cells); }

  // Leaves others' secret actions as they came out: how they changed would show what they were.
  void rerun_only_for(Reader reader) { reruns_for_ = std::move(reader); }

  // `check` is called before each action that is run again, and may throw to give up.
  void check_reruns(std::function<void()> check) { check_rerun_ = std::move(check); }

  // For a draft that will never be stored: `events` is then of no use, and none is copied.
  void forget_events() { keeps_events_ = false; }

  // Who is making the change and when, so that the history is as the journal would give it back.
  void sign(std::string author, Time time);

  // Returns the action that the command is about.
  ActionId apply(const Command& command);
  // Makes this draft a what-if. Its events belong on a new branch.
  void fork(const WhatIf& what_if);
  // Runs the actions from `first` on as a what-if would, though nothing has been changed.
  void run_again_from(Place first);

  // The commands, one by one: command.h says what each does.
  ActionId declare(rules::Action action, const Where& where = {});
  ActionId declare_all(const std::vector<StatedAction>& actions, const Where& where = {});
  void answer(ActionId id, const rules::Fields& answers);
  void amend(ActionId id, const rules::Fields& changes, const std::string& why);
  void retract(ActionId id, const std::string& why);
  void restore(ActionId id, const std::string& why);
  void move(ActionId id, const Where& where, const std::string& why);
  void keep_as_played(ActionId id, const std::string& why);
  void accept(ActionId id, const std::string& why);
  void reveal(ActionId id);
  void dispute(ActionId id, const DisputeUpdate& update);

  // For a long change, whose events so far somebody has taken: forgets them, and goes on from a
  // history that is equal to its own.
  void go_on_from(History equal);

  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] History into_history() && { return std::move(history_); }
  [[nodiscard]] const std::vector<Event>& events() const { return events_; }

 private:
  enum class Mode { correction, answer, what_if };
  // A change that has been recorded, and has yet to be carried through the later actions.
  struct Change {
    History played;  // just before it
    Mode mode = Mode::correction;
    ActionId cause;  // the action that it was about
    Place first;     // the first that must be run again, unless a chart cell has changed
    // Those to be worked out as they are stated here, once the re-run reaches them.
    std::map<ActionId, rules::Action> edited;
  };
  class Dice;
  class Policy;

  // draft_checks.cpp
  [[nodiscard]] const ActionRecord& changeable(ActionId id) const;
  void check_statement(rules::Action& action, ActionId id, Place place) const;
  void check_new(rules::Action& action, Place place, const rules::Battle& battle) const;
  void check_sources(const rules::Action& before, const rules::Action& after) const;
  void check_causes_come_first(ActionId moved) const;

  // draft.cpp
  ActionId declare_played(const std::vector<StatedAction>& actions, const PlayedIn& played);
  ActionId declare_after(const std::vector<StatedAction>& actions, Place after,
                         const std::string& why);
  // `why` is recorded only if the action does not go last.
  ActionId record_entry(rules::Action action, ActionId after, const rules::Battle& battle,
                        const std::string& why = "");

  // draft_corrections.cpp
  void revise(ActionId id, Amended amended);
  void correct(ActionId id, const rules::Action& action, Event::Body event);
  void record_retraction(ActionId id, const std::string& why);
  bool record_move(ActionId id, const Where& where, Placed placed);

  // draft_secrets.cpp
  void rehide(ActionId muster, Amended amended);
  std::map<ActionId, rules::Action> restate_mentions(const rules::UnitId& unit,
                                                     const rules::Audience& was,
                                                     const rules::Audience& now);
  void conceal_removed(const rules::Action& muster);
  void record_concealed(const ActionRecord& stated, Amended amended);

  // draft_what_if.cpp
  void keep_cells(const rules::Charts& cells);
  void suppose(Change& change, const Edit& edit);
  void suppose_stated(Change& change, ActionId id, rules::Action action);
  const Resolved& resolve_supposed(const rules::Battle& battle, const ActionRecord& played,
                                   rules::Action supposed);

  // draft_events.cpp
  [[nodiscard]] rules::Scene scene(const rules::Battle& battle) const;
  void record(ActionId id, const rules::Audience& audience, Event::Body body);
  void record_placed(ActionId id, const rules::Audience& audience, const Placed& placed);
  void record_answers(ActionId id, const rules::Action& answers, const rules::Working& working);
  void record_rolled(ActionId id, const rules::Audience& audience, const Dice& dice,
                     const rules::Working& working);
  // Returns the whole of it, which lasts until the next event is recorded.
  const Resolved& record_resolved(const ActionRecord& action, const rules::Audience& audience,
                                  const rules::Battle& battle, Resolved resolved);
  const Resolved& resolve_anew(const ActionRecord& played, const rules::Action& action,
                               const rules::Battle& battle);
  void hand_over(const History::Take& take);
  void stage();
  void fold_in();

  // draft_rerun.cpp
  void follow_through(const Change& change);
  void follow_through(History played, ActionId changed, Mode mode);

  History history_;
  std::string author_;
  Time time_;
  ServerDice server_dice_;
  Reader reruns_for_ = Reader::umpire();
  std::function<void()> check_rerun_;
  std::optional<std::uint64_t> seed_;
  std::optional<rules::Charts> foreseen_;
  std::vector<Event> events_;
  bool keeps_events_ = true;
  std::size_t handed_over_ = 0;  // how many of the events the history has
};

// Whether the action is a secret that can be revealed: one that names no unit that is still hidden.
bool can_reveal(const History& history, const ActionRecord& record);

// The `chart` action that enters a cell.
rules::Action entering(const rules::Cell& cell, const rules::CellValue& value,
                       const std::string& why);

// The one that copies a club's value of a cell into a game.
rules::Action borrowing(const rules::Cell& cell, const rules::CellValue& value);

// The Table for one action of a draft: taped, with the server's or simulated dice where they apply.
class Draft::Dice : public rules::SampledTable {
 public:
  // A what-if simulates only the dice that it has itself made necessary, and so none for an action
  // that was `left_waiting`.
  Dice(const Draft& draft, ActionId id, bool left_waiting = false);

 protected:
  std::optional<rules::Face> missing_face(const std::string& step, int index,
                                          rules::Die die) override;

 private:
  bool rolls_;
};

}  // namespace adjutant::replay
