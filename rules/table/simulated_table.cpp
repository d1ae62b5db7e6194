#include "rules/table/simulated_table.h"

#include "rules/table/sampled_table.h"

namespace adjutant::rules {

std::size_t SimulatedTable::CellHash::operator()(const Cell& cell) const {
  return (hash_of_name(cell.chart) * 31 + hash_of_name(cell.row)) * 31 + hash_of_name(cell.column);
}

std::optional<Face> SimulatedTable::missing_face(const std::string& step, int index, Die die) {
  return Face{die.face(StepDice(seed_, step).side(index, die.sides)), Source::simulated};
}

[[gnu::flatten]] void SimulatedTable::missing_faces(Throw& thrown, int index, int dice) {
  const StepDice drawn(seed_, thrown.step);
  const Die die = thrown.pool.die;
  thrown.faces.resize(thrown.faces.size() + dice);
  for (auto face = thrown.faces.end() - dice; face != thrown.faces.end(); ++face, ++index) {
    face->value = die.face(drawn.side(index, die.sides));
    face->source = Source::simulated;
  }
}

Table::CellSources SimulatedTable::sources_of(const Cell& cell) {
  const auto known = sources_.find(cell);
  if (known != sources_.end()) return known->second;
  return sources_.emplace(cell, Table::sources_of(cell)).first->second;
}

}  // namespace adjutant::rules
