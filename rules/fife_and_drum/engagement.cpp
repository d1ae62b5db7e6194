#include "rules/fife_and_drum/engagement.h"

#include <algorithm>

#include "rules/among.h"

namespace adjutant::rules::fife_and_drum {
namespace {

constexpr MemoKey<std::vector<UnitId>> kFoes{"melee-foe", Lasts::game};
constexpr MemoKey<std::string> kPart{"melee-part", Lasts::game};

// A foe that no longer names the unit has gone on to another melee.
Party foes_of(const Battle& battle, const Unit& unit) {
  Party foes;
  for (const UnitId& id : unit.memory[kFoes]) {
    const Unit* foe = battle.find(id);
    if (foe != nullptr && foe->memory.lists(kFoes, unit.id)) foes.push_back(foe);
  }
  return foes;
}

void face(const Party& party, const std::string& part, const Party& foes, Effects& effects) {
  std::vector<UnitId> ids;
  for (const Unit* foe : foes) ids.push_back(foe->id);
  for (const Unit* unit : party) {
    effects += remember(unit->id, kFoes, ids);
    effects += remember(unit->id, kPart, part);
  }
}

Party yet_to_test(Party party) {
  std::erase_if(party, [](const Unit* unit) {
    return unit->gone() || unit->memory.has(kPassed) || unit->memory.has(kFailed);
  });
  return party;
}

Party next_to_test(const Battle& battle, const Engagement& melee) {
  if (wiped_out(melee.attackers) || wiped_out(melee.defenders)) return {};
  const Figures excess = losses_of(melee.attackers) - losses_of(melee.defenders);
  const bool attackers_first = excess == 0 ? battle.option_is("melee-tie", "attacker") : excess > 0;
  const Party first = yet_to_test(attackers_first ? melee.attackers : melee.defenders);
  return first.empty() ? yet_to_test(attackers_first ? melee.defenders : melee.attackers) : first;
}

}  // namespace

Party Engagement::units() const {
  Party all;
  all.reserve(attackers.size() + defenders.size());
  all.insert(all.end(), attackers.begin(), attackers.end());
  all.insert(all.end(), defenders.begin(), defenders.end());
  return all;
}

const Party& Engagement::side_of(const Unit& unit) const {
  return among(&unit, attackers) ? attackers : defenders;
}

const Party& Engagement::foes_of(const Unit& unit) const {
  return among(&unit, attackers) ? defenders : attackers;
}

std::optional<Engagement> engagement_of(const Battle& battle, const Unit& unit) {
  if (!unit.memory.has(kFoes)) return std::nullopt;
  const Party foes = foes_of(battle, unit);
  if (foes.empty()) return std::nullopt;
  const Party friends = foes_of(battle, *foes.front());
  return unit.memory[kPart] == "attacker" ? Engagement{friends, foes} : Engagement{foes, friends};
}

Battle melee_alone(const Battle& battle, const Engagement& melee) {
  Battle alone{.turn = battle.turn, .options = battle.options};
  for (const Unit* unit : melee.units()) {
    alone.units.add(*unit);
    for (const Check& check : battle.owed) {
      if (check.unit == unit->id) alone.owed.push_back(check);
    }
  }
  return alone;
}

Engagement as_it_stands(const Battle& battle, Engagement melee) {
  for (const Unit*& unit : melee.attackers) unit = &battle[unit->id];
  for (const Unit*& unit : melee.defenders) unit = &battle[unit->id];
  return melee;
}

Effects engage(const Engagement& melee) {
  Effects effects;
  face(melee.attackers, "attacker", melee.defenders, effects);
  face(melee.defenders, "defender", melee.attackers, effects);
  return effects;
}

Effects disengage(const Unit& unit) {
  Effects effects{forget(unit.id, kFoes), forget(unit.id, kPart), forget(unit.id, kMeleeLosses),
                  forget(unit.id, kPassed)};
  if (unit.memory.has(kFailed)) effects += forget(unit.id, kFailed);
  return effects;
}

Figures losses_of(const Party& party) {
  Figures losses = 0;
  for (const Unit* unit : party) losses += unit->memory[kMeleeLosses];
  return losses;
}

bool wiped_out(const Party& party) {
  return std::all_of(party.begin(), party.end(), [](const Unit* unit) { return unit->gone(); });
}

bool owes_melee_test(const Battle& battle, const Unit& unit) {
  return battle.owes(unit.id, "morale", "melee") != nullptr;
}

Party call_for_tests(const Battle& battle, const Engagement& melee, Effects& effects) {
  Party testing = next_to_test(battle, melee);
  for (const Unit* unit : melee.units()) {
    const bool owes = owes_melee_test(battle, *unit);
    if (among(unit, testing) == owes) continue;
    effects += owes ? Effect{Settles{unit->id, "morale", "melee"}}
                    : Effect{Owes{{unit->id, "morale", "melee", "FD-17"}}};
  }
  return testing;
}

}  // namespace adjutant::rules::fife_and_drum
