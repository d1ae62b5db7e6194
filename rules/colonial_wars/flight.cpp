// CW-19: figures that flee from hand to hand, and stay out of that fight until brought back.
#include <algorithm>

#include "rules/among.h"
#include "rules/colonial_wars/melee.h"
#include "rules/colonial_wars/spent.h"
#include "rules/words.h"

namespace adjutant::rules::colonial_wars {
namespace {

// The counter says how many have fled, since the scribe may adjust it. These say who, and from
// whom.
constexpr Tally kFledFigures{"fled-figures", Lasts::game};
constexpr MemoKey<std::vector<UnitId>> kFledFrom{"fled-from", Lasts::game};

Mix all_fled(const Unit& unit) {
  if (unit[kFled] <= 0) return {};
  const Mix named = tally(unit, kFledFigures).weakest(unit[kFled]);
  return named + (roster(unit) - named).weakest(unit[kFled] - named.total());
}

// A fight that other enemies have joined is still the same fight.
bool in_the_same_fight(const Battle& battle, const Unit& unit, const Party& foes) {
  const std::vector<UnitId> fled_from = unit.memory[kFledFrom];
  return fled_from.empty() ||
         std::any_of(fled_from.begin(), fled_from.end(), [&](const UnitId& id) {
           const Unit* foe = battle.find(id);
           return among(foe, foes) || (foe != nullptr && is_fighting(battle, unit, *foe));
         });
}

Effects set_fled(const Unit& unit, const Mix& figures) {
  Effects effects = set_tally(unit, kFledFigures, figures);
  if (figures.total() != unit[kFled]) effects += set_counter(unit.id, kFled, figures.total());
  if (figures.total() == 0 && unit.memory.has(kFledFrom)) effects += forget(unit.id, kFledFrom);
  return effects;
}

struct BringBack {
  UnitId unit;
  std::optional<Figures> figures;
};

Effects bring_back(const Battle& battle, const BringBack& order, Table& table) {
  const Unit& unit = battle[order.unit];
  const Mix fled = all_fled(unit);
  const Figures returning = order.figures.value_or(fled.total());
  if (fled.total() == 0) {
    table.bar("CW-19", unit, "have nobody to bring back");
  } else if (returning > fled.total()) {
    table.warn(
        "CW-19", unit,
        "have only " + counted_in_words(fled.total(), "figure", "figures") + " to bring back");
  }
  return set_fled(unit, fled - fled.best(returning));
}

}  // namespace

Mix out_of_the_fight(const Battle& battle, const Unit& unit, const Party& foes) {
  if (unit[kFled] <= 0 || !in_the_same_fight(battle, unit, foes)) return {};
  return all_fled(unit) - tally(unit, kJustFled);
}

Effects flee(const Battle& battle, const Unit& unit, const Mix& figures, const Party& foes) {
  const bool same_fight = unit[kFled] > 0 && in_the_same_fight(battle, unit, foes);
  const Mix fled = ((same_fight ? all_fled(unit) : Mix{}) + figures) & roster(unit);
  Effects effects = set_fled(unit, fled);
  effects += set_tally(unit, kJustFled, tally(unit, kJustFled) + figures);
  if (fled.total() == 0) return effects;
  std::vector<UnitId> from = same_fight ? unit.memory[kFledFrom] : std::vector<UnitId>{};
  for (const Unit* foe : foes) {
    if (!among(foe->id, from)) from.push_back(foe->id);
  }
  effects += remember(unit.id, kFledFrom, from);
  return effects;
}

Effects fled_after_losing(const Unit& unit, const Mix& fallen) {
  if (unit[kFled] <= 0) return {};
  return set_fled(unit, all_fled(unit) & (roster(unit) - fallen));
}

Effects fled_after_split(const Unit& parent, const Unit& detachment, const Mix& leaving) {
  Effects effects = set_fled(parent, all_fled(parent) - leaving);
  effects += set_fled(detachment, all_fled(parent) & leaving);
  return effects;
}

Effects fled_after_merge(const Unit& unit, const Unit& into) {
  if (unit[kFled] <= 0) return {};
  Effects effects = set_fled(into, all_fled(into) + all_fled(unit));
  std::vector<UnitId> from = into.memory[kFledFrom];
  for (const UnitId& foe : unit.memory[kFledFrom]) {
    if (!among(foe, from)) from.push_back(foe);
  }
  if (!from.empty()) effects += remember(into.id, kFledFrom, from);
  effects += set_fled(unit, {});
  return effects;
}

ActionType bring_back_action() {
  return Describe<BringBack>("bring-back", "Bring back those who fled",
                             "{unit} bring back[ {figures} of] those who fled", bring_back)
      .cites({"CW-19"})
      .fact(&BringBack::unit, field::actor("Unit"))
      .fact(&BringBack::figures,
            field::number("figures", "Figures, if not all", 1, kMaxFigures).such_as({1}))
      .offered(offer::bring_back)
      .done();
}

}  // namespace adjutant::rules::colonial_wars
