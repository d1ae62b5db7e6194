// The odds of the shipped pack hit-wound-save, against figures calculated with Icepool.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "replay/analysis/odds.h"
#include "replay/history/what_if.h"
#include "replay/lines.h"

namespace adjutant::replay {
namespace {

using nlohmann::json;

std::string as_fields(const json& object) {
  std::string text;
  for (const auto& [name, value] : object.items()) {
    text += " " + name + "=" + (value.is_string() ? value.get<std::string>() : value.dump());
  }
  return text;
}

TEST(HitWoundSave, EveryRowOfTheVectorsIsExactToNinePlaces) {
  const std::string text = contents("../shared/vectors/odds/hit-wound-save.json");
  if (text.empty()) GTEST_SKIP() << "the vectors of odds are not on this machine";
  const json rows = json::parse(text);
  ASSERT_FALSE(rows.empty());
  for (const json& row : rows) {
    const std::string attack = "attack unit=a target=b" + as_fields(row["attack"]);
    SCOPED_TRACE(attack);
    const History history = read_battle(
        "game system=hit-wound-save\nside id=red\nside id=blue\nunit id=a side=red figures=1\n"
        "unit id=b side=blue" +
        as_fields(row["target"]) + "\nturn");
    const Prospects odds = odds_of_proposed(history, action_to_add(history.system(), attack));
    EXPECT_TRUE(odds.exact);
    const std::vector<double> expected = row["figures_lost"];
    std::vector<double> found(expected.size());
    for (const OddsChart::Bar& bar : odds.charts.at(0).bars) found.at(bar.value) = bar.p;
    for (std::size_t lost = 0; lost < expected.size(); ++lost) {
      EXPECT_NEAR(found[lost], expected[lost], 1e-9) << lost << " lost";
    }
  }
}

}  // namespace
}  // namespace adjutant::replay
