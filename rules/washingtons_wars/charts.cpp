// The charts, with the few cells that the published example quotes. The rest are the club's.
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

using Published = std::vector<ChartType::Published>;

Words gun_types() { return {"light-gun", "medium-gun", "heavy-gun"}; }

FieldType modifier(std::vector<Value> examples = {-1, 0, 1}) {
  return field::number("modifier", "the modifier", -36, 36).such_as(std::move(examples));
}

FieldType inches(std::string_view label) {
  return field::number("inches", label, 0, 200).such_as({6, 8, 12});
}

FieldType die_face() { return field::number("die", "Die", 1, 12).such_as({1, 2, 3, 4, 5, 6}); }
FieldType letter() { return field::choice("rating", "Rating", ratings()); }
FieldType gun() { return field::choice("gun", "Gun", gun_types()); }
FieldType rows(Words names) { return field::choice("item", "Item", std::move(names)); }

// A chart with one value to a row.
ChartType list(const char* name, const char* label, const char* rule, FieldType row,
               FieldType value, Published published = {}) {
  return {name, label, rule, std::move(row), std::nullopt, std::move(value), std::move(published)};
}

Words priced_items() {
  Words items = troop_types();
  for (const std::string of : {"fire-", "melee-", "morale-"}) {
    for (const char* better : {"A", "B", "C", "D"}) items.push_back(of + better);
  }
  items.insert(items.end(), {"rifle", "pistols", "irregular"});
  return items;
}

std::vector<ChartType> fire_charts() {
  Words weapons = gun_types();
  weapons.insert(weapons.begin(), {"musket", "rifle"});
  return {
      combat_chart(),
      combo_chart(),
      list("fire-rating", "Fire ratings", "WW-17", letter(), modifier()),
      list("fire-modifier", "Fire modifiers", "WW-17",
           rows({"first-volley", kDisordered, kShaken, kBroken, "mounted", "rested", "crew-hit",
                 "target-column", "target-square", "target-mass", "target-skirmish", "flank",
                 "rear", "canister"}),
           modifier(), {{"first-volley", "", 3}}),
      {"cover",
       "Cover",
       "WW-17",
       field::word("cover", "Cover").such_as({"fence", "woods", "works"}),
       field::choice("roll", "Roll", {"fire", "melee", "morale"}),
       modifier({-1, -2}),
       {{"fence", "fire", -1}, {"fence", "morale", -2}}},
      {"range", "Range bands", "WW-16", field::choice("weapon", "Weapon", weapons),
       field::choice("band", "Band", {"short", "medium", "long"}),
       inches("the band's furthest inch")},
      list("range-effect", "Effect of range", "WW-16", rows({"short", "long"}),
           field::number("percent", "the percentage of combat points that count", 0, 1'000)
               .such_as({50, 100, 150})),
      {"gun-points", "Combat points of a gun", "WW-20", gun(),
       field::choice("load", "Load", {"shot", "canister"}),
       field::number("points", "combat points for one gun", 0, 1'000).such_as({8, 12, 16})},
      list("artillery-hit", "Hits on artillery", "WW-20", die_face(),
           field::choice("result", "what is hit", {"nothing", "crew", "gun"})),
      list("gun-strength", "Gun hits that wreck a gun", "WW-20", gun(),
           field::number("hits", "gun hits", 1, 20).such_as({1, 2})),
      list("gunners", "What gunners count for", "WW-16", rows({"melee"}),
           field::number("percent", "the percentage of a combat point that each counts for", 0,
                         1'000)
               .such_as({50, 100})),
      list("melee-rating", "Melee ratings", "WW-21", letter(), modifier()),
      list("melee-modifier", "Melee modifiers", "WW-21",
           rows({"charging", "flank", "rear", "mounted", "column", "square", "mass", "skirmish",
                 "irregular", "regular-first-round", "pistols-first-round",
                 "irregular-third-round"}),
           modifier()),
  };
}

std::vector<ChartType> morale_charts() {
  return {
      list("morale-rating", "Morale ratings", "WW-24", letter(),
           field::number("combo", "the combo number", 0, kCombinations).such_as({8, 11, 14}),
           {{"C", "", 11}}),
      list("morale-hits", "Morale modifiers for hits", "WW-24",
           field::number("hits", "Hits just taken", 1, kMaxFigures).such_as({1, 2, 3, 4}),
           modifier({1, 2, 3}), {{"3", "", 3}}),
      list("morale-modifier", "Other morale modifiers", "WW-24",
           rows({cause::kFirstInRange, cause::kFlanked, cause::kCharging, cause::kCharged,
                 cause::kMelee, cause::kLeaderHit, cause::kFriendBroke, cause::kHoldingFire,
                 cause::kMoveAfterFire, kDisordered, kShaken, kBroken, "leader-attached"}),
           modifier()),
      failure_chart(),
      list("disorder-penalty", "Penalty for disorder", "WW-26", rows({"formation-change"}),
           field::text("penalty", "the penalty, in words").such_as({"half a move"})),
      list("rally", "Rallying", "WW-30", rows({"need", "fatal", "irregular"}),
           field::number("number", "the score, or the irregulars' modifier", -36, 36)
               .such_as({2, 7})),
      list("rally-rating", "Rally modifiers for morale rating", "WW-30", letter(), modifier()),
      list("rally-casualties", "Rally modifiers for casualties", "WW-30",
           field::number("figures", "Figures lost", 1, kMaxNumber).such_as({1, 2, 3, 4}),
           modifier({0, -1})),
  };
}

std::vector<ChartType> command_charts() {
  Words rates = formations();
  rates.emplace_back("charge-bonus");
  const FieldType leaders_rating = field::number("rating", "Rating", -20, 20).such_as({1, 2, 3});
  return {
      {"leader", "What a leader's rating is worth", "WW-30", leaders_rating,
       field::choice("use", "Use", {"rally", "markers"}),
       field::number("worth", "the rally modifier, or the markers removed", -20, 20)
           .such_as({1, 2})},
      list("leader-rating", "Rolled ratings", "WW-4", die_face(), leaders_rating),
      list("leader-risk", "Risk to an attached leader", "WW-31", rows({"killed"}),
           totals_field().such_as({"2,12"})),
      list("initiative", "Initiative", "WW-5", rows({"dice"}),
           field::number("dice", "dice for each commander", 1, 10).such_as({1, 2})),
      list("deck", "The deck", "WW-7", field::choice("card", "Card", cards()),
           field::number("cards", "how many the deck holds", 0, 200).such_as({12})),
      {"move", "Movement", "WW-15", field::choice("troops", "Troops", {"foot", "horse"}),
       field::choice("formation", "Formation", rates), inches("inches")},
      list("distance", "Other distances", "WW-11",
           rows({"reserve-clearance", "reserve-move", "fall-back"}), inches("inches")),
      list("price", "Prices", "WW-2", rows(priced_items()),
           field::number("points", "points for each figure", -1'000, 1'000).such_as({1, 2, 3})),
      list("price-limit", "Points limits", "WW-2", rows({"figure", "unit", "side"}),
           field::number("points", "the most points", 0, kMaxNumber).such_as({2'000})),
  };
}

}  // namespace

std::vector<ChartType> charts() {
  std::vector<ChartType> all;
  for (const auto& group : {fire_charts(), morale_charts(), command_charts()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

}  // namespace adjutant::rules::washingtons_wars
