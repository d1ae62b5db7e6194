// Names and values as players read them. A player never sees an id, a field's name or notation.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/system.h"

namespace adjutant::rules {

// One of a system's own names, such as a phase or a choice: "road-march" gives "road march".
std::string in_words(std::string_view name);
// A label, to stand inside a sentence: "Figures lost" gives "figures lost".
std::string mid_sentence(std::string_view label);
// A label up to its first comma or colon.
std::string_view without_advice(std::string_view label);
// "no hits", "one hit", "two hits", "14 hits".
std::string counted_in_words(int number, std::string_view one, std::string_view many);
// "A, B and C".
std::string in_a_list(std::vector<std::string> items);

// The id itself, if the battle has no such unit, side, leader or brigade.
template <class T>
std::string name_of(const Battle& battle, const Id<T>& id) {
  const T* found = battle.find(id);
  return found != nullptr ? found->name : id.text;
}
// "the British" or "the Americans", but "France".
std::string with_article(const Side& side);

// A field's value: ids become names, and choices plain words. A person's own text stays as it is.
std::string value_in_words(const Battle& battle, const FieldType& type, const Value& value);
// Whom or what one of a family is for: of "roll-british", declared as "roll", it gives "British".
// Empty for the declared name itself.
std::string member_in_words(const Battle& battle, std::string_view declared, std::string_view name);
// The label of a step or a field, with whom it is for: "Initiative (British)".
template <class Type>
std::string label_for(const Battle& battle, const Type& type, std::string_view name) {
  const std::string member = member_in_words(battle, type.name, name);
  return member.empty() ? type.label : type.label + " (" + member + ")";
}
// The same inside a sentence, without the label's advice on filling it in: "Cards drawn, such as
// 1,1,3" gives "cards drawn".
template <class Type>
std::string phrase_for(const Battle& battle, const Type& type, std::string_view name) {
  const std::string member = member_in_words(battle, type.name, name);
  const std::string label = mid_sentence(without_advice(type.label));
  return member.empty() ? label : label + " (" + member + ")";
}
// "in good order", "shaken".
std::string status_in_words(std::string_view status);
// "two d8 figures", or "2 on their glory counter" for one that does not say what it counts.
std::string counter_in_words(const System& system, std::string_view counter, int count);
// "who tests first on equal losses: defender"
std::string option_in_words(const System& system, std::string_view option, const Value& value);
// "fire chart, heavy artillery, A"
std::string cell_in_words(const Cell& cell);
// Why it is owed. A cause may be the id of the leader at risk.
std::string cause_in_words(const Battle& battle, const Check& check);
// What the unit owes, without its cause: "morale" or "a reaction roll".
std::string owed_in_words(const System& system, const Check& check);

}  // namespace adjutant::rules
