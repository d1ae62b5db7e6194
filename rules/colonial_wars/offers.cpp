// What a unit can do now, and what it need not be asked. No action is tied to a phase (CW-3), but a
// club that logs phases is offered that phase's actions first.
#include <algorithm>

#include "rules/colonial_wars/known.h"
#include "rules/colonial_wars/melee.h"
#include "rules/colonial_wars/spent.h"
#include "rules/colonial_wars/weapons.h"

namespace adjutant::rules::colonial_wars::offer {
namespace {

Fit in_phase(const Battle& battle, std::string_view phase, Fit with_no_phase = Fit::usual) {
  if (battle.phase == phase) return Fit::best;
  return battle.phase == kStartPhase || battle.phase == kSetupPhase ? with_no_phase : Fit::seldom;
}

bool is_friend(const Unit& unit, const Unit* target) {
  return target != nullptr && target->side == unit.side;
}

void omit_if(Offer& offer, bool needless, std::initializer_list<const char*> fields) {
  if (needless) offer.omit.insert(offer.omit.end(), fields.begin(), fields.end());
}

template <class T>
void show(Offer& offer, const char* field, const Unit& unit, MemoKey<T> key) {
  if (const std::optional<T> value = unit.memory.get(key)) {
    offer.known.emplace(field, rules::to_value(*value));
  }
}

bool can_move(const Unit& unit) {
  const bool emplaced = needs_a_limber(unit) && unit.get(trait::kLimbered) == false;
  return !emplaced && unit[kBrokenWheel] == 0 && unit[kStuck] == 0 && !unit.memory.has(kLimbering);
}

bool has_had_its_move(const Unit& unit) {
  return unit.memory.has(kMoved) || unit.memory.has(kGaveGround) || unit.memory.has(kFiredStill);
}

Offer marching(Fit fit, const Unit& unit) {
  Offer offer{fit, {"mounted-event", "thrown"}};
  omit_if(offer, !is_drilled(unit), {"order", "woods"});
  omit_if(offer, is_wheeled(unit), {"nearest", "touches"});
  return offer;
}

Offer testing(Fit fit, const Unit& unit) {
  Offer offer{fit};
  omit_if(offer, !roster(unit).mixed(), {"falls"});
  show(offer, "outnumbered", unit, known::kOutnumbered);
  show(offer, "low-ammunition", unit, known::kLowAmmunition);
  show(offer, "cut-off", unit, known::kCutOff);
  show(offer, "defending", unit, known::kDefending);
  return offer;
}

Offer hitching(const Battle& battle, const Unit& unit, bool limbering) {
  const std::optional<bool> limbered = unit.get(trait::kLimbered);
  if (!serves_a_gun(unit) || limbered == limbering || has_begun_its_turn(unit)) return {Fit::never};
  if (limbered.value_or(false)) return {Fit::usual};
  return {battle.phase == "move" ? Fit::usual : Fit::seldom};
}

}  // namespace

Offer fire(const Battle& battle, const Unit& unit, const Unit* target) {
  const Weapon* weapon = weapon_named(weapon_of(unit));
  if (weapon == nullptr || is_friend(unit, target) || is_running(unit) ||
      unit.memory.has(kInRugged) || unit.memory.has(kLimbering) ||
      (weapon->crewed() && unit[trait::kLimbered])) {
    return {Fit::never};
  }
  const Shooters shooters{battle, unit, *weapon, has_moved(unit)};
  if (!has_shots_left(shooters)) return {Fit::never};

  Offer offer{in_phase(battle, "fire"), {"short-handed", "removed"}};
  const bool skirmishers = are_skirmishers(battle, unit);
  omit_if(offer, !skirmishers, {"marksmen"});
  omit_if(offer, !skirmishers || shooters.moved, {"aimed"});
  omit_if(offer, shooters.shots_each() == 1, {"shots"});
  if (shooters.moved) offer.known.emplace("moved", "yes");
  show(offer, "moved", unit, known::kMoving);
  if (const auto defending = unit.memory.get(known::kDefending)) {
    offer.known.emplace("defending", rules::to_value(defending == "structure"));
  }
  if (target == nullptr) return offer;
  omit_if(offer, !roster(*target).mixed(), {"falls"});
  if (has_moved(*target)) offer.known.emplace("target-moved", "yes");
  if (is_running(*target)) offer.known.emplace("target-running", "yes");
  show(offer, "target-moved", *target, known::kMoving);
  show(offer, "terrain", *target, known::kTerrain);
  return offer;
}

Offer limber(const Battle& battle, const Unit& unit, const Unit*) {
  return hitching(battle, unit, true);
}

Offer unlimber(const Battle& battle, const Unit& unit, const Unit*) {
  return hitching(battle, unit, false);
}

Offer move(const Battle& battle, const Unit& unit, const Unit*) {
  if (!can_move(unit)) return {Fit::never};
  if (must_give_ground(unit)) return marching(Fit::best, unit);
  if (has_had_its_move(unit)) return {Fit::never};
  // A unit that is running away tries to rally first.
  return marching(has_bad_morale(unit) ? Fit::usual : in_phase(battle, "move"), unit);
}

Offer charge(const Battle& battle, const Unit& unit, const Unit* target) {
  if (!can_move(unit) || has_had_its_move(unit) || has_fired(unit) || has_bad_morale(unit) ||
      unit.memory[kClosing] == "failed" || is_friend(unit, target)) {
    return {Fit::never};
  }
  return marching(is_wheeled(unit) ? Fit::seldom : in_phase(battle, "move"), unit);
}

Offer melee(const Battle& battle, const Unit& unit, const Unit* target) {
  const Mix out = target != nullptr ? out_of_the_fight(battle, unit, {target}) : Mix{};
  const Mix fresh = roster(unit) - out - tally(unit, kStruck);
  if (fresh.total() == 0 || unit.memory[kClosing] == "failed" || is_friend(unit, target)) {
    return {Fit::never};
  }
  const bool engaged =
      target != nullptr ? is_fighting(battle, unit, *target) : is_in_a_fight(battle, unit);
  const Fit fit = in_phase(battle, "melee", engaged ? Fit::best : Fit::seldom);
  Offer offer{has_bad_morale(unit) ? std::min(fit, Fit::usual) : fit, {"losses"}};
  omit_if(offer, !roster(unit).mixed(), {"attacker-falls"});
  if (unit.memory.has(kChargeBonus)) offer.known.emplace("charged", "yes");
  if (target == nullptr) return offer;
  omit_if(offer, !roster(*target).mixed(), {"defender-falls"});
  omit_if(offer, unit[trait::kPistols] + (*target)[trait::kPistols] == 0, {"first-round"});
  if (target->memory.has(kChargeBonus)) offer.known.emplace("target-charged", "yes");
  return offer;
}

// A check that is owed leads anyway. Any other is for being surrounded, or for closing.
Offer morale(const Battle& battle, const Unit& unit, const Unit*) {
  Offer offer = testing(battle.phase == "morale" ? Fit::usual : Fit::seldom, unit);
  omit_if(offer, battle.owes(unit.id, "morale") != nullptr, {"against"});
  return offer;
}

Offer rally(const Battle&, const Unit& unit, const Unit*) {
  return testing(has_bad_morale(unit) ? Fit::best : Fit::never, unit);
}

Offer reform(const Battle&, const Unit& unit, const Unit*) {
  Offer offer{is_drilled(unit) ? Fit::seldom : Fit::never};
  if (is_disordered(unit)) offer.fit = has_bad_morale(unit) ? Fit::seldom : Fit::best;
  omit_if(offer, !is_drilled(unit), {"order"});
  return offer;
}

Offer mend(const Battle&, const Unit& unit, const Unit*) {
  const bool broken = unit[kBrokenWheel] > 0;
  Offer offer{(broken ? unit[kMending] == 0 : unit[kStuck] > 0) ? Fit::best : Fit::never};
  omit_if(offer, !broken, {"workers"});
  return offer;
}

Offer bring_back(const Battle&, const Unit& unit, const Unit*) {
  return {unit[kFled] > 0 ? Fit::usual : Fit::never};
}

}  // namespace adjutant::rules::colonial_wars::offer
