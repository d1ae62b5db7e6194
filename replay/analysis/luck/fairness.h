// Whether each player's or set's dice roll as fair dice would, across many games.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "replay/analysis/luck/statistics.h"
#include "replay/history/history.h"

namespace adjutant::replay {

// The chance that any of a club's sets is called suspect when all are fair.
inline constexpr double kFalseAlarmRate = 0.05;

// One test, of one set's dice of one kind.
struct DiceTest {
  enum class Owner { named, server, unknown };
  // Faces are tested against each other. A count of hits tells only how many dice rolled high.
  enum class Evidence { faces, counts };
  enum class Verdict { too_few, fair, suspect };

  Owner owner = Owner::named;
  std::string name;
  rules::Die die;
  rules::MarksPtr marks;  // if it has its own numbers or symbols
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
std::string to_string(DiceTest::Owner owner);
std::string to_string(DiceTest::Evidence evidence);
std::string to_string(DiceTest::Verdict verdict);

struct Fairness {
  int games = 0;         // not counting generated ones, which are left out
  bool complete = true;  // false if a limit left older games out
  std::vector<DiceTest> tests;
};

// The real dice of any number of games.
class DiceTally {
 public:
  // Whose dice a side rolled in an action that names nobody. Without one, the side's `player`'s.
  using RollerFor = std::function<std::string(const rules::Side&, const ActionRecord&)>;

  // A game's first line of play.
  void add_game(const History& history, const RollerFor& roller = {});
  // Only what was played on the fork itself, since the rest is its parent's.
  void add_fork(const History& history, const RollerFor& roller = {});

  DiceTally& operator+=(const DiceTally& more);

  [[nodiscard]] Fairness judge() const;
  // A rough count of the bytes that it points to.
  [[nodiscard]] std::size_t weight() const;

 private:
  struct Key {
    DiceTest::Owner owner;
    std::string name;  // in lower case
    int sides;
    bool average;
    std::string marks;  // the name of the die and its faces
    DiceTest::Evidence evidence;
    auto operator<=>(const Key&) const = default;
  };

  void add_throw(const rules::Throw& thrown, const rules::Roll& roll, const std::string& name);
  DiceTest& test_for(rules::Source source, const std::string& name, const rules::Pool& pool,
                     DiceTest::Evidence evidence);

  std::map<Key, DiceTest> tests_;
  int games_ = 0;
};

}  // namespace adjutant::replay
