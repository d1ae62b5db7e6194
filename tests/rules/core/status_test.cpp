#include <gtest/gtest.h>

#include "rules/system.h"

namespace adjutant::rules {
namespace {

TEST(Statuses, EachSystemSaysWhichAreOutOfTheFight) {
  const auto out_of_fight = [](std::string_view name) {
    std::vector<std::string> out;
    for (const StatusType& status : system_named(name).statuses) {
      if (status.condition.out_of_fight) out.push_back(status.name);
    }
    return out;
  };
  using Names = std::vector<std::string>;
  EXPECT_EQ(out_of_fight("fife-and-drum"), Names{"routed"});
  EXPECT_EQ(out_of_fight("washingtons-wars"), Names{"broken"});
  EXPECT_EQ(out_of_fight("pony-wars"), (Names{"running", "surrendered"}));
  EXPECT_EQ(out_of_fight("colonial-wars"), (Names{"running", "retreating"}));
}

TEST(Statuses, AWithdrawingGroupIsWorthLittleButStillInTheFight) {
  const Condition withdrawing = system_named("pony-wars").condition("withdrawing");
  EXPECT_EQ(withdrawing.worth, 25);
  EXPECT_FALSE(withdrawing.out_of_fight);
}

TEST(Statuses, OneThatIsOnlyNamedHasItsUsualMeaning) {
  const System system{.statuses = {"wavering", "routed"}};
  EXPECT_EQ(system.condition("wavering").worth, 75);
  EXPECT_TRUE(system.condition("routed").out_of_fight);
  EXPECT_EQ(system.condition(kGood).worth, 100);
  EXPECT_EQ(system.condition(kWithdrawn).worth, 0);
  EXPECT_TRUE(system.condition("captured").out_of_fight);
}

}  // namespace
}  // namespace adjutant::rules
