#include "rules/odds/exact.h"

#include "rules/error.h"
#include "rules/table/enumerated_table.h"

namespace adjutant::rules::odds {
namespace {

using Path = EnumeratedTable::Path;

// The ending of a path that was cut short.
constexpr int kUnfinished = -1;
// A path with more forks than this is suspected of having no end.
constexpr std::size_t kDeepest = 32;
// The most forks in a round of a roll that is made again.
constexpr std::size_t kLongestRound = 4;
// Extra dice must have stopped mattering by this many hits.
constexpr int kLongestChain = 250;

struct TooDeep {
  Path path;
};

Fraction certain() { return {1, 1}; }

void add(Tally& tally, const Tally& part, const Fraction& chance) {
  if (chance.top.zero()) return;
  for (const auto& [ending, within] : part) tally[ending] = tally[ending] + within * chance;
}

// Takes the unfinished paths out of a tally, and gives their chance.
Fraction take_unfinished(Tally& tally) {
  const auto unfinished = tally.extract(kUnfinished);
  return unfinished ? unfinished.mapped() : Fraction{};
}

class Explorer {
 public:
  Explorer(const Scene& scene, const Action& action, int budget, Endings& endings, Merger& merger,
           StandIns& stand_ins)
      : scene_(scene),
        action_(action),
        runs_left_(budget),
        endings_(endings),
        merger_(merger),
        stand_ins_(stand_ins),
        spreads_(budget) {}

  Tally tally() {
    try {
      return to_depth(kDeepest);
    } catch (const TooDeep& deep) {
      return sum_of_rounds(deep.path);
    }
  }

 private:
  struct Run {
    std::vector<const Spread*> forks;
    int ending = kUnfinished;
  };

  Run run(const Path& path) {
    if (runs_left_-- == 0) throw OutOfReach{};
    EnumeratedTable table(path, depth_, spreads_, merger_, stand_ins_);
    Resolution resolution = or_throw(table.resolve(scene_, action_));
    if (!table.cut_short()) return {table.forks(), endings_.number_of(std::move(resolution))};
    if (depth_ == kDeepest) throw TooDeep{path};
    return {table.forks()};
  }

  Tally to_depth(std::size_t depth) {
    depth_ = depth;
    return beyond({}, run({}));
  }

  // The odds once `path` has been taken. `first` went on from there by the first way at each fork.
  Tally beyond(const Path& path, const Run& first) {
    if (path.size() == first.forks.size()) return {{first.ending, certain()}};
    const Spread& spread = *first.forks[path.size()];
    if (spread.chain) return along_chain(path, first, spread);
    Tally tally;
    for (int way = 0; way < std::ssize(spread.results); ++way) {
      add(tally, by_way(path, first, way), {spread.results[way].ways, spread.ways});
    }
    return tally;
  }

  Tally by_way(Path path, const Run& first, int way) {
    path.push_back(way);
    return way == 0 ? beyond(path, first) : beyond(path, run(path));
  }

  Tally along_chain(const Path& path, const Run& first, const Spread& spread) {
    const Tally limit = limit_of_chain(path, first, spread);
    Tally tally;
    Fraction rest = certain();
    for (int hits = 0, at_limit = 0; at_limit < 2; ++hits) {
      if (hits > kLongestChain + 1) throw OutOfReach{};
      const Tally part = by_way(path, first, hits);
      const Fraction chance = chance_of_chain(spread, hits);
      add(tally, part, chance);
      rest = rest - chance;
      at_limit = part == limit ? at_limit + 1 : 0;
    }
    add(tally, limit, rest);
    return tally;
  }

  Tally limit_of_chain(const Path& path, const Run& first, const Spread& spread) {
    try {
      Tally limit = by_way(path, first, kLongestChain);
      if (limit == by_way(path, first, spread.chain.value().most())) return limit;
    } catch (const Error&) {
      // So many hits led to more dice than a roll may have.
    }
    throw OutOfReach{};
  }

  // If every round starts afresh, the odds are those of the first round, given that it is the last.
  Tally sum_of_rounds(Path deep) {
    for (std::size_t forks = 1; forks <= kLongestRound; ++forks) {
      Tally one_round = to_depth(forks);
      const Fraction again = take_unfinished(one_round);
      if (one_round.empty()) continue;

      Tally two_rounds{{kUnfinished, again * again}};
      add(two_rounds, one_round, certain() + again);
      deep.resize(forks);
      if (!repeats_for_ever(deep) || to_depth(2 * forks) != two_rounds) break;

      Tally tally;
      add(tally, one_round, certain() / (certain() - again));
      return tally;
    }
    throw OutOfReach{};
  }

  bool repeats_for_ever(const Path& round) {
    Path path;
    for (int rounds = 0; rounds < kMaxDice; ++rounds) {
      path.insert(path.end(), round.begin(), round.end());
    }
    depth_ = path.size() - 1;
    try {
      return run(path).ending == kUnfinished;
    } catch (const Error&) {
      return true;  // it stopped only at the limit on dice
    }
  }

  const Scene& scene_;
  const Action& action_;
  int runs_left_;
  Endings& endings_;
  Merger& merger_;
  StandIns& stand_ins_;
  Spreads spreads_;
  std::size_t depth_ = kDeepest;
};

}  // namespace

std::optional<Tally> exact_tally(const Scene& scene, const Action& action, int budget,
                                 Endings& endings, Merger& merger, StandIns& stand_ins) {
  try {
    return Explorer(scene, action, budget, endings, merger, stand_ins).tally();
  } catch (const OutOfReach&) {
    return std::nullopt;
  }
}

}  // namespace adjutant::rules::odds
