// A system written for release 0.1.0 still compiles, registers and plays.
#include <gmock/gmock.h>

#include "rules/describe.h"
#include "rules/generator.h"
#include "rules/support/played.h"
#include "rules/table/table.h"

namespace adjutant::rules {
namespace {

using testing::HasSubstr;

constexpr const char* kArmies = R"(
side id=red
side id=blue
unit id=a side=red type=rangers figures=3
unit id=b side=blue type=levies figures=8
turn
)";

Played ambuscade() { return Played(system_named("ambuscade"), kArmies); }

TEST(Release010System, IsRegisteredAfterTheBuiltInOnes) {
  EXPECT_EQ(systems().front().name, "fife-and-drum");
  EXPECT_EQ(systems().back().label, "Ambuscade");
}

TEST(Release010System, AsksForItsChartCellAndThenPlays) {
  const char* const volley = "shoot unit=a target=b cover=yes hit=6,2,5";
  EXPECT_EQ(ambuscade().then(volley).waiting(), "chart.aim.rangers");
  // Cover makes the 4 a 5, which the 6 and the 5 reach.
  const Played shot = ambuscade().then("chart name=aim row=rangers value=4").then(volley);
  EXPECT_EQ(shot.value("need"), "5");
  EXPECT_EQ(shot.unit("b").figures, 6);
}

TEST(Release010System, TakesACountARulingAndAnOutcome) {
  EXPECT_EQ(ambuscade().then("shoot unit=a target=b rule.need=4 hit.count=3").unit("b").figures, 5);
  EXPECT_EQ(ambuscade().then("shoot unit=a target=b outcome.losses=1").unit("b").figures, 7);
}

TEST(Release010System, HasItsBattlesGenerated) {
  EXPECT_THAT(generate_battle(system_named("ambuscade"), {.seed = 1}), HasSubstr("\nshoot unit="));
}

// The rest of that manual: state by literal name, bare statuses, and `follow_up` by a verb's text.
struct Stalk {
  UnitId unit;
  UnitId target;
};

Effects stalk(const Battle& battle, const Stalk& order, Table&) {
  const Unit& unit = battle[order.unit];
  return {Remembers{order.target, "stalked-by", unit.id.text, Lasts::game},
          CounterSet{unit.id, "miles", unit.counter("miles") + unit.number("pace", 2)},
          Becomes{order.target, "routed"}};
}

System stalking() {
  System described{
      .name = "stalking",
      .unit_type = field::choice("type", "Troop type", {"rangers", "levies"}),
      .statuses = {"wary", "routed"},
      .phases = [](const Battle&) { return std::vector<std::string>{"stalk"}; },
      .actions = {Describe<Stalk>("stalk", "Stalk", "{unit} stalk {target}", stalk)
                      .fact(&Stalk::unit, field::actor("Unit"))
                      .fact(&Stalk::target, field::target("Target"))
                      .done()},
  };
  add_shared_verbs(described);
  follow_up(described, "turn", [](const Battle& battle, const Action&, const Effects&, Table&) {
    return Effects{Remembers{{}, "turns", battle.memory.number("turns") + 1, Lasts::game}};
  });
  return described;
}

TEST(Release010System, KeepsStateByLiteralName) {
  const System system = stalking();
  const Played stalked = Played(system, kArmies).then("stalk unit=a target=b\nturn");
  EXPECT_EQ(stalked.unit("a").counter("miles"), 2);
  EXPECT_EQ(stalked.unit("b").memory.word("stalked-by"), "a");
  EXPECT_EQ(stalked.battle().memory.number("turns"), 2);
  EXPECT_TRUE(system.out_of_fight(stalked.unit("b")));
}

TEST(Release010System, AMemoThatHoldsAHiddenUnitsIdIsStillRefused) {
  const System system = stalking();
  EXPECT_THAT(Played(system, kArmies)
                  .refusal("unit id=c side=red type=rangers figures=2 secret=red\n"
                           "stalk unit=c target=b"),
              HasSubstr("reveal them first"));
}

}  // namespace
}  // namespace adjutant::rules
