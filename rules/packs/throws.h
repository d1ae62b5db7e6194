// The steps of a pack that throw dice or draw from a bag, done with the Table's own mechanisms.
// Each writes its results to the step's slots.
#pragma once

#include "rules/mechanisms/bag.h"
#include "rules/packs/plan.h"

namespace adjutant::rules::packs {

void throw_dice(const Step& step, const Plan& plan, Evaluator& evaluator, Table& table,
                State& slots);
// It adds to the wounds that are in its slot already.
void deal_damage(const Step& step, int hits, Evaluator& evaluator, Table& table, State& slots);
void draw_pieces(const Step& step, Evaluator& evaluator, Table& table, State& slots);
// What a draw takes out of its bag.
Effects effects_of_draw(const Step& step, const Evaluator& evaluator, const State& slots);

// With its own pieces first, and then a kind for each side if units put any in.
Bag bag_in(const Battle& battle, const Pack& pack, std::size_t bag);

}  // namespace adjutant::rules::packs
