// The description of Washington's Wars: its rules in brief, its options and its actions.
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

std::vector<RuleText> rule_texts() {
  return {
      {"WW-1",
       "Troops are line, light, Indians or cavalry, regular or not. Guns have three classes."},
      {"WW-2", "Fire, melee and morale are rated A to E. Anything better than E costs points."},
      {"WW-3", "A hit marks one figure. A stand is lifted once it has no unmarked figure."},
      {"WW-4", "Rated leaders head brigades of about four units, under one army commander."},
      {"WW-5", "The initiative goes to the higher total of dice and commander's rating."},
      {"WW-6",
       "The acting side charges and acts, then the reacting side. Melee, reserves and rally "
       "follow."},
      {"WW-7",
       "In a large game a player draws cards for his rating, his units and keeping them together."},
      {"WW-8", "A card phase runs: naming units, wildcards, charges, actions, melee."},
      {"WW-9",
       "The phase's card or a wildcard activates a unit: once a turn, or twice near its leader."},
      {"WW-10", "Team-mates see each other's cards only while their leaders are in contact."},
      {"WW-11", "A unit well clear of the enemy has an extra, reserve move."},
      {"WW-12",
       "A unit takes one of nine actions. It must pass a check to move once it has fired."},
      {"WW-13",
       "Out of its turn a unit may fire back, at a charge, at a passer-by or from hiding, or "
       "wheel."},
      {"WW-14",
       "Units form line, column, square or mass, and light troops skirmish. Columns do not "
       "charge."},
      {"WW-15",
       "Foot and horse move at their formation's rate. Woods and passing through bring disorder."},
      {"WW-16",
       "Each figure of foot or horse is a combat point, once a round, and in full at medium "
       "range."},
      {"WW-17",
       "The firer's rating and condition, and the target's formation, cover and facing, modify "
       "fire."},
      {"WW-18", "Combat points and a modified die give hits, and sometimes a combo number."},
      {"WW-19",
       "A combo number comes up on certain totals of two dice. In combat it is one more hit."},
      {"WW-20",
       "Guns fire by class, and canister modifies the die. Hits on them are diced for gun or "
       "crew."},
      {"WW-21",
       "Melee is on the combat chart. Regulars and pistols tell in round one, irregulars in round "
       "three."},
      {"WW-22",
       "A charge pauses half way for the target's check and response, and closes unless it fails a "
       "check."},
      {"WW-23",
       "Danger, hits, charges, melee, lost leaders, broken friends and held fire call for morale "
       "checks."},
      {"WW-24", "A unit fails its check when its modified combo number comes up."},
      {"WW-25", "One die says what a failure costs. The unit loses its return fire."},
      {"WW-26",
       "A disordered unit does not advance, fires only when provoked, and is slow to change "
       "formation."},
      {"WW-27", "A shaken unit keeps its formation, and fires back only at a charge."},
      {"WW-28",
       "A broken unit flees as a mass, a morale letter worse. Irregulars lose two figures too."},
      {"WW-29",
       "The rally phase takes one disorder marker from each unit, and a leader can take more."},
      {"WW-30",
       "A leader's two dice can lift a broken or shaken unit one step, or cost him his life."},
      {"WW-31", "Hits on a unit put its attached leader at risk."},
      {"WW-32", "Eight scenarios are known by their situations and rough totals of figures."},
  };
}

std::vector<OptionType> options() {
  return {
      reading("WW-6", "sequence", "The turn sequence", {"initiative", "cards"}),
      reading("WW-12", "limbering", "Limbering or unlimbering counts as a",
              {"formation-change", "whole-action"}),
      reading("WW-12", "voluntary-rout", "A unit that routs by choice is penalised",
              {"as-broken", "not-at-all"}),
      reading("WW-16", "range-rounding", "Fractions of a combat point round", {"down", "up"}),
      reading("WW-17", "first-volley", "Who has the first-volley bonus", {"all", "small-arms"}),
      reading("WW-18", "die", "The die, wherever two are not totalled", {"d6", "d8", "d10", "d12"}),
      reading("WW-19", "combo-chances", "For odds, a missing combo row's chances are",
              {"in-36", "unknown"}),
      reading("WW-20", "canister", "What canister changes", {"modifier", "points"})
          .until_version(1, "points"),
      reading("WW-21", "melee-rounds", "Rounds of a melee are fought",
              {"until-decided", "one-a-turn"}),
      reading("WW-21", "first-round-bonuses", "First-round bonuses for regulars with pistols",
              {"both", "one"})
          .until_version(1, "one"),
      reading("WW-21", "third-round-bonus", "The irregulars' third-round bonus applies",
              {"once", "onward"}),
      reading("WW-22", "target-gives-way", "A charge's target that retreats or breaks is",
              {"clear", "caught"}),
      reading("WW-23", "morale-checks", "Checks for several causes at once",
              {"one-for-all", "one-each"}),
      reading("WW-24", "morale-hits", "The morale modifier for hits", {"one-each", "chart"}),
      reading("WW-27", "shaken-limits", "A shaken unit's limits, with a disordered one's, are",
              {"cumulative", "separate"}),
      reading("WW-30", "rally-roll", "A rally needs a score that is", {"high", "low"}),
  };
}

ActionTypes actions() {
  ActionTypes all{fire_action()};
  for (const ActionTypes& group :
       {morale_actions(), movement_actions(), charge_actions(),
        ActionTypes{melee_action(), rally_action()}, leader_actions(), sequence_actions(),
        card_actions(), ActionTypes{cost_action()}}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  add_offers(all);
  return all;
}

}  // namespace

System system() {
  System described{
      .name = "washingtons-wars",
      .label = "Washington's Wars",
      .credit =
          "French and Indian War and American War of Independence rules by David R. Hoffman "
          "(1993)",
      .version = 2,
      .rules = rule_texts(),
      .unit_type = field::choice("type", "Troop type", troop_types()),
      .traits = traits(),
      .counters =
          {field::number(kDisorder.name, "Disorder markers", 0, 100)
               .counted_as("disorder marker", "disorder markers"),
           field::number(kGunHits.name, "Gun hits", 0, 100).counted_as("gun hit", "gun hits"),
           field::number(kCrewHits.name, "Crew hits", 0, 100).counted_as("crew hit", "crew hits")},
      .statuses = {{kDisordered, kUnsteady}, {kShaken, kUnsteady}, {kBroken, kFleeing}},
      .phases = phases,
      .sequence_rule = "WW-6",
      .options = options(),
      .charts = charts(),
      .actions = actions(),
      .scenarios = scenarios(),
  };
  add_shared_verbs(described);
  follow_shared_verbs(described);
  return described;
}

}  // namespace adjutant::rules::washingtons_wars
