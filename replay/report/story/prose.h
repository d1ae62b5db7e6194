// The story's sentences. They are in the present tense, as the headlines of actions are, and are
// made from effects alone, so they suit any rule system and cite no rule.
#pragma once

#include <string>
#include <vector>

#include "replay/report/story/course.h"

namespace adjutant::replay::report {

// "the British", to stand inside a sentence.
std::string side_in_words(const rules::Side& side);
// With a capital letter and a full stop, unless it has its own.
std::string as_sentence(std::string text);

// "33rd Foot fire on 1st Maryland", without its range or the like.
std::string headline_of(const Incident& incident, const rules::Battle& battle);
// That, then ", who lose 5 and are routed".
std::string to_string(const Incident& incident, const rules::Battle& battle);

// A few sentences: who arrives, the heaviest fighting, who gives way, and the cost.
std::string paragraph_for(const rules::System& system, const TurnCourse& turn);

}  // namespace adjutant::replay::report
