#include "rules/odds/merge.h"

#include <algorithm>
#include <cstdint>
#include <unordered_map>

namespace adjutant::rules::odds {
namespace {

// Costs, in sums.
constexpr int kSumsInARule = 400;
constexpr int kSumsInAStage = 10;
// A chain is done again in fractions if it took so few runs, and that takes so few sums.
constexpr int kMostRunsForFractions = 600;
constexpr int kMostSumsInFractions = 20'000;
// A stage that rolls for ever, as on a tie, is left after so many throws on a negligible path.
constexpr std::size_t kMostThrows = 32;
constexpr std::uint64_t kMostLost = std::uint64_t{1} << (Fixed::kBits - 33);

struct PathLeft {};
struct NeedsAllTimes {};

struct HashOfState {
  std::size_t operator()(const State& state) const {
    std::size_t hash = 0;
    for (const int number : state) hash = hash * 1'000'003 + static_cast<std::size_t>(number);
    return hash;
  }
};

// States with their chances, numbered in the order in which they were first seen.
template <class Weight>
class Mixture {
 public:
  std::size_t number_of(const State& state) {
    const auto [found, fresh] = numbers_.try_emplace(state, states_.size());
    if (fresh) {
      states_.push_back(&found->first);
      chances.emplace_back();
    }
    return found->second;
  }
  void add(const State& state, const Weight& chance) {
    const std::size_t number = number_of(state);
    chances[number] = chances[number] + chance;
  }
  [[nodiscard]] std::size_t size() const { return states_.size(); }
  const State& operator[](std::size_t number) const { return *states_[number]; }

  std::vector<Weight> chances;

 private:
  std::unordered_map<State, std::size_t, HashOfState> numbers_;
  std::vector<const State*> states_;
};

template <class Weight>
class ChainOdds {
 public:
  ChainOdds(Distributions<Weight>& distributions, Allowance& allowance, const StageRunner& run)
      : distributions_(distributions), allowance_(allowance), run_(run) {}

  std::vector<std::pair<Merged::End, Weight>> ends(const State& start,
                                                   const std::vector<Stage>& stages) {
    Mixture<Weight> states;
    states.add(start, ratio<Weight>(1, 1));
    for (const Stage& stage : stages) states = after(stage, states);
    std::vector<std::pair<Merged::End, Weight>> all;
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (!negligible(states.chances[i])) all.push_back({{states[i]}, states.chances[i]});
    }
    for (const Waiting& one : waiting_) all.push_back({{start, one.prompt}, one.chance});
    return all;
  }

  [[nodiscard]] int runs() const { return runs_; }

 private:
  struct Waiting {
    Prompt prompt;
    Weight chance;
  };
  // A throw on the path that is being followed.
  struct Turning {
    const Distribution<Weight>* results = nullptr;
    std::size_t way = 0;
    Weight before;
    Weight chance;

    // Goes on to the first way from `from` that is worth following, if there is one.
    bool seek(std::size_t from) {
      for (way = from; way < results->size(); ++way) {
        chance = before * (*results)[way].chance;
        if (!negligible(chance)) return true;
      }
      return false;
    }
  };
  // Where one run of a stage that repeats can lead.
  struct Moves {
    std::vector<std::pair<std::size_t, Weight>> to;
    std::vector<Waiting> waiting;
  };

  Mixture<Weight> after(const Stage& stage, const Mixture<Weight>& states) {
    if (stage.repeats) {
      const std::vector<Waiting> so_far = waiting_;
      try {
        return one_at_a_time(stage, states);
      } catch (const NeedsAllTimes&) {
        waiting_ = so_far;
      }
    }
    Mixture<Weight> next;
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (negligible(states.chances[i])) continue;
      State state = states[i];
      const int times = stage.repeats ? std::exchange(state.at(*stage.repeats), 0) : 1;
      if (times <= 0) {
        next.add(state, states.chances[i]);
        continue;
      }
      follow(stage, state, times, states.chances[i],
             [&](const State& end, const StageEnd& how, const Weight& chance) {
               how.prompt ? wait(*how.prompt, chance) : next.add(end, chance);
             });
    }
    return next;
  }

  // The states with most times to go start first, and the others join as the count comes down to
  // theirs. The stage cannot see the count, so it is run only once from each state.
  Mixture<Weight> one_at_a_time(const Stage& stage, const Mixture<Weight>& states) {
    Mixture<Weight> now;
    std::map<int, std::vector<std::pair<std::size_t, Weight>>> joining;
    for (std::size_t i = 0; i < states.size(); ++i) {
      State state = states[i];
      const int times = std::max(0, std::exchange(state.at(stage.repeats.value()), 0));
      joining[times].emplace_back(now.number_of(state), states.chances[i]);
    }
    std::map<std::size_t, Moves> known;
    for (int times = joining.empty() ? 0 : joining.rbegin()->first;; --times) {
      for (const auto& [number, chance] : joining[times]) {
        now.chances[number] = now.chances[number] + chance;
      }
      if (times == 0) return now;
      allowance_.spend(now.size());
      const std::vector<Weight> before =
          std::exchange(now.chances, std::vector<Weight>(now.size()));
      for (std::size_t from = 0; from < before.size(); ++from) {
        if (negligible(before[from])) continue;
        const auto [found, fresh] = known.try_emplace(from);
        Moves& moves = found->second;
        if (fresh) moves = moves_from(stage, now, from);
        allowance_.spend(moves.to.size());
        for (const auto& [to, chance] : moves.to) {
          now.chances[to] = now.chances[to] + before[from] * chance;
        }
        for (const Waiting& one : moves.waiting) wait(one.prompt, before[from] * one.chance);
      }
    }
  }

  Moves moves_from(const Stage& stage, Mixture<Weight>& states, std::size_t from) {
    Moves moves;
    std::map<std::size_t, Weight> chances;
    follow(stage, states[from], 1, ratio<Weight>(1, 1),
           [&](const State& end, const StageEnd& how, const Weight& chance) {
             if (how.needs_all_times) throw NeedsAllTimes{};
             if (how.prompt) return moves.waiting.push_back({*how.prompt, chance});
             Weight& sum = chances[states.number_of(end)];
             sum = sum + chance;
           });
    moves.to.assign(chances.begin(), chances.end());
    return moves;
  }

  // Runs a stage from one state, down every path of its dice.
  template <class Arrive>
  void follow(const Stage& stage, const State& from, int times, const Weight& chance,
              const Arrive& arrive) {
    std::vector<Turning> path;
    std::size_t depth = 0;
    const Fork fork = [&](const Pool& pool, Throw::Reading reading) -> const Counts& {
      if (depth == path.size()) {
        Turning next{&distributions_.of(pool, reading, allowance_), 0,
                     path.empty() ? chance : path.back().chance};
        if (!next.seek(0)) {
          if (next.results->empty() || depth >= kMostThrows) throw PathLeft{};
          next.way = next.results->size() - 1;  // to finish the run is quicker than to throw
        }
        path.push_back(std::move(next));
      }
      const Turning& turning = path[depth++];
      return (*turning.results)[turning.way].counts;
    };
    State state;
    do {
      allowance_.spend(kSumsInAStage + path.size());
      ++runs_;
      state = from;
      depth = 0;
      try {
        const StageEnd how = run_(stage, state, times, fork);
        arrive(state, how, path.empty() ? chance : path.back().chance);
      } catch (const PathLeft&) {
        left_a_path();
      }
      while (!path.empty() && !path.back().seek(path.back().way + 1)) path.pop_back();
    } while (!path.empty());
  }

  static void left_a_path() {
    if (kIsExact<Weight>) throw OutOfReach{};
  }

  void wait(const Prompt& prompt, const Weight& chance) {
    allowance_.spend(waiting_.size());
    auto same = std::find_if(waiting_.begin(), waiting_.end(),
                             [&](const Waiting& one) { return one.prompt == prompt; });
    if (same == waiting_.end()) same = waiting_.insert(same, {prompt, {}});
    same->chance = same->chance + chance;
  }

  Distributions<Weight>& distributions_;
  Allowance& allowance_;
  const StageRunner& run_;
  std::vector<Waiting> waiting_;
  int runs_ = 0;
};

void add_end(Merged& merged, Merged::End end, const BigInt& ways) {
  if (ways.zero()) return;
  merged.spread.results.push_back({{static_cast<int>(merged.ends.size())}, ways});
  merged.spread.ways = merged.spread.ways + ways;
  merged.ends.push_back(std::move(end));
}

Merged merged_of(std::vector<std::pair<Merged::End, Fraction>> ends) {
  BigInt bottom = 1;
  for (const auto& end : ends) {
    bottom = bottom / common_divisor(bottom, end.second.bottom) * end.second.bottom;
  }
  Merged merged;
  for (auto& [end, chance] : ends) {
    add_end(merged, std::move(end), chance.top * (bottom / chance.bottom));
  }
  return merged;
}

Merged merged_of(std::vector<std::pair<Merged::End, Fixed>> ends) {
  std::uint64_t lost = std::uint64_t{1} << Fixed::kBits;
  Merged merged;
  for (auto& [end, chance] : ends) {
    lost -= chance.units;
    add_end(merged, std::move(end), static_cast<std::int64_t>(chance.units / 2));
  }
  if (lost > kMostLost) throw OutOfReach{};
  return merged;
}

}  // namespace

Merger::Merger(int budget) : allowance_(std::int64_t{budget} * kSumsInARule) {}

const Merged& Merger::merged(const Place& place, const State& start,
                             const std::vector<Stage>& stages, const StageRunner& run) {
  if (const auto found = known_.find(place); found != known_.end()) return found->second;
  ChainOdds<Fixed> fixed(fixed_, allowance_, run);
  Merged merged = merged_of(fixed.ends(start, stages));
  bool in_fractions = false;
  if (fixed.runs() <= kMostRunsForFractions && !rounded_) {
    try {
      Allowance few(kMostSumsInFractions);
      merged = merged_of(ChainOdds<Fraction>(exact_, few, run).ends(start, stages));
      in_fractions = true;
    } catch (const OutOfReach&) {
      // Fixed point will do.
    }
  }
  rounded_ = rounded_ || !in_fractions;
  return known_[place] = std::move(merged);
}

}  // namespace adjutant::rules::odds
