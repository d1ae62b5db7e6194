#include "rules/pony_wars/contact.h"

#include <algorithm>

#include "rules/among.h"
#include "rules/fight.h"

namespace adjutant::rules::pony_wars {
namespace {

// Two units are in contact while each lists the other, so either can end it alone.
constexpr MemoKey<std::vector<UnitId>> kFoes{"in-contact-with", Lasts::game};

bool involves(const Check& check, const Unit& unit) {
  return check.unit == unit.id || check.target == unit.id;
}

std::vector<UnitId> ids_of(const Party& units) {
  std::vector<UnitId> ids;
  ids.reserve(units.size());
  for (const Unit* unit : units) ids.push_back(unit->id);
  return ids;
}

bool are_listed(const Party& units, const std::vector<UnitId>& ids) {
  return std::equal(units.begin(), units.end(), ids.begin(), ids.end(),
                    [](const Unit* unit, const UnitId& id) { return unit->id == id; });
}

// A hidden unit's melee is not followed, since its enemy's memory would give it away.
bool may_be_in_contact(const Unit& unit, const Unit& foe) {
  return !unit.gone() && !foe.gone() && unit.audience == foe.audience;
}

// `listed` is what the unit remembers of its foes.
Party foes_in_contact(const Battle& battle, const Unit& unit, const std::vector<UnitId>& listed) {
  Party foes;
  if (!listed.empty()) foes.reserve(listed.size() + 1);
  const auto add = [&](const Unit* foe) {
    if (foe != nullptr && may_be_in_contact(unit, *foe) && !among(foe, foes)) foes.push_back(foe);
  };
  for (const UnitId& id : listed) {
    const Unit* foe = battle.find(id);
    if (foe != nullptr && foe->memory.lists(kFoes, unit.id)) add(foe);
  }
  // A game from version 1 shows contact only by the blows that are owed.
  for (const Check& check : battle.owed) {
    if (check.cause != kContact || !involves(check, unit)) continue;
    add(battle.find(check.unit == unit.id ? check.target : check.unit));
  }
  return foes;
}

Effects add_foes(const Battle& battle, const Unit& unit, const Party& more) {
  const std::vector<UnitId> listed = unit.memory[kFoes];
  Party foes = foes_in_contact(battle, unit, listed);
  for (const Unit* foe : more) {
    if (may_be_in_contact(unit, *foe) && !among(foe, foes)) foes.push_back(foe);
  }
  return are_listed(foes, listed) ? Effects{} : remember(unit.id, kFoes, ids_of(foes));
}

Effects forget_foes(const Unit& unit) {
  return unit.memory.has(kFoes) ? forget(unit.id, kFoes) : Effects{};
}

}  // namespace

Party foes_of(const Battle& battle, const Unit& unit) {
  return foes_in_contact(battle, unit, unit.memory[kFoes]);
}

Effects make_contact(const Battle& battle, const Party& one, const Party& other) {
  Effects effects;
  for (const Unit* unit : one) effects += add_foes(battle, *unit, other);
  for (const Unit* unit : other) effects += add_foes(battle, *unit, one);
  return effects;
}

Effects leave_melee(const Battle& battle, const Unit& unit) {
  Effects effects = forget_foes(unit);
  effects += settle_blows(battle, [&](const Check& check) { return involves(check, unit); });
  return effects;
}

Effects walk_away(const Battle& battle, const Unit& unit, Table& table) {
  const Party foes = foes_of(battle, unit);
  if (foes.empty()) return {};
  if (table.wants_working()) {
    table.warn("PW-3", unit, "walk away from their melee with " + names_of(foes));
  }
  Effects effects = forget_foes(unit);
  effects += settle_blows(
      battle, [&](const Check& check) { return involves(check, unit) && check.cause == kContact; });
  return effects;
}

Effects release_opponents(const Battle& battle, Table& table) {
  Effects effects;
  for (const Unit& unit : battle.units) {
    if (unit.gone()) effects += forget_foes(unit);
  }
  const auto has_lost_its_target = [&](const Check& check) {
    const Unit* target = battle.find(check.target);
    return target != nullptr && target->gone();
  };
  for (const Check& check : battle.owed) {
    if (has_lost_its_target(check)) {
      table.note("PW-15", battle[check.unit], "have lost their opponent");
    }
  }
  effects += settle_blows(battle, has_lost_its_target);
  return effects;
}

Effects pass_on_contact(const Battle& battle, const Unit& unit, const Unit& heir) {
  Effects effects = make_contact(battle, {&heir}, foes_of(battle, unit));
  if (unit.memory.has(kOldFoes) && !heir.memory.has(kOldFoes) && unit.audience == heir.audience) {
    effects += remember(heir.id, kOldFoes, unit.memory[kOldFoes]);
  }
  for (Check check : battle.owed) {
    if (check.target != unit.id || !may_be_in_contact(battle[check.unit], heir)) continue;
    check.target = heir.id;
    effects += Owes{std::move(check)};
  }
  return effects;
}

bool owes_blows(const Battle& battle, const Unit& unit, const Unit& foe, std::string_view cause) {
  return std::any_of(battle.owed.begin(), battle.owed.end(), [&](const Check& check) {
    return check.unit == unit.id && check.target == foe.id && check.cause == cause;
  });
}

Effects settle_blows(const Battle& battle, const std::function<bool(const Check&)>& settled) {
  Effects effects;
  for (const Check& check : battle.owed) {
    if (check.verb != "melee" || !settled(check)) continue;
    effects += Settles{check.unit, check.verb, check.cause};
    // Settling takes no account of the target, so blows at anyone else are owed afresh.
    for (const Check& other : battle.owed) {
      const bool alike = other.unit == check.unit && other.cause == check.cause;
      if (alike && !settled(other)) effects += Owes{other};
    }
  }
  return effects;
}

Effects continue_melees(const Battle& battle) {
  Effects effects;
  for (const Unit& unit : battle.units) {
    if (battle.owes(unit.id, "melee") != nullptr) effects += Settles{unit.id, "melee"};
    const std::vector<UnitId> foes = ids_of(foes_of(battle, unit));
    if (foes.empty()) {
      effects += forget_foes(unit);
      continue;
    }
    if (foes != unit.memory[kFoes]) effects += remember(unit.id, kFoes, foes);
    effects += remember(unit.id, kOldFoes, foes);
    if (unit.memory[kMeleeLosses] > unit.memory[kMeleeKills]) effects += remember(unit.id, kLosing);
    for (const UnitId& foe : foes) effects += Owes{{unit.id, "melee", kContinuing, "PW-3", foe}};
  }
  return effects;
}

}  // namespace adjutant::rules::pony_wars
