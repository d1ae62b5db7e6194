// The step that works out a value: a sum with its modifiers, or the first case that applies.
#include "rules/among.h"
#include "rules/packs/reader/step_list.h"

namespace adjutant::rules::packs {
namespace {

// Each case is an `if`, and the last is the `else` of them all.
Formula read_cases(StepList& list, const Node& cases, std::optional<Type> wanted) {
  std::vector<std::pair<Formula, Formula>> all;
  Type type = wanted.value_or(Type{Type::Kind::mistaken});
  const Nodes nodes = list.reader.items(&cases);
  for (const Node& node : nodes) {
    Section section(list.reader, node);
    Formula when = list.formula(section, "when", Type{Type::Kind::flag});
    Formula is = list.needed(section, "is", "the value in this case", wanted);
    section.finish();
    if (static_cast<bool>(when) == (&node == &nodes.back())) {
      list.reader.mistake(
          node, "every case but the last has a when, and the last is for when none applies");
    }
    if (!wanted && !is.type.is(Type::Kind::mistaken)) wanted = type = Type{is.type.kind};
    for (const int word : is.type.words) {
      if (!among(word, type.words)) type.words.push_back(word);
    }
    all.emplace_back(std::move(when), std::move(is));
  }
  if (all.empty()) {
    if (cases.kind == Node::Kind::list) list.reader.mistake(cases, "list at least one");
    return constant({Type::Kind::mistaken}, 0);
  }
  Formula rest = std::move(all.back().second);
  for (std::size_t i = all.size() - 1; i-- > 0;) {
    Formula choice{Formula::Op::choose};
    choice.parts.push_back(std::move(all[i].first));
    choice.parts.push_back(std::move(all[i].second));
    choice.parts.push_back(std::move(rest));
    rest = std::move(choice);
  }
  rest.type = type;
  return rest;
}

}  // namespace

Modifier term_of(Formula amount, std::string reason, const std::string& rule) {
  if (reason.empty() && amount.op != Formula::Op::chart) {
    reason = amount.label.empty() ? "by the rules" : amount.label;
  }
  return {std::move(amount), {}, std::move(reason), rule};
}

void read_modifiers(StepList& list, Section& section, const std::string& rule, ValueStep& value) {
  for (const Node& node : list.reader.items(section.take("modifiers"))) {
    Section modifier(list.reader, node);
    Formula amount = list.needed(modifier, "add", "how much, with a minus to take away", Type{});
    Formula when = list.formula(modifier, "when", Type{Type::Kind::flag});
    std::string reason = modifier.text("reason", amount.label.empty() ? when.label : "");
    const std::string cited = modifier.rule(rule);
    value.terms.push_back(term_of(std::move(amount), std::move(reason), cited));
    value.terms.back().when = std::move(when);
    modifier.finish();
  }
}

void finish_value(StepList& list, Section& section, const std::string& name,
                  const std::string& label, Step step) {
  auto& value = std::get<ValueStep>(step.does);
  value.name = name;
  if (value.type.is(Type::Kind::number) || value.type.is(Type::Kind::mistaken)) {
    value.min = list.formula(section, "min", Type{});
    value.max = list.formula(section, "max", Type{});
  }
  const bool thing = value.type.is(Type::Kind::unit) || value.type.is(Type::Kind::side) ||
                     value.type.is(Type::Kind::dice);
  if (list.described != nullptr && !thing) {
    if (section.flag("outcome")) step.outcome = name;
    if (step.outcome.empty() && section.flag("hidden")) value.name.clear();
    if (!step.outcome.empty() && find_named(list.described->outcomes, name) != nullptr) {
      list.reader.mistake(section.node(), "two outcomes have the same name");
    }
  }
  list.scope[name] = list.add_value(std::move(step), label);
}

void read_value_step(StepList& list, Section& section, const Node& key, Step step) {
  const std::string name = list.new_name(key, true);
  const std::string label = section.text("label", label_from(name));
  std::optional<Type> wanted;
  if (const Node* choices = section.take("choices"))
    wanted = list.reader.pack.words.type_of(list.reader.words(choices));
  const bool is_a_sum = section.take("modifiers") != nullptr;
  if (is_a_sum && !wanted) wanted = Type{};

  Formula is = list.formula(section, "is", wanted);
  if (const Node* cases = section.take("cases")) {
    if (is) list.reader.mistake(*cases, "give either is or cases, not both");
    is = read_cases(list, *cases, wanted);
  } else if (!is && !is_a_sum) {
    is = list.needed(section, "is", "its formula. Or give cases or modifiers", wanted);
  }
  ValueStep value{.type = is ? is.type : Type{}};
  if (wanted && !wanted->words.empty()) value.type = *wanted;
  if (is_a_sum && !wanted->is(Type::Kind::number))
    list.reader.mistake(key, "only a number has modifiers");
  std::string reason = section.text("reason");
  if (is) value.terms.push_back(term_of(std::move(is), std::move(reason), step.rule));
  read_modifiers(list, section, step.rule, value);
  step.does = std::move(value);
  finish_value(list, section, name, label, std::move(step));
}

}  // namespace adjutant::rules::packs
