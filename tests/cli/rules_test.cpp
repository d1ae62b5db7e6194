// adjutant rules. The manual's pages run its usual cases.
#include <gmock/gmock.h>

#include "cli/program.h"

namespace adjutant::cli {
namespace {

using testing::HasSubstr;

const std::string kTrialPack = R"(format = 1
name = "trial"
actions.slip.steps = [{ roll = "fall", need = 5 }, { lose = "fall", who = "unit" }]
[[examples]]
battle = "side id=red\nunit id=a side=red figures=4"
)";

TEST(RulesCommand, EveryMistakeIsListedAndTheStatusSaysSo) {
  const Finished checked =
      adjutant({"rules", "check", "-"}, "format = 1\nname = \"trial\"\nlabl = 1\nphases = 2\n");
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.err, HasSubstr("-:3: unknown setting"));
  EXPECT_THAT(checked.err, HasSubstr("-:4: phases: this needs a list"));
}

TEST(RulesCommand, AnExampleThatFailsIsAFailure) {
  const Finished checked =
      adjutant({"rules", "check", "-"}, kTrialPack + "expect = \"a.figures = 3\"");
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.out, HasSubstr("-:6: expected a.figures = 3, but it is 4"));
}

TEST(RulesCommand, AnyActionHasItsOddsAfterTheFirstExample) {
  const Finished checked = adjutant({"rules", "check", "-", "--odds", "slip unit=a"}, kTrialPack);
  EXPECT_EQ(checked.status, 0);
  EXPECT_THAT(checked.out, testing::ContainsRegex("1/3 +a lose 1"));
}

TEST(RulesCommand, AShippedPackIsPrintedAsItIsWritten) {
  EXPECT_EQ(adjutant({"rules", "show", "symbol-dice"}).out,
            contents("rules/packs/shipped/symbol-dice.toml"));
  EXPECT_THAT(adjutant({"rules", "show", "free-play"}).err, HasSubstr("unknown pack"));
  EXPECT_EQ(adjutant({"rules", "check"}).status, 2);
}

}  // namespace
}  // namespace adjutant::cli
