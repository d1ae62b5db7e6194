// Lets GoogleTest print the rules' values, so that a failure shows both in place of their bytes.
#pragma once

#include <ostream>

#include "rules/action.h"
#include "rules/notation/notation.h"
#include "rules/resolution.h"

namespace adjutant::rules {

template <class Of>
void PrintTo(const Id<Of>& id, std::ostream* out) {
  *out << id.text;
}

void PrintTo(const Action& value, std::ostream* out);
void PrintTo(const Battle& value, std::ostream* out);
void PrintTo(const Unit& value, std::ostream* out);
void PrintTo(const Check& value, std::ostream* out);
void PrintTo(const Effect& value, std::ostream* out);
void PrintTo(const Effects& value, std::ostream* out);
void PrintTo(const Resolution& value, std::ostream* out);
void PrintTo(const Working& value, std::ostream* out);
void PrintTo(const Throw& value, std::ostream* out);
void PrintTo(const Remark& value, std::ostream* out);
void PrintTo(const Prompt& value, std::ostream* out);
void PrintTo(const Pool& value, std::ostream* out);
void PrintTo(const Roll& value, std::ostream* out);
void PrintTo(const Bounds& value, std::ostream* out);
void PrintTo(const Audience& value, std::ostream* out);
void PrintTo(const Cell& value, std::ostream* out);
void PrintTo(const Die& value, std::ostream* out);
void PrintTo(const Entry& value, std::ostream* out);

}  // namespace adjutant::rules
