#include "rules/words.h"

#include <algorithm>
#include <array>

#include "rules/concat.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }

std::string with_spaces(std::string words) {
  for (std::size_t i = words.find('-', 1); i < words.size() - 1; i = words.find('-', i + 1)) {
    // The hyphen stays in "-1", "0-4" and "6-pounder".
    const char before = words[i - 1];
    if (is_small_letter(before) || (before >= 'A' && before <= 'Z')) words[i] = ' ';
  }
  return words;
}

template <class T>
std::string names_in(const Battle& battle, const Value& ids) {
  std::vector<std::string> names;
  for (const Id<T>& id : list_in<Id<T>>(ids)) names.push_back(name_of(battle, id));
  return in_a_list(names);
}

}  // namespace

std::string in_words(std::string_view name) { return with_spaces(std::string(name)); }

std::string mid_sentence(std::string_view label) {
  const bool abbreviation = label.size() > 1 && !is_small_letter(label[1]) && label[1] != ' ';
  if (abbreviation) return std::string(label);
  return concat({lower(label.substr(0, 1)), label.substr(std::min<std::size_t>(1, label.size()))});
}

std::string counted_in_words(int number, std::string_view one, std::string_view many) {
  static constexpr std::array kSmall{"no",  "one",   "two",   "three", "four", "five",
                                     "six", "seven", "eight", "nine",  "ten"};
  if (number < 0 || number >= std::ssize(kSmall)) return counted(number, one, many);
  return concat({kSmall.at(number), " ", number == 1 ? one : many});
}

std::string in_a_list(std::vector<std::string> items) {
  if (items.size() < 2) return items.empty() ? "" : std::move(items.front());
  const std::string last = std::move(items.back());
  items.pop_back();
  return concat({join(items, ", "), " and ", last});
}

std::string with_article(const Side& side) {
  const std::string name = lower(side.name);
  const auto endings = {"s", "ish", "ch", "ese"};
  const bool a_people = std::any_of(endings.begin(), endings.end(),
                                    [&](const char* ending) { return name.ends_with(ending); });
  const bool needs_none = name.starts_with("the ") || name.find('\'') != std::string::npos;
  const auto adjectives = {"ican", "ssian", "trian"};
  const bool one_of_a_people =
      std::any_of(adjectives.begin(), adjectives.end(),
                  [&](const char* ending) { return name.ends_with(ending); });
  if (one_of_a_people && !needs_none) return "the " + side.name + "s";
  return a_people && !needs_none ? "the " + side.name : side.name;
}

std::string value_in_words(const Battle& battle, const FieldType& type, const Value& value) {
  switch (type.kind) {
    case FieldType::Kind::unit: return name_of(battle, UnitId{to_string(value)});
    case FieldType::Kind::units: return names_in<Unit>(battle, value);
    case FieldType::Kind::side: return name_of(battle, SideId{to_string(value)});
    case FieldType::Kind::leader: return name_of(battle, LeaderId{to_string(value)});
    case FieldType::Kind::brigade: return name_of(battle, BrigadeId{to_string(value)});
    case FieldType::Kind::choice: return in_words(to_string(value));
    case FieldType::Kind::choices: return in_words(in_a_list(list_in<std::string>(value)));
    default: return to_string(value);
  }
}

std::string member_in_words(const Battle& battle, std::string_view declared,
                            std::string_view name) {
  if (name.size() <= declared.size()) return "";
  const std::string member(name.substr(declared.size() + 1));
  if (const Side* side = battle.find(SideId{member})) return side->name;
  if (const Leader* leader = battle.find(LeaderId{member})) return leader->name;
  if (const Unit* unit = battle.find(UnitId{member})) return unit->name;
  // A unit's dice of one kind, as in "hit-33rd-d8", or its number against one enemy.
  for (std::size_t dash = member.rfind('-'); dash != std::string::npos && dash > 0;
       dash = member.rfind('-', dash - 1)) {
    const Unit* unit = battle.find(UnitId{member.substr(0, dash)});
    if (unit == nullptr) continue;
    const std::string rest = member.substr(dash + 1);
    const Unit* enemy = battle.find(UnitId{rest});
    return enemy != nullptr ? concat({unit->name, " against ", enemy->name})
                            : concat({unit->name, ", ", rest});
  }
  return in_words(member);
}

std::string_view without_advice(std::string_view label) {
  return label.substr(0, label.find_first_of(",:"));
}

std::string status_in_words(std::string_view status) {
  return status == kGood ? "in good order" : in_words(status);
}

std::string counter_in_words(const System& system, std::string_view counter, int count) {
  const FieldType* type = find_named(system.counters, counter);
  if (type != nullptr && !type->many.empty()) return counted_in_words(count, type->one, type->many);
  return concat({std::to_string(count), " on their ", in_words(counter), " counter"});
}

std::string option_in_words(const System& system, std::string_view option, const Value& value) {
  for (const OptionType& type : system.options) {
    if (type.field.name != option) continue;
    const bool text = type.field.kind == FieldType::Kind::text;
    const std::string_view label = text ? without_advice(type.field.label) : type.field.label;
    return concat({mid_sentence(label), ": ", in_words(join(list_in<std::string>(value), ", "))});
  }
  return in_words(concat({option, ": ", to_string(value)}));
}

std::string cell_in_words(const Cell& cell) { return with_spaces(to_string(cell)); }

std::string cause_in_words(const Battle& battle, const Check& check) {
  const Leader* leader = battle.find(LeaderId{check.cause});
  return leader != nullptr ? leader->name : in_words(check.cause);
}

std::string owed_in_words(const System& system, const Check& check) {
  const ActionType* type = find_named(system.actions, check.verb);
  return type != nullptr && !type->owed_as.empty() ? type->owed_as : in_words(check.verb);
}

}  // namespace adjutant::rules
