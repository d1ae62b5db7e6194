#include <gmock/gmock.h>

#include "rules/error.h"
#include "rules/secrets.h"
#include "rules/support/played.h"

namespace adjutant::rules {
namespace {

constexpr MemoKey<std::vector<int>> kDrawn{"drawn", Lasts::game};
constexpr MemoKey<UnitId> kEnemy{"enemy"};
constexpr MemoKey<std::vector<UnitId>> kEnemies{"enemies"};
constexpr MemoKey<std::string> kPassword{"password"};

TEST(Keys, StoreEachTypeAsRelease010Did) {
  const UnitId unit{"a"};
  EXPECT_EQ(remember(unit, kDrawn, {3, 12}),
            (Effects{Remembers{unit, "drawn", "3,12", Lasts::game}}));
  EXPECT_EQ(remember(unit, MemoKey<Mark>{"moved"}), (Effects{Remembers{unit, "moved", 1}}));
  EXPECT_EQ(remember(unit, MemoFamily<int>{"fought"}.of("b"), 4),
            (Effects{Remembers{unit, "fought-b", 4}}));
  EXPECT_EQ(Effect(set_trait(unit, TraitKey<bool>{"limbered"}, false)),
            Effect(TraitSet{unit, "limbered", "no"}));
}

TEST(Keys, ReadBackWhatWasStoredAndTellItFromNothing) {
  constexpr TraitKey<bool> kLimbered{"limbered"};
  const UnitId id{"a"};
  const Battle before{.units = {Unit{.id = id}}};
  EXPECT_EQ(before[id].get(kLimbered), std::nullopt);
  EXPECT_EQ(before.memory.get(kDrawn), std::nullopt);

  const Battle battle = after(before, {set_trait(id, kLimbered, false),
                                       remember({}, kDrawn, {7, 1}), remember(id, kEnemies, {})});
  EXPECT_EQ(battle[id].get(kLimbered), false);
  EXPECT_THAT(battle.memory[kDrawn], testing::ElementsAre(7, 1));
  EXPECT_EQ(battle[id].memory.get(kEnemies), std::vector<UnitId>{});
}

TEST(Keys, OnlyAMemoDeclaredToHoldUnitsCanGiveOneAway) {
  const Audience side{Audience::Kind::side, "us"};
  const UnitId seen{"seen"};
  const UnitId hidden{"ambush"};
  const Battle battle{.units = {Unit{.id = seen}, Unit{.id = hidden, .audience = side}}};
  const auto keep = [&](Effects effects) { keep_secret(effects, {.audience = side}, {}, battle); };
  EXPECT_THROW(keep({remember(seen, kEnemy, hidden)}), Error);
  EXPECT_THROW(keep({remember(seen, kEnemies, {seen, hidden})}), Error);
  EXPECT_NO_THROW(keep({remember(seen, kPassword, "ambush")}));
}

TEST(Printers, ShowTheValuesOfEffects) {
  EXPECT_EQ(testing::PrintToString(Effects{Losses{{"1md"}, 3}, Becomes{{"1md"}, "shaken"}}),
            R"([Losses{1md, 3}, Becomes{1md, "shaken"}])");
}

}  // namespace
}  // namespace adjutant::rules
