#include "rules/pony_wars/troops.h"

#include "rules/error.h"

namespace adjutant::rules::pony_wars {
namespace {

constexpr std::array kCampNames{"regulars", "hostiles", "allies", "wagons"};

// clang-format off
constexpr std::array<Troops, 12> kTroops{{
    // type           camp            move  short    medium  long      dice   extra  melee
    {"regular-foot",  Camp::regulars, 3,  {{{2, 5},  {4, 4}, {8, 3}}},  1,     true,  4},
    {"hostile-foot",  Camp::hostiles, 5,  {{{1, 4},  {3, 3}, {6, 2}}},  1,     false, 3},
    {"regular-horse", Camp::regulars, 6,  {{{2, 3},  {4, 2}, {}}},      1,     false, 3},
    {"hostile-horse", Camp::hostiles, 7,  {{{1, 2},  {3, kNone}, {}}},  1,     false, 3},
    {"guns",          Camp::regulars, 3,  {{{4, 4},  {6, 4}, {12, 4}}}, 2,     true,  5},
    {"scouts",        Camp::regulars, 7,  {{{2, 5},  {4, 5}, {8, 4}}},  1,     true,  5},
    {"civilians",     Camp::wagons,   2,  {},                           kNone, false, 6},
    {"wagons",        Camp::wagons,   2,  {},                           kNone, false, 6},
    {"machine-gun",   Camp::regulars, 3,  {{{2, 5},  {4, 5}, {8, 4}}},  1,     true,  6},
    {"allied-foot",   Camp::allies,   3,  {{{2, 4},  {4, 3}, {kNone, 2}}}, 1,  true,  5},
    {"officer",       Camp::regulars, 8,  {{{2, 6},  {},     {}}},      1,     false, 2},
    {"hostile-guns",  Camp::hostiles, 2,  {{{2, 3},  {4, 3}, {8, 3}}},  2,     true,  6},
}};
// clang-format on

}  // namespace

const Troops& troops(const Unit& unit) {
  for (const Troops& row : kTroops) {
    if (same_name(row.type, unit.type)) return row;
  }
  throw Error("type", unknown("troop type", unit.type, type_field().choices));
}

Camp camp(const Unit& unit) {
  if (const std::string_view stated = unit.choice(trait::kActsAs); !stated.empty()) {
    for (std::size_t i = 0; i < kCampNames.size(); ++i) {
      if (same_name(stated, kCampNames.at(i))) return static_cast<Camp>(i);
    }
  }
  return troops(unit).camp;
}

std::string format_camp(Camp camp) { return kCampNames.at(static_cast<std::size_t>(camp)); }

FieldType type_field() {
  std::vector<std::string> types;
  for (const Troops& row : kTroops) types.emplace_back(row.type);
  return field::choice("type", "Troop type", types);
}

std::vector<FieldType> trait_fields() {
  return {
      field::number(trait::kBase.name, "Figures on a base", 1, kMaxFigures).such_as({2, 3, 4}),
      field::number(trait::kFront.name, "Figures in the front rank, if not all", 1, kMaxFigures)
          .such_as({12, 24}),
      field::flag(trait::kLancers.name, "Lancers"),
      field::flag(trait::kOnFoot.name, "Scouts on foot"),
      field::choice(trait::kActsAs.name, "Run as, if not as its type",
                    {kCampNames.begin(), kCampNames.end()}),
  };
}

}  // namespace adjutant::rules::pony_wars
