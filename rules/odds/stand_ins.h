// The values that odds use for missing chart cells, where the chart offers one.
#pragma once

#include <optional>
#include <set>

#include "rules/system.h"

namespace adjutant::rules::odds {

class StandIns {
 public:
  explicit StandIns(const Battle& battle) : battle_(battle) {}

  std::optional<Value> value_for(const Cell& cell, const ChartType& chart) {
    auto value = chart.stand_in != nullptr ? chart.stand_in(battle_, cell) : std::nullopt;
    if (value) used_.insert(cell);
    return value;
  }
  [[nodiscard]] const std::set<Cell>& used() const { return used_; }

 private:
  const Battle& battle_;
  std::set<Cell> used_;
};

}  // namespace adjutant::rules::odds
