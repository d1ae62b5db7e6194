// The Table is a rule's only door to dice, decisions, chart cells and the umpire's rulings.
//
// Whatever the action already states is used first. The implementations differ only in where a
// missing answer comes from. One that cannot be had suspends the action: the call throws, and the
// rule is run again from the top when the answer arrives. So a rule must not catch anything, and
// must never put two Table calls in one expression, since C++ leaves their order open.
//
// Every step, decision, calculation and outcome that a rule names must be in its description.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/resolution.h"
#include "rules/system.h"

namespace adjutant::rules {

// A number that explains itself: a list of terms, each with its reason and its rule.
class Sum {
 public:
  Sum() = default;
  Sum(int value, std::string_view reason, RuleId rule) { add(value, reason, rule); }

  Sum& add(int value, std::string_view reason, RuleId rule);
  Sum& add_if(bool applies, int value, std::string_view reason, RuleId rule);
  Sum& add(const Sum& more);
  [[nodiscard]] int total() const;
  [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }

 private:
  std::vector<Term> terms_;
};

// Everything that an action is worked out from, besides the action itself.
struct Scene {
  const System& system;
  const Battle& battle;
  // Cells that are entered later in the game, which fill a gap for the whole of it.
  const Charts& later_cells;
};

class Table {
 public:
  virtual ~Table() = default;

  // Works out an action. Throws Error if it is nonsense.
  Resolution resolve(const Scene& scene, const Action& action);

  // False if it would ask for every die that the action does not state.
  [[nodiscard]] virtual bool may_roll_for(const Action& /*action*/) const { return true; }

  [[nodiscard]] const System& system() const { return scene_->system; }

  // Calculated values. The umpire overrules one with `rule.<name>=`. A `calculate` function may
  // read cells and calculate other values; when overruled, nothing it lacks is asked for.
  int rule(std::string_view name, const Sum& sum);
  int rule(std::string_view name, const Cell& cell);
  int rule(std::string_view name, const std::function<Sum()>& calculate);
  std::string rule_word(std::string_view name, RuleId cited,
                        const std::function<std::string()>& calculate);

  // Chart cells. A missing one is asked for, except by `known`.
  Value cell(const Cell& cell);
  Sum term(const Cell& cell);  // a cell that holds a number, with its reason and rule
  std::optional<Value> known(const Cell& cell);

  // Dice. A step that is rolled again takes the faces that follow. Prefer the first three: they
  // accept a count or a total in place of the faces, and their exact odds are cheap.
  int successes(std::string_view step, const Pool& pool);
  Score score(std::string_view step, const Pool& pool);
  int total(std::string_view step, int dice, Die die);
  int roll(std::string_view step, Die die) { return total(step, 1, die); }
  std::vector<int> faces(std::string_view step, int dice, Die die);

  // Decisions, by a player or the umpire. A missing one is asked for unless it has a fallback.
  // `choose` can narrow the choices that are offered.
  std::string choose(std::string_view step, RuleId cited, std::vector<std::string> choices = {});
  int ask(std::string_view step, RuleId cited);
  // Whether the action states this decision, or these dice.
  [[nodiscard]] bool stated(std::string_view step) const;

  // A result that the scribe states with `outcome.<name>=`, in place of the dice and charts.
  std::optional<int> outcome(std::string_view name);
  std::optional<std::string> outcome_word(std::string_view name);

  // A result to carry out on the table, such as a distance to retire.
  void note(RuleId cited, const Unit& unit, std::string_view text);
  // A breach. The action is kept.
  void warn(RuleId cited, const Unit& unit, std::string_view text);
  // A breach that means the unit cannot act, or that the check is not owed. The action is kept as
  // played, but a what-if that brings this about sets it aside.
  void bar(RuleId cited, const Unit& unit, std::string_view text);
  // Those three put the unit's name before the text. These are about no one unit.
  void note(RuleId cited, std::string_view text);
  void warn(RuleId cited, std::string_view text);

 protected:
  // Suspends the action.
  [[noreturn]] static void wait_for(const Prompt& prompt);

  // The `index`th face of a step, which the action does not state; or none, to ask for it.
  virtual std::optional<Face> missing_face(const std::string& step, int index, Die die);
  // The result of a throw of which the action states nothing; or none, to go face by face.
  virtual std::optional<Score> missing_score(const Pool& pool);
  virtual std::optional<int> missing_total(int dice, Die die);
  virtual Value missing_decision(const Prompt& prompt, const FieldType& type);
  virtual Value missing_cell(const Prompt& prompt, const ChartType& type);

  [[nodiscard]] const Action& action() const { return *action_; }

 private:
  struct Waiting {
    Prompt prompt;
  };

  Resolution run(const Scene& scene, const Action& action, const ActionType& type);
  void check_units();
  void check_phase();
  void report_unused();

  Value record(Calculation calculation, const std::function<void(Calculation&)>& calculate);
  std::optional<CellValue> look_up(const Cell& cell);
  CellValue require(const Cell& cell);
  Value decide(std::string_view step, RuleId cited, std::vector<std::string> choices);
  const Value* stated_outcome(std::string_view name);

  Throw start_throw(std::string_view step, Throw::Reading reading, const Pool& pool);
  const Roll* summary_for(const Throw& thrown);
  void take_faces(Throw& thrown, int dice);
  void take_count(Throw& thrown, const Roll& roll);
  void take_total(Throw& thrown, const Roll& roll);
  [[nodiscard]] Prompt prompt_for(const Throw& thrown, int dice) const;

  const Scene* scene_ = nullptr;
  const Action* action_ = nullptr;
  const ActionType* type_ = nullptr;
  Working working_;
  Named<int> faces_taken_;
};

// The Table of live play: every answer comes from the record, and a missing one is a prompt.
class TapedTable final : public Table {};

}  // namespace adjutant::rules
