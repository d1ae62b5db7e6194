// Whether each player's or set's dice roll as fair dice would, across many games.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "replay/line.h"
#include "replay/luck/statistics.h"

namespace adjutant::replay {

class Club;

// The chance that any of a club's sets is called suspect when all are fair.
inline constexpr double kFalseAlarmRate = 0.05;
// A club's games are read newest first, until either of these is reached.
inline constexpr int kMaxFairnessBranches = 2'000;
inline constexpr std::int64_t kMaxFairnessActions = 1'000'000;

// One test, of one set's dice of one kind.
struct DiceTest {
  enum class Owner { named, server, unknown };
  // Faces are tested against each other. A count of hits tells only how many dice rolled high.
  enum class Evidence { faces, counts };
  enum class Verdict { too_few, fair, suspect };

  Owner owner = Owner::named;
  std::string name;
  rules::Die die;
  Evidence evidence = Evidence::faces;
  std::int64_t dice = 0;

  std::vector<std::int64_t> faces;  // how often each came up, from the lowest
  std::int64_t high = 0;            // from counts
  double expected_high = 0;
  double variance_of_high = 0;

  std::optional<Fit> fit;  // none with too few dice
  double adjusted_p = 1;
  Verdict verdict = Verdict::too_few;
};
std::string spell(DiceTest::Owner owner);
std::string spell(DiceTest::Evidence evidence);
std::string spell(DiceTest::Verdict verdict);

struct Fairness {
  int games = 0;         // not counting generated ones, which are left out
  bool complete = true;  // false if a limit left older games out
  std::vector<DiceTest> tests;
};

// The real dice of any number of games.
class DiceTally {
 public:
  // A game's first line of play.
  void add_game(const Line& line);
  // Only what was played on the fork itself, since the rest is its parent's.
  void add_fork(const Line& line);

  [[nodiscard]] Fairness judge() const;

 private:
  struct Key {
    DiceTest::Owner owner;
    std::string name;  // in lower case
    int sides;
    bool average;
    DiceTest::Evidence evidence;
    auto operator<=>(const Key&) const = default;
  };

  void add_throw(const rules::Throw& thrown, const rules::Roll& roll, const std::string& name);
  DiceTest& test_for(rules::Source source, const std::string& name, rules::Die die,
                     DiceTest::Evidence evidence);

  std::map<Key, DiceTest> tests_;
  int games_ = 0;
};

Fairness club_fairness(Club& club, const Reader& reader);

}  // namespace adjutant::replay
