#include "fuzz/improviser.h"

#include <algorithm>

#include "fuzz/promises.h"
#include "fuzz/samples.h"
#include "rules/text.h"

namespace adjutant::fuzz {
namespace {

using Kind = rules::FieldType::Kind;

void set(rules::Entry& entry, rules::Field field) {
  std::erase_if(entry.fields, [&](const rules::Field& old) { return old.name == field.name; });
  entry.fields.push_back(std::move(field));
}

}  // namespace

Improviser::Improviser(const rules::System& system, const std::vector<rules::Entry>& entries,
                       unsigned seed)
    : system_(system), random_(seed) {
  for (const rules::Entry& entry : entries) {
    for (const rules::Field& field : entry.fields) {
      if (field.name == "id") ids_[entry.verb].push_back(field.value);
    }
  }
}

rules::Entry Improviser::entry() {
  const rules::ActionType& type = system_.actions[below(system_.actions.size())];
  rules::Entry entry{type.name};
  for (const rules::FieldType& fact : type.facts) {
    if (fact.required || one_in(type.facts.size())) set(entry, stated("", fact));
  }
  for (const rules::StepType& step : type.steps) {
    if (!one_in(4)) set(entry, roll(step));
  }
  while (one_in(2)) set(entry, field(type));
  return entry;
}

rules::Field Improviser::field(const rules::ActionType& type) {
  const auto any = [&](const auto& all) -> const auto& { return all[below(all.size())]; };
  const std::size_t kind = below(12);
  if (kind < 3 && !type.facts.empty()) return stated("", any(type.facts));
  if (kind < 5 && !type.steps.empty()) return roll(any(type.steps));
  if (kind < 6 && !type.decisions.empty()) return stated("", any(type.decisions));
  if (kind < 8 && !type.calculations.empty()) return stated("rule.", any(type.calculations));
  if (kind < 9 && !type.outcomes.empty()) return stated("outcome.", any(type.outcomes));
  if (kind < 10 && !system_.options.empty()) return stated("option.", any(system_.options).field);
  if (kind < 11 && !system_.charts.empty()) return cell(any(system_.charts));
  return aside();
}

void Improviser::vary(rules::Entry& entry) {
  const rules::ActionType* type = rules::find_named(system_.actions, entry.verb);
  if (type != nullptr && !one_in(4)) return set(entry, field(*type));
  if (entry.fields.empty()) return;
  std::string& text = entry.fields[below(entry.fields.size())].value;
  text = mutated(text);
}

int Improviser::number(int min, int max) {
  const int small = static_cast<int>(below(12));
  return std::clamp(pick<int>({min, max, max - 1, -small, small, small}), min, max);
}

std::string Improviser::id(const std::string& verb) {
  return ids_[verb].empty() || one_in(30) ? "nobody" : pick(ids_[verb]);
}

std::string Improviser::list(const std::function<std::string()>& item) {
  std::string text = item();
  while (one_in(2)) text += "," + item();
  return text;
}

std::string Improviser::value(const rules::FieldType& type) {
  if (!type.examples.empty() && !one_in(3)) return rules::to_string(pick(type.examples));
  switch (type.kind) {
    case Kind::number: return std::to_string(number(type.min, type.max));
    case Kind::distance: return pick<std::string>({"0", "0.01", "4", "12.5", "30", "10000"});
    case Kind::flag: return one_in(3) ? "no" : "yes";
    case Kind::choice: return pick(type.choices);
    case Kind::choices: return list([&] { return pick(type.choices); });
    case Kind::unit: return id("unit");
    case Kind::units: return list([&] { return id("unit"); });
    case Kind::side: return id("side");
    case Kind::leader: return id("leader");
    case Kind::brigade: return id("brigade");
    case Kind::word:
    case Kind::text: break;
  }
  return pick<std::string>(
      {"x", "1", "1000000", id("unit"), pick(rules::names_of(system_.statuses)),
       pick(rules::names_of(system_.counters)), pick(rules::names_of(system_.actions))});
}

std::string Improviser::name_of(const std::string& name, bool family) {
  if (!family || one_in(3)) return name;
  return name + "-" + pick<std::string>({id("unit"), id("side"), id("leader"), "d6", "d8", "2"});
}

rules::Field Improviser::stated(const std::string& prefix, const rules::FieldType& type) {
  return {prefix + name_of(type.name, type.family), value(type)};
}

rules::Field Improviser::roll(const rules::StepType& step) {
  const std::string name = name_of(step.name, step.family);
  if (one_in(5)) return {name + ".count", std::to_string(number(0, 2 * rules::kMaxDice))};
  if (one_in(8)) return {name + ".total", std::to_string(number(0, rules::kMaxNumber))};
  if (one_in(30)) return {name + pick<std::string>({".of", ".on"}), std::to_string(number(1, 6))};
  const rules::Die die = step.die.value_or(rules::kD6);
  std::vector<int> faces(pick<std::size_t>({1, 2, 4, 12, 12}));
  for (int& face : faces) face = die.face(static_cast<int>(below(die.sides)));
  return {name, rules::join(faces, ",")};
}

rules::Field Improviser::cell(const rules::ChartType& chart) {
  return {
      rules::field_name({chart.name, value(chart.row), chart.column ? value(*chart.column) : ""}),
      value(chart.value)};
}

rules::Field Improviser::aside() {
  return pick<rules::Field>({{"secret", "umpire"},
                             {"secret", id("side")},
                             {"secret", "person:Ann"},
                             {"source", "server"},
                             {"source", "simulated"},
                             {"as", "volley"},
                             {"why", "Agreed"},
                             {"dispute", "Out of range"}});
}

std::vector<rules::Entry> entries_of(std::string_view notation) {
  std::vector<rules::Entry> entries;
  accepted([&] {
    rules::read_notation(notation, [&](const rules::Entry& entry) { entries.push_back(entry); });
  });
  return entries;
}

}  // namespace adjutant::fuzz
