// The Table is a rule's only door to dice, decisions, chart cells and the umpire's rulings.
//
// Whatever the action already states is used first. The implementations differ only in where a
// missing answer comes from. One that cannot be had suspends the action: the call throws, or else
// gives a throw-away answer and all that follows is dropped. The rule is run again from the top
// when the real answer arrives. So a rule must not catch anything, and must never put two Table
// calls in one expression, since C++ leaves their order open.
//
// Every step, decision, calculation and outcome that a rule names must be in its description.
#pragma once

#include <fmt/core.h>

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "rules/resolution.h"
#include "rules/system.h"
#include "rules/table/prepared_action.h"
#include "rules/table/sum.h"

namespace adjutant::rules {

// Everything that an action is worked out from, besides the action itself.
struct Scene {
  const System& system;
  const Battle& battle;
  // Cells that are entered later in the game, which fill a gap for the whole of it.
  const Charts& later_cells;
  // If given, it gains each cell that is looked for among those.
  std::set<Cell>* later_cells_sought = nullptr;
};

// What a throw comes to: hits, criticals and fumbles; or a total; or each symbol.
using Counts = std::array<int, kMaxSymbols>;

// The numbers that the stages of `Table::chain` hand on. Its length never changes.
using State = std::vector<int>;

// One link of a chain of rolls. It may call the Table, and must change nothing but the state. Odds
// run it once for each state and each result of its dice, and then merge equal states. So it should
// zero whatever nothing later reads, and no other stage may roll its steps.
struct Stage {
  std::function<void(State& state, int times)> run;
  // The place in the state that says how often it is done, which is zeroed first. Play does all the
  // `times` in one call and odds do one in each, so the two must have the same chances.
  std::optional<std::size_t> repeats;
};

// How one run of a stage ended, for odds.
struct StageEnd {
  std::unique_ptr<Prompt> prompt;  // for which it would wait
  bool needs_all_times = false;    // it repeats, and came to dice that the action states
};

class Table {
 public:
  // How much of the working is written. The effects do not depend on it.
  enum class Detail {
    all,
    bars,       // only each bar's rule and unit can be relied on
    first_bar,  // the same, for a caller that has no use for the effects of a barred action
  };

  virtual ~Table() = default;

  // Works out an action. Nonsense is a result, not an exception.
  Attempt resolve(const Scene& scene, const Action& action);

  // The same in parts, for a caller that runs an action many times. `play` throws Error for
  // nonsense. The other two are of the latest action, and a prompt means that it had no effect of
  // its own.
  Effects play(const Scene& scene, PreparedAction& prepared);
  [[nodiscard]] const std::optional<Prompt>& prompt() const { return prompt_; }
  [[nodiscard]] const Working& working() const { return working_; }

  // False if it would ask for every die that the action does not state.
  [[nodiscard]] virtual bool may_roll_for(const Action& /*action*/) const { return true; }

  [[nodiscard]] const System& system() const { return scene_->system; }

  // Calculated values. The umpire overrules one with `rule.<name>=`. A `calculate` function may
  // read cells and calculate other values; when overruled, nothing it lacks is asked for.
  int rule(std::string_view name, const Sum& sum);
  int rule(std::string_view name, const Cell& cell);
  template <class Calculate, class = std::enable_if_t<std::is_invocable_r_v<Sum, Calculate>>>
  int rule(std::string_view name, Calculate&& calculate) {
    return records_values() ? record_sum(name, std::ref(calculate)) : Sum(calculate()).total();
  }
  template <class Calculate>
  std::string rule_word(std::string_view name, RuleId cited, Calculate&& calculate) {
    if (!records_values()) return calculate();
    return record_word(name, cited, std::ref(calculate));
  }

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
  // A total with re-rolls, of only the dice that are kept, or of dice with their own numbers.
  int total(std::string_view step, const Pool& pool);
  // How many show of each of `pool.marks->symbols`.
  std::vector<int> symbols(std::string_view step, const Pool& pool);
  // The face that the player keeps, which is the decision `kept_of(step)` if the dice differ.
  int choose_one(std::string_view step, const Pool& pool, RuleId cited);
  // The faces of `count` pieces, or of all that are left. None is put back. See mechanisms/bag.h.
  std::vector<int> draw(std::string_view step, int count, const MarksPtr& bag);
  // One throw for several things, each with so many dice: the successes or the total of each.
  // A count or a total of them all is shared out evenly. There are no re-rolls or extra dice.
  std::vector<int> in_groups(std::string_view step, Throw::Reading reading, Pool pool,
                             const std::vector<int>& sizes);

  // Runs the stages in order, and gives the last state. Rolls that feed each other belong in a
  // chain, where their exact odds cost the sum of their results and not the product.
  virtual State chain(State state, const std::vector<Stage>& stages);
  // False in a simulation, and in a stage that is run for odds: reasons and remarks are then thrown
  // away, so a rule can spare itself the wording. Its effects must not depend on this.
  [[nodiscard]] bool wants_working() const { return wants_working_; }
  // Whether the rule's effects are going to be thrown away, so that it may as well return now.
  [[nodiscard]] bool abandoned() const { return abandoned_; }
  // A reason, which is formatted only if the working is wanted.
  template <class... Parts>
  [[nodiscard]] std::string words(fmt::format_string<Parts...> format, Parts&&... parts) const {
    return wants_working_ ? fmt::format(format, std::forward<Parts>(parts)...) : std::string();
  }

  // Decisions, by a player or the umpire. A missing one is asked for unless it has a fallback.
  // `choose` can narrow the choices that are offered.
  // A `question` takes the place of the label in the prompt, so that it can name who decides.
  std::string choose(std::string_view step, RuleId cited, std::vector<std::string> choices = {},
                     std::string_view question = {});
  // The same, with a question that is formatted only if it must be asked.
  template <class Part, class... Parts>
  std::string choose(std::string_view step, RuleId cited, std::vector<std::string> choices,
                     fmt::format_string<Part, Parts...> question, Part&& part, Parts&&... parts) {
    if (stated(step)) return choose(step, cited, std::move(choices));
    return choose(step, cited, std::move(choices),
                  fmt::format(question, std::forward<Part>(part), std::forward<Parts>(parts)...));
  }
  int ask(std::string_view step, RuleId cited, std::string_view question = {});
  // Whether the action states this decision, or these dice.
  [[nodiscard]] bool stated(std::string_view step) const;
  [[nodiscard]] bool states_any_roll() const { return !action_->rolls.empty(); }
  // The successes that the action states in place of faces, or 0. A pool that is too small to score
  // them is refused, so a rule that has a choice of pools can look first.
  [[nodiscard]] int stated_count(std::string_view step) const;
  // What it states of these dice, or null. A rule can then warn of faces that its die lacks.
  [[nodiscard]] const Roll* stated_roll(std::string_view step) const;
  // Whether it states this fact, and does not leave it to its fallback.
  [[nodiscard]] bool declared(std::string_view fact) const { return action_->facts.contains(fact); }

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
  // A note or a warning with a format, which is filled in only if the working is wanted.
  template <class Part, class... Parts>
  void note(RuleId cited, const Unit& unit, fmt::format_string<Part, Parts...> format, Part&& part,
            Parts&&... parts) {
    if (!wants_working_) return;
    note(cited, unit, fmt::format(format, std::forward<Part>(part), std::forward<Parts>(parts)...));
  }
  template <class Part, class... Parts>
  void warn(RuleId cited, const Unit& unit, fmt::format_string<Part, Parts...> format, Part&& part,
            Parts&&... parts) {
    if (!wants_working_) return;
    warn(cited, unit, fmt::format(format, std::forward<Part>(part), std::forward<Parts>(parts)...));
  }

  // For Describe: where this action's facts are kept between runs. Null for any other action.
  [[nodiscard]] BoundFacts* bound_facts(const Action& of) const {
    return &of == action_ ? &prepared_->facts : nullptr;
  }

 protected:
  // Where a cell's value may come from, besides the battle.
  struct CellSources {
    const ChartType::Published* listed = nullptr;
    const CellValue* later = nullptr;
  };

  void set_detail(Detail detail) { detail_ = detail; }

  // Suspends the action, by throwing.
  [[noreturn]] static void wait_for(const Prompt& prompt);
  // Whether a suspended rule may be left to finish on throw-away answers, which is far quicker than
  // throwing. None of the `missing` functions is called from then on.
  [[nodiscard]] virtual bool may_run_on() const { return true; }

  // The `index`th face of a step, which the action does not state; or none, to ask for it.
  virtual std::optional<Face> missing_face(const std::string& step, int index, Die die);
  // Adds so many of those to the throw, stopping at the first that is to be asked for.
  virtual void missing_faces(Throw& thrown, int index, int dice);
  // The result of a throw of which the action states nothing; or none, to go face by face.
  virtual std::optional<Score> missing_score(const Pool& pool);
  virtual std::optional<int> missing_total(int dice, Die die);
  // The same for a pool that is not plain.
  virtual std::optional<Counts> missing_counts(const Pool& pool, Throw::Reading reading);
  virtual std::optional<Face> missing_named_face(const std::string& step, int index,
                                                 const Pool& pool);
  virtual Value missing_decision(const Prompt& prompt, const FieldType& type);
  virtual Value missing_cell(const Prompt& prompt, const ChartType& type);
  virtual CellSources sources_of(const Cell& cell);

  [[nodiscard]] const Action& action() const { return *action_; }

  // Runs a stage for odds, which have no use for the working.
  StageEnd try_stage(const Stage& stage, State& state, int times);

 private:
  // Unwinds the rule as far as `run`.
  struct Suspended {
    Prompt prompt;
  };

  // A cell's value, which lasts until the next is looked up.
  struct FoundCell {
    const Value* value = nullptr;
    bool made_up = false;
  };
  // How many faces of each step have been used.
  using FacesTaken = std::vector<std::pair<std::string, int>>;

  // The rule's effects, or none if it was suspended.
  Effects run(const Scene& scene, PreparedAction& prepared);
  // Suspends the action. It returns only if the rule is to run on.
  void suspend(Prompt prompt);
  Value throw_away_answer(const Prompt& prompt, const FieldType& type);
  void check_units();
  void check_phase();
  void report_unused();

  [[nodiscard]] bool records_values() const { return wants_working_ || !action_->rulings.empty(); }
  Value record(Calculation calculation, const std::function<void(Calculation&)>& calculate);
  int record_sum(std::string_view name, const std::function<Sum()>& calculate);
  std::string record_word(std::string_view name, RuleId cited,
                          const std::function<std::string()>& calculate);
  FoundCell look_up(const Cell& cell);
  FoundCell require(const Cell& cell);
  Value decide(std::string_view step, RuleId cited, std::vector<std::string> choices,
               std::string_view question);
  const Value* stated_outcome(std::string_view name);

  Throw start_throw(std::string_view step, Throw::Reading reading, const Pool& pool);
  const Roll* summary_for(const Throw& thrown);
  [[nodiscard]] int* faces_taken(std::string_view step);
  int& count_faces_of(const std::string& step);
  void take_faces(Throw& thrown, int dice);
  void take_named_faces(Throw& thrown, int dice);
  void take_hits(Throw& thrown, Score& score);
  std::vector<int> take_final_faces(Throw thrown);
  Score take_score(Throw& thrown, const Roll& roll);
  void take_symbols(Throw& thrown, const Roll& roll);
  void take_count(Throw& thrown, const Roll& roll);
  void take_total(Throw& thrown, const Roll& roll);
  [[nodiscard]] Prompt prompt_for(const Throw& thrown, int dice);

  const Scene* scene_ = nullptr;
  const Action* action_ = nullptr;
  const ActionType* type_ = nullptr;
  PreparedAction* prepared_ = nullptr;
  Detail detail_ = Detail::all;
  bool wants_working_ = true;
  bool abandoned_ = false;
  Working working_;
  FacesTaken faces_taken_;
  Value supplied_cell_;  // the latest that `missing_cell` gave

  std::optional<Prompt> prompt_;
  // While a suspended rule runs on: the working as it was, and the throw-away answers so far.
  Working working_at_prompt_;
  int thrown_away_ = 0;
};

// The Table of live play: every answer comes from the record, and a missing one is a prompt.
class TapedTable final : public Table {};

}  // namespace adjutant::rules
