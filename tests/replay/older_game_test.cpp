// A game that was recorded under an earlier version of its rules.
#include <gmock/gmock.h>

#include <memory>

#include "replay/history/battle_file.h"

namespace adjutant::replay {
namespace {

TEST(OlderGame, ItsExportPlaysToTheRecordedResultUnderTodaysRules) {
  auto system = std::make_shared<rules::System>(rules::system_named("free-play"));
  const rules::SystemResolver resolver = [&](const rules::Opening&) { return system; };
  const auto played = [&](const std::string& notation) {
    return play_through(read_battle_file(notation, resolver), {.resolver = resolver}).history();
  };
  const History recorded = played(R"(game system=free-play
side id=red
side id=blue
unit id=a side=red figures=9
unit id=b side=blue figures=9
turn
attack unit=a target=b need=4 hit=5
attack unit=a target=b need=4 hit=6)");

  // The next version reads dice the other way by default. It also costs a unit a figure to attack
  // twice, which only a memo that the record lacks can show.
  rules::OptionType& success = system->options.back();
  ASSERT_EQ(success.field.name, "success");
  success = rules::OptionType{success.field.or_else("at-most")}.until_version(system->version++,
                                                                              "at-least");
  follow_up(*system, "attack", [](const rules::Battle& battle, const auto&, const auto&, auto&) {
    constexpr rules::MemoKey<rules::Mark> kAttacked{"attacked"};
    return rules::Effects{rules::Losses{{"a"}, battle.memory.has(kAttacked) ? 1 : 0},
                          remember({}, kAttacked)};
  });

  const rules::Battle imported = played(write_battle(recorded)).battle();
  EXPECT_EQ(imported.option("success"), "at-least");
  EXPECT_EQ(imported[rules::UnitId{"a"}].figures, 9);
  EXPECT_EQ(imported[rules::UnitId{"b"}].figures, 7);
}

}  // namespace
}  // namespace adjutant::replay
