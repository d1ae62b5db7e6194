// The containers that a battle is made of, each held against its plain counterpart.
#include <gmock/gmock.h>

#include <random>

#include "rules/table/sum.h"

namespace adjutant::rules {
namespace {

TEST(NameMap, HoldsWhatAMapWouldAtAnySize) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): seeded on purpose
  NameMap<int> quick;
  Named<int> plain;
  for (int change = 0; change < 600; ++change) {
    // Many of these have the same length, first letter and last letter.
    const std::string name = "a" + std::to_string(random() % 90) + "z";
    ASSERT_EQ(quick.contains(name), plain.contains(name)) << name;
    if (random() % 4 == 0) {
      quick.erase(name);
      plain.erase(name);
    } else {
      quick[name] = plain[name] = change;
    }
    ASSERT_THAT(plain, testing::ElementsAreArray(quick.begin(), quick.end()));
  }
  EXPECT_GT(plain.size(), 50);
}

TEST(Roster, FindsEachUnitInAnyLetterCaseAsUnitsJoinAndLeave) {
  // These differ only where the hash does not look.
  const auto id = [](int number) { return "the-" + std::to_string(number) + "-regiment-of-foot"; };
  Roster units;
  for (int number = 10; number < 70; ++number) {
    units.add({.id = {id(number)}, .figures = number});
    units.add({.id = {"U" + std::to_string(number)}, .figures = -number});
    ASSERT_EQ(units.find(id(10))->figures, 10);
    ASSERT_EQ(units.find("u" + std::to_string(number))->figures, -number);
  }
  const Roster before = units;
  units.remove_if([](const Unit& unit) { return unit.figures % 2 == 0; });
  for (int number = 10; number < 70; ++number) {
    EXPECT_EQ(before.place_of({id(number)}), 2 * (number - 10));
    EXPECT_EQ(units.find(id(number)) != nullptr, number % 2 == 1);
  }
  EXPECT_EQ(units.place_of({"u11"}), std::nullopt);
  EXPECT_EQ(units.place_of({"U11"}), 1);
}

TEST(Roster, HasHiddenUnitsOnlyUntilTheLastIsRevealed) {
  const Unit hidden{.id = {"ambush"}, .audience = {Audience::Kind::umpire, ""}};
  const Battle battle = after({}, {Joins{hidden}});
  EXPECT_TRUE(battle.units.any_hidden());
  EXPECT_FALSE(after(battle, {Joins{{.id = hidden.id}}}).units.any_hidden());
}

TEST(Sum, KeepsEveryTermInOrderHoweverManyOrLong) {
  for (const std::size_t letters : {0, 10, 100, 300}) {
    Sum sum;
    std::vector<Term> expected;
    for (int value = 1; value <= 9; ++value) {
      expected.push_back({value, std::string(value == 2 ? letters : 3, 'a' + value), "X-1"});
      sum.add(value, expected.back().reason, "X-1");
    }
    EXPECT_TRUE(sum.terms() == expected) << letters;
    EXPECT_TRUE(Sum().add(sum).terms() == expected) << letters;
    EXPECT_EQ(sum.total(), 45);
    EXPECT_EQ(sum.reason(), "bbb");
  }
}

}  // namespace
}  // namespace adjutant::rules
