// The Table that rolls missing dice itself: for server dice, simulations and generated battles.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "rules/table/table.h"

namespace adjutant::rules {

// Picks one of `sides` sides, counting from 0, for the `index`th die of a step. It depends on
// nothing else, so a die comes out the same however many others are rolled.
using Draw = std::function<int(std::string_view step, int index, int sides)>;

// Fair draws that are the same for a seed on every machine.
Draw seeded_draw(std::uint64_t seed);
// The same draws, for one step.
class StepDice {
 public:
  StepDice(std::uint64_t seed, std::string_view step);
  [[nodiscard]] int side(int index, int sides) const;

 private:
  std::uint64_t bits_;
};
// A seed of its own for each `part` of a run, such as each action.
std::uint64_t seed_for(std::uint64_t seed, std::uint64_t part);

class SampledTable : public Table {
 public:
  // Simulated dice stand in for any that are missing. Server dice are rolled only where the action
  // asks for them.
  SampledTable(Draw draw, Source source) : draw_(std::move(draw)), source_(source) {}

  // The faces rolled so far, by step. Added to the action, they make it come out the same on tape.
  [[nodiscard]] const Named<std::vector<Face>>& rolled() const { return rolled_; }
  [[nodiscard]] bool may_roll_for(const Action& action) const override;

 protected:
  std::optional<Face> missing_face(const std::string& step, int index, Die die) override;
  std::optional<Face> missing_named_face(const std::string& step, int index,
                                         const Pool& pool) override;

 private:
  Draw draw_;
  Source source_;
  Named<std::vector<Face>> rolled_;
};

}  // namespace adjutant::rules
