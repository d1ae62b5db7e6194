#include "replay/analysis/unit_outcome.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <string_view>

#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::replay {
namespace {

constexpr std::size_t kUnitsSpelled = 3;

// The statuses that a unit comes into by its own doing. English, not rules: any other is done to
// it.
struct OwnDoing {
  std::string_view status;
  std::string_view verb;
  std::string_view participle;
};
constexpr std::array kOwnDoings{
    OwnDoing{"routed", "rout", "routing"}, OwnDoing{"broken", "break", "breaking"},
    OwnDoing{"halted", "halt", "halting"}, OwnDoing{"surrendered", "surrender", "surrendering"},
    OwnDoing{rules::kWithdrawn, "leave the table", "withdrawing"}};

// A change of status tells more than any number of figures.
std::pair<bool, int> importance_of(const UnitDifference& difference) {
  const UnitOutcome a = difference.a.value_or(UnitOutcome{});
  const UnitOutcome b = difference.b.value_or(UnitOutcome{});
  return {a.status != b.status, std::abs(a.figures - b.figures)};
}

bool same_outcome(const rules::Unit& a, const rules::Unit& b) {
  return a.figures == b.figures && a.status == b.status && a.counters == b.counters;
}

}  // namespace

UnitOutcome outcome_of(const rules::Unit& unit) {
  return {unit.figures, unit.status, unit.counters};
}

std::string to_string(const UnitOutcome& outcome) {
  std::string text = fmt::format("{}, {}", outcome.figures, outcome.status);
  for (const auto& [name, count] : outcome.counters) text += fmt::format(", {} {}", name, count);
  return text;
}

std::string coming_into(const std::string& status) {
  for (const OwnDoing& doing : kOwnDoings) {
    if (status == doing.status) return std::string(doing.participle);
  }
  return (status.ends_with("ing") ? "" : "being ") + rules::in_words(status);
}

std::string ending_in(const std::string& status) {
  for (const OwnDoing& doing : kOwnDoings) {
    if (status == doing.status) return std::string(doing.verb);
  }
  return (status == rules::kDestroyed ? "are " : "end ") + rules::in_words(status);
}

std::string status_change(const std::string& a, const std::string& b) {
  if (a.empty() || b.empty()) return b.empty() ? "are not in the battle" : "are in the battle";
  if (b == rules::kGood) return "hold instead of " + coming_into(a);
  return fmt::format("are {} instead of {}", rules::in_words(b),
                     a == rules::kGood ? "holding" : rules::in_words(a));
}

std::string format_range(rules::Bounds bounds) {
  return bounds.low == bounds.high ? std::to_string(bounds.low)
                                   : fmt::format("{} to {}", bounds.low, bounds.high);
}

std::vector<UnitDifference> differences(const rules::Battle& a, const rules::Battle& b) {
  std::map<std::string_view, const rules::Unit*> only_in_b;
  for (const rules::Unit& unit : b.units) only_in_b[unit.id.text] = &unit;

  std::vector<UnitDifference> found;
  for (const rules::Unit& unit : a.units) {
    const auto other = only_in_b.extract(unit.id.text);
    if (other && same_outcome(unit, *other.mapped())) continue;
    found.push_back({unit.id, unit.name, unit.side, outcome_of(unit),
                     other ? std::optional(outcome_of(*other.mapped())) : std::nullopt});
  }
  for (const auto& [id, unit] : only_in_b) {
    found.push_back({unit->id, unit->name, unit->side, std::nullopt, outcome_of(*unit)});
  }
  return found;
}

std::vector<std::string> number_changes(const rules::System& system, const UnitOutcome& a,
                                        const UnitOutcome& b) {
  std::vector<std::string> changes;
  const auto add = [&](int was, int now, const std::string& one, const std::string& many) {
    if (was == now) return;
    changes.push_back(fmt::format("{} where there {} {}", rules::counted(now, one, many),
                                  was == 1 ? "was" : "were", was));
  };
  add(a.figures, b.figures, "figure", "figures");
  rules::Named<std::pair<int, int>> counters;
  for (const auto& [name, count] : a.counters) counters[name].first = count;
  for (const auto& [name, count] : b.counters) counters[name].second = count;
  for (const auto& [name, counts] : counters) {
    const rules::FieldType* type = rules::find_named(system.counters, name);
    const bool named = type != nullptr && !type->many.empty();
    const std::string plain = fmt::format("on their {} counter", rules::in_words(name));
    add(counts.first, counts.second, named ? type->one : plain, named ? type->many : plain);
  }
  return changes;
}

std::string to_string(const UnitDifference& difference, const rules::System& system) {
  if (!difference.b) return difference.name + " are not in the battle";
  const UnitOutcome& b = *difference.b;
  if (!difference.a) {
    return fmt::format("{} are in the battle, with {}", difference.name,
                       rules::counted(b.figures, "figure", "figures"));
  }
  const UnitOutcome& a = *difference.a;
  const std::string numbers = rules::join(number_changes(system, a, b), ", and ");
  if (a.status == b.status) return fmt::format("{} have {}", difference.name, numbers);
  return fmt::format("{} {}{}{}", difference.name, status_change(a.status, b.status),
                     numbers.empty() ? "" : ", with ", numbers);
}

std::string to_string(std::vector<UnitDifference> differences, const rules::System& system) {
  std::stable_sort(differences.begin(), differences.end(), [](const auto& x, const auto& y) {
    return importance_of(x) > importance_of(y);
  });
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < std::min(differences.size(), kUnitsSpelled); ++i) {
    parts.push_back(to_string(differences[i], system));
  }
  if (const int rest = static_cast<int>(differences.size() - parts.size()); rest > 0) {
    parts.push_back("and " + rules::counted(rest, "more unit differs", "more units differ"));
  }
  return rules::join(parts, "; ");
}

}  // namespace adjutant::replay
