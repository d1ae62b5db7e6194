// A game starts with the option defaults of the version under which it began.
#include <gtest/gtest.h>

#include "rules/system.h"

namespace adjutant::rules {
namespace {

TEST(Versions, AGameFromRelease010KeepsThatReleasesDefaults) {
  // As that release's `replay --json` printed them. Every system was then at version 1.
  const Named<Named<std::string>> defaults{
      {"fife-and-drum",
       {{"example-fire-cell", "regulars"},
        {"failed-rally", "stays-shaken"},
        {"melee-chart", "melee"},
        {"melee-tie", "attacker"},
        {"melee-winner", "morale"},
        {"pass-cures-shaken", "no"},
        {"rally-from-rout", "good"},
        {"shaken-rally-column", "casualties"},
        {"skirmish-rule", "firer"}}},
      {"pony-wars",
       {{"cover-count", "volley"},
        {"cover-in-melee", "no"},
        {"cover-rounding", "down"},
        {"doubtful-range", "ask"},
        {"extra-dice", "chain"},
        {"hit-figures", "never-roll"},
        {"hits", "fill"},
        {"hostile-melee", "closing"},
        {"lancer-six", "modified"},
        {"letter-pairs", "first-if-possible"},
        {"machine-gun-hits", "kept"},
        {"probable-cells", "use"},
        {"reaction-cover", "hostiles"},
        {"regular-actions", "2"},
        {"six-hits", "always"},
        {"strength", "enemy-share"}}},
      {"colonial-wars",
       {{"aiming", "declared"},
        {"boundary", "nearer"},
        {"causes", "one-check"},
        {"charge-bonus", "basic-move"},
        {"close-order", "musketeers-and-militia"},
        {"close-order-six", "3"},
        {"disorder-shortens", "bayonet"},
        {"event-column", "same-roll"},
        {"failed-rally", "figure-check"},
        {"half-shot", "every-second-turn"},
        {"heavy-losses", "on-top"},
        {"hits", "remove"},
        {"jump-number", "3"},
        {"long-shots", "off"},
        {"longest", "longer-than-opponent"},
        {"melee-rolls", "simultaneous"},
        {"natural-one", "never-kills"},
        {"next-round", "melee"},
        {"obstacle-loss", "half"},
        {"rally", "easier"},
        {"round-shot", "each-gunner"},
        {"runner-distance", "6"},
        {"short-charge", "close-order"},
        {"skirmishers", "loose-order"},
        {"stationary", "always"},
        {"turn-losses", "easier"},
        {"volley-ignores", "all"},
        {"wagon-rows", "movement-die"},
        {"wheeled-pace", "none"},
        {"who-falls", "owner"}}},
      {"washingtons-wars",
       {{"combo-chances", "in-36"},
        {"die", "d6"},
        {"first-round-bonuses", "one"},
        {"first-volley", "all"},
        {"limbering", "formation-change"},
        {"melee-rounds", "until-decided"},
        {"morale-checks", "one-for-all"},
        {"morale-hits", "one-each"},
        {"rally-roll", "high"},
        {"range-rounding", "down"},
        {"sequence", "initiative"},
        {"shaken-limits", "cumulative"},
        {"target-gives-way", "clear"},
        {"third-round-bonus", "once"},
        {"voluntary-rout", "as-broken"}}},
      {"free-play",
       {{"die", "d6"}, {"phases", "move,shoot,melee,morale"}, {"success", "at-least"}}},
  };
  for (const auto& [system, options] : defaults) {
    const Battle battle = system_named(system).empty_battle(1);
    for (const auto& [name, value] : options)
      EXPECT_EQ(battle.option(name), value) << system << " " << name;
  }
}

TEST(Versions, EachVersionTakesTheDefaultOfItsOwnDay) {
  const System system{.version = 4,
                      .options = {reading("X-1", "ties", "Ties", {"new", "middle", "old"})
                                      .until_version(1, "old")
                                      .until_version(3, "middle")}};
  EXPECT_EQ(system.empty_battle(1).option("ties"), "old");
  EXPECT_EQ(system.empty_battle(2).option("ties"), "middle");
  EXPECT_EQ(system.empty_battle(3).option("ties"), "middle");
  EXPECT_EQ(system.empty_battle().option("ties"), "new");
}

}  // namespace
}  // namespace adjutant::rules
