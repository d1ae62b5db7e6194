// How the story closes: the turning points, luck in plain words, and the disputes.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "replay/analysis/luck/worth.h"
#include "replay/report/story/prose.h"
#include "replay/report/story/story.h"
#include "rules/text.h"

namespace adjutant::replay::report {
namespace {

constexpr std::size_t kMostTurningPoints = 3;
// Beside the greatest, a smaller share than this is no turning point.
constexpr double kLeastShare = 0.25;
constexpr double kLongestOdds = 1000;

struct Candidate {
  Incident incident;
  const TurningPoint* lucky = nullptr;
};

// The actions that did most harm, counting again what the dice added to it, in play order.
std::vector<Candidate> greatest(const History& history, const Turns& turns, const Luck& luck) {
  std::vector<const Incident*> told;
  for (const auto& turn : turns) {
    for (const Incident& incident : turn->incidents) told.push_back(&incident);
  }
  std::vector<Candidate> ranked;
  for (const TurningPoint& point : luck.turning_points) {
    const auto same = std::find_if(
        told.begin(), told.end(), [&](const Incident* one) { return one->action == point.action; });
    if (same != told.end()) {
      ranked.push_back({**same, &point});
      told.erase(same);
    } else {
      const rules::Battle before = history.before(point.action);
      ranked.push_back({incident_of(history.system(), before, history.load(point.action)), &point});
    }
    ranked.back().incident.weight += point.swing;
  }
  std::erase_if(told, [](const Incident* one) { return one->weight <= 0 || one->type == nullptr; });
  const auto heavier = [](const Incident* a, const Incident* b) {
    return a->weight != b->weight ? a->weight > b->weight : a->action < b->action;
  };
  const auto heaviest_end = told.begin() + std::min(told.size(), kMostTurningPoints);
  std::partial_sort(told.begin(), heaviest_end, told.end(), heavier);
  for (auto one = told.begin(); one != heaviest_end; ++one) ranked.push_back({**one});
  std::sort(ranked.begin(), ranked.end(), [&](const Candidate& a, const Candidate& b) {
    return heavier(&a.incident, &b.incident);
  });
  while (ranked.size() > kMostTurningPoints ||
         (!ranked.empty() &&
          ranked.back().incident.weight < kLeastShare * ranked.front().incident.weight)) {
    ranked.pop_back();
  }
  std::sort(ranked.begin(), ranked.end(), [&](const Candidate& a, const Candidate& b) {
    return history.place_of(a.incident.action) < history.place_of(b.incident.action);
  });
  return ranked;
}

// How many figures the action put to flight, and for how long.
std::string flight_in_words(const History& history, const Turns& turns, const Incident& incident) {
  const rules::System& system = history.system();
  for (const UnitChange& change : incident.changes) {
    if (change.status.empty() || !system.condition(change.status).out_of_fight) continue;
    if (change.left == 0) continue;
    const auto back = std::find_if(turns.begin(), turns.end(), [&](const auto& turn) {
      return turn->turn >= incident.turn && !system.out_of_fight(turn->end[change.unit]);
    });
    const std::string until = back != turns.end() ? fmt::format(" until turn {}", (*back)->turn)
                              : history.battle().result ? " for good"
                                                        : "";
    return fmt::format(" That takes {} out of the fight{}.",
                       rules::counted(change.left, "figure", "figures"), until);
  }
  return "";
}

std::string overruling_in_words(const Ruling& ruling) {
  std::vector<std::string> values;
  for (const Ruling::Overruled& one : ruling.overruled) {
    const bool has_article = one.what.starts_with("the ") || one.what.starts_with("wh");
    values.push_back(fmt::format("{}{} at {}{}", has_article ? "" : "the ", one.what, one.value,
                                 one.unlike_the_rules()));
  }
  return fmt::format("The umpire set {}{}.", rules::join(values, ", and "),
                     ruling.why.empty() ? "" : " (“" + ruling.why + "”)");
}

std::string chance_in_words(const TurningPoint& point, const rules::Battle& battle) {
  const std::string side = side_in_words(battle[point.favoured]);
  if (point.chance > 0.6) return fmt::format("It went the way of {}, as was likely.", side);
  if (point.chance > 0.4) return fmt::format("It was about even, and went the way of {}.", side);
  const std::string often = point.chance * kLongestOdds < 1
                                ? fmt::format("less than one time in {}", kLongestOdds)
                                : fmt::format("about one time in {:.0f}", 1 / point.chance);
  return fmt::format("Luck was with {}: it goes that well for them {}.", side, often);
}

std::string run_of_the_dice(const rules::Battle& battle, const Luck& luck) {
  const auto less_lucky = [](const SideLuck& a, const SideLuck& b) { return a.luck() < b.luck(); };
  const auto luckiest = std::max_element(luck.sides.begin(), luck.sides.end(), less_lucky);
  const double spreads = luckiest->spread() > 0 ? luckiest->luck() / luckiest->spread() : 0;
  if (spreads < 0.25) return "The dice ran about evenly.";
  return fmt::format("The dice favoured {}, {}.",
                     side_in_words(battle.sides[luckiest - luck.sides.begin()]),
                     spreads <= 1  ? "though by no more than is usual"
                     : spreads < 2 ? "by more than is usual"
                                   : "by far more than is usual");
}

std::string luck_in_words(const History& history, const Luck& luck) {
  using Kind = LuckVerdict::Kind;
  const rules::Battle& battle = history.battle();
  if (luck.verdict.kind == Kind::none) {
    return luck.weighed.simulated > 0 ? "The dice were simulated, so nobody's luck is judged." : "";
  }
  if (luck.weighed.over_limit > 0) return "The battle is too long for its luck to be judged.";
  if (luck.weighed.left_out() > luck.weighed.counted()) {
    return "Too few of the dice are known to say who was the luckier.";
  }
  std::string run = run_of_the_dice(battle, luck);
  const auto place = place_of(battle, luck.verdict.side);
  if (!place || luck.verdict.kind == Kind::unclear) return run;
  const std::string side = side_in_words(battle.sides[*place]);
  if (luck.verdict.kind == Kind::dice) {
    return fmt::format("{} With average dice, {} would not have had the better of the fighting.",
                       run, side);
  }
  if (luck.sides[*place].luck() <= 0) {
    return fmt::format("{} Luck does not explain why {} {}.", run, side,
                       battle.result ? "won" : "are ahead");
  }
  return fmt::format("{} With average dice, {} would still have had the better of the fighting.",
                     run, side);
}

// A verdict may quote a warning, with the rule that it cites.
std::string without_rule_ids(const rules::System& system, std::string text) {
  for (const rules::RuleText& rule : system.rules) {
    const std::string cited = " (" + rule.id + ")";
    for (std::size_t at = 0; (at = text.find(cited, at)) != std::string::npos;) {
      text.erase(at, cited.size());
    }
  }
  return text;
}

}  // namespace

Blocks turning_points_section(const History& history, const Turns& turns, const Luck& luck) {
  List list;
  for (const auto& [incident, lucky] : greatest(history, turns, luck)) {
    const bool harmless = incident.changes.empty() && incident.leaders_killed.empty();
    const char* outcome = !harmless         ? ""
                          : incident.target ? ", to no effect"
                                            : " and come to no harm";
    std::string text = as_sentence(to_string(incident, history.battle()) + outcome) +
                       flight_in_words(history, turns, incident);
    if (lucky != nullptr) text += " " + chance_in_words(*lucky, history.battle());
    list.items.push_back({turn_name(incident.turn) + ".", std::move(text)});
  }
  Blocks blocks;
  if (!list.items.empty()) blocks = {Heading{2, "Turning points"}, std::move(list)};
  if (const std::string text = luck_in_words(history, luck); !text.empty()) {
    if (blocks.empty()) blocks.emplace_back(Heading{2, "The dice"});
    blocks.emplace_back(Paragraph{text});
  }
  return blocks;
}

Blocks disputes_section(const History& history, const std::vector<Ruling>& rulings) {
  Blocks blocks;
  for (const Ruling& ruling : rulings) {
    const auto judged = [](const Ruling::Trial& trial) { return trial.grade.has_value(); };
    if (!ruling.dispute && std::none_of(ruling.trials.begin(), ruling.trials.end(), judged))
      continue;
    blocks.emplace_back(Heading{3, fmt::format("{}: {}", turn_name(ruling.turn), ruling.headline)});
    std::vector<std::string> issue;
    if (!ruling.overruled.empty()) issue.push_back(overruling_in_words(ruling));
    if (ruling.dispute && !ruling.dispute->claim.empty()) {
      issue.push_back(fmt::format("It was disputed: “{}”", as_sentence(ruling.dispute->claim)));
    }
    if (!issue.empty()) blocks.emplace_back(Paragraph{rules::join(issue, " ")});
    for (const Ruling::Trial& trial : ruling.trials) {
      if (!judged(trial)) continue;
      blocks.emplace_back(
          Paragraph{fmt::format("{} {}{}", as_sentence(trial.question),
                                as_sentence(without_rule_ids(history.system(), trial.verdict)),
                                trial.adopted ? " Play went on from there." : "")});
    }
    if (ruling.dispute) blocks.emplace_back(Paragraph{as_sentence(decision_of(*ruling.dispute))});
  }
  if (!blocks.empty()) blocks.insert(blocks.begin(), Heading{2, "Disputes and rulings"});
  return blocks;
}

}  // namespace adjutant::replay::report
