// Logging that starts in the middle of a battle, in every system.
#include <gmock/gmock.h>

#include "rules/support/played.h"
#include "rules/support/system_test_name.h"

namespace adjutant::rules {
namespace {

class MidBattle : public testing::TestWithParam<std::string> {
 protected:
  [[nodiscard]] static const System& system() { return system_named(GetParam()); }
  [[nodiscard]] static std::string status() { return system().statuses.front().name; }

  [[nodiscard]] static Played with_a_hurt_unit() {
    const std::vector<std::string>& types = system().unit_type.choices;
    return Played(system(), "side id=red\nunit id=u side=red figures=7 casualties=5 status=" +
                                status() + (types.empty() ? "" : " type=" + types.front()));
  }
};

TEST_P(MidBattle, TheFirstTurnMayHaveAnyNumberAndTheRestFollowIt) {
  const Played sixth = with_a_hurt_unit().then("turn number=6");
  EXPECT_EQ(sixth.battle().turn, 6);
  EXPECT_THAT(sixth.warnings(), testing::IsEmpty());
  EXPECT_EQ(sixth.then("turn\nturn number=8").battle().turn, 8);
  EXPECT_THAT(sixth.refusal("turn number=6"), testing::HasSubstr("the next turn is 7"));
  EXPECT_THAT(with_a_hurt_unit().refusal("turn number=1001"), testing::HasSubstr("up to 1000"));
}

TEST_P(MidBattle, AUnitJoinsWithItsCasualtiesAndStatus) {
  const Unit unit = with_a_hurt_unit().unit("u");
  EXPECT_EQ(unit.figures, 7);
  EXPECT_EQ(unit.full_strength(), 12);
  EXPECT_EQ(unit.status, status());
}

TEST_P(MidBattle, SkippingTurnsDoesNoMoreToAUnitThanStartingTheFirst) {
  EXPECT_EQ(with_a_hurt_unit().then("turn number=6").unit("u"),
            with_a_hurt_unit().then("turn").unit("u"));
}

INSTANTIATE_TEST_SUITE_P(Systems, MidBattle, testing::ValuesIn(names_of(systems())),
                         system_test_name);

}  // namespace
}  // namespace adjutant::rules
