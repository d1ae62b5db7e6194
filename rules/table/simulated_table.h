// The Table of simulations, which run one game's actions many times over for their effects. It
// rolls as a SampledTable does, but keeps no record of the dice, and writes no working unless asked
// to.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "rules/table/table.h"

namespace adjutant::rules {

// Every scene that it is given must have the same system and the same later cells.
class SimulatedTable final : public Table {
 public:
  // For the next action: the seed of its dice, and how much is wanted besides its effects.
  void begin(std::uint64_t seed, Detail detail) {
    seed_ = seed;
    set_detail(detail);
  }

 private:
  struct CellHash {
    std::size_t operator()(const Cell& cell) const;
  };

  std::optional<Face> missing_face(const std::string& step, int index, Die die) override;
  void missing_faces(Throw& thrown, int index, int dice) override;
  CellSources sources_of(const Cell& cell) override;

  std::uint64_t seed_ = 0;
  std::unordered_map<Cell, CellSources, CellHash> sources_;
};

}  // namespace adjutant::rules
