#include "lists/army_list.h"

#include <gmock/gmock.h>
#include <zip.h>

#include <filesystem>
#include <set>

#include "lists/listed_values.h"
#include "lists/muster.h"
#include "lists/saved.h"
#include "rules/error.h"
#include "rules/support/played.h"
#include "rules/weapons.h"
#include "support/scratch.h"

namespace adjutant::lists {
namespace {

using namespace saved;
using rules::Value;
using test_support::contents;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

std::string zipped(const std::vector<std::pair<std::string, std::string>>& files) {
  const test_support::Scratch scratch;
  const std::string path = scratch / "list.rosz";
  zip_t* zip = zip_open(path.c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, bytes] : files) {
    zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
  }
  zip_close(zip);
  return contents(path);
}

std::string refusal(const std::string& bytes) {
  try {
    read_army_list(bytes);
  } catch (const rules::Error& error) {
    return error.what();
  }
  return "accepted";
}

// Each as "Marines 5 80".
std::vector<std::string> units_of(const std::string& bytes) {
  std::vector<std::string> units;
  for (const ListedUnit& unit : read_army_list(bytes).units) {
    units.push_back(unit.name + " " + std::to_string(unit.figures) + " " +
                    std::to_string(unit.points));
  }
  return units;
}

std::vector<std::string> weapons_of(const ListedUnit& unit) {
  std::vector<std::string> weapons;
  for (const ListedWeapon& weapon : unit.weapons) {
    weapons.push_back(std::to_string(weapon.count) + " " + weapon.profile.name);
  }
  return weapons;
}

rules::FieldType listed(rules::FieldType field, std::vector<std::string> names) {
  field.listed_as = std::move(names);
  return field;
}

const std::string kRaider =
    profile("Warrior", "Raider", {{"Move", "6"}, {"Fight", "3"}, {"Wounds", "1"}});

TEST(ArmyList, AUnitHasItsModelsAndAllThatTheyCost) {
  EXPECT_THAT(units_of(harbour_watch()), ElementsAre("Marines 5 80", "Walker 1 120"));
  const ArmyList list = read_army_list(harbour_watch());
  EXPECT_EQ(list.points, 200);
  EXPECT_EQ(to_string(list.units[0].profile), "M 6\", T 4, SV 3+, W 2");
  EXPECT_THAT(weapons_of(list.units[0]), ElementsAre("5 Carbine", "1 Sabre"));
  EXPECT_THAT(weapons_of(list.units[1]), ElementsAre("2 Mortar"));
  EXPECT_THAT(list.units[0].notes, IsEmpty());
}

TEST(ArmyList, AZipFileIsKnownByItsBytesAndMayHoldOtherFiles) {
  EXPECT_EQ(units_of(zipped({{"__MACOSX/._w.ros", "junk"}, {"w.ros", harbour_watch()}})),
            units_of(harbour_watch()));
}

TEST(ArmyList, AWarbandIsItsLeaderAndEachGroupOfFollowers) {
  const std::string bow = profile("Shooting Weapon", "Bow", {{"Range", "18"}});
  const std::string group =
      selection("upgrade", "Raiders", 1, "0", kRaider,
                selection("model", "Warrior", 6, "30") + selection("upgrade", "Bow", 1, "6", bow));
  const std::string list =
      roster("96", selection("upgrade", "Chief", 1, "0", "",
                             selection("upgrade", "Warband", 1, "0", "", group) +
                                 selection("model", "Chief", 1, "50") +
                                 selection("upgrade", "Horn", 1, "10")));
  EXPECT_THAT(units_of(list), ElementsAre("Raiders 6 36", "Chief 1 60"));
  EXPECT_THAT(weapons_of(read_army_list(list).units[0]), ElementsAre("6 Bow"));
}

TEST(ArmyList, AUnitTypedAsAnUpgradeIsFoundAndItsFiguresAreFlaggedAsAGuess) {
  const std::string list =
      roster("115.0", selection("upgrade", "Raiders", 1, "0", "",
                                selection("upgrade", "Raider", 9, "45", kRaider)) +
                          selection("upgrade", "Scout", 1, "69.6", kRaider));
  EXPECT_THAT(units_of(list), ElementsAre("Raiders 9 45", "Scout 1 70"));
  EXPECT_THAT(read_army_list(list).units[1].notes, ElementsAre(HasSubstr("check the figures")));
}

TEST(ArmyList, WhatHasNoModelsAndNoCostHasNoFigures) {
  EXPECT_THAT(units_of(roster("10", selection("unit", "Tower", 1, "0", kRaider) +
                                        selection("model", "Scout", 1, "10"))),
              ElementsAre("Tower 0 0", "Scout 1 10"));
}

TEST(ArmyList, AMixedUnitTakesItsCommonestProfileAndSaysSo) {
  const std::string king = profile("Unit", "King", {{"W", "9"}});
  const std::string guard = profile("Unit", "Guard", {{"W", "2"}});
  const ListedUnit court =
      read_army_list(roster("9", selection("unit", "Court", 1, "9", king + guard,
                                           selection("model", "King", 1, "0") +
                                               selection("model", "Guard with pike", 2, "0"))))
          .units.at(0);
  EXPECT_EQ(to_string(court.profile), "W 2");
  EXPECT_THAT(court.notes, ElementsAre(HasSubstr("Guard")));
}

TEST(ArmyList, AnOlderWeaponTakesItsAttacksSkillAndStrengthFromItsBearer) {
  const std::string weapons = profile("Weapon", "Maul", {{"Type", "Melee"}, {"S", "x2"}}) +
                              profile("Weapon", "Gun", {{"Type", "Heavy D6"}, {"S", "7"}});
  const std::string ogre =
      profile("Unit", "Ogre", {{"WS", "2+"}, {"BS", "5+"}, {"S", "5"}, {"A", "4"}});
  const ListedUnit unit =
      read_army_list(roster("1", selection("model", "Ogre", 1, "1", ogre + weapons))).units.at(0);
  EXPECT_EQ(to_string(unit.weapons.at(0).profile), "Type Melee, S 10, A 4, WS 2+");
  EXPECT_EQ(to_string(unit.weapons.at(1).profile), "Type Heavy D6, S 7, A D6, BS 5+");
}

TEST(ArmyList, AFileThatIsNoListIsRefusedWithItsCause) {
  EXPECT_THAT(refusal(""), HasSubstr("no army list"));
  EXPECT_THAT(refusal("side,name\nred,Guards\n"), HasSubstr("no army list"));
  EXPECT_THAT(refusal("<html><body/></html>"), HasSubstr("no army list"));
  EXPECT_THAT(refusal("<catalogue name='Tides'/>"), HasSubstr("catalogue"));
  EXPECT_THAT(refusal(zipped({{"a.txt", "a"}, {"b.txt", "b"}})), HasSubstr("no .ros file"));
  EXPECT_THAT(refusal(roster("0", selection("upgrade", "Size", 1, "0"))), HasSubstr("no units"));
  EXPECT_THAT(refusal(roster("1", selection("model", "Caf\xE9", 1, "1"))), HasSubstr("UTF-8"));
}

TEST(ArmyList, AFileThatIsCutShortIsRefused) {
  EXPECT_THAT(refusal(harbour_watch().substr(0, 2000)), HasSubstr("cut short"));
  EXPECT_THAT(refusal(zipped({{"w.ros", harbour_watch()}}).substr(0, 300)), HasSubstr("cut short"));
}

TEST(ArmyList, EachLimitIsStatedWhenItIsPassed) {
  const std::string padded = harbour_watch() + std::string(kMaxListBytes, ' ');
  EXPECT_THAT(refusal(padded), HasSubstr("limit of 16 MiB"));
  std::string bomb = zipped({{"w.ros", padded}});
  EXPECT_THAT(refusal(bomb), HasSubstr("unpacks to over the limit of 16 MiB"));
  constexpr std::size_t kSizeInDirectory = 24;
  bomb.replace(bomb.rfind("PK\x01\x02") + kSizeInDirectory, 4, std::string("\x10\0\0\0", 4));
  EXPECT_THAT(refusal(bomb), HasSubstr("unpacks to over the limit of 16 MiB"));

  std::string deep = selection("model", "Scout", 1, "1");
  for (int depth = 0; depth < kMaxListDepth; ++depth)
    deep = selection("upgrade", "In", 1, "0", "", deep);
  EXPECT_THAT(refusal(roster("1", deep)), HasSubstr("over 32 deep"));
  std::string many;
  for (int entry = 0; entry < kMaxListEntries; ++entry) many += "<selection/>";
  EXPECT_THAT(refusal(roster("1", many)), HasSubstr("limit of 20000"));
  EXPECT_THAT(refusal(roster("1", selection("model", "Rat", 10'001, "1"))), HasSubstr("to 10000"));
  EXPECT_THAT(refusal(roster("1", selection("model", "Rat", 1, "1e99"))), HasSubstr("a cost"));
}

TEST(ListedValues, AFieldTakesTheFirstOfItsNamesThatHasAValue) {
  using namespace rules::field;
  const Profile axe{"Axe",
                    "Weapon",
                    {{"BS", "N/A"},
                     {"Hit", "3+"},
                     {"Rnd", "2"},
                     {"Range", "12\""},
                     {"D", "3/4"},
                     {"Keywords", "Heavy, Lethal Hits, Sustained Hits 2"}}};
  std::vector<std::string> notes;
  EXPECT_THAT(
      listed_values(axe,
                    {listed(number("skill", "Skill", 2, 6), {"BS", "WS", "hit"}),
                     listed(number("ap", "Piercing", -6, 0), {"AP", "-Rnd"}),
                     listed(distance("range", "Range"), {"Range"}),
                     listed(number("damage", "Damage", 1, 9), {"D"}),
                     listed(flag("lethal", "Lethal"), {"Keywords: Lethal Hits"}),
                     listed(flag("heave", "Heave"), {"Keywords: Heav"}),
                     listed(number("more", "More", 0, 3), {"Keywords: Sustained Hits"})},
                    notes),
      ElementsAre(Pair("ap", Value(-2)), Pair("lethal", Value("yes")), Pair("more", Value(2)),
                  Pair("range", Value(12)), Pair("skill", Value(3))));
  EXPECT_THAT(notes, ElementsAre(R"(Axe: these rules cannot take "3/4" for "Damage".)"));
}

rules::Played mustered(const std::string& system_name, const std::string& bytes) {
  const rules::System& system = rules::system_named(system_name);
  const ArmyList list = read_army_list(bytes);
  std::string text = "side id=red\nside id=blue\n";
  for (const char* side : {"red", "blue"})
    text += write_muster(list, muster(list, system, side), system);
  return {system, text};
}

TEST(Muster, AListThatIsBroughtTwiceGetsNewIdsAndNames) {
  const rules::Played played = mustered("free-play", harbour_watch());
  const MusteredUnit again =
      muster(read_army_list(harbour_watch()), played.system(), "red", played.battle()).at(0);
  EXPECT_EQ(again.id, "red-marines-2");
  EXPECT_EQ(again.actions.at(0).facts.at("name"), Value("Marines 2"));
}

TEST(Muster, AUnitNamedLikeAnEnemyInPlainSightSaysWhoseItIs) {
  const rules::System& system = rules::system_named("free-play");
  const rules::Played played(system,
                             "side id=red\nside id=blue name=Blue\n"
                             "unit id=a side=red name=Marines figures=1\n"
                             "unit id=b side=red name=Walker figures=1 secret=red");
  const auto units = muster(read_army_list(harbour_watch()), system, "blue", played.battle());
  EXPECT_EQ(units.at(0).actions.at(0).facts.at("name"), Value("Marines (Blue)"));
  EXPECT_EQ(units.at(1).actions.at(0).facts.at("name"), Value("Walker"));
}

TEST(Muster, NamesStayTextHoweverTheyAreSpelt) {
  const std::string name = "A &quot;b&quot; #c&#10;turn";
  const rules::Played played = mustered("free-play", roster("1", selection("model", name, 1, "1")));
  EXPECT_EQ(played.battle().units.front().name, "A \"b\" #c turn");
  EXPECT_EQ(played.battle().turn, 0);
}

TEST(Muster, ItSaysWhichFactsTheListDoesNotGive) {
  const auto units =
      muster(read_army_list(harbour_watch()), rules::system_named("fife-and-drum"), "red");
  EXPECT_THAT(units.at(0).missing, Contains("type"));
}

struct RealList {
  std::string file;
  std::optional<int> points;
  int figures;
};

// Kill Team's eight are its `model` selections, counted in the file.
const std::vector<RealList> kRealLists{
    {"ultramarines.rosz", 810, 22}, {"necrons.rosz", 1205, 6},  {"salamanders.ros", 625, 17},
    {"not-zipped.rosz", 1315, 35},  {"belakor.rosz", 1680, 48}, {"mordor.rosz", 749, 41},
    {"kill-team.rosz", {}, 8}};
const std::string kRosters = "../shared/vectors/rosters/";

TEST(RealLists, EachHasItsOwnTotalsOnTheTable) {
  if (!std::filesystem::exists(kRosters)) GTEST_SKIP() << kRosters << " is absent";
  for (const RealList& real : kRealLists) {
    for (const char* system : {"free-play", "hit-wound-save"}) {
      SCOPED_TRACE(real.file + " in " + system);
      const std::string bytes = contents(kRosters + real.file);
      EXPECT_EQ(read_army_list(bytes).points, real.points);
      const rules::Played played = mustered(system, bytes);
      int points = 0;
      int figures = 0;
      std::set<std::string> names;
      for (const rules::Unit& unit : played.battle().units) {
        if (unit.side.text != "red") continue;
        points += unit.number("points");
        figures += unit.figures;
        EXPECT_TRUE(names.insert(unit.name).second) << unit.name;
      }
      EXPECT_EQ(points, real.points.value_or(0));
      EXPECT_EQ(figures, real.figures);
    }
  }
}

}  // namespace
}  // namespace adjutant::lists
