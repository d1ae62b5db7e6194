#include "rules/odds/endings.h"

#include <algorithm>

#include "rules/table/sampled_table.h"

namespace adjutant::rules::odds {
namespace {

bool may_add_figures(const Effect& effect) {
  const auto* losses = std::get_if<Losses>(&effect);
  if (losses != nullptr) return losses->figures < 0;
  return std::holds_alternative<Transfers>(effect) || std::holds_alternative<Joins>(effect);
}

// Nine hits on five figures come to the same as five.
void drop_overkill(Effects& effects, const Battle& battle) {
  for (Effect& effect : effects) {
    if (may_add_figures(effect)) return;
    auto* losses = std::get_if<Losses>(&effect);
    const Unit* unit = losses != nullptr ? battle.find(losses->unit) : nullptr;
    if (unit != nullptr) losses->figures = std::min(losses->figures, unit->figures);
  }
}

// The number in which effects of one kind mostly differ.
int amount_of(const Effect& effect) {
  if (const auto* losses = std::get_if<Losses>(&effect)) return losses->figures;
  if (const auto* counter = std::get_if<CounterSet>(&effect)) return counter->value;
  const auto* memo = std::get_if<Remembers>(&effect);
  const int* number = memo != nullptr ? std::get_if<int>(&memo->value) : nullptr;
  return number != nullptr ? *number : 0;
}

std::uint64_t digest_of(const Effects& effects) {
  std::uint64_t digest = 0;
  for (const Effect& effect : effects) {
    digest = seed_for(digest + effect.index(), amount_of(effect));
  }
  return digest;
}

Chance chance_of(const Fraction& fraction) {
  constexpr int kShareBits = 63;
  const Fraction lowest = in_lowest_terms(fraction);
  const BigInt share = lowest.top * BigInt(2).to_the(kShareBits) / lowest.bottom;
  return {lowest.top.decimal(), lowest.bottom.decimal(), share.as_64_bits()};
}

}  // namespace

int Endings::number_of(Resolution resolution) {
  drop_overkill(resolution.effects, battle_);
  const std::uint64_t digest = digest_of(resolution.effects);
  const auto [first, last] = by_digest_.equal_range(digest);
  for (auto known = first; known != last; ++known) {
    const Outcome& ending = endings_[known->second];
    if (ending.effects == resolution.effects && ending.prompt == resolution.prompt) {
      return known->second;
    }
  }
  const int number = static_cast<int>(endings_.size());
  endings_.push_back({{}, std::move(resolution.effects), std::move(resolution.prompt)});
  by_digest_.emplace(digest, number);
  return number;
}

std::vector<Outcome> Endings::outcomes(const Tally& tally) const {
  std::vector<Outcome> all;
  all.reserve(tally.size());
  for (const auto& [number, chance] : tally) {
    all.emplace_back(endings_.at(number)).chance = chance_of(chance);
  }
  std::stable_sort(all.begin(), all.end(), [](const Outcome& a, const Outcome& b) {
    return a.chance.share > b.chance.share;
  });
  return all;
}

}  // namespace adjutant::rules::odds
