#include "replay/review/compare.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "replay/error.h"
#include "replay/moment.h"
#include "replay/review/retrial.h"
#include "rules/among.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using Kind = Doubt::Kind;

// With fewer, an interval would say next to nothing.
constexpr int kFewestRuns = 20;

Stretch up_to(const Line& line, const Line& other, std::optional<rules::Turn> turn) {
  const bool stopped_short = turn > line.battle().turn && other.battle().turn > line.battle().turn;
  return {line, stopped_short ? line.last() : locate(line, {.turn = turn})};
}

std::vector<rules::Check> owed_only_in(const rules::Battle& one, const rules::Battle& other) {
  std::set<std::tuple<rules::UnitId, std::string, std::string>> in_other;
  for (const rules::Check& check : other.owed)
    in_other.insert({check.unit, check.verb, check.cause});
  std::vector<rules::Check> owed = one.owed;
  std::erase_if(owed, [&](const rules::Check& check) {
    return in_other.contains({check.unit, check.verb, check.cause});
  });
  return owed;
}

const Doubt* first_doubt(const Comparison& comparison, Kind kind) {
  for (const Doubt& doubt : comparison.chain.doubts) {
    if (doubt.kind == kind) return &doubt;
  }
  return nullptr;
}

bool about_dice(const Doubt& doubt) {
  return doubt.kind == Kind::recounted || doubt.kind == Kind::missing_dice ||
         doubt.kind == Kind::simulated_dice;
}

// From the first action of the line whose dice are in doubt.
Retrial retrial_of(const Stretch& stretch, const std::vector<Doubt>& doubts, bool in_a) {
  ActionId first;
  std::set<ActionId> left_waiting = stretch.line.waiting();
  for (const Doubt& doubt : doubts) {
    if (doubt.in_a != in_a || !about_dice(doubt)) continue;
    if (!first) first = doubt.action;
    left_waiting.erase(doubt.action);
  }
  return {stretch, first, std::move(left_waiting)};
}

int runs_within_budget(std::int64_t cost) {
  return static_cast<int>(std::min<std::int64_t>(kVerdictRuns, kVerdictWork / cost));
}

void widen(rules::Bounds& bounds, int value) {
  bounds = {std::min(bounds.low, value), std::max(bounds.high, value)};
}

void widen(UnitBounds& bounds, const rules::Unit& unit) {
  widen(bounds.figures, unit.figures);
  std::vector<std::string>& statuses = bounds.statuses;
  if (!rules::among(unit.status, statuses)) {
    statuses.push_back(unit.status);
  }
  // A counter that is first met now has been 0 until now.
  for (const auto& counter : unit.counters) bounds.counters.try_emplace(counter.first);
  for (auto& [name, counts] : bounds.counters) widen(counts, unit.counter(name));
}

UnitBounds bounds_of(const rules::Unit& unit) {
  UnitBounds bounds{unit.id, unit.name, {unit.figures, unit.figures}, {unit.status}};
  for (const auto& [name, count] : unit.counters) bounds.counters[name] = {count, count};
  return bounds;
}

// The first is enough to say that the runs are not the whole story.
void doubt_what_it_lacked(Comparison& comparison, const Ending& ending) {
  if (!ending.lacked || first_doubt(comparison, Kind::waiting) != nullptr) return;
  comparison.chain.doubts.push_back(
      {.kind = Kind::waiting,
       .text = "With some dice, an action would wait. " + ending.lacked->text});
}

// Tries every way in which the unknown counts could have fallen, against the battle `fixed`. Says
// whether a unit differed in all of them.
bool find_bounds(Comparison& comparison, const Retrial& retrial, const rules::Battle& fixed) {
  std::map<rules::UnitId, UnitBounds> all;
  std::set<rules::UnitId> differed;
  bool always = true;
  const int runs = std::max(2, runs_within_budget(retrial.cost()));
  comparison.every_count_tried = each_ending(retrial, runs, [&](const Ending& ending) {
    doubt_what_it_lacked(comparison, ending);
    for (const rules::Unit& unit : ending.battle.units) {
      if (!all.contains(unit.id)) all[unit.id] = bounds_of(unit);
      widen(all[unit.id], unit);
    }
    const std::vector<UnitDifference> found = differences(fixed, ending.battle);
    for (const UnitDifference& difference : found) differed.insert(difference.id);
    always = always && !found.empty();
  });
  for (const rules::UnitId& id : differed) {
    if (all.contains(id)) comparison.bounds.push_back(all[id]);
  }
  comparison.mattered = !differed.empty();
  return always && comparison.every_count_tried;
}

void find_likelihood(Comparison& comparison, const Retrial& a, const Retrial& b,
                     std::uint64_t seed) {
  const int runs = runs_within_budget(a.cost() + b.cost());
  if (runs < kFewestRuns) return;
  int times = 0;
  for (int run = 0; run < runs; ++run) {
    const Ending first = a.with_seed(rules::seed_for(seed, run));
    const Ending second = b.with_seed(rules::seed_for(seed, run));
    doubt_what_it_lacked(comparison, first);
    doubt_what_it_lacked(comparison, second);
    if (!differences(first.battle, second.battle).empty()) ++times;
  }
  comparison.likelihood = {share_of(times, runs), seed};
}

std::string verdict_on_bounds(const Comparison& comparison, bool always) {
  if (!comparison.mattered) {
    return comparison.every_count_tried
               ? "It did not matter, however the unrecorded dice fell"
               : "It did not matter, with any of the unrecorded dice that were tried";
  }
  constexpr std::size_t kUnitsSpelled = 3;
  std::vector<std::string> parts;
  for (const UnitBounds& unit : comparison.bounds) {
    if (parts.size() < kUnitsSpelled) parts.push_back(unit.name + " end at " + spell(unit));
  }
  if (const int rest = static_cast<int>(comparison.bounds.size() - parts.size()); rest > 0) {
    parts.push_back(
        fmt::format("and {} may differ", rules::counted(rest, "more unit", "more units")));
  }
  return fmt::format("{}{}{}", always ? "It mattered" : "It could have mattered",
                     parts.empty() ? "" : ": ", rules::join(parts, "; "));
}

std::string verdict_on(const Likelihood& likelihood) {
  const Share& share = likelihood.mattered;
  return fmt::format(
      "It depends on dice that were never rolled: it mattered in {} of {} simulated runs "
      "(95% interval {} to {}, seed {})",
      spell_percent(share.p()), share.of, spell_percent(share.low), spell_percent(share.high),
      likelihood.seed);
}

std::string verdict_on_units(const Comparison& comparison) {
  for (const Kind kind : {Kind::waiting, Kind::missing_dice}) {
    if (const Doubt* doubt = first_doubt(comparison, kind))
      return "It cannot be told yet. " + doubt->text;
  }
  if (comparison.mattered) return "It mattered: " + spell(comparison.units);
  return comparison.certain() ? "It did not matter"
                              : "It did not matter, as far as the record shows";
}

std::string qualified(const std::string& verdict, const Comparison& comparison) {
  if (first_doubt(comparison, Kind::waiting) == nullptr) return verdict;
  return verdict + ". That leaves out an action that waits for an answer";
}

void doubt_owed_checks(Comparison& comparison, const rules::Battle& battle) {
  for (const rules::Check& check : comparison.newly_owed) {
    comparison.chain.doubts.push_back({.kind = Kind::owed_check,
                                       .text = fmt::format("{} now owe {}, which nobody has rolled",
                                                           battle[check.unit].name, check.verb)});
  }
}

// Gives the verdict, after running again whatever the record leaves open.
std::string judge(Comparison& comparison, const Stretch& a, const Stretch& b) {
  const std::vector<Doubt>& doubts = comparison.chain.doubts;
  for (const bool in_a : {false, true}) {
    const auto recounted = [&](const Doubt& doubt) {
      return doubt.kind == Kind::recounted && doubt.in_a == in_a;
    };
    if (std::none_of(doubts.begin(), doubts.end(), recounted)) continue;
    const Stretch& fixed = in_a ? b : a;
    const bool always = find_bounds(comparison, retrial_of(in_a ? a : b, doubts, in_a),
                                    fixed.line.after(fixed.end));
    return qualified(verdict_on_bounds(comparison, always), comparison);
  }
  // An action that waits for a cell or a decision has no effect, and so would differ in every run.
  if (first_doubt(comparison, Kind::waiting) == nullptr &&
      std::any_of(doubts.begin(), doubts.end(), about_dice)) {
    find_likelihood(comparison, retrial_of(a, doubts, true), retrial_of(b, doubts, false),
                    b.line.seed().value_or(a.line.seed().value_or(1)));
  }
  if (!comparison.likelihood) return verdict_on_units(comparison);
  return qualified(verdict_on(*comparison.likelihood), comparison);
}

std::string spell_range(rules::Bounds bounds) {
  return bounds.low == bounds.high ? std::to_string(bounds.low)
                                   : fmt::format("{} to {}", bounds.low, bounds.high);
}

}  // namespace

std::string spell(const UnitBounds& bounds) {
  std::string text = spell_range(bounds.figures) + ", " + rules::join(bounds.statuses, " or ");
  for (const auto& [name, counts] : bounds.counters) {
    text += fmt::format(", {} {}", name, spell_range(counts));
  }
  return text;
}

Comparison compare(const Line& a, const Line& b, std::optional<rules::Turn> turn) {
  if (&a.system() != &b.system()) {
    throw rules::Error("system", fmt::format("a {} battle cannot be compared with a {} one",
                                             a.system().name, b.system().name));
  }
  const Stretch first = up_to(a, b, turn);
  const Stretch second = up_to(b, a, turn);
  const rules::Battle end_of_a = a.after(first.end);
  const rules::Battle end_of_b = b.after(second.end);

  Comparison comparison{.chain = chain_between(first, second),
                        .units = differences(end_of_a, end_of_b),
                        .newly_owed = owed_only_in(end_of_b, end_of_a),
                        .no_longer_owed = owed_only_in(end_of_a, end_of_b)};
  comparison.mattered = !comparison.units.empty();
  if (!comparison.mattered) doubt_owed_checks(comparison, end_of_b);
  comparison.verdict = judge(comparison, first, second);
  return comparison;
}

}  // namespace adjutant::replay
