// The description of Colonial Wars: its rules in brief, its options and its actions.
#include "rules/colonial_wars/colonial_wars.h"

namespace adjutant::rules::colonial_wars {
namespace {

std::vector<RuleText> rule_texts() {
  return {
      {"CW-1",
       "A figure's skill is its die, from d12 down to d6. One unit can hold several kinds."},
      {"CW-2", "An average die is marked 2, 3, 3, 4, 4 and 5."},
      {"CW-3", "No order of play is laid down, so the four phases are only an aid."},
      {"CW-4", "Troop type and ground decide the movement die, or bar the way. No move is saved."},
      {"CW-5",
       "The die gives the base distance. Close order reads 6 as 3, and a 1 risks an event."},
      {"CW-6", "Close order and riders add to the base distance, and loose order multiplies it."},
      {"CW-7", "A leader's 1 to 5 brings an event: a breakdown, disorder or a faltering skirmish."},
      {"CW-8", "An obstacle takes part of the move. Wheels need a gate through a wall or hedge."},
      {"CW-9", "A rider needs 3 on his own die to stay on over a jump."},
      {"CW-10",
       "A charge, a dash for cover or a flight may be doubled, but not two turns running."},
      {"CW-11", "Close order whose charge does not reach is disordered."},
      {"CW-12", "Wheels may double on good going, where a 1 breaks an axle."},
      {"CW-13", "A shot removes a figure on 5 at close range, 7 at effective or 12 at long."},
      {"CW-14", "Each weapon has its ranges, its crew, and its rates of fire moving and standing."},
      {"CW-15", "A gun rolls a die a gunner, or two with canister. Limbering uses up a turn."},
      {"CW-16", "The firer's skill and position, and the target's cover and speed, modify a shot."},
      {"CW-17", "Aiming is for skirmishers. Running, charging or rugged going prevents fire."},
      {"CW-18", "Between close-order units terrain does not count, and standing still is aiming."},
      {"CW-19", "Each figure rolls once a round. A modified 5 kills, and a natural 1 flees."},
      {"CW-20", "A die too small for its number still hits on two highest faces in a row."},
      {"CW-21", "Order, a charge, morale and the length of weapons modify hand to hand."},
      {"CW-22", "Pistols outreach pole arms, which outreach hand arms, which outreach knives."},
      {"CW-23", "Casualties, cannon, being surrounded, heavy losses and closing each test morale."},
      {"CW-24", "The leader's die must reach a number from 3 to 6, set by the class of troops."},
      {"CW-25", "Losses and circumstances raise or lower the leader's number."},
      {"CW-26", "If the leader fails, every figure but the officers rolls, and deserts on a 1."},
  };
}

OptionType number_reading(RuleId rule, std::string_view name, std::string_view label, int value,
                          int max) {
  return {field::number(name, label, 1, max).or_else(value).such_as({value - 1, value + 1}),
          std::string(rule)};
}

std::vector<OptionType> options() {
  return {
      reading("CW-1", "who-falls", "Who picks the figures that are shot", {"owner", "firer"}),
      reading("CW-4", "close-order", "Who may form close order",
              {"musketeers-and-militia", "any-foot"}),
      reading("CW-4", "wagon-rows", "A wagon's d6 is its", {"movement-die", "pace"}),
      reading("CW-5", "close-order-six", "Close order counts a movement 6 as", {"3", "6"}),
      reading("CW-6", "wheeled-pace", "The pace of guns and wagons", {"none", "loose"}),
      reading("CW-7", "event-column", "What picks the random event", {"same-roll", "second-roll"}),
      reading("CW-8", "obstacle-loss", "What an obstacle costs close order and wheels",
              {"half", "third", "quarter", "all"}),
      number_reading("CW-9", "jump-number", "A rider's number to stay on", 3, 12),
      number_reading("CW-10", "runner-distance", "A runner's inches from close order", 6, 36),
      reading("CW-11", "short-charge", "Whom a short charge disorders", {"close-order", "all"}),
      reading("CW-13", "hits", "Hits remove a figure each, or as the umpire says",
              {"remove", "umpire"}),
      reading("CW-13", "boundary", "The band of a range on a boundary", {"nearer", "farther"}),
      reading("CW-14", "half-shot", "What half a shot means",
              {"every-second-turn", "half-the-unit"}),
      reading("CW-15", "round-shot", "Beyond close range, a die for", {"each-gunner", "each-gun"}),
      reading("CW-17", "skirmishers", "Who count as skirmishers", {"loose-order", "light-troops"}),
      reading("CW-17", "aiming", "When skirmishers aim", {"declared", "whenever-still"}),
      reading("CW-17", "stationary", "When a stationary target is easier to hit",
              {"always", "aimed-in-open"}),
      reading("CW-18", "volley-ignores", "The terrain that close order on close order ignores",
              {"all", "ground-only"}),
      reading("CW-19", "melee-rolls", "The order of blows", {"simultaneous", "attacker-first"}),
      reading("CW-19", "natural-one", "A natural 1 in hand to hand", {"never-kills", "may-kill"}),
      reading("CW-20", "long-shots", "Two highest faces hit in shooting too", {"off", "on"}),
      reading("CW-21", "charge-bonus", "What a charge must cover for its bonus",
              {"pace", "basic-move", "base-roll", "any-charge"})
          .until_version(1, "basic-move"),
      reading("CW-21", "longest", "Which weapon earns the bonus",
              {"longer-than-opponent", "any-long-weapon"}),
      reading("CW-22", "disorder-shortens", "The weapons that disorder makes short",
              {"bayonet", "all"}),
      reading("CW-23", "causes", "Causes that arise together", {"one-check", "separate-checks"}),
      reading("CW-23", "next-round", "The surrounded count as d6 in the next", {"turn", "melee"})
          .until_version(1, "melee"),
      reading("CW-25", "heavy-losses", "The +1 for losses over 50% comes", {"on-top", "instead"}),
      reading("CW-25", "turn-losses", "This turn's losses make a check", {"easier", "harder"}),
      reading("CW-25", "rally", "Rallying makes a check", {"easier", "harder"}),
      reading("CW-26", "failed-rally", "A failed rally brings", {"figure-check", "nothing"}),
  };
}

std::vector<FieldType> counters() {
  std::vector<FieldType> all{
      field::number(kReloading.name, "Turns until reloaded", 0, 2)
          .counted_as("turn of reloading", "turns of reloading"),
      field::number(kStuck.name, "Stuck", 0, 1).counted_as("stuck wheel", "stuck wheels"),
      field::number(kBrokenWheel.name, "Broken wheel or axle", 0, 1)
          .counted_as("broken wheel", "broken wheels"),
      field::number(kMending.name, "Turns until mended", 0, 100)
          .counted_as("turn of mending", "turns of mending"),
      field::number(kSurrounded.name, "Count as d6 next round", 0, 2)
          .counted_as("panic marker", "panic markers"),
      field::number(kFled.name, "Figures that have fled from hand to hand", 0, kMaxFigures)
          .counted_as("figure in flight", "figures in flight"),
  };
  for (const CounterKey counter : kQualityCounters) {
    const std::string name(counter.name);
    all.push_back(field::number(name, name + " figures in a mixed unit", 0, kMaxNumber)
                      .counted_as(name + " figure", name + " figures"));
  }
  return all;
}

// CW-3: no action is tied to a phase, and there is no sequence rule to break.
std::vector<std::string> phases(const Battle&) { return {"move", "fire", "melee", "morale"}; }

}  // namespace

System system() {
  System described{
      .name = "colonial-wars",
      .label = "Colonial Wars",
      .credit = "Frontier skirmish rules by Stephen Lawrence, in MWAN 101 (1999)",
      .version = 2,
      .rules = rule_texts(),
      .unit_type = type_field(),
      .traits = trait_fields(),
      .counters = counters(),
      .statuses = {{kDisordered, kUnsteady}, {kRunning, kFleeing}, {kRetreating, kFleeing}},
      .phases = phases,
      .options = options(),
  };
  for (const std::vector<ActionType>& group :
       {shooting_actions(), movement_actions(), std::vector{melee_action()}, morale_actions(),
        recovery_actions(), std::vector{bring_back_action()}}) {
    described.actions.insert(described.actions.end(), group.begin(), group.end());
  }
  add_shared_verbs(described);
  follow_shared_verbs(described);
  return described;
}

}  // namespace adjutant::rules::colonial_wars
