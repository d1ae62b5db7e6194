#include <algorithm>

#include "rules/notation/actions.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

using TypedFields = std::vector<TypedField>;

void add_text(TypedFields& fields, std::string name, const std::string& text) {
  if (!text.empty()) fields.push_back({std::move(name), text});
}

void add_value(TypedFields& fields, std::string name, const Value& value) {
  std::visit([&](const auto& plain) { fields.push_back({std::move(name), plain}); }, value);
}

// The names in `stated`, in the order that the description gives them.
template <class T, class Type>
std::vector<std::string> in_order(const Named<T>& stated, const std::vector<Type>& types) {
  std::vector<std::string> ordered;
  for (const auto& entry : stated) ordered.push_back(entry.first);
  const auto place = [&](const std::string& name) {
    const Type* type = find_named(types, name);
    return type != nullptr ? type - types.data() : std::ssize(types);
  };
  std::stable_sort(ordered.begin(), ordered.end(),
                   [&](const auto& a, const auto& b) { return place(a) < place(b); });
  return ordered;
}

void add_values(TypedFields& fields, const std::string& prefix, const Named<Value>& stated,
                const std::vector<FieldType>& types) {
  for (const std::string& name : in_order(stated, types)) {
    add_value(fields, prefix + name, stated.at(name));
  }
}

// An action with surplus faces and no number of dice would read back as having rolled them all.
void add_defaults_against_implied(TypedFields& fields, const ActionType& type,
                                  const Action& action) {
  if (type.implied_facts == nullptr) return;
  for (const auto& implied : type.implied_facts(action)) {
    const std::optional<Value>& fallback = find_named(type.facts, implied.first)->fallback;
    if (fallback) add_value(fields, implied.first, *fallback);
  }
}

// One word if all the faces have the same source, and nothing if that goes without saying.
std::string sources_of(const Roll& roll, Source usual) {
  const Source first = roll.faces.empty() ? roll.source : roll.faces.front().source;
  if (std::all_of(roll.faces.begin(), roll.faces.end(),
                  [&](const Face& face) { return face.source == first; })) {
    return first == usual ? "" : to_string(first);
  }
  std::vector<std::string> words;
  words.reserve(roll.faces.size());
  for (const Face& face : roll.faces) words.push_back(to_string(face.source));
  return join(words, ",");
}

void add_roll(TypedFields& fields, const std::string& step, const Roll& roll, bool server_rolls) {
  const std::vector<std::string> names = face_names(roll.faces);
  add_text(fields, step, join(names, ","));
  if (!roll.faces.empty() && names.empty()) fields.push_back({step, values(roll.faces)});
  if (roll.count) fields.push_back({step + ".count", *roll.count});
  if (roll.total) fields.push_back({step + ".total", *roll.total});
  for (const auto& [part, count] : roll.parts) fields.push_back({step + "." + part, count});
  if (roll.of) fields.push_back({step + ".of", *roll.of});
  if (roll.on && roll.on->any()) fields.push_back({step + ".on", listed(*roll.on)});
  if (roll.on && roll.on->none()) add_text(fields, step + ".on", "none");
  if (roll.again.any()) fields.push_back({step + ".again", listed(roll.again)});
  if (roll.critical_on.any()) fields.push_back({step + ".critical-on", listed(roll.critical_on)});
  if (roll.keep != 0) fields.push_back({step + ".keep", roll.keep});
  std::string sources = sources_of(roll, Source::table);
  if (sources.empty() && server_rolls) sources = to_string(Source::table);
  add_text(fields, step + ".source", sources);
  add_text(fields, step + ".by", roll.by);
}

}  // namespace

std::vector<TypedField> fields_of(const System& system, const Action& action) {
  const ActionType& type = system.action(action.verb);
  TypedFields fields;
  add_values(fields, "", action.facts, type.facts);
  add_defaults_against_implied(fields, type, action);
  for (const auto& [name, value] : action.options) add_value(fields, "option." + name, value);
  for (const auto& [cell, value] : action.cells) add_value(fields, field_name(cell), value);
  add_values(fields, "rule.", action.rulings, type.calculations);
  add_text(fields, "why", action.why);
  for (const std::string& step : in_order(action.rolls, type.steps)) {
    add_roll(fields, step, action.rolls.at(step), action.server_rolls);
  }
  if (action.server_rolls) add_text(fields, "source", to_string(Source::server));
  add_values(fields, "", action.decisions, type.decisions);
  add_values(fields, "outcome.", action.outcomes, type.outcomes);
  if (action.audience.secret()) add_text(fields, "secret", to_string(action.audience));
  if (action.dispute) {
    fields.push_back({"dispute", action.dispute->claim});
    add_text(fields, "dispute.what-if", action.dispute->what_if);
    add_text(fields, "dispute.decision", action.dispute->decision);
  }
  add_text(fields, "because", action.because);
  add_text(fields, "as", action.label);
  return fields;
}

Entry entry_of(const System& system, const Action& action) {
  const Overloaded as_text{[](int number) { return std::to_string(number); },
                           [](const std::string& text) { return text; },
                           [](const std::vector<int>& faces) { return join(faces, ","); }};
  Entry entry{action.verb};
  for (const TypedField& field : fields_of(system, action)) {
    entry.fields.push_back({field.name, std::visit(as_text, field.value)});
  }
  return entry;
}

}  // namespace adjutant::rules
