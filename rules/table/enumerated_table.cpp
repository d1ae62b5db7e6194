#include "rules/table/enumerated_table.h"

namespace adjutant::rules {

Score EnumeratedTable::follow(const odds::Spread& spread) {
  const Score first = spread.results.front().score;
  if (!spread.chain && spread.results.size() == 1) return first;
  if (forks_.size() == depth_) {
    cut_short_ = true;
    wait_for({});
  }
  const int way = forks_.size() < path_.size() ? path_[forks_.size()] : 0;
  forks_.push_back(&spread);
  if (spread.chain) return {way, first.fumbles};
  if (way >= std::ssize(spread.results)) throw odds::OutOfReach{};
  return spread.results[way].score;
}

std::optional<Face> EnumeratedTable::missing_face(const std::string&, int, Die die) {
  return Face{follow(spreads_.of_total(1, die)).hits, Source::simulated};
}

std::optional<Score> EnumeratedTable::missing_score(const Pool& pool) {
  const int fumbles = follow(spreads_.of_fumbles(pool)).fumbles.value_or(0);
  return follow(spreads_.of_hits(pool, fumbles));
}

std::optional<int> EnumeratedTable::missing_total(int dice, Die die) {
  return follow(spreads_.of_total(dice, die)).hits;
}

Value EnumeratedTable::missing_cell(const Prompt& prompt, const ChartType& type) {
  if (auto value = stand_ins_.value_for(prompt.cell, type)) return *std::move(value);
  wait_for(prompt);
}

}  // namespace adjutant::rules
