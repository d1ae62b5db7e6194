// The Table and the dice, through a made-up system with one action.
#include <gmock/gmock.h>

#include <map>

#include "rules/describe.h"
#include "rules/error.h"
#include "rules/notation/actions.h"
#include "rules/table/sampled_table.h"

namespace adjutant::rules {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Shoot {
  std::string extra;
  bool damage = false;
};

// Three d6 need the chart's number or more. Hits, and any damage dice, are the losses.
Effects shoot(const Battle&, const Shoot& order, Table& table) {
  if (const auto stated = table.outcome("losses")) return {Losses{{"x"}, *stated}};
  Pool pool{table.rule("dice", Sum{2, "rifles", "T-1"}.add(1, "close", "T-2")), kD6};
  pool.hits = at_least(table.rule("need", Cell{"aim", "rifle"}));
  if (order.extra != "none") {
    pool.extra = order.extra == "once" ? Pool::Extra::once : Pool::Extra::chain;
  }
  int losses = table.successes("hit", pool);
  if (order.damage) losses += table.total("wound", 2, kAverageDie);
  return {Losses{{"x"}, losses}};
}

const System& range() {
  static const System kRange{
      .name = "range",
      .charts = {{"aim", "Aim", "T-3", field::word("weapon", "Weapon"), std::nullopt,
                  field::number("need", "Need", 1, 7)}},
      .actions = {Describe<Shoot>("shoot", "Shoot", "", shoot)
                      .fact(&Shoot::extra,
                            field::choice("extra", "", {"none", "once", "chain"}).or_else("none"))
                      .fact(&Shoot::damage, field::flag("damage", ""))
                      .calculates(field::number("dice", "", 0, 2 * kMaxDice))
                      .calculates(field::number("need", "", 1, 7))
                      .rolls({"hit", "To hit", kD6})
                      .rolls({"wound", "Wounds", kAverageDie})
                      .outcome(field::number("losses", "", 0, 99))
                      .done()}};
  return kRange;
}

Resolution shot(Table& table, const std::string& fields, const Charts& later = {}) {
  Resolution resolution;
  read_notation("shoot " + fields, [&](const Entry& entry) {
    resolution = or_throw(table.resolve({range(), Battle{}, later}, read_action(range(), entry)));
  });
  return resolution;
}

Resolution shot(const std::string& fields, const Charts& later = {}) {
  TapedTable table;
  return shot(table, fields, later);
}

int losses(const Resolution& resolution) {
  for (const Effect& effect : resolution.effects) {
    if (const auto* lost = std::get_if<Losses>(&effect)) return lost->figures;
  }
  return -1;
}

TEST(Table, AMissingCellIsAskedForUnlessNothingNeedsIt) {
  EXPECT_EQ(shot("hit=1,4,6").prompt.value().field, "chart.aim.rifle");
  EXPECT_TRUE(shot("hit=1,4,6").effects.empty());
  EXPECT_EQ(losses(shot("hit=1,4,6 chart.aim.rifle=4")), 2);
  EXPECT_EQ(losses(shot("hit=1,4,6", {{{"aim", "rifle"}, {5}}})), 1);
  EXPECT_EQ(losses(shot("hit=1,4,6 chart.aim.rifle=4", {{{"aim", "rifle"}, {5}}})), 2);
  EXPECT_EQ(losses(shot("hit=1,4,6 rule.need=1")), 3);
  EXPECT_EQ(losses(shot("outcome.losses=7")), 7);
}

TEST(Table, ARulingKeepsWhatWasCalculatedBesideIt) {
  const Working working = shot("rule.dice=1 rule.need=4 hit=4").working;
  const Calculation& dice = working.calculations.at(0);
  EXPECT_TRUE(dice.overruled);
  EXPECT_EQ(dice.value, Value(1));
  EXPECT_EQ(dice.calculated, Value(3));
  EXPECT_EQ(dice.terms, (std::vector<Term>{{2, "rifles", "T-1"}, {1, "close", "T-2"}}));
  EXPECT_FALSE(working.calculations.at(1).calculated);
}

TEST(Table, ARulingThatPlayedNoPartIsPointedOut) {
  EXPECT_THAT(shot("outcome.losses=1 rule.dice=5").working.remarks.at(0).text,
              HasSubstr("The ruling on dice played no part"));
}

TEST(Table, MissingDiceAreAskedForAndSurplusOnesStruckFromTheEnd) {
  EXPECT_EQ(shot("rule.need=4 hit=4").prompt.value().text,
            "To hit: roll 2 more d6, needing 4 or more");
  const Resolution surplus = shot("rule.need=4 hit=1,2,4,5,6");
  EXPECT_EQ(losses(surplus), 1);
  EXPECT_THAT(surplus.working.struck.at(0).faces, ElementsAre(5, 6));
  EXPECT_EQ(surplus.working.remarks.size(), 1);
  EXPECT_TRUE(shot("rule.need=4 hit=1,2,4 wound=3,3").working.remarks.empty());
}

TEST(Table, ExtraDiceFollowInTheOrderRolled) {
  EXPECT_EQ(losses(shot("rule.need=4 extra=once hit=6,6,1,6,2")), 3);
  EXPECT_EQ(shot("rule.need=4 extra=chain hit=6,6,1,6,2").prompt.value().pool.dice, 1);
  EXPECT_EQ(losses(shot("rule.need=4 extra=chain hit=6,6,1,6,2,5")), 4);
}

TEST(Table, CountsAndTotalsStandInForFacesIfTheyArePossible) {
  EXPECT_EQ(losses(shot("rule.need=4 hit.count=3 damage=yes wound.total=10")), 13);
  EXPECT_EQ(losses(shot("rule.need=4 hit.count=6 extra=once")), 6);
  for (const std::string nonsense :
       {"hit.count=4", "hit.count=7 extra=once", "hit.total=9",
        "hit.count=0 damage=yes wound.total=11", "hit.count=0 damage=yes wound.total=3",
        "hit.count=0 damage=yes wound=1,3", "rule.dice=1001"}) {
    EXPECT_THROW(shot("rule.need=4 " + nonsense), Error) << nonsense;
  }
}

TEST(Table, ACountFromAnotherPoolGivesBounds) {
  const auto bounds = [](const char* fields) { return shot(fields).working.throws.at(0).bounds; };
  EXPECT_EQ(bounds("rule.need=4 hit.count=2 hit.of=4"), (Bounds{1, 2}));
  EXPECT_EQ(bounds("rule.need=4 hit.count=1 hit.on=5,6"), (Bounds{1, 3}));
  EXPECT_EQ(bounds("rule.need=4 hit.count=2 hit.of=3"), std::nullopt);
}

TEST(Table, TheServerRollsOnlyWhenAskedAndItsDiceSaySo) {
  SampledTable unasked(seeded_draw(1), Source::server);
  EXPECT_TRUE(shot(unasked, "rule.need=4").prompt);
  SampledTable asked(seeded_draw(1), Source::server);
  const Resolution resolution = shot(asked, "rule.need=4 hit.source=server damage=yes");
  EXPECT_EQ(asked.rolled().at("hit").size(), 3);
  EXPECT_EQ(resolution.working.throws.at(0).faces.at(0).source, Source::server);
  EXPECT_EQ(resolution.prompt.value().field, "wound");
}

TEST(Table, ASimulatedDieIsTheSameHoweverManyOthersAreRolled) {
  SampledTable all(seeded_draw(7), Source::simulated);
  SampledTable rest(seeded_draw(7), Source::simulated);
  const auto faces = shot(all, "rule.need=4 rule.dice=9").working.throws.at(0).faces;
  const auto mixed = shot(rest, "rule.need=4 hit=1").working.throws.at(0).faces;
  EXPECT_EQ(mixed, (std::vector<Face>{{1, Source::table}, faces[1], faces[2]}));
}

// Calls `visit` with every way that the dice can fall.
void each_throw(int dice, Die die, const std::function<void(const std::vector<int>&)>& visit,
                std::vector<int> faces = {}) {
  if (dice == 0) return visit(faces);
  faces.push_back(0);
  for (int side = 0; side < die.sides; ++side) {
    faces.back() = die.face(side);
    each_throw(dice - 1, die, visit, faces);
  }
}

// For each result of the first `played` dice, the least and most of the first `now`.
std::map<int, Bounds> by_brute_force(Die die, int played, const std::function<int(int)>& was,
                                     int now, const std::function<int(int)>& is) {
  std::map<int, Bounds> seen;
  each_throw(std::max(played, now), die, [&](const std::vector<int>& faces) {
    int before = 0;
    int after = 0;
    for (int i = 0; i < played; ++i) before += was(faces[i]);
    for (int i = 0; i < now; ++i) after += is(faces[i]);
    Bounds& bounds = seen.emplace(before, Bounds{after, after}).first->second;
    bounds = {std::min(bounds.low, after), std::max(bounds.high, after)};
  });
  return seen;
}

void expect_recount(const Pool& played, const Pool& now) {
  const auto was = [&](int face) { return played.hits_for(face); };
  const auto is = [&](int face) { return now.hits_for(face); };
  for (const auto& [count, truth] : by_brute_force(now.die, played.dice, was, now.dice, is)) {
    const Bounds bounds = recount(count, played, now);
    // With double hits the bounds need only hold the truth.
    const bool right =
        now.twice.any() ? bounds.low <= truth.low && bounds.high >= truth.high : bounds == truth;
    ASSERT_TRUE(right) << count << " of " << played.dice << " on " << format_need(played)
                       << ", now " << now.dice << " on " << format_need(now);
  }
}

TEST(Dice, RecountAgreesWithBruteForce) {
  constexpr Die kD3{3};
  for (unsigned was = 0; was < 8; ++was) {
    for (unsigned is = 0; is < 8; ++is) {
      for (int sizes = 0; sizes < 25; ++sizes) {
        for (const Faces& twice : {Faces{}, exactly(3)}) {
          expect_recount({.dice = sizes / 5, .die = kD3, .hits = was << 1, .twice = twice},
                         {.dice = sizes % 5, .die = kD3, .hits = is << 1, .twice = twice});
        }
      }
    }
  }
}

TEST(Dice, RetotalAgreesWithBruteForce) {
  const auto face = [](int value) { return value; };
  for (const Die die : {kD6, kAverageDie}) {
    for (int sizes = 0; sizes < 16; ++sizes) {
      for (const auto& [total, truth] : by_brute_force(die, sizes / 4, face, sizes % 4, face)) {
        EXPECT_EQ(retotal(total, die, sizes / 4, sizes % 4), truth) << total << ", " << sizes;
      }
    }
  }
}

TEST(Dice, AnExtraDieEarnedByAMissAddsNoHit) {
  EXPECT_EQ((Pool{3, kD6, at_most(2), Pool::Extra::once}.most()), 3);
  EXPECT_EQ((Pool{3, kD6, at_most(2), Pool::Extra::chain}.most()), 3);
  EXPECT_EQ((Pool{3, kD6, at_least(5), Pool::Extra::once, exactly(6)}.most()), 12);
}

}  // namespace
}  // namespace adjutant::rules
