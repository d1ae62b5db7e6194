// What is hidden stays hidden, because an action is worked out only from what its audience knows.
//
// A secret action's dice and working are its audience's alone. Each of its effects is known to
// whoever can see the thing it changes, so a hidden unit's volley still costs its target figures.
#pragma once

#include "rules/system.h"

namespace adjutant::rules {

bool has_secrets(const Battle& battle);

// The battle that an action is worked out from.
Battle as_known_to(Battle battle, const Action& action, const ActionType& type);

// Marks what a secret action brings into the battle as secret too. A chart cell becomes a memo
// under the cell's field name, since the charts are public. Throws Error if an effect would give a
// hidden unit away.
void keep_secret(Effects& effects, const Action& action, const ActionType& type,
                 const Battle& battle);

// Who may know of an effect, in the battle as it stands just before it.
Audience audience_of(const Effect& effect, const Battle& battle);

// An action that names a hidden unit is as secret as the unit, unless it says otherwise.
Audience audience_for(const Action& action, const ActionType& type, const Battle& battle);

}  // namespace adjutant::rules
