// A bag or a deck that lasts from one action to the next. The battle remembers what has been
// drawn and not what is left, so the full bag may follow the battle: a die for each unit, say.
#pragma once

#include <string_view>
#include <vector>

#include "rules/table/table.h"

namespace adjutant::rules {

struct Bag {
  Marks full;                 // its name tells it from the battle's other bags
  Lasts lasts = Lasts::game;  // with `turn`, it is full again as each turn begins
};

Marks left_in(const Battle& battle, const Bag& bag);

struct Drawn {
  std::vector<int> faces;  // fewer than were wanted, if the bag ran out
  Effects effects;
};
Drawn draw_from(const Battle& battle, const Bag& bag, std::string_view step, int count,
                Table& table);

// The effects of drawing these faces, for a rule that drew them from `left_in` within a chain.
Effects take_out(const Battle& battle, const Bag& bag, const std::vector<int>& faces);
Effects refill(const Battle& battle, const Bag& bag);

}  // namespace adjutant::rules
