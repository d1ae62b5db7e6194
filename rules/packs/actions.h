// A pack's actions as a system's: their facts bound, their rules run and their offers made.
#pragma once

#include "rules/packs/model.h"

namespace adjutant::rules::packs {

Effects run_action(const Pack& pack, const PackAction& type, const Battle& battle,
                   const Action& action, Table& table);

Offer offer_action(const Pack& pack, const PackAction& type, const Battle& battle, const Unit& unit,
                   const Unit* target);

}  // namespace adjutant::rules::packs
