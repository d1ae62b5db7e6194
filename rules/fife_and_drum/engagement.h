// A melee between its round and its result: who is in it, what each unit lost, and who has tested.
// It is kept in the units' memory, since the tests may come after the turn has ended.
#pragma once

#include <optional>
#include <vector>

#include "rules/fife_and_drum/fife_and_drum.h"

namespace adjutant::rules::fife_and_drum {

inline constexpr MemoKey<Figures> kMeleeLosses{"melee-losses", Lasts::game};
inline constexpr MemoKey<Mark> kPassed{"melee-passed", Lasts::game};
inline constexpr MemoKey<Mark> kFailed{"melee-failed", Lasts::game};

using Party = std::vector<const Unit*>;

// Units that have been destroyed or beaten stay in it, because their losses still count.
struct Engagement {
  Party attackers;
  Party defenders;

  [[nodiscard]] Party units() const;
  [[nodiscard]] const Party& side_of(const Unit& unit) const;
  [[nodiscard]] const Party& foes_of(const Unit& unit) const;
};

std::optional<Engagement> engagement_of(const Battle& battle, const Unit& unit);
// A battle of only the melee's units and what they owe, on which effects are cheap to try.
Battle melee_alone(const Battle& battle, const Engagement& melee);
// The same melee, with its units as they are in `battle`.
Engagement as_it_stands(const Battle& battle, Engagement melee);
// Records who faces whom.
Effects engage(const Engagement& melee);
Effects disengage(const Unit& unit);
Figures losses_of(const Party& party);
bool wiped_out(const Party& party);
bool owes_melee_test(const Battle& battle, const Unit& unit);

// FD-17: has the side whose turn it is owe its tests, and gives those units. It gives none once
// both sides have tested, or if one has been wiped out.
Party call_for_tests(const Battle& battle, const Engagement& melee, Effects& effects);

}  // namespace adjutant::rules::fife_and_drum
