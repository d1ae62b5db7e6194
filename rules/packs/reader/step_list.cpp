#include "rules/packs/reader/step_list.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/among.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::rules::packs {
namespace {

struct StepKind {
  std::string name;
  void (*read)(StepList&, Section&, const Node&, Step);
  bool in_a_new_turn = false;
};

const std::vector<StepKind> kStepKinds{
    {"value", read_value_step, true}, {"roll", read_roll_step},
    {"total", read_roll_step},        {"choose", read_roll_step},
    {"draw", read_draw_step},         {"damage", read_damage_step},
    {"lose", read_change_step, true}, {"wound", read_change_step, true},
    {"set", read_change_step, true},  {"add", read_change_step, true},
    {"owe", read_change_step, true},  {"excuse", read_change_step, true},
    {"refill", read_change_step},     {"note", read_remark_step, true},
    {"warn", read_remark_step, true}, {"bar", read_remark_step},
    {"refuse", read_remark_step}};

void read_step(StepList& list, const Node& node) {
  Section section(list.reader, node);
  if (node.kind != Node::Kind::table) return;
  const auto names_a_kind = [](const Node& entry) {
    return find_named(kStepKinds, entry.key) != nullptr;
  };
  const auto key = std::find_if(node.items.begin(), node.items.end(), names_a_kind);
  if (key == node.items.end()) {
    const Node& first = node.items.empty() ? node : node.items.front();
    return list.reader.mistakes.add(first.line, "",
                                    unknown("kind of step", first.key, names_of(kStepKinds)));
  }
  const StepKind& kind = *find_named(kStepKinds, key->key);
  if (list.described == nullptr && !kind.in_a_new_turn) {
    return list.reader.mistake(
        *key, "a new turn cannot do this: let it make units owe an action instead");
  }
  section.take(key->key);
  Step step;
  step.when = list.formula(section, "when", Type{Type::Kind::flag});
  step.rule = section.rule(list.rule);
  kind.read(list, section, *key, std::move(step));
  for (auto other = key + 1; other != node.items.end(); ++other) {
    if (!names_a_kind(*other)) continue;
    section.take(other->key);
    list.reader.mistake(*other,
                        "a step does one thing: start another with a new [[...steps]] heading");
  }
  section.finish();
}

// The range is what the value can come to, so that a ruling can restate it.
FieldType field_for(const Words& words, const ValueStep& value, const std::string& label) {
  if (value.type.is(Type::Kind::flag)) return field::flag(value.name, label);
  if (value.type.is(Type::Kind::word))
    return field::choice(value.name, label, words.of(value.type));
  const int least = value.min.op == Formula::Op::constant ? value.min.value : -kMaxNumber;
  const bool fixed = value.max.op == Formula::Op::constant &&
                     (!value.min || value.min.op == Formula::Op::constant);
  return field::number(value.name, label, least,
                       fixed ? std::max(least, value.max.value) : kMaxNumber);
}

}  // namespace

void StepList::read(const Node* steps) {
  for (const Node& node : reader.items(steps)) read_step(*this, node);
  if (procedure.slots > kMaxSlots) {
    reader.mistake(
        *steps, fmt::format("over the limit of {} results an action: split it in two", kMaxSlots));
  }
}

std::size_t StepList::add(Step step, std::size_t slots) {
  if (described != nullptr && !step.rule.empty() && !among(step.rule, described->rules)) {
    described->rules.push_back(step.rule);
  }
  step.first_slot = procedure.slots;
  step.slots = slots;
  procedure.slots += slots;
  return procedure.steps.emplace_back(std::move(step)).first_slot;
}

Formula StepList::add_value(Step step, const std::string& label) {
  auto& value = std::get<ValueStep>(step.does);
  const Type type = value.type;
  const bool can_be_stated =
      type.is(Type::Kind::number) || type.is(Type::Kind::word) || type.is(Type::Kind::flag);
  if (described == nullptr || !can_be_stated) value.name.clear();
  if (!value.name.empty()) {
    described->calculations.push_back(field_for(reader.pack.words, value, label));
    if (!step.outcome.empty()) described->outcomes.push_back(described->calculations.back());
  }
  return slot_formula(add(std::move(step), 1), type, mid_sentence(without_advice(label)));
}

Formula StepList::formula(Section& section, std::string_view key,
                          const std::optional<Type>& wanted) {
  const Node* node = section.take(key);
  return node != nullptr ? reader.formula(*node, scope, wanted) : Formula{};
}

Formula StepList::needed(Section& section, std::string_view key, std::string_view what,
                         const std::optional<Type>& wanted) {
  if (section.need(key, what) == nullptr) return constant({Type::Kind::mistaken}, 0);
  return formula(section, key, wanted);
}

std::string StepList::new_name(const Node& node, bool is_a_value) {
  std::string name = composed(reader.text(node));
  if (!reader.is_name(node, name,
                      {"unit", "target", "weapon", "side", "rule", "outcome", "option", "chart"})) {
    return name;
  }
  const Formula* known = find(scope, name);
  const bool calculated =
      described != nullptr && find_named(described->calculations, name) != nullptr;
  if (calculated || (known != nullptr && (!is_a_value || known->op != Formula::Op::input))) {
    reader.mistake(node, in_quotes(name) + " is in use already: choose another name");
  } else if (!is_a_value) {
    claim(node, name);
  }
  return name;
}

void StepList::claim(const Node& node, const std::string& field) {
  if (among(field, fields))
    reader.mistake(node, in_quotes(field) + " is in use already: choose another name");
  fields.push_back(field);
}

Formula slot_formula(std::size_t slot, Type type, std::string label) {
  return {Formula::Op::slot, std::move(type), static_cast<int>(slot), "", std::move(label)};
}

Formula both(Formula first, Formula second) {
  if (!first || !second) return first ? first : second;
  return combined(Formula::Op::both, Type::Kind::flag, {std::move(first), std::move(second)});
}

Formula negated(Formula flag) {
  return combined(Formula::Op::is_not, Type::Kind::flag, {std::move(flag)});
}

}  // namespace adjutant::rules::packs
