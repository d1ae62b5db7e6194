// An action's dice, sums and remarks in words.
#pragma once

#include <string>
#include <vector>

#include "rules/resolution.h"
#include "rules/system.h"

namespace adjutant::replay {

// The text, with its rule's id in brackets if it has one.
std::string cited(const std::string& text, const std::string& rule);

// All of an action's throws. Several are told apart by who rolled them, or else by what each was
// for: "the British roll 4, and the Americans 5". `battle` is as it stood before the action.
std::vector<std::string> throws_in_words(const std::vector<rules::Throw>& throws,
                                         const rules::Action& action, const rules::ActionType& type,
                                         const rules::Battle& battle);

// "7 dice needing 5 or less, 5 hits"
std::string to_string(const rules::Throw& thrown, const rules::ActionType& type);
// "need 5: fire chart, regulars, C (FD-3)"
std::string to_string(const rules::Calculation& calculation);
// "33rd Foot should test morale before they fire back (FD-10)"
// Of a throw that is in doubt: "anything from 2 to 5".
std::string what_else_it_could_be(const rules::Throw& thrown);
std::string to_string(const rules::Remark& remark);

}  // namespace adjutant::replay
