#include "rules/offers.h"

#include <gmock/gmock.h>

#include "rules/describe.h"
#include "rules/support/played.h"

namespace adjutant::rules {
namespace {

using testing::ElementsAre;

struct Clash {
  UnitId unit;
  UnitId target;
};

Describe<Clash> by_one_unit(const char* verb, std::vector<std::string> phases) {
  const auto nothing = [](const Battle&, const Clash&, Table&) { return Effects{}; };
  return Describe<Clash>(verb, verb, verb, nothing)
      .in_phases(std::move(phases))
      .fact(&Clash::unit, field::actor("Unit"));
}

Describe<Clash> at_a_target(const char* verb, std::vector<std::string> phases) {
  return by_one_unit(verb, std::move(phases)).fact(&Clash::target, field::target("Target"));
}

// Made up. Only guns limber, only the routed rally, and a charge leaves a melee owed.
const System& offering() {
  static const System kSystem = [] {
    System described{
        .unit_type = field::choice("type", "Type", {"foot", "gun"}),
        .statuses = {"routed"},
        .phases =
            [](const Battle&) {
              return std::vector<std::string>{"move", "fire", "melee"};
            },
        .actions = {
            by_one_unit("flee", {})
                .offered([](const Battle&, const Unit&, const Unit*) { return Offer{Fit::seldom}; })
                .done(),
            by_one_unit("limber", {"move"})
                .offered([](const Battle&, const Unit& unit, const Unit*) {
                  return Offer{unit.type == "gun" ? Fit::usual : Fit::never};
                })
                .done(),
            at_a_target("fire", {"fire"}).done(), at_a_target("charge", {"move"}).done(),
            at_a_target("melee", {"melee"}).done(),
            by_one_unit("rally", {})
                .offered([](const Battle&, const Unit& unit, const Unit*) {
                  return Offer{unit.status == "routed" ? Fit::best : Fit::never};
                })
                .done()}};
    add_shared_verbs(described);
    follow_up(described, "charge", [](const Battle&, const Action&, const Effects&, Table&) {
      return Effects{Owes{{{"a"}, "melee", "charge", "", {"b"}}}};
    });
    return described;
  }();
  return kSystem;
}

Played in_phase(const std::string& phase) {
  return Played(offering(), R"(side id=red
side id=blue
unit id=a side=red type=foot figures=4
unit id=b side=blue type=gun figures=4
unit id=c side=blue type=foot figures=4 status=routed
turn
phase name=)" + phase);
}

TEST(Offers, ThisPhasesActionsLeadAndWhatAUnitCannotDoIsLeftOut) {
  EXPECT_THAT(in_phase("move").offered("a"), ElementsAre("charge", "flee", "fire", "melee"));
  EXPECT_THAT(in_phase("move").offered("b"),
              ElementsAre("limber", "charge", "flee", "fire", "melee"));
  EXPECT_EQ(in_phase("fire").offered("c").front(), "rally");
  EXPECT_THAT(in_phase("fire").then("withdraw unit=a").offered("a"), ElementsAre());
}

TEST(Offers, UnitThenTargetMeansThisPhasesAction) {
  EXPECT_THAT(in_phase("move").offered("a", "b"), ElementsAre("charge", "fire", "melee"));
  EXPECT_EQ(in_phase("fire").offered("a", "b").front(), "fire");
  EXPECT_EQ(in_phase("melee").offered("a", "b").front(), "melee");
}

TEST(Offers, AnOwedCheckComesFirstAndKnowsItsTarget) {
  const Played charged = in_phase("move").then("charge unit=a target=b\nphase name=fire");
  const OfferedAction first = offers_for(offering(), charged.battle(), charged.unit("a")).front();
  EXPECT_EQ(first.type->name, "melee");
  EXPECT_TRUE(first.due);
  EXPECT_EQ(first.offer.known, (Named<Value>{{"target", "b"}}));
  EXPECT_EQ(charged.offered("a", "c").front(), "fire");
}

TEST(Offers, FreePlayOffersMoraleOnlyWhenItIsOwed) {
  const Played armies(R"(game system=free-play
side id=red
side id=blue
unit id=a side=red figures=4
unit id=b side=blue figures=4
turn)");
  EXPECT_THAT(armies.offered("b"),
              ElementsAre("attack", "test", "contest", "roll", "move", "decide"));
  EXPECT_EQ(armies.then("attack unit=a target=b need=4 morale=yes hit=6").offered("b").front(),
            "morale");
  EXPECT_EQ(armies.then("adjust unit=b status=routed").offered("b").front(), "test");
}

}  // namespace
}  // namespace adjutant::rules
