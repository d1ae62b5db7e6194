#include "rules/packs/plan.h"

#include <algorithm>
#include <bitset>
#include <initializer_list>

#include "rules/packs/limits.h"

namespace adjutant::rules::packs {
namespace {

using Slots = std::bitset<kMaxSlots>;

class ReadFinder {
 public:
  ReadFinder(Evaluator& evaluator, std::size_t slots)
      : evaluator_(evaluator), unknown_(slots, kUnsettled) {}

  [[nodiscard]] bool never(const Formula& when) {
    return when && evaluator_.if_settled(when, unknown_) == 0;
  }

  Slots reads_of(const Step& step) {
    found_.reset();
    add({&step.when});
    std::visit([this](const auto& does) { this->add(does); }, step.does);
    return found_;
  }

 private:
  void add(const ValueStep& step) {
    for (const Modifier& term : step.terms) {
      if (!never(term.when)) add({&term.when, &term.amount});
    }
    add({&step.min, &step.max});
  }
  void add(const RollStep& step) {
    add({&step.dice, &step.die, &step.need, &step.critical, &step.critical_adds, &step.fumble,
         &step.reroll, &step.keep});
  }
  void add(const DrawStep& step) { add({&step.count}); }
  void add(const DamageStep& step) {
    found_.set(step.hits);
    add({&step.who, &step.each, &step.ward});
  }
  void add(const ChangeStep& step) { add({&step.subject, &step.amount, &step.against}); }
  void add(const RemarkStep& step) {
    add({&step.unit});
    for (const RemarkStep::Piece& piece : step.pieces) add({&piece.value});
  }
  void add(std::initializer_list<const Formula*> formulas) {
    for (const Formula* formula : formulas) follow(*formula);
  }

  void follow(const Formula& formula) {
    if (formula.op == Formula::Op::slot) found_.set(formula.value);
    if (formula.op == Formula::Op::choose) {
      const std::optional<int> holds = evaluator_.if_settled(formula.parts[0], unknown_);
      if (holds) return follow(formula.parts[*holds != 0 ? 1 : 2]);
    }
    for (const Formula& part : formula.parts) follow(part);
  }

  Evaluator& evaluator_;
  State unknown_;
  Slots found_;
};

Slots written_by(const Step& step) {
  return step.slots == 0 ? Slots{} : ~Slots{} >> (kMaxSlots - step.slots) << step.first_slot;
}

// Skips the steps that lead only to a stated outcome, and the remarks about them.
void spare(const std::vector<Step>& steps, const Named<Value>& outcomes, std::vector<Slots>& reads,
           Plan& plan) {
  Slots needed;
  Slots spared;
  Slots unwritten;
  for (std::size_t i = steps.size(); i-- > 0;) {
    const Step& step = steps[i];
    const Slots written = written_by(step);
    if (outcomes.contains(step.outcome)) {
      plan.skipped[i] = false;
      // Losses still need to know whose they are.
      const bool names_its_unit = step.as<ChangeStep>() != nullptr &&
                                  step.as<ChangeStep>()->subject.op != Formula::Op::input;
      if (names_its_unit) needed |= reads[i];
      spared |= reads[i];
      if (!names_its_unit) reads[i].reset();
    } else if ((written & spared).any() && (written & needed).none()) {
      plan.skipped[i] = true;
      spared |= reads[i];
      unwritten |= written;
    } else if (step.as<RemarkStep>() == nullptr) {
      needed |= reads[i];
    }
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if ((reads[i] & unwritten).any()) plan.skipped[i] = true;
  }
}

}  // namespace

Plan plan_for(const Procedure& procedure, const Named<Value>& outcomes, Evaluator& evaluator) {
  const std::vector<Step>& steps = procedure.steps;
  Plan plan{std::vector<bool>(steps.size()), std::vector<int>(procedure.slots, Plan::kNever)};
  ReadFinder finder(evaluator, procedure.slots);
  std::vector<Slots> reads(steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    plan.skipped[i] = finder.never(steps[i].when);
    if (!plan.skipped[i]) reads[i] = finder.reads_of(steps[i]);
  }
  if (!outcomes.empty()) spare(steps, outcomes, reads, plan);

  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (plan.skipped[i]) continue;
    // Effects are made once all the dice have fallen, and a draw has some of its own.
    const bool at_the_end = steps[i].as<ChangeStep>() != nullptr;
    const Slots kept = steps[i].as<DrawStep>() != nullptr ? written_by(steps[i]) : Slots{};
    for (std::size_t slot = 0; slot < procedure.slots; ++slot) {
      int& last = plan.last_read[slot];
      if (reads[i][slot]) last = std::max(last, at_the_end ? Plan::kToTheEnd : static_cast<int>(i));
      if (kept[slot]) last = Plan::kToTheEnd;
    }
  }
  return plan;
}

}  // namespace adjutant::rules::packs
