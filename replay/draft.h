// A change to a line of play, worked out but not yet stored: the line as it would be, and the
// events that would make it so.
//
// One mechanism serves late answers, undo, corrections and what-ifs: record the change, run the
// later actions again on their own dice, and record a new resolution for each that differs.
//
// A function that throws leaves the draft unfit for use. Discard it, and nothing has happened.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "replay/line.h"
#include "rules/table/sampled_table.h"

namespace adjutant::replay {

// The server's dice for an action.
using ServerDice = std::function<rules::Draw(ActionId)>;

struct WhatIf {
  ActionId at;  // none forks at the head
  rules::Fields changes;
  bool stop = false;                  // leave the later actions behind, to play on by hand
  std::optional<std::uint64_t> seed;  // simulate missing dice, rather than ask for them
};

struct DisputeUpdate {
  std::optional<std::string> claim;
  std::optional<std::string> what_if;
  std::optional<std::string> decision;
};

class Draft {
 public:
  // A new game.
  explicit Draft(Opened opened);
  // Without server dice, an action that asks for them waits. With them, nobody else may claim them.
  explicit Draft(Line line, ServerDice server_dice = nullptr);

  // For a record that is read whole: the first value of every cell in it, until its end.
  void foresee(std::optional<rules::Charts> cells) { foreseen_ = std::move(cells); }

  // Leaves others' secret actions as they came out: how they changed would show what they were.
  void rerun_only_for(Reader reader) { reruns_for_ = std::move(reader); }

  // `check` is called before each action that is run again, and may throw to give up.
  void check_reruns(std::function<void()> check) { check_rerun_ = std::move(check); }

  // Who is making the change and when, so that the line is as the journal would give it back.
  void sign(std::string author, journal::Time time);

  ActionId declare(rules::Action action);
  // Gives a waiting action more dice, a decision, a ruling, an outcome or a chart cell.
  void answer(ActionId id, const rules::Fields& answers);
  void amend(ActionId id, const rules::Fields& changes, const std::string& why);
  // Retracting an action again does nothing.
  void retract(ActionId id, const std::string& why);
  // Clears a flag by overruling whatever has changed, so that the action comes out as it was
  // played.
  void keep_as_played(ActionId id, const std::string& why);
  // Clears a flag by accepting the new result.
  void accept(ActionId id, const std::string& why);
  // Makes a secret action known to everyone.
  void reveal(ActionId id);
  void dispute(ActionId id, const DisputeUpdate& update);
  // Makes this draft a what-if. Its events belong on a new branch.
  void fork(const WhatIf& what_if);

  [[nodiscard]] const Line& line() const { return line_; }
  [[nodiscard]] Line into_line() && { return std::move(line_); }
  [[nodiscard]] const std::vector<Event>& events() const { return events_; }

 private:
  enum class Mode { correction, answer, what_if };
  class Dice;

  const Play& changeable(ActionId id) const;
  void check_label(const rules::Action& action, ActionId id) const;
  void check_sources(const rules::Action& before, const rules::Action& after) const;
  [[nodiscard]] rules::Scene scene(const rules::Battle& battle) const;

  void revise(ActionId id, Amended amended);
  void keep_cells(const rules::Charts& cells);
  void fork_action(const WhatIf& what_if);
  void resolve_anew(const Play& play, const rules::Action& action, const rules::Battle& battle,
                    Dice& dice, rules::Resolution resolution);
  void follow_through(ActionId changed, Mode mode);
  [[nodiscard]] rules::Battle after_unfolded(ActionId changed) const;
  void rerun(ActionId first, rules::Battle battle, ActionId cause, Mode mode);

  void record(ActionId id, const rules::Audience& audience, Event::Body body);
  void record_answers(ActionId id, const rules::Action& answers, const rules::Working& working);
  void record_rolled(ActionId id, const rules::Action& action, const Dice& dice,
                     const rules::Working& working);
  void record_resolved(const Play& play, const rules::Audience& audience,
                       const rules::Battle& battle, Resolved resolved);
  [[nodiscard]] bool cells_may_change() const;
  void fold_in();

  Line line_;
  std::string author_;
  journal::Time time_;
  ServerDice server_dice_;
  Reader reruns_for_ = Reader::umpire();
  std::function<void()> check_rerun_;
  std::optional<std::uint64_t> seed_;
  std::optional<rules::Charts> foreseen_;
  std::vector<Event> events_;
  std::size_t folded_ = 0;
  // Cells whose first value has changed, and whose readers have yet to be run again.
  std::vector<rules::Cell> changed_cells_;
};

// The `chart` action that enters a cell.
rules::Action entering(const rules::Cell& cell, const rules::CellValue& value,
                       const std::string& why);

// The Table for one action of a draft: taped, with the server's or simulated dice where they apply.
class Draft::Dice : public rules::SampledTable {
 public:
  Dice(const Draft& draft, const Play& play);

 protected:
  std::optional<rules::Face> missing_face(const std::string& step, int index,
                                          rules::Die die) override;

 private:
  bool rolls_;
};

}  // namespace adjutant::replay
