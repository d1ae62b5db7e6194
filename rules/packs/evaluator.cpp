#include "rules/packs/evaluator.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "rules/among.h"
#include "rules/words.h"

namespace adjutant::rules::packs {
namespace {

using Op = Formula::Op;

int bounded(std::int64_t number) {
  return static_cast<int>(std::clamp<std::int64_t>(number, -kMaxNumber, kMaxNumber));
}

int divided_down(int top, int bottom) {
  if (bottom == 0) return 0;
  return top / bottom - (top % bottom != 0 && (top < 0) != (bottom < 0) ? 1 : 0);
}

int calculated(Op op, int a, int b) {
  switch (op) {
    case Op::add: return bounded(std::int64_t{a} + b);
    case Op::subtract: return bounded(std::int64_t{a} - b);
    case Op::multiply: return bounded(std::int64_t{a} * b);
    case Op::divide: return divided_down(a, b);
    case Op::divide_up: return -divided_down(-a, b);
    case Op::least: return std::min(a, b);
    case Op::most: return std::max(a, b);
    case Op::less: return a < b ? 1 : 0;
    case Op::more: return a > b ? 1 : 0;
    case Op::dice_times: return packed(unpacked(a).times(std::max(b, 0)));
    default: {
      Amount amount = unpacked(a);
      amount.plus += b;
      return packed(amount);
    }
  }
}

}  // namespace

void Evaluator::add_input(int value, const Declared* declared) {
  inputs_.push_back({value, declared});
}

int Evaluator::enlist(const Unit& unit) {
  const auto known = std::find(units_.begin(), units_.end(), &unit);
  if (known != units_.end()) return static_cast<int>(known - units_.begin());
  units_.push_back(&unit);
  return static_cast<int>(units_.size()) - 1;
}

int Evaluator::read(const Type& type, const Value& value) {
  if (type.is(Type::Kind::unit)) return enlist(battle_[UnitId{to_string(value)}]);
  if (!type.is(Type::Kind::side)) return from_stated(pack_.words, type, value);
  return static_cast<int>(&battle_[SideId{to_string(value)}] - battle_.sides.data());
}

const Unit* Evaluator::unit(int value) const { return value < 0 ? nullptr : units_.at(value); }
const Side* Evaluator::side(int value) const {
  return value < 0 ? nullptr : &battle_.sides.at(value);
}

int Evaluator::wounds_of_each(const Unit& unit) const {
  return std::max(1, unit.number(kWounds, pack_.unit_parts.at(kWounds).value));
}

std::string Evaluator::text_of(const Type& type, int value) const {
  if (type.is(Type::Kind::unit)) return value < 0 ? "nobody" : unit(value)->name;
  if (type.is(Type::Kind::side)) return value < 0 ? "nobody" : side(value)->name;
  const std::string text = to_string(as_stated(pack_.words, type, value));
  return type.is(Type::Kind::word) ? in_words(text) : text;
}

bool Evaluator::in_the_fight(const Unit& unit) const {
  return !unit.gone() && !among(unit.status, pack_.out_of_fight);
}

// Neither of these two asks a question, so nothing is thrown past the restoring of the flags.
std::optional<int> Evaluator::if_given(const Formula& formula, const State& slots) {
  const bool was_trying = std::exchange(trying_, true);
  const bool had_lacked = std::exchange(lacked_, false);
  const int found = value(formula, slots);
  trying_ = was_trying;
  return std::exchange(lacked_, had_lacked) ? std::nullopt : std::optional(found);
}

std::optional<int> Evaluator::if_settled(const Formula& formula, const State& slots) {
  peeking_ = true;
  unsettled_ = false;
  const int found = value(formula, slots);
  peeking_ = false;
  return unsettled_ ? std::nullopt : std::optional(found);
}

int Evaluator::present(const Formula& formula, int value) {
  if (value != kMissing && value != kUnsettled) return value;
  (value == kMissing ? lacked_ : unsettled_) = true;
  const Type& type = formula.type;
  const bool named =
      type.is(Type::Kind::word) || type.is(Type::Kind::unit) || type.is(Type::Kind::side);
  return named ? kNobody : 0;
}

// A gap in a profile is most likely a slip, so it is not passed over in silence.
void Evaluator::miss(const std::string& owner, const Formula& formula) {
  if (trying_ || peeking_ || table_ == nullptr) return;
  const std::string text =
      owner + ": nothing is entered for " + formula.label + ", so it counts as none";
  if (among(text, missed_)) return;
  missed_.push_back(text);
  table_->warn("", text);
}

int Evaluator::stored(const Formula& formula, const Value* value) {
  return value != nullptr ? from_stated(pack_.words, formula.type, *value) : formula.value;
}

int Evaluator::of_input(const Formula& formula) {
  const auto [value, declared] = inputs_.at(formula.value);
  if (value != kMissing || declared == nullptr || !declared->asked || trying_) return value;
  if (peeking_ || table_ == nullptr) return kUnsettled;
  const FieldType& field = declared->field;
  return read(declared->type, read_value(field, field.name, table_->choose(field.name, "")));
}

int Evaluator::of_game(const Formula& formula) {
  switch (formula.op) {
    case Op::turn: return battle_.turn;
    case Op::phase: return pack_.words.find(battle_.phase);
    case Op::option: return stored(formula, find(*battle_.options, formula.name));
    case Op::active: {
      const Side* active = battle_.find(SideId{battle_.memory[kActiveSide]});
      return active != nullptr ? static_cast<int>(active - battle_.sides.data()) : kMissing;
    }
    case Op::weapon: return weapon_ ? 1 : kMissing;
    case Op::weapon_count: return weapon_ ? weapon_->count : kMissing;
    default: return weapon_ ? stored(formula, find(weapon_->values, formula.name)) : kMissing;
  }
}

int Evaluator::of_unit(const Formula& formula, const Unit& unit) {
  switch (formula.op) {
    case Op::figures: return unit.figures;
    case Op::casualties: return unit.casualties;
    case Op::full_strength: return bounded(unit.full_strength());
    case Op::status: return pack_.words.find(unit.status);
    case Op::type: return pack_.words.find(unit.type);
    case Op::in_fight: return in_the_fight(unit) ? 1 : 0;
    case Op::counter: return unit.counter(formula.name);
    case Op::owes: return battle_.owes(unit.id, formula.name) != nullptr ? 1 : 0;
    case Op::trait: return stored(formula, find(*unit.traits, formula.name));
    case Op::memo: {
      const Memory::Memo* memo = find(unit.memory.memos, formula.name);
      return stored(formula, memo != nullptr ? &memo->value : nullptr);
    }
    default: {
      const Side* own = battle_.find(unit.side);
      return own != nullptr ? static_cast<int>(own - battle_.sides.data()) : kMissing;
    }
  }
}

int Evaluator::of_side(const Formula& formula, const Side& side) {
  if (formula.op == Op::score) return side.score;
  if (formula.op == Op::side_counter) return side.counter(formula.name);
  // A new turn sees the hidden units too, and must not give their number away.
  int count = 0;
  for (const Unit& one : battle_.units) {
    if (one.side == side.id && !one.audience.secret() && in_the_fight(one)) ++count;
  }
  return count;
}

std::optional<Cell> Evaluator::cell_of(const Formula& look_up, const State& slots) {
  const ChartShape& chart = pack_.charts.at(look_up.value);
  Cell cell{chart.name};
  for (std::size_t i = 0; i < look_up.parts.size(); ++i) {
    const Headings& headings = chart.headings.at(i);
    const int key = value(look_up.parts[i], slots);
    std::string& heading = i == 0 ? cell.row : cell.column;
    if (headings.type.is(Type::Kind::word)) {
      if (!among(key, headings.type.words)) return std::nullopt;
      heading = pack_.words[key];
    } else {
      const std::vector<int>& highest = headings.highest;
      const auto band = std::lower_bound(highest.begin(), highest.end() - 1, key);
      heading = headings.names.at(band - highest.begin());
    }
  }
  return cell;
}

int Evaluator::of_chart(const Formula& formula, const State& slots) {
  if (peeking_ || table_ == nullptr) return kUnsettled;
  const std::optional<Cell> cell = cell_of(formula, slots);
  if (!cell || (trying_ && (lacked_ || !table_->known(*cell)))) return kMissing;
  return from_stated(pack_.words, formula.type, table_->cell(*cell));
}

// The parts are taken in order and only as far as needed, since each may ask a question.
int Evaluator::of_parts(const Formula& formula, const State& slots) {
  const std::vector<Formula>& parts = formula.parts;
  if (formula.op == Op::given) return if_given(parts[0], slots) ? 1 : 0;
  if (formula.op == Op::otherwise) {
    const std::optional<int> first = if_given(parts[0], slots);
    return first ? *first : value(parts[1], slots);
  }
  int result = value(parts[0], slots);
  switch (formula.op) {
    case Op::is_not: return result == 0 ? 1 : 0;
    case Op::size: return std::abs(result);
    case Op::to_dice: return packed({.plus = result});
    case Op::both: return result != 0 ? value(parts[1], slots) : 0;
    case Op::either: return result != 0 ? 1 : value(parts[1], slots);
    case Op::choose: return value(parts[result != 0 ? 1 : 2], slots);
    case Op::among:
      for (std::size_t i = 1; i < parts.size(); ++i) {
        if (value(parts[i], slots) == result) return 1;
      }
      return 0;
    default:
      for (std::size_t i = 1; i < parts.size(); ++i) {
        result = calculated(formula.op, result, value(parts[i], slots));
      }
      return result;
  }
}

int Evaluator::value(const Formula& formula, const State& slots) {
  const Op op = formula.op;
  if (op == Op::absent || op == Op::constant) return formula.value;
  if (op == Op::slot) return present(formula, slots[formula.value]);
  if (op == Op::input) return present(formula, of_input(formula));
  if (op <= Op::weapon_field) {
    const int found = of_game(formula);
    if (found == kMissing && weapon_ && op == Op::weapon_field) miss(weapon_->name, formula);
    return present(formula, found);
  }
  if (op <= Op::owes) {
    const Unit* subject = unit(value(formula.parts[0], slots));
    const int found = subject != nullptr ? of_unit(formula, *subject) : kMissing;
    if (found == kMissing && subject != nullptr && op == Op::trait) miss(subject->name, formula);
    return present(formula, found);
  }
  if (op <= Op::side_units) {
    const Side* subject = side(value(formula.parts[0], slots));
    return present(formula, subject != nullptr ? of_side(formula, *subject) : kMissing);
  }
  if (op == Op::chart) return present(formula, of_chart(formula, slots));
  return of_parts(formula, slots);
}

}  // namespace adjutant::rules::packs
