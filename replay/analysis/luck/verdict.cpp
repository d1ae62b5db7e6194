// Luck in words.
#include "replay/analysis/luck/verdict.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "replay/analysis/luck/worth.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using Kind = LuckVerdict::Kind;

constexpr double kRemarkableSpreads = 2;
constexpr double kPercent = 100;

std::string format_luck(const SideLuck& side_luck) {
  const double spreads = std::abs(side_luck.luck()) / side_luck.spread();
  const char* size = spreads <= 1                   ? "an ordinary run"
                     : spreads < kRemarkableSpreads ? "a notable run"
                                                    : "a remarkable run";
  return fmt::format("their luck was {}. Against a usual spread of {:.1f}, that is {} of the dice.",
                     format_signed(side_luck.luck()), side_luck.spread(), size);
}

std::string format_lead(const SideLuck& side_luck) {
  return fmt::format("their lead in worth is {}, where average dice would give {}",
                     format_signed(side_luck.lead()), format_signed(side_luck.expected_lead()));
}

Kind kind_for(const SideLuck& side_luck) {
  const bool helped = side_luck.luck() > kNegligibleWorth;
  if (!helped || side_luck.expected_lead() > kNegligibleWorth) return Kind::decisions;
  return side_luck.lead() > kNegligibleWorth ? Kind::dice : Kind::unclear;
}

std::string why_none(const LuckCoverage& weighed) {
  if (weighed.counted() == 0 && weighed.simulated > 0 && weighed.unknown == 0) {
    return "Every die in this battle was simulated, so there is no real luck to weigh.";
  }
  return "No real dice that can be weighed have borne on figures or statuses.";
}

std::size_t leading_side(const std::vector<SideLuck>& sides) {
  const auto behind = [](const SideLuck& a, const SideLuck& b) { return a.lead() < b.lead(); };
  return std::max_element(sides.begin(), sides.end(), behind) - sides.begin();
}

}  // namespace

LuckVerdict judge_luck(const rules::Battle& battle, const Luck& luck) {
  const auto chanced = [](const SideLuck& side) { return side.spread() > kNegligibleWorth; };
  if (std::none_of(luck.sides.begin(), luck.sides.end(), chanced)) {
    return {.text = why_none(luck.weighed)};
  }
  if (luck.weighed.over_limit > 0) {
    return {.kind = Kind::unclear, .text = "The battle is too long for all of it to be weighed."};
  }

  const auto winner = battle.result ? place_of(battle, battle.result->winner) : std::nullopt;
  const std::size_t place = winner.value_or(leading_side(luck.sides));
  const rules::Side& side = battle.sides[place];
  const SideLuck& side_luck = luck.sides[place];
  if (luck.weighed.left_out() > luck.weighed.counted()) {
    return {Kind::unclear, side.id,
            fmt::format("Too little of the battle can be weighed for a verdict. As for {}: {}",
                        side.name, format_luck(side_luck))};
  }
  const std::string figures = format_lead(side_luck) + ", so " + format_luck(side_luck);
  if (!winner && (battle.result || side_luck.lead() <= kNegligibleWorth)) {
    const char* state = battle.result ? "The battle was drawn" : "Neither side leads";
    return {.kind = Kind::level,
            .text = fmt::format("{}. As for {}: {}", state, side.name, figures)};
  }

  const Kind kind = kind_for(side_luck);
  const char* how = kind == Kind::dice        ? "by the dice"
                    : kind == Kind::decisions ? "by decisions"
                                              : "with the dice on their side, but not by losses";
  return {kind, side.id,
          fmt::format("{} {} {}: {}", side.name, winner ? "won" : "lead", how, figures)};
}

std::string to_string(LuckVerdict::Kind kind) {
  switch (kind) {
    case Kind::none: return "none";
    case Kind::level: return "level";
    case Kind::dice: return "dice";
    case Kind::decisions: return "decisions";
    case Kind::unclear: break;
  }
  return "unclear";
}

std::string to_string(const LuckCoverage& weighed) {
  const auto add = [](std::vector<std::string>& parts, int actions, std::string_view how) {
    if (actions > 0) parts.push_back(fmt::format("{} {}", actions, how));
  };
  std::vector<std::string> in{rules::counted(weighed.counted(), "action", "actions") +
                              " with real dice"};
  add(in, weighed.sampled, "by sampled odds");
  add(in, weighed.estimated, "by estimated odds");
  std::vector<std::string> out;
  add(out, weighed.simulated, "with simulated dice");
  add(out, weighed.stated, "with a stated outcome");
  add(out, weighed.unknown, "whose odds are not known");
  add(out, weighed.over_limit, fmt::format("past the limit of {}", kMaxWeighedRolls));

  const std::string text = fmt::format("Weighed: {}.", rules::join(in, ", "));
  return out.empty() ? text : fmt::format("{} Left out: {}.", text, rules::join(out, ", "));
}

std::string format_swing(const TurningPoint& point, const rules::Battle& battle) {
  const double percent = point.chance * kPercent;
  const std::string chance =
      percent < 1 ? "under 1%" : fmt::format("{}{:.0f}%", point.exact ? "" : "about ", percent);
  return fmt::format("worth {:.1f} to {}; the chance of as much was {}", point.swing,
                     battle[point.favoured].name, chance);
}

std::string format_signed(double worth) {
  return std::abs(worth) < kNegligibleWorth ? "0.0" : fmt::format("{:+.1f}", worth);
}

}  // namespace adjutant::replay
