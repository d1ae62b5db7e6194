#include "rules/packs/changes.h"

#include <algorithm>

#include "rules/packs/throws.h"

namespace adjutant::rules::packs {
namespace {

class Changer {
 public:
  Changer(const Step& step, Evaluator& evaluator, const State& slots, Effects& effects)
      : step_(step),
        change_(*step.as<ChangeStep>()),
        evaluator_(evaluator),
        pack_(evaluator.pack()),
        slots_(slots),
        effects_(effects) {}

  void make(std::optional<Figures> stated) {
    using Kind = ChangeStep::Kind;
    if (!stated && !evaluator_.holds(step_.when, slots_)) return;
    if (change_.kind == Kind::set || change_.kind == Kind::add) return assign();
    if (change_.kind == Kind::refill) {
      const Battle now = after(evaluator_.battle(), effects_);
      effects_ += refill(now, bag_in(now, pack_, change_.bag));
      return;
    }
    const Unit* unit = evaluator_.unit(of(change_.subject));
    if (unit == nullptr) return;
    if (stated || change_.kind == Kind::lose)
      return lose(*unit, stated ? *stated : of(change_.amount));
    if (change_.kind == Kind::wound) return wound(*unit, of(change_.amount));
    if (change_.kind == Kind::excuse) {
      effects_ += Settles{unit->id, change_.verb};
      return;
    }
    const Unit* against = change_.against ? evaluator_.unit(of(change_.against)) : nullptr;
    effects_ += Owes{{unit->id, change_.verb, change_.cause, step_.rule,
                      against != nullptr ? against->id : UnitId{}}};
  }

 private:
  int of(const Formula& formula) { return evaluator_.value(formula, slots_); }

  void lose(const Unit& unit, Figures figures) {
    if (figures > 0) effects_ += Losses{unit.id, figures};
  }

  // Whole figures fall, and the rest stays on the next. Wounds that heal bring no figure back.
  void wound(const Unit& unit, int wounds) {
    if (wounds == 0) return;
    const int each = evaluator_.wounds_of_each(unit);
    const int taken = std::max(0, std::clamp(counter_now(unit, kWounds), 0, each - 1) + wounds);
    const Figures lost = std::min(taken / each, unit.figures);
    lose(unit, lost);
    count(unit, kWounds, lost == unit.figures ? 0 : taken % each);
  }

  [[nodiscard]] int counter_now(const Unit& unit, const std::string& name) const {
    int count = unit.counter(name);
    for (const Effect& effect : effects_) {
      const auto* set = std::get_if<CounterSet>(&effect);
      if (set != nullptr && set->unit == unit.id && set->name == name) count = set->value;
    }
    return count;
  }

  void count(const Unit& unit, const std::string& name, int wanted) {
    const Range& range = pack_.counters.at(name);
    const int value = std::clamp(wanted, range.min, range.max);
    if (value != counter_now(unit, name)) effects_ += CounterSet{unit.id, name, value};
  }

  void assign() {
    const Formula& subject = change_.subject;
    if (subject.op == Formula::Op::active) {
      const Side* side = evaluator_.side(of(change_.amount));
      if (side != nullptr) effects_ += remember({}, kActiveSide, side->id.text);
      if (side == nullptr) effects_ += forget({}, kActiveSide);
    } else if (subject.parts[0].type.is(Type::Kind::side)) {
      if (const Side* side = evaluator_.side(of(subject.parts[0]))) assign(*side);
    } else if (const Unit* unit = evaluator_.unit(of(subject.parts[0]))) {
      assign(*unit);
    }
  }

  [[nodiscard]] int wanted(int now) {
    const int amount = of(change_.amount);
    if (change_.kind == ChangeStep::Kind::set) return amount;
    return std::clamp(now + amount, -kMaxNumber, kMaxNumber);
  }

  void assign(const Side& side) {
    const std::string& name = change_.subject.name;
    int now = name.empty() ? side.score : side.counter(name);
    for (const Effect& effect : effects_) {
      const auto* scores = std::get_if<Scores>(&effect);
      if (scores != nullptr && scores->side == side.id && scores->counter == name)
        now += scores->points;
    }
    const Range range = name.empty() ? Range{.min = -kMaxNumber} : pack_.side_counters.at(name);
    const int change = std::clamp(wanted(now), range.min, range.max) - now;
    if (change != 0) effects_ += Scores{side.id, change, name};
  }

  void assign(const Unit& unit) {
    const Formula& subject = change_.subject;
    if (subject.op == Formula::Op::counter) {
      return count(unit, subject.name, wanted(counter_now(unit, subject.name)));
    }
    const int value = wanted(of(subject));
    const bool nothing = subject.type.is(Type::Kind::word) && value == kNobody;
    const Value stated = as_stated(pack_.words, subject.type, value);
    if (subject.op == Formula::Op::memo) {
      const bool flag = subject.type.is(Type::Kind::flag);
      if (!nothing && !(flag && value == 0 && subject.value == 0)) {
        effects_ += Remembers{.unit = unit.id,
                              .name = subject.name,
                              .value = flag ? Value{value} : stated,
                              .lasts = pack_.memory.at(subject.name),
                              .holds = Remembers::Holds::no_unit};
      } else if (unit.memory.has(subject.name) || remembered(unit, subject.name)) {
        effects_ += Forgets{unit.id, subject.name};
      }
    } else if (subject.op == Formula::Op::trait) {
      if (!nothing) effects_ += TraitSet{unit.id, subject.name, within_range(stated)};
    } else if (!nothing && !unit.gone()) {
      // Any other status dates from the last time that it was given.
      const std::string status = to_string(stated);
      if (status != kGood || status_now(unit) != kGood) effects_ += Becomes{unit.id, status};
    }
  }

  // So that the unit can be written out as notation, and read back.
  [[nodiscard]] Value within_range(Value value) const {
    const Range* range = find(pack_.trait_ranges, change_.subject.name);
    int* number = std::get_if<int>(&value);
    if (range != nullptr && number != nullptr)
      *number = std::clamp(*number, range->min, range->max);
    return value;
  }

  [[nodiscard]] bool remembered(const Unit& unit, const std::string& name) const {
    return std::any_of(effects_.begin(), effects_.end(), [&](const Effect& effect) {
      const auto* memo = std::get_if<Remembers>(&effect);
      return memo != nullptr && memo->unit == unit.id && memo->name == name;
    });
  }

  [[nodiscard]] std::string status_now(const Unit& unit) const {
    std::string status = unit.status;
    for (const Effect& effect : effects_) {
      const auto* becomes = std::get_if<Becomes>(&effect);
      if (becomes != nullptr && becomes->unit == unit.id) status = becomes->status;
    }
    return status;
  }

  const Step& step_;
  const ChangeStep& change_;
  Evaluator& evaluator_;
  const Pack& pack_;
  const State& slots_;
  Effects& effects_;
};

}  // namespace

void make_change(const Step& step, Evaluator& evaluator, Table& table, const State& slots,
                 Effects& effects) {
  const std::optional<int> stated =
      step.outcome.empty() ? std::nullopt : table.outcome(step.outcome);
  Changer(step, evaluator, slots, effects).make(stated);
}

}  // namespace adjutant::rules::packs
