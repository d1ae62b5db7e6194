// The description of Pony Wars: its rules in brief, its options and its actions.
#include "rules/pony_wars/bases.h"
#include "rules/pony_wars/pony_wars.h"
#include "rules/pony_wars/reaction_table.h"
#include "rules/pony_wars/troops.h"

namespace adjutant::rules::pony_wars {
namespace {

std::vector<RuleText> rule_texts() {
  return {
      {"PW-1", "Each turn opens with a card from the club's hostiles deck."},
      {"PW-2", "Reactions, hostile fire, old melees, two action steps, closing, melee, recovery."},
      {"PW-3",
       "Hit figures do not roll in steps 4, 5 and 7. A melee that continues is fought at its "
       "opening strength."},
      {"PW-4", "Hostile and allied groups roll two dice to react, nearest first. Regulars do not."},
      {"PW-5", "Allies with a regular officer may take a second reaction roll, and must keep it."},
      {"PW-6", "Sight reaches 12 inches, or 4 into cover."},
      {"PW-7", "A group's situation and its roll give a letter on the reaction table."},
      {"PW-8", "Each letter is a course of action. In a pair, the second is the fallback."},
      {"PW-9", "A troop type sets the move, the ranges, the dice and the faces that hit."},
      {"PW-10", "The front rank fights, or one figure to a flank. A hit is a kill."},
      {"PW-11", "Fire misses on a 1 and hits on a 6, which earns some troops another die."},
      {"PW-12", "Every third hit is stopped by light cover, and every second by heavy."},
      {"PW-13", "All 1s jam a machine gun through the next turn."},
      {"PW-14", "Support brings up to three stands of regular foot one range band closer."},
      {"PW-15", "Each stand rolls to cross the last inch, except regular cavalry."},
      {"PW-16", "A lance is worth 1 on every melee die."},
      {"PW-17", "A base is removed once every figure on it is dead."},
      {"PW-18", "Recovery clears the hits from bases still standing, except guns, and fills gaps."},
  };
}

std::vector<OptionType> options() {
  return {
      reading("PW-2", "regular-actions", "Moves or volleys for regulars in a turn", {"2", "1"}),
      reading("PW-2", "hostile-melee", "The phase in which hostiles strike", {"closing", "melee"}),
      reading("PW-3", "hit-figures", "Figures already hit", {"listed-steps", "never-roll"})
          .until_version(1, "never-roll"),
      reading("PW-7", "strength", "The strength that picks a row", {"enemy-share", "own-share"}),
      reading("PW-7", "reaction-cover", "Whose cover picks a row", {"hostiles", "enemy"}),
      reading("PW-7", "probable-cells", "Reconstructed reaction cells", {"use", "ask"}),
      reading("PW-8", "letter-pairs", "A pair of letters means", {"first-if-possible", "both"}),
      reading("PW-9", "doubtful-range", "Hostile horse at medium range, and allied foot at long",
              {"ask", "fire", "no-fire"}),
      reading("PW-11", "extra-dice", "Extra dice on sixes", {"chain", "once"}),
      reading("PW-11", "six-hits", "A 6 hits in firing", {"always", "listed"}),
      reading("PW-12", "cover-rounding", "Hits cancelled by cover round", {"down", "up"}),
      reading("PW-12", "cover-count", "Cover counts hits over a", {"volley", "turn"}),
      reading("PW-12", "cover-in-melee", "Cover counts in melee", {"no", "yes"}),
      reading("PW-16", "lancer-six", "The 6 on which lancers hit twice", {"modified", "natural"}),
      reading("PW-17", "hits", "How hits fall on bases", {"fill", "spread"}),
      reading("PW-18", "machine-gun-hits", "A machine gun's hits in recovery", {"kept", "wiped"}),
  };
}

std::vector<std::string> phases(const Battle&) {
  return {kCardPhase,        kReactionPhase,     kHostileFirePhase, kContinuingMeleePhase,
          kFirstActionPhase, kSecondActionPhase, kClosingPhase,     kMeleePhase,
          kRecoveryPhase};
}

}  // namespace

System system() {
  System described{
      .name = "pony-wars",
      .label = "Pony Wars colonial",
      .credit = "Colonial rules by Rob Heath, based on Pony Wars",
      .version = 2,
      .rules = rule_texts(),
      .unit_type = type_field(),
      .traits = trait_fields(),
      .counters = {field::number(kHits.name, "Figures hit, on bases still standing", 0, kMaxFigures)
                       .counted_as("figure hit", "figures hit"),
                   field::number(kJammed.name, "Turns jammed, counting this one", 0, 2)
                       .counted_as("turn of a jam", "turns of a jam")},
      .statuses = {{kCharging, kSound},
                   {kHalted, kSound},
                   {kWithdrawing, kGivingGround},
                   {kRunning, kFleeing},
                   {kSurrendered, kEliminated},
                   {kLaagered, kSound},
                   {kFortified, kSound},
                   {kScouting, kSound}},
      .phases = phases,
      .sequence_rule = "PW-2",
      .options = options(),
      .charts = {reaction_chart(), base_chart()},
      .actions = {fire_action(), react_action(), move_action(), close_action(), melee_action(),
                  card_action(), recover_action()},
  };
  for (ChartType& chart : deck_charts()) described.charts.push_back(std::move(chart));
  add_shared_verbs(described);
  follow_shared_verbs(described);
  return described;
}

}  // namespace adjutant::rules::pony_wars
