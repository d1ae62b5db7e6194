#include "lists/listed_values.h"

#include <fmt/core.h>

#include <optional>

#include "rules/among.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::lists {
namespace {

using Kind = rules::FieldType::Kind;

bool says_nothing(std::string_view value) {
  return rules::among(rules::lower(rules::plain_dashes(value)), {"", "-", "*", "n/a"});
}

// What follows the phrase in one of the items of "Heavy, Sustained Hits 2".
std::optional<std::string> after_phrase(std::string_view items, std::string_view phrase) {
  for (const std::string& item : rules::split(items, ",;")) {
    if (!rules::same_word(std::string_view(item).substr(0, phrase.size()), phrase)) continue;
    const std::string_view rest = std::string_view(item).substr(phrase.size());
    if (rest.empty() || rest.front() == ' ') return std::string(rules::trim(rest));
  }
  return std::nullopt;
}

std::string bare_rating(std::string_view value) {
  for (const std::string_view mark : {"\"", "”", "″", "+", "+"}) {
    if (value.ends_with(mark)) value.remove_suffix(mark.size());
  }
  return rules::plain_dashes(value);
}

std::optional<std::string> listed_text(const Profile& profile, const rules::FieldType& field,
                                       std::string_view name) {
  if (name == "*") return to_string(profile);
  const bool negated = name.starts_with('-');
  if (negated) name.remove_prefix(1);
  const std::size_t colon = name.find(':');
  const std::string* found = profile.find(rules::trim(name.substr(0, colon)));
  if (found == nullptr || says_nothing(*found)) return std::nullopt;

  std::optional<std::string> text = *found;
  if (colon != std::string_view::npos) {
    text = after_phrase(*found, rules::trim(name.substr(colon + 1)));
    if (!text) return std::nullopt;
    if (field.kind == Kind::flag) return "yes";
    if (text->empty()) return "1";
  }
  if (field.kind == Kind::text && field.tidy == nullptr) return text;
  // The range of a hand weapon is "Melee".
  if (field.kind != Kind::choice && rules::same_word(*text, "Melee")) return std::nullopt;
  const std::string rating = bare_rating(*text);
  const std::optional<int> number = rules::whole_number(rating);
  return negated && number ? std::to_string(-*number) : rating;
}

}  // namespace

rules::Named<rules::Value> listed_values(const Profile& profile,
                                         const std::vector<rules::FieldType>& fields,
                                         std::vector<std::string>& notes) {
  rules::Named<rules::Value> values;
  for (const rules::FieldType& field : fields) {
    for (const std::string& name : field.listed_as) {
      const std::optional<std::string> text = listed_text(profile, field, name);
      if (!text || text->empty()) continue;
      try {
        values[field.name] = rules::read_value(field, field.name, *text);
      } catch (const rules::Error&) {
        notes.push_back(fmt::format("{}: these rules cannot take {} for {}.", profile.name,
                                    rules::in_quotes(*text), rules::in_quotes(field.label)));
      }
      break;
    }
  }
  return values;
}

std::string to_string(const Profile& profile) {
  constexpr std::size_t kLongestValue = 80;
  constexpr std::size_t kLongestText = 400;
  std::vector<std::string> parts;
  for (const Characteristic& each : profile.characteristics) {
    if (says_nothing(each.value) || each.value.size() > kLongestValue) continue;
    parts.push_back(each.name + ' ' + each.value);
  }
  return rules::shortened(rules::join(parts, ", "), kLongestText);
}

}  // namespace adjutant::lists
