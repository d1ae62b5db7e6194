#include "rules/table/enumerated_table.h"

#include <algorithm>
#include <utility>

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

State EnumeratedTable::chain(State state, const std::vector<Stage>& stages) {
  if (fork_ != nullptr) return Table::chain(std::move(state), stages);
  Path so_far = path_;
  so_far.resize(forks_.size());
  const auto run = [this](const Stage& stage, State& now, int times, const odds::Fork& fork) {
    fork_ = &fork;
    return try_stage(stage, now, times);
  };
  const odds::Merged& merged = merger_.merged({so_far, chains_++}, state, stages, run);
  fork_ = nullptr;
  const odds::Merged::End& end = merged.ends.at(follow(merged.spread).hits);
  if (end.prompt) wait_for(*end.prompt);
  return end.state;
}

// Outside a chain, a throw that spreads cannot describe is a chain of one stage.
Counts EnumeratedTable::counts_of(const Pool& pool, Throw::Reading reading) {
  if (fork_ != nullptr) return (*fork_)(pool, reading);
  const auto throw_it = [&](State& state, int) {
    const Counts& counts = (*fork_)(pool, reading);
    state.assign(counts.begin(), counts.end());
  };
  const State end = chain(State(kMaxSymbols), {{throw_it}});
  Counts counts{};
  std::copy(end.begin(), end.end(), counts.begin());
  return counts;
}

std::optional<Counts> EnumeratedTable::missing_counts(const Pool& pool, Throw::Reading reading) {
  return counts_of(pool, reading);
}

std::optional<Face> EnumeratedTable::missing_named_face(const std::string&, int, const Pool& pool) {
  const int face = counts_of(pool_of(1, pool.marks), Throw::Reading::faces).front();
  return Face{0, Source::simulated, CopyOnWrite(pool.name_of(face))};
}

std::optional<Face> EnumeratedTable::missing_face(const std::string&, int, Die die) {
  if (fork_ != nullptr) {
    return Face{counts_of({1, die}, Throw::Reading::faces).front(), Source::simulated};
  }
  return Face{follow(spreads_.of_total(1, die)).hits, Source::simulated};
}

std::optional<Score> EnumeratedTable::missing_score(const Pool& pool) {
  if (fork_ != nullptr) {
    const Counts counts = counts_of(pool, Throw::Reading::successes);
    return Score{counts[0], counts[2]};
  }
  const int fumbles = follow(spreads_.of_fumbles(pool)).fumbles.value_or(0);
  return follow(spreads_.of_hits(pool, fumbles));
}

std::optional<int> EnumeratedTable::missing_total(int dice, Die die) {
  if (fork_ != nullptr) return counts_of({dice, die}, Throw::Reading::total).front();
  return follow(spreads_.of_total(dice, die)).hits;
}

Value EnumeratedTable::missing_cell(const Prompt& prompt, const ChartType& type) {
  if (auto value = stand_ins_.value_for(prompt.cell, type)) return *std::move(value);
  wait_for(prompt);
}

}  // namespace adjutant::rules
