// Which actions suit a unit now, and which of their fields apply to it.
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

void omit_if(bool needless, const Words& fields, Offer& offer) {
  if (needless) offer.omit.insert(offer.omit.end(), fields.begin(), fields.end());
}

bool is_friend(const Unit& unit, const Unit* target) {
  return target != nullptr && target->side == unit.side;
}

bool owes_morale_check(const Battle& battle, const Unit& unit) {
  return battle.owes(unit.id, "morale") != nullptr;
}

// WW-22
bool may_meet_charge(const Battle& battle, const Unit& unit) {
  return is_charged(battle, unit) && !unit.memory.has(kMetCharge) && !unit.memory.has(kFailed);
}

// For a part of the unit's own action.
Offer as_a_part(const Battle& battle, const Unit& unit, const char* part) {
  const bool free = may_take(battle, unit, part) && !is_locked(battle, unit);
  Offer offer{free ? Fit::usual : Fit::seldom};
  omit_if(among("fire", unit.memory[kActionParts]), {"target-in-range"}, offer);
  return offer;
}

void omit_for_moving(const Battle& battle, const Unit& unit, Offer& offer) {
  omit_if(is_gun(unit) || is_mounted(unit), {"woods"}, offer);
  omit_if(unit.memory.has(kBeenInRange), {"enters-range"}, offer);
  omit_if(unit.status == kBroken || has_disorder_limits(battle, unit), {"advance"}, offer);
}

Offer offer_fire(const Battle& battle, const Unit& unit, const Unit* target) {
  const std::string response =
      target != nullptr ? likely_response(battle, unit, *target) : kOwnAction;
  // Only the scribe can say that the enemy is advancing, so that is left open.
  if (unit.status == kBroken || is_friend(unit, target) ||
      bar_to_firing(battle, unit, response, true)) {
    return {Fit::never};
  }
  const bool provoked = !bar_to_firing(battle, unit, response, false);
  const bool may_return = may_reply(unit, target) && !is_active(battle, unit);
  const bool at_charge = target == nullptr || owes_melee_with(battle, *target, unit, kCharge)
                             ? may_meet_charge(battle, unit)
                             : response == "charge";
  Offer offer{provoked ? as_a_part(battle, unit, "fire").fit : Fit::seldom};
  if ((may_return || at_charge) && !unit.memory.has(kFailed)) offer.fit = Fit::best;
  if (response != kOwnAction) offer.known["response"] = response;
  omit_if(provoked, {"advanced-on"}, offer);
  omit_if(is_gun(unit), {"rested"}, offer);
  if (target != nullptr) {
    omit_if(!is_gun(*target), {"gun-hits", "crew-hits"}, offer);
    omit_if(formation(*target) == "square", {"aspect"}, offer);
  }
  return offer;
}

Offer offer_morale(const Battle& battle, const Unit& unit, const Unit*) {
  const bool owed = owes_morale_check(battle, unit);
  Offer offer{owed ? Fit::best : must_check_to_move(unit) ? Fit::usual : Fit::seldom};
  if (const auto cover = unit.memory.get(kCover)) offer.known["cover"] = *cover;
  omit_if(owed, {"cause"}, offer);
  omit_if(!is_gun(unit) || !is_irregular(unit), {"gun-hits", "crew-hits"}, offer);
  return offer;
}

Offer offer_rout(const Battle& battle, const Unit& unit, const Unit*) {
  if (unit.status == kBroken || as_a_part(battle, unit, "rout").fit != Fit::usual)
    return {Fit::never};
  Offer offer{Fit::seldom, {"seen-by"}};
  omit_if(!is_gun(unit) || !is_irregular(unit), {"gun-hits", "crew-hits"}, offer);
  return offer;
}

Offer offer_move(const Battle& battle, const Unit& unit, const Unit*) {
  Offer offer = as_a_part(battle, unit, "move");
  if (unit.status == kBroken && offer.fit == Fit::usual) offer.fit = Fit::best;
  if (unit.status != kBroken && must_check_to_move(unit)) offer.fit = Fit::seldom;
  omit_for_moving(battle, unit, offer);
  return offer;
}

Offer offer_fall_back(const Battle& battle, const Unit& unit, const Unit*) {
  if (unit.status == kBroken) return {Fit::never};
  Offer offer = as_a_part(battle, unit, "fall-back");
  omit_if(is_gun(unit) || is_mounted(unit), {"woods"}, offer);
  return offer;
}

Offer offer_reserve(const Battle& battle, const Unit& unit, const Unit*) {
  if (unit.memory.has(kReserveMoved) || is_locked(battle, unit)) return {Fit::never};
  Offer offer{battle.phase == "reserve" ? Fit::best : Fit::seldom};
  omit_if(is_gun(unit) || is_mounted(unit), {"woods"}, offer);
  omit_if(unit.status == kBroken || has_disorder_limits(battle, unit), {"advance"}, offer);
  return offer;
}

Offer offer_form(const Battle& battle, const Unit& unit, const Unit*) {
  if (among(unit.status, {kShaken, kBroken}) || is_gun(unit)) return {Fit::never};
  return as_a_part(battle, unit, "form");
}

Offer offer_face(const Battle& battle, const Unit& unit, const Unit*) {
  return unit.status == kBroken ? Offer{Fit::never} : as_a_part(battle, unit, "face");
}

bool may_handle_limbers(const Battle& battle, const Unit& unit) {
  return is_gun(unit) && unit.status != kBroken &&
         (unit.status != kShaken || !battle.option_is("limbering", "formation-change"));
}

Offer offer_limber(const Battle& battle, const Unit& unit, const Unit*) {
  if (!may_handle_limbers(battle, unit) || unit[trait::kLimbered]) return {Fit::never};
  return as_a_part(battle, unit, "limber");
}

Offer offer_unlimber(const Battle& battle, const Unit& unit, const Unit*) {
  if (!may_handle_limbers(battle, unit) || !unit[trait::kLimbered]) return {Fit::never};
  return as_a_part(battle, unit, "unlimber");
}

Offer offer_charge(const Battle& battle, const Unit& unit, const Unit* target) {
  if (unit.status == kBroken || has_disorder_limits(battle, unit) || formation(unit) == "column" ||
      unit[trait::kLimbered] || is_friend(unit, target)) {
    return {Fit::never};
  }
  Offer offer{is_gun(unit) ? Fit::seldom : as_a_part(battle, unit, "charge").fit};
  if (offer.fit == Fit::usual && battle.phase.ends_with("-charges")) offer.fit = Fit::best;
  omit_if(is_gun(unit) || is_mounted(unit), {"woods"}, offer);
  omit_if(has_been_within_range(unit), {"enters-range"}, offer);
  return offer;
}

Offer offer_wheel(const Battle& battle, const Unit& unit, const Unit*) {
  return {unit.status != kBroken && may_meet_charge(battle, unit) ? Fit::best : Fit::never};
}

Offer offer_melee(const Battle& battle, const Unit& unit, const Unit* target) {
  if (unit.status == kBroken || is_friend(unit, target)) return {Fit::never};
  Offer offer{battle.phase == "melee" ? Fit::usual : Fit::seldom};
  if (is_charging(battle, unit) || is_locked(battle, unit)) {
    offer.fit = owes_morale_check(battle, unit) ? Fit::usual : Fit::best;
    offer.omit = {"charging"};
  }
  omit_if(!is_gun(unit), {"attacker-gun-hits", "attacker-crew-hits"}, offer);
  if (target != nullptr) {
    if (const auto cover = target->memory.get(kCover)) offer.known["cover"] = *cover;
    omit_if(!is_gun(*target), {"defender-gun-hits", "defender-crew-hits"}, offer);
    omit_if(formation(*target) == "square", {"aspect", "on-flank", "in-rear"}, offer);
  }
  return offer;
}

Offer offer_rally(const Battle& battle, const Unit& unit, const Unit*) {
  const bool by_dice = among(unit.status, {kShaken, kBroken});
  if (!by_dice && unit[kDisorder] <= 0) return {Fit::never};
  const bool led = !attached_leaders(battle, unit).empty();
  Offer offer{led || battle.phase == "rally" ? Fit::best : Fit::usual};
  if (unit.memory.has(kRallied)) offer.fit = Fit::seldom;
  omit_if(led, {"leader"}, offer);
  omit_if(!by_dice || unit[kDisorder] <= 0, {"markers-only"}, offer);
  omit_if(!by_dice, {"other", "result"}, offer);
  omit_if(unit[kDisorder] <= 0, {"markers"}, offer);
  return offer;
}

Offer offer_activate(const Battle& battle, const Unit& unit, const Unit*) {
  const int activations = unit.memory[kActivations];
  if (!uses_cards(battle) || activations >= 2) return {Fit::never};
  Offer offer{activations == 0 ? Fit::best : is_active(battle, unit) ? Fit::seldom : Fit::usual};
  omit_if(activations == 0, {"close"}, offer);
  return offer;
}

Offer offer_cost(const Battle& battle, const Unit&, const Unit*) {
  return {battle.turn == 0 ? Fit::best : Fit::never};
}

}  // namespace

void add_offers(ActionTypes& actions) {
  const Named<ActionType::Offering> offers{
      {"fire", offer_fire},           {"morale", offer_morale}, {"rout", offer_rout},
      {"move", offer_move},           {"form", offer_form},     {"face", offer_face},
      {"fall-back", offer_fall_back}, {"limber", offer_limber}, {"unlimber", offer_unlimber},
      {"reserve", offer_reserve},     {"charge", offer_charge}, {"wheel", offer_wheel},
      {"melee", offer_melee},         {"rally", offer_rally},   {"activate", offer_activate},
      {"cost", offer_cost},
  };
  for (ActionType& action : actions) {
    if (const auto* offer = find(offers, action.name)) action.offer = *offer;
  }
}

}  // namespace adjutant::rules::washingtons_wars
