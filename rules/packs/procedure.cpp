#include "rules/packs/procedure.h"

#include <algorithm>
#include <cstdint>

#include "rules/error.h"
#include "rules/packs/changes.h"
#include "rules/packs/throws.h"

namespace adjutant::rules::packs {
namespace {

class Follower {
 public:
  Follower(const Procedure& procedure, const Action& action, Evaluator& evaluator, Table& table)
      : procedure_(procedure),
        action_(action),
        evaluator_(evaluator),
        table_(table),
        plan_(plan_for(procedure, action.outcomes, evaluator)) {}

  Effects follow() {
    const std::vector<Step>& steps = procedure_.steps;
    State slots(procedure_.slots);
    std::vector<Stage> stages;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (plan_.skipped[i]) {
        leave_out(steps[i], slots);
      } else if (steps[i].as<ChangeStep>() != nullptr) {
        continue;
      } else if (stages.empty() && !steps[i].throws_dice()) {
        take(steps[i], 1, slots);
      } else {
        stages.push_back(stage_for(i));
      }
    }
    if (!stages.empty()) slots = table_.chain(std::move(slots), stages);

    Effects effects;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Step& step = steps[i];
      if (plan_.skipped[i]) continue;
      if (step.as<DrawStep>() != nullptr) effects += effects_of_draw(step, evaluator_, slots);
      if (step.as<ChangeStep>() != nullptr) make_change(step, evaluator_, table_, slots, effects);
    }
    return effects;
  }

 private:
  static void leave_out(const Step& step, State& slots) {
    std::fill_n(slots.begin() + static_cast<std::ptrdiff_t>(step.first_slot), step.slots, kMissing);
  }

  Stage stage_for(std::size_t place) {
    const Step& step = procedure_.steps[place];
    const auto* damage = step.as<DamageStep>();
    // A stage that repeats needs its inputs each time, so the next stage forgets them for it.
    for (std::size_t slot = 0; slot < step.first_slot + step.slots; ++slot) {
      const int last = plan_.last_read[slot];
      const bool ends_here =
          slot >= step.first_slot ? last == Plan::kNever : last == static_cast<int>(place);
      if (ends_here) finished_with_.push_back(slot);
    }
    std::vector<std::size_t> forgotten;
    if (damage == nullptr) forgotten.swap(finished_with_);
    return {[this, &step, forgotten = std::move(forgotten)](State& slots, int times) {
              take(step, times, slots);
              for (const std::size_t slot : forgotten) slots[slot] = 0;
            },
            damage != nullptr ? std::optional(damage->hits) : std::nullopt};
  }

  void take(const Step& step, int times, State& slots) {
    if (!step.outcome.empty() && action_.outcomes.contains(step.outcome)) {
      slots[step.first_slot] = from_stated(evaluator_.pack().words, step.as<ValueStep>()->type,
                                           action_.outcomes.at(step.outcome));
    } else if (!evaluator_.holds(step.when, slots)) {
      leave_out(step, slots);
    } else if (const auto* value = step.as<ValueStep>()) {
      slots[step.first_slot] = work_out(*value, step.rule, slots);
    } else if (step.as<RollStep>() != nullptr) {
      throw_dice(step, plan_, evaluator_, table_, slots);
    } else if (step.as<DamageStep>() != nullptr) {
      deal_damage(step, times, evaluator_, table_, slots);
    } else if (step.as<DrawStep>() != nullptr) {
      draw_pieces(step, evaluator_, table_, slots);
    } else {
      say(*step.as<RemarkStep>(), step.rule, slots);
    }
  }

  int work_out(const ValueStep& step, RuleId rule, const State& slots) {
    const bool recorded =
        !step.name.empty() && (table_.wants_working() || action_.rulings.contains(step.name));
    if (step.type.is(Type::Kind::number)) {
      if (!recorded) return add_up(step, rule, slots, nullptr);
      return table_.rule(step.name, [&] {
        Sum sum;
        add_up(step, rule, slots, &sum);
        return sum;
      });
    }
    const Formula& formula = step.terms.front().amount;
    if (!recorded) return evaluator_.value(formula, slots);
    const Words& words = evaluator_.pack().words;
    const std::string word = table_.rule_word(step.name, rule, [&] {
      return to_string(as_stated(words, step.type, evaluator_.value(formula, slots)));
    });
    return from_stated(words, step.type, word);
  }

  // With a sum to fill, it gives each term's reason too.
  int add_up(const ValueStep& step, RuleId rule, const State& slots, Sum* sum) {
    std::int64_t total = 0;
    for (const Modifier& term : step.terms) {
      if (!evaluator_.holds(term.when, slots)) continue;
      if (sum != nullptr && term.reason.empty()) {
        const std::optional<Cell> cell = evaluator_.cell_of(term.amount, slots);
        const Sum found = cell ? table_.term(*cell) : Sum{};
        total += found.total();
        sum->add(found);
        continue;
      }
      const int amount = evaluator_.value(term.amount, slots);
      total += amount;
      const bool shown = amount != 0 || &term == step.terms.data();
      if (sum != nullptr && shown) sum->add(amount, term.reason, term.rule);
    }
    const auto move_to = [&](int limit, const char* reason) {
      if (sum != nullptr) sum->add(static_cast<int>(limit - total), reason, rule);
      total = limit;
    };
    const int most = step.max ? evaluator_.value(step.max, slots) : kMaxNumber;
    if (total > most) move_to(most, "the most allowed");
    const int least = step.min ? evaluator_.value(step.min, slots) : -kMaxNumber;
    if (total < least) move_to(least, "the least allowed");
    return static_cast<int>(total);
  }

  void say(const RemarkStep& remark, RuleId rule, const State& slots) {
    using Kind = RemarkStep::Kind;
    std::string text;
    for (const RemarkStep::Piece& piece : remark.pieces) {
      text += piece.text;
      if (piece.value)
        text += evaluator_.text_of(piece.value.type, evaluator_.value(piece.value, slots));
    }
    if (remark.kind == Kind::refuse) throw Error("", text);
    if (!remark.unit) {
      return remark.kind == Kind::note ? table_.note(rule, text) : table_.warn(rule, text);
    }
    const Unit* unit = evaluator_.unit(evaluator_.value(remark.unit, slots));
    if (unit == nullptr) return;
    if (remark.kind == Kind::note) table_.note(rule, *unit, text);
    if (remark.kind == Kind::warn) table_.warn(rule, *unit, text);
    if (remark.kind == Kind::bar) table_.bar(rule, *unit, text);
  }

  const Procedure& procedure_;
  const Action& action_;
  Evaluator& evaluator_;
  Table& table_;
  Plan plan_;
  std::vector<std::size_t> finished_with_;
};

}  // namespace

Effects follow_steps(const Procedure& procedure, const Action& action, Evaluator& evaluator,
                     Table& table) {
  // Tells the Table which stated values play a part.
  for (const Step& step : procedure.steps) {
    if (!step.outcome.empty() && step.as<ValueStep>() != nullptr) table.outcome_word(step.outcome);
  }
  return Follower(procedure, action, evaluator, table).follow();
}

}  // namespace adjutant::rules::packs
