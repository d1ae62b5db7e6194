// The packs that come with Adjutant. Their rules are tested by the examples that they list.
#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "rules/notation/actions.h"
#include "rules/odds.h"
#include "rules/packs/check.h"
#include "rules/packs/pack.h"
#include "rules/support/examples.h"

namespace adjutant::rules {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

TEST(ShippedPacks, EachPassesItsOwnExamples) {
  std::vector<std::string> names;
  for (const System& system : systems()) {
    if (system.pack.empty()) continue;
    names.push_back(system.name);
    const PackCheck check = check_pack(system.pack);
    EXPECT_GE(check.examples.size(), 3) << system.name;
    for (const ExampleResult& example : check.examples) {
      EXPECT_TRUE(example.passed) << system.name << ":" << example.line << ": " << example.message;
    }
  }
  EXPECT_THAT(names,
              ElementsAre("hit-wound-save", "orders-and-pins", "recoil-and-double", "symbol-dice"));
}

TEST(ShippedPacks, OneSavedByNotepadReadsLikeACleanOne) {
  const std::string& clean = system_named("orders-and-pins").pack;
  std::string saved = "\xEF\xBB\xBF";
  for (const char byte : clean.substr(0, clean.size() - 1))
    saved += byte == '\n' ? "\r\n" : std::string(1, byte);
  EXPECT_EQ(read_pack(saved)->pack, clean);
  EXPECT_TRUE(check_pack(saved).passed());
}

Played squads(const std::string& target) {
  return Played(system_named("hit-wound-save"),
                "side id=red\nside id=blue\nunit id=a side=red figures=5\nunit id=b side=blue " +
                    target + "\nturn");
}

TEST(HitWoundSave, ItsOddsAreThoseOfAnIndependentCalculator) {
  const char* const path = "../shared/vectors/odds/hit-wound-save.json";
  if (!std::filesystem::exists(path)) GTEST_SKIP() << path << " is not there";
  const nlohmann::json rows = nlohmann::json::parse(read_file(path));
  ASSERT_GE(rows.size(), 10);
  for (const nlohmann::json& row : rows) {
    const int figures = row["target"]["figures"];
    const Played played =
        squads("figures=" + std::to_string(figures) + " wounds=" + row["target"]["wounds"].dump());
    Entry entry{"attack", {{"unit", "a"}, {"target", "b"}}};
    for (const auto& field : row["attack"].items()) {
      const nlohmann::json& value = field.value();
      entry.fields.push_back(
          {field.key(), value.is_string() ? value.get<std::string>() : value.dump()});
    }
    SCOPED_TRACE(to_string(entry));
    const Odds odds =
        odds_of({played.system(), played.battle(), {}}, read_action(played.system(), entry));
    EXPECT_TRUE(odds.exact);
    std::vector<double> lost(figures + 1);
    for (const Outcome& outcome : odds.outcomes) {
      lost.at(after(played.battle(), outcome.effects)[UnitId{"b"}].casualties) +=
          static_cast<double>(outcome.chance.share) / static_cast<double>(Chance::kCertain);
    }
    std::vector<double> wanted = row["figures_lost"];
    wanted.resize(lost.size());
    EXPECT_THAT(lost, testing::Pointwise(testing::DoubleNear(1e-9), wanted));
  }
}

TEST(HitWoundSave, EveryStepTakesACountAndFeedsTheNext) {
  const std::string attack =
      "attack unit=a target=b dice=10 need=3 wound-need=4 save-need=4 hit.count=7 ";
  EXPECT_EQ(squads("figures=10").then(attack + "wound.count=6 save.count=1").unit("b").figures, 5);
  EXPECT_THAT(squads("figures=10").refusal(attack + "wound.count=8"), HasSubstr("7 dice"));
  EXPECT_EQ(squads("figures=10").then(attack + "sustained=1").waiting(), "hit.criticals");
}

TEST(HitWoundSave, ItAsksOnlyForTheNumbersThatTheDiceComeToNeed) {
  const Played start = squads("figures=10");
  EXPECT_EQ(start.then("attack unit=a target=b").waiting(), "dice");
  EXPECT_EQ(start.then("attack unit=a target=b dice=2").waiting(), "need");
  EXPECT_EQ(start.then("attack unit=a target=b dice=2 need=4 hit=4,1").waiting(), "wound-need");
  EXPECT_EQ(start.then("attack unit=a target=b dice=2 need=4 hit=3,1").waiting(), "");
}

TEST(HitWoundSave, AStatedOutcomeNeedsNoNumbersAndNoDice) {
  const Played start = squads("figures=4 wounds=3");
  EXPECT_EQ(start.then("attack unit=a target=b outcome.losses=2").unit("b").figures, 2);
  const Played hurt =
      start.then("attack unit=a target=b outcome.harm=4\nattack unit=a target=b outcome.harm=4");
  EXPECT_EQ(hurt.unit("b").figures, 2);
  EXPECT_EQ(hurt.unit("b").counter("wounds"), 2);
  EXPECT_THAT(hurt.warnings(), testing::IsEmpty());
}

TEST(HitWoundSave, StrengthAgainstToughnessGivesTheNumberToWound) {
  const std::vector<std::pair<int, const char*>> cases{
      {2, "6"}, {3, "5"}, {4, "4"}, {7, "3"}, {8, "2"}};
  for (const auto& [strength, need] : cases) {
    const Played played = squads("figures=5 toughness=4")
                              .then("weapon unit=a id=gun attacks=d3 count=2 skill=3 strength=" +
                                    std::to_string(strength) +
                                    "\nattack unit=a target=b weapon=gun attacks=1,2 hit.count=3");
    EXPECT_EQ(played.value("attacks"), "3");
    EXPECT_EQ(played.value("wound-need"), need) << "strength " << strength;
  }
}

TEST(HitWoundSave, TheFormLeavesOutWhatEveryWeaponSupplies) {
  const Played armed = squads("figures=5 toughness=4 save=3")
                           .then("weapon unit=a id=gun attacks=2 skill=3 strength=4");
  const Offer offer = armed.offer("attack", "a", "b");
  EXPECT_THAT(offer.omit, IsSupersetOf({"dice", "need", "wound-need", "save-need", "damage"}));
  EXPECT_THAT(offer.choices.at("weapon"), ElementsAre(testing::Field(&Choice::value, "gun")));
  EXPECT_THAT(armed.then("weapon unit=a id=club attacks=1").offer("attack", "a", "b").omit,
              testing::Not(Contains("need")));
  EXPECT_THAT(armed.refusal("attack unit=a target=b weapon=gnu"),
              HasSubstr(R"(did you mean "gun")"));
}

}  // namespace
}  // namespace adjutant::rules
