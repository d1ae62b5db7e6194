#include "replay/review/fate.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <string_view>

#include "rules/text.h"

namespace adjutant::replay {
namespace {

constexpr std::size_t kUnitsSpelled = 3;

// What a unit does to come into a status. English, not rules: any other status is done to it.
std::string coming_into(const std::string& status) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kOwnDoing{
      {{"routed", "routing"},
       {"broken", "breaking"},
       {"halted", "halting"},
       {"surrendered", "surrendering"},
       {"withdrawn", "withdrawing"}}};
  for (const auto& [state, doing] : kOwnDoing) {
    if (status == state) return std::string(doing);
  }
  return status.ends_with("ing") ? status : "being " + status;
}

std::string status_change(const std::string& a, const std::string& b) {
  if (b == rules::kGood) return "hold instead of " + coming_into(a);
  return fmt::format("are {} instead of {}", b, a == rules::kGood ? "holding" : a);
}

std::vector<std::string> number_changes(const Fate& a, const Fate& b) {
  std::vector<std::string> changes;
  if (a.figures != b.figures) {
    changes.push_back(fmt::format("{} where there {} {}",
                                  rules::counted(b.figures, "figure", "figures"),
                                  a.figures == 1 ? "was" : "were", a.figures));
  }
  rules::Named<std::pair<int, int>> counters;
  for (const auto& [name, count] : a.counters) counters[name].first = count;
  for (const auto& [name, count] : b.counters) counters[name].second = count;
  for (const auto& [name, counts] : counters) {
    if (counts.first == counts.second) continue;
    changes.push_back(fmt::format("{} at {} where it was {}", name, counts.second, counts.first));
  }
  return changes;
}

// A change of status tells more than any number of figures.
std::pair<bool, int> weight_of(const UnitDifference& difference) {
  const Fate a = difference.a.value_or(Fate{});
  const Fate b = difference.b.value_or(Fate{});
  return {a.status != b.status, std::abs(a.figures - b.figures)};
}

bool same_fate(const rules::Unit& a, const rules::Unit& b) {
  return a.figures == b.figures && a.status == b.status && a.counters == b.counters;
}

}  // namespace

Fate fate_of(const rules::Unit& unit) { return {unit.figures, unit.status, unit.counters}; }

std::string spell(const Fate& fate) {
  std::string text = fmt::format("{}, {}", fate.figures, fate.status);
  for (const auto& [name, count] : fate.counters) text += fmt::format(", {} {}", name, count);
  return text;
}

std::string spell_status(const std::string& status) {
  return status == rules::kGood ? "in good order" : status;
}

std::vector<UnitDifference> differences(const rules::Battle& a, const rules::Battle& b) {
  std::map<std::string_view, const rules::Unit*> only_in_b;
  for (const rules::Unit& unit : b.units) only_in_b[unit.id.text] = &unit;

  std::vector<UnitDifference> found;
  for (const rules::Unit& unit : a.units) {
    const auto other = only_in_b.extract(unit.id.text);
    if (other && same_fate(unit, *other.mapped())) continue;
    found.push_back({unit.id, unit.name, unit.side, fate_of(unit),
                     other ? std::optional(fate_of(*other.mapped())) : std::nullopt});
  }
  for (const auto& [id, unit] : only_in_b) {
    found.push_back({unit->id, unit->name, unit->side, std::nullopt, fate_of(*unit)});
  }
  return found;
}

std::string spell(const UnitDifference& difference) {
  if (!difference.b) return difference.name + " are not in the battle";
  const Fate& b = *difference.b;
  if (!difference.a) {
    return fmt::format("{} are in the battle, with {}", difference.name,
                       rules::counted(b.figures, "figure", "figures"));
  }
  const Fate& a = *difference.a;
  const std::string numbers = rules::join(number_changes(a, b), " and ");
  if (a.status == b.status) return fmt::format("{} have {}", difference.name, numbers);
  return fmt::format("{} {}{}{}", difference.name, status_change(a.status, b.status),
                     numbers.empty() ? "" : ", with ", numbers);
}

std::string spell(std::vector<UnitDifference> differences) {
  std::stable_sort(differences.begin(), differences.end(),
                   [](const auto& x, const auto& y) { return weight_of(x) > weight_of(y); });
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < std::min(differences.size(), kUnitsSpelled); ++i) {
    parts.push_back(spell(differences[i]));
  }
  if (const int rest = static_cast<int>(differences.size() - parts.size()); rest > 0) {
    parts.push_back("and " + rules::counted(rest, "more unit differs", "more units differ"));
  }
  return rules::join(parts, "; ");
}

}  // namespace adjutant::replay
