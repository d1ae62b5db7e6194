#include "rules/odds.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "rules/error.h"
#include "rules/generator.h"
#include "rules/notation/actions.h"
#include "rules/support/played.h"
#include "rules/support/system_test_name.h"
#include "rules/table/sampled_table.h"

namespace adjutant::rules {
namespace {

using testing::ElementsAre;
using testing::Pair;

const Charts kNoCells;

double probability(const Chance& chance) {
  return static_cast<double>(chance.share) / static_cast<double>(Chance::kCertain);
}

// The chances by the figures that the first unit to lose any loses.
std::map<int, std::string> by_losses(const Odds& odds) {
  std::map<int, std::string> chances;
  for (const Outcome& outcome : odds.outcomes) {
    const auto* losses =
        outcome.effects.empty() ? nullptr : std::get_if<Losses>(&*outcome.effects.begin());
    EXPECT_TRUE(
        chances.emplace(losses != nullptr ? losses->figures : 0, to_string(outcome.chance)).second);
  }
  return chances;
}

// Fife & Drum, whose tutorial gives the numbers.

const char* const kField = R"(game system=fife-and-drum
side id=british
side id=american
unit id=33rd side=british type=regulars figures=28
unit id=1md side=american type=continentals figures=24
unit id=picket side=american type=militia figures=2
turn
)";

Odds odds_on(const Played& played, std::string_view line, int budget = kOddsBudget,
             std::uint64_t seed = 1) {
  const System& system = system_named("fife-and-drum");
  Action action;
  read_notation(line, [&](const Entry& entry) { action = read_action(system, entry); });
  return odds_of({system, played.battle(), kNoCells}, action, budget, seed);
}

TEST(Odds, SevenDiceNeedingFiveScoreFiveHitsWithChance21In128) {
  const Odds odds = odds_on(Played(kField), "fire unit=33rd target=1md");
  EXPECT_TRUE(odds.exact);
  EXPECT_EQ(odds.samples, 0);
  EXPECT_THAT(by_losses(odds), ElementsAre(Pair(0, "1/128"), Pair(1, "7/128"), Pair(2, "21/128"),
                                           Pair(3, "35/128"), Pair(4, "35/128"), Pair(5, "21/128"),
                                           Pair(6, "7/128"), Pair(7, "1/128")));
  EXPECT_EQ(odds.outcomes.front().chance.share, Chance::kCertain / 128 * 35);
}

TEST(Odds, MoraleOfEightPassesShakesOrRouts) {
  const Played hit = Played(kField).then("fire unit=33rd target=1md outcome.losses=4");
  const Odds odds = odds_on(hit, "morale unit=1md");
  std::vector<std::string> results;
  for (const Outcome& outcome : odds.outcomes) {
    const std::string status = after(hit.battle(), outcome.effects)[UnitId{"1md"}].status;
    results.push_back(status + " " + to_string(outcome.chance));
  }
  EXPECT_TRUE(odds.exact);
  EXPECT_THAT(results, ElementsAre("good 16/25", "shaken 8/25", "routed 1/25"));
}

TEST(Odds, HitsBeyondTheLastFigureAreOneOutcome) {
  EXPECT_THAT(by_losses(odds_on(Played(kField), "fire unit=33rd target=picket")),
              ElementsAre(Pair(0, "1/128"), Pair(1, "7/128"), Pair(2, "15/16")));
}

TEST(Odds, StatedDiceStandAndTheRestAreOpen) {
  const Played played(kField);
  EXPECT_THAT(by_losses(odds_on(played, "fire unit=33rd target=1md hit.count=3")),
              ElementsAre(Pair(3, "1/1")));
  EXPECT_THAT(by_losses(odds_on(played, "fire unit=33rd target=1md hit=1,1,1,9,9")),
              ElementsAre(Pair(3, "1/4"), Pair(4, "1/2"), Pair(5, "1/4")));
  EXPECT_TRUE(odds_on(played, "fire unit=33rd target=1md hit.source=server").exact);
}

TEST(Odds, WithoutItsDiceAnActionKeepsItsRulingsAndDecisions) {
  const Action kept{.verb = "fire", .decisions = {{"range", "long"}}, .rulings = {{"dice", 8}}};
  Action rolled = kept;
  rolled.rolls["hit"].count = 3;
  rolled.server_rolls = true;
  EXPECT_EQ(without_dice(rolled), kept);
}

TEST(Odds, APathThatWouldWaitGivesItsPrompt) {
  const Odds odds = odds_on(Played(kField), "fire unit=1md target=33rd");
  ASSERT_EQ(odds.outcomes.size(), 1);
  EXPECT_EQ(odds.outcomes[0].prompt.value().field, "chart.fire.continentals.C");
  EXPECT_EQ(odds.outcomes[0].chance.share, Chance::kCertain);
}

TEST(Odds, TiesThatAreRolledAgainAreSummedExactly) {
  const Odds odds = odds_on(Played(kField), "initiative choice=move-first");
  EXPECT_TRUE(odds.exact);
  ASSERT_EQ(odds.outcomes.size(), 2);
  EXPECT_EQ(to_string(odds.outcomes[0].chance), "1/2");
  EXPECT_EQ(to_string(odds.outcomes[1].chance), "1/2");
}

TEST(Odds, PastTheBudgetTheyAreSampledAndSaySo) {
  const Played played(kField);
  const char* const volley = "fire unit=33rd target=1md";
  EXPECT_TRUE(odds_on(played, volley, 8).exact);
  const Odds odds = odds_on(played, volley, 7);
  EXPECT_FALSE(odds.exact);
  EXPECT_EQ(odds.samples, 7);
  EXPECT_EQ(odds, odds_on(played, volley, 7));
  EXPECT_NE(odds, odds_on(played, volley, 7, 2));
}

TEST(Odds, NonsenseAndBudgetsPastTheLimitAreRefused) {
  const Played played(kField);
  EXPECT_THROW(odds_on(played, "fire unit=34th target=1md"), Error);
  EXPECT_THROW(odds_on(played, "fire unit=33rd target=1md", 0), Error);
  EXPECT_THROW(odds_on(played, "fire unit=33rd target=1md", kMaxOddsBudget + 1), Error);
}

// Each way of throwing dice, in a rule of its own whose result is the losses of one unit.

using Dice = std::function<int(Table&)>;

Odds odds_of_losing(Figures figures, const Dice& dice, int budget = kOddsBudget) {
  ChartType chart{.name = "combo", .row = field::word("row", "Row")};
  chart.stand_in = [](const Battle&, const Cell& cell) {
    return cell.row == "usual" ? std::optional<Value>(2) : std::nullopt;
  };
  const auto rule = [&](const Battle&, const Action&, Table& table) {
    return Effects{Losses{{"target"}, dice(table)}};
  };
  const System system{.charts = {chart},
                      .actions = {{.name = "throw", .steps = {{"a"}, {"b"}}, .rule = rule}}};
  const Battle battle{.units = {{.id = {"target"}, .figures = figures}}};
  return odds_of({system, battle, kNoCells}, {.verb = "throw"}, budget);
}

Dice hits_of(const Pool& pool) {
  return [pool](Table& table) { return table.successes("a", pool); };
}

TEST(OddsOfDice, TotalsFollowTheirDistribution) {
  const auto two_dice =
      by_losses(odds_of_losing(99, [](Table& t) { return t.total("a", 2, kD6); }));
  EXPECT_EQ(two_dice.size(), 11);
  EXPECT_EQ(two_dice.at(7), "1/6");
  EXPECT_EQ(two_dice.at(10), "1/12");
  EXPECT_THAT(by_losses(odds_of_losing(99, [](Table& t) { return t.roll("a", kAverageDie); })),
              ElementsAre(Pair(2, "1/6"), Pair(3, "1/3"), Pair(4, "1/3"), Pair(5, "1/6")));
}

TEST(OddsOfDice, FortyDiceTakeFortyOneRuns) {
  const Odds odds = odds_of_losing(99, hits_of({40, kD6, at_least(4)}), 41);
  EXPECT_TRUE(odds.exact);
  EXPECT_EQ(by_losses(odds).at(20), "34461632205/274877906944");  // C(40, 20) / 2^40
}

TEST(OddsOfDice, AThousandDiceAreExact) {
  const Odds odds = odds_of_losing(kMaxFigures, hits_of({kMaxDice, kD6, at_least(4)}));
  EXPECT_TRUE(odds.exact);
  EXPECT_EQ(odds.outcomes.size(), 1'001);
  EXPECT_NEAR(probability(odds.outcomes.front().chance), 0.0252250182, 1e-10);
}

TEST(OddsOfDice, AThousandDiceWithTooManyResultsAreSampled) {
  const Odds odds = odds_of_losing(
      kMaxFigures, hits_of({.dice = kMaxDice, .hits = at_least(4), .fumbles = exactly(1)}), 20);
  EXPECT_EQ(odds.samples, 20);
}

TEST(OddsOfDice, NoDiceOrNoChanceIsCertain) {
  EXPECT_THAT(by_losses(odds_of_losing(9, hits_of({0, kD6, at_least(4), Pool::Extra::chain}))),
              ElementsAre(Pair(0, "1/1")));
  EXPECT_THAT(by_losses(odds_of_losing(9, hits_of({5, kD6, at_least(7), Pool::Extra::chain}))),
              ElementsAre(Pair(0, "1/1")));
  EXPECT_THAT(by_losses(odds_of_losing(9, hits_of({5, kD6, at_least(1)}))),
              ElementsAre(Pair(5, "1/1")));
}

TEST(OddsOfDice, DoubleHitsFumblesAndOneExtraDieMatchGoingFaceByFace) {
  const Pool pool{2, kD6, at_least(4), Pool::Extra::once, exactly(5), between(1, 1) | exactly(4)};
  const Odds by_spread = odds_of_losing(999, [&](Table& table) {
    const Score score = table.score("a", pool);
    return 100 * score.fumbles.value() + score.hits;
  });
  const Odds by_faces = odds_of_losing(999, [&](Table& table) {
    std::vector<int> faces = table.faces("a", 2, kD6);
    const auto sixes = static_cast<int>(std::count(faces.begin(), faces.end(), 6));
    for (const int extra : table.faces("b", sixes, kD6)) faces.push_back(extra);
    const std::vector<int> worth{0, 100, 0, 0, 101, 2, 1};
    int result = 0;
    for (const int face : faces) result += worth.at(face);
    return result;
  });
  EXPECT_TRUE(by_spread.exact);
  EXPECT_EQ(by_losses(by_spread), by_losses(by_faces));
}

TEST(OddsOfDice, EndlessExtraDiceAreExactWhenTheTargetCanBeWipedOut) {
  // One die scores 0 with 2/3, and 1 with 1/6 + 1/6 * 2/3 = 5/18, and 2 with 1/6 * 5/18 = 5/108.
  const Odds odds = odds_of_losing(3, hits_of({2, kD6, at_least(5), Pool::Extra::chain}));
  EXPECT_TRUE(odds.exact);
  EXPECT_THAT(by_losses(odds),
              ElementsAre(Pair(0, "4/9"), Pair(1, "10/27"), Pair(2, "5/36"), Pair(3, "5/108")));
}

TEST(OddsOfDice, AFumbleCanEndAChain) {
  // It ends on a 1 once in five times. Otherwise it scores nothing only by a first roll of 2 to 4.
  const Pool pool{1, kD6, at_least(5), Pool::Extra::chain, {}, exactly(1)};
  const Odds odds = odds_of_losing(9, [&](Table& table) {
    const Score score = table.score("a", pool);
    return score.fumbles == 1 ? 9 : std::min(score.hits, 1);
  });
  EXPECT_THAT(by_losses(odds), ElementsAre(Pair(0, "1/2"), Pair(1, "3/10"), Pair(9, "1/5")));
}

TEST(OddsOfDice, AChainOfMissesIsJustARollMadeAgain) {
  EXPECT_THAT(by_losses(odds_of_losing(9, hits_of({1, kD6, at_most(2), Pool::Extra::chain}))),
              ElementsAre(Pair(0, "3/5"), Pair(1, "2/5")));
}

TEST(OddsOfDice, EndlessExtraDiceThatAlwaysMatterAreSampled) {
  const Odds odds =
      odds_of_losing(kMaxFigures, hits_of({2, kD6, at_least(5), Pool::Extra::chain}), 2'000);
  EXPECT_FALSE(odds.exact);
  EXPECT_EQ(odds.samples, 2'000);
  EXPECT_NEAR(probability(odds.outcomes.front().chance), 4.0 / 9, 0.05);
}

TEST(OddsOfDice, AnUnevenRollOffIsExact) {
  // With +1, of 36 throws 21 win, 10 lose and 5 tie.
  const Odds odds = odds_of_losing(9, [](Table& table) {
    for (;;) {
      const int mine = table.roll("a", kD6) + 1;
      const int yours = table.roll("b", kD6);
      if (mine != yours) return mine > yours ? 1 : 0;
    }
  });
  EXPECT_THAT(by_losses(odds), ElementsAre(Pair(0, "10/31"), Pair(1, "21/31")));
}

TEST(OddsOfDice, ManyTriesAreNotMistakenForEndlessOnes) {
  const auto one_six_in = [](int tries) {
    return [tries](Table& table) {
      for (int left = tries; left > 0; --left) {
        if (table.successes("a", {1, kD6, exactly(6)}) == 1) return 1;
      }
      return 0;
    };
  };
  EXPECT_THAT(by_losses(odds_of_losing(9, one_six_in(3))),
              ElementsAre(Pair(0, "125/216"), Pair(1, "91/216")));
  EXPECT_FALSE(odds_of_losing(9, one_six_in(40), 200).exact);
}

TEST(OddsOfDice, RoundsThatLeaveAMarkAreNotSummedAsIfAlike) {
  const auto misses_before_a_hit = [](Table& table) {
    int misses = 0;
    while (table.successes("a", {1, kD6, at_least(4)}) == 0) ++misses;
    return misses;
  };
  EXPECT_FALSE(odds_of_losing(kMaxFigures, misses_before_a_hit, 200).exact);
}

TEST(OddsOfDice, AStandInForAMissingCellMakesThemAnEstimate) {
  const auto needing = [](const char* row) {
    return [row](Table& table) {
      const int need = std::get<int>(table.cell({"combo", row}));
      return table.successes("a", {1, kD6, at_most(need)});
    };
  };
  const Odds odds = odds_of_losing(9, needing("usual"));
  EXPECT_FALSE(odds.exact);
  EXPECT_EQ(odds.samples, 0);
  EXPECT_EQ(odds.stand_ins, (std::vector<Cell>{{"combo", "usual"}}));
  EXPECT_THAT(by_losses(odds), ElementsAre(Pair(0, "2/3"), Pair(1, "1/3")));
  EXPECT_FALSE(odds_of_losing(9, needing("usual"), 1).outcomes.at(0).prompt);
  EXPECT_TRUE(odds_of_losing(9, needing("rare")).outcomes.at(0).prompt);
}

// Every action of every system, against dice rolled one at a time.

constexpr int kSamples = 300;
constexpr int kActionsOfAKind = 2;

// Whether so many out of kSamples is believable, by the Chernoff bound. Chance alone fails this
// less than once in a million times.
bool believable(int times, double chance) {
  const double seen = static_cast<double>(times) / kSamples;
  const auto term = [](double p, double q) { return p > 0 ? p * std::log(p / q) : 0; };
  return kSamples * (term(seen, chance) + term(1 - seen, 1 - chance)) < 15;
}

void expect_sampling_to_agree(const Scene& scene, const Action& action, const Odds& odds) {
  std::vector<Battle> ends;
  ends.reserve(odds.outcomes.size());
  for (const Outcome& outcome : odds.outcomes) ends.push_back(after(scene.battle, outcome.effects));
  const auto place_of = [&](const Battle& end, const std::optional<Prompt>& prompt) {
    std::size_t i = 0;
    while (i < ends.size() && (odds.outcomes[i].prompt != prompt || ends[i] != end)) ++i;
    return i;
  };

  std::vector<double> chances(ends.size());
  double total = 0;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    chances[place_of(ends[i], odds.outcomes[i].prompt)] += probability(odds.outcomes[i].chance);
    total += probability(odds.outcomes[i].chance);
  }
  EXPECT_NEAR(total, 1, 1e-12);

  std::vector<int> times(ends.size() + 1);
  for (int sample = 0; sample < kSamples; ++sample) {
    SampledTable table(seeded_draw(seed_for(99, sample)), Source::simulated);
    const Resolution resolution = or_throw(table.resolve(scene, action));
    ++times[place_of(after(scene.battle, resolution.effects), resolution.prompt)];
  }
  EXPECT_EQ(times.back(), 0) << "samples ended in a way that the odds do not list";
  for (std::size_t i = 0; i < ends.size(); ++i) {
    EXPECT_TRUE(believable(times[i], std::min(chances[i], 1.0)))
        << times[i] << " of " << kSamples << " for a chance of " << chances[i];
  }
}

class OddsIn : public testing::TestWithParam<std::string> {
 protected:
  void compare_battle(std::uint64_t seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const std::string notation = generate_battle(system_, {.seed = seed, .units = 6, .turns = 4});
    Battle battle = system_.empty_battle();
    read_notation(notation, [&](const Entry& entry) {
      if (entry.verb == "game") return;
      SCOPED_TRACE(to_string(entry));
      const Scene scene{system_, battle, kNoCells};
      const Action action = read_action(system_, entry);
      if (!action.rolls.empty() && compared_[action.verb] < kActionsOfAKind) compare(scene, action);
      apply(battle, or_throw(TapedTable().resolve(scene, action)).effects);
    });
  }

  // The actions that roll dice and have not been compared yet.
  std::vector<std::string> still_to_compare() {
    std::vector<std::string> verbs;
    for (const ActionType& type : system_.actions) {
      if (!type.steps.empty() && compared_[type.name] == 0) verbs.push_back(type.name);
    }
    return verbs;
  }

 private:
  // An action that is read face by face has exact odds only between very small units.
  void compare(const Scene& scene, const Action& played) {
    const Action action = without_dice(played);
    if (!too_large_.contains(action.verb) && compare_if_exact(scene, action, 1'500)) return;
    too_large_.insert(action.verb);
    Battle thinned = scene.battle;
    for (const Unit& unit : scene.battle.units) {
      if (unit.figures > 1) rules::apply(thinned, Losses{unit.id, unit.figures - 1});
    }
    try {
      compare_if_exact({system_, thinned, kNoCells}, action, 150);
    } catch (const Error&) {
      // It states more figures than are left. Another action will do.
    }
  }

  bool compare_if_exact(const Scene& scene, const Action& action, int budget) {
    const Odds odds = odds_of(scene, action, budget);
    if (!odds.exact) return false;
    expect_sampling_to_agree(scene, action, odds);
    ++compared_[action.verb];
    return true;
  }

  const System& system_ = system_named(GetParam());
  std::map<std::string, int> compared_;
  std::set<std::string> too_large_;
};

TEST_P(OddsIn, ExactOddsAgreeWithSamplingForEveryActionThatRollsDice) {
  for (std::uint64_t seed = 1; seed <= 30 && !still_to_compare().empty(); ++seed) {
    compare_battle(seed);
  }
  EXPECT_THAT(still_to_compare(), testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(EverySystem, OddsIn, testing::ValuesIn(names_of(systems())),
                         system_test_name);

}  // namespace
}  // namespace adjutant::rules
