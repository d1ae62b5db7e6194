// The description of Fife & Drum: its rules in brief, its options and its actions.
#include "rules/fife_and_drum/fife_and_drum.h"

namespace adjutant::rules::fife_and_drum {
namespace {

std::vector<RuleText> rule_texts() {
  return {
      {"FD-1", "Each unit is one of eleven troop types. Riflemen and Indians fight unformed."},
      {"FD-2", "A unit's type and formation give its move."},
      {"FD-3", "Fire, melee and morale numbers are read by troop type, in a column from A to E."},
      {"FD-4", "A turn runs: initiative, rally, movement, fire, melee, morale, reserve moves."},
      {"FD-5", "The higher die picks either the first move or the first fire. Ties roll again."},
      {"FD-6", "A general rallies a routed unit with a test on morale column C."},
      {"FD-7", "A shaken unit recovers by rallying, or by staying put through the next turn."},
      {"FD-8", "One side finishes its moves and charges before the other begins."},
      {"FD-9", "A unit at least 30 inches from the enemy may move again, up to that distance."},
      {"FD-10", "A unit moves once and fires once. If hit, it tests before it fires back."},
      {"FD-11", "Fire is on column A at a flank or rear, B at a deep target and C at a line."},
      {"FD-12", "Formed troops fire a die for each full four figures, and each hit kills one."},
      {"FD-13", "Skirmishers fire a die each, needing 2 or less."},
      {"FD-14", "Each gunner gives one die at long range and two at short."},
      {"FD-15", "A melee is one round, with a die for each full four figures on a side."},
      {"FD-16", "The melee column runs from A, for a major advantage, to E."},
      {"FD-17", "After a melee the heavier loser tests, and the other side only if it passes."},
      {"FD-18", "When both sides pass, the attacker is repulsed."},
      {"FD-19", "Beaten infantry go back 16 inches, and cavalry 24."},
      {"FD-20", "Casualties call for one morale test in the turn."},
      {"FD-21", "The morale column worsens with the unit's losses since the game began."},
      {"FD-22", "Of two morale dice, one failure shakes the unit and two rout it."},
      {"FD-23", "With extra morale dice, the best two count."},
      {"FD-24", "The club says what being shaken costs, and how far a rout goes."},
  };
}

std::vector<OptionType> options() {
  return {
      reading("FD-3", "example-fire-cell", "The tutorial's volley is regulars on column C",
              {"regulars", "unknown"}),
      reading("FD-6", "rally-from-rout", "The best result of a rally from rout", {kGood, kShaken}),
      reading("FD-7", "shaken-rally-column", "The column on which a shaken unit rallies",
              {"casualties", "C"}),
      reading("FD-7", "failed-rally", "A shaken unit that fails both rally dice",
              {"stays-shaken", "routs"}),
      reading("FD-10", "retest", "A unit that has tested, and is shot at, tests again",
              {"after-more-losses", "never"})
          .until_version(1, "never"),
      reading("FD-11", "unstated-class", "The class of skirmishers or a square, if not declared",
              {"ask", "C", "D", "E"})
          .until_version(1, "C"),
      reading("FD-13", "skirmish-rule", "The skirmish rule applies when they are the",
              {"firer", "target"}),
      reading("FD-16", "melee-chart", "The chart that gives the melee number", {"melee", "morale"}),
      reading("FD-17", "melee-tie", "Who tests first on equal losses", {"attacker", "defender"}),
      reading("FD-17", "side-beaten", "A side of several units loses the melee when",
              {"every-unit-fails", "any-unit-fails"}),
      reading("FD-18", "equal-losses", "What decides when losses are equal and the defender fails",
              {"morale", "repulse"}),
      reading("FD-18", "melee-winner", "What wins a melee", {"morale", "casualties"}),
      reading("FD-22", "pass-cures-shaken", "Passing a test cures a shaken unit", {"no", "yes"}),
  };
}

std::vector<std::string> phases(const Battle&) {
  return {"initiative", "rally", "movement", "fire", "melee", "morale", "reserve"};
}

}  // namespace

System system() {
  System described{
      .name = "fife-and-drum",
      .label = "Fife & Drum",
      .credit = "American War of Independence rules from Fife & Drum Miniatures",
      .version = 2,
      .rules = rule_texts(),
      .unit_type = field::choice("type", "Troop type", troop_types()),
      .traits =
          {field::choice(trait::kFormation.name, "Formation", formations()),
           field::number(trait::kPounds.name, "A gun's weight of shot", 1, 64).such_as({6, 12})},
      .statuses = {{kShaken, kUnsteady}, {kRouted, kFleeing}},
      .phases = phases,
      .sequence_rule = "FD-4",
      .options = options(),
      .charts = charts(),
      .actions = {fire_action(), morale_action(), melee_action(), rally_action(),
                  initiative_action()},
  };
  for (ActionType& action : movement_actions()) described.actions.push_back(std::move(action));
  add_shared_verbs(described);
  follow_up(described, Verb::turn,
            [](const Battle& battle, const Action&, const Effects&, Table& table) {
              return recover_by_standing(battle, table);
            });
  follow_regrouping(described);
  return described;
}

}  // namespace adjutant::rules::fife_and_drum
