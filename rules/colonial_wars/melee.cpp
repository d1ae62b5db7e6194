// One round of hand to hand, figure against figure.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "rules/colonial_wars/colonial_wars.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::rules::colonial_wars {
namespace {

constexpr int kKill = 5;  // CW-19
constexpr const char* kFirstRound = "first-round";

struct Melee {
  UnitId unit;
  UnitId target;
  std::optional<std::string> fighting;
  std::optional<std::string> target_fighting;
  std::optional<std::string> weapon;
  std::optional<std::string> target_weapon;
  std::optional<bool> charged;
  std::optional<bool> target_charged;
  std::optional<bool> first_round;

  // Whether this may be only some of the round's pairs.
  [[nodiscard]] bool partial() const { return fighting || target_fighting; }
};

// CW-22
enum class Reach { short_arm, hand_arm, pole_arm, pistol };

// One side of the fight.
struct Party {
  const Unit& unit;
  std::string part;  // "attacker" or "defender"
  Mix figures;
  Reach reach = Reach::hand_arm;
  bool charged = false;
};

Reach reach_of(const Battle& battle, const Unit& unit, const std::string& weapon, bool first) {
  if (is_disordered(unit) && battle.option("disorder-shortens") == "all") return Reach::short_arm;
  if (first && unit.number("pistols") > 0) return Reach::pistol;
  if (weapon == "bayonet") {
    if (is_disordered(unit)) return Reach::short_arm;
    return in_close_order(unit) ? Reach::pole_arm : Reach::hand_arm;
  }
  if (weapon == "spear" || weapon == "lance") return Reach::pole_arm;
  return weapon == "knife" || weapon == "improvised" ? Reach::short_arm : Reach::hand_arm;
}

// The memo of the last turn in which a unit fought this foe.
std::string fought(const Unit& foe) { return "fought-" + foe.id.text; }

bool is_first_round(const Battle& battle, const Melee& order) {
  if (order.first_round) return *order.first_round;
  const Memory& memory = battle[order.unit].memory;
  const std::string memo = fought(battle[order.target]);
  if (!memory.has(memo) || memory.number(memo) < battle.turn - 1) return true;
  return order.partial() && memory.has(kFirstRound);
}

// CW-21. A bonus to the roll is shown as so much off the number needed.
Sum number_to_kill(const Battle& battle, const Party& own, const Party& foe) {
  const bool longest = battle.option("longest") == "longer-than-opponent"
                           ? own.reach > foe.reach
                           : own.reach >= Reach::pole_arm;
  return Sum{kKill, "to kill", "CW-19"}
      .add_if(in_close_order(own.unit), -1, "in close order", "CW-21")
      .add_if(in_close_order(foe.unit), 1, "enemy in close order", "CW-21")
      .add_if(is_disordered(foe.unit), -1, "enemy disordered", "CW-21")
      .add_if(is_disordered(own.unit), 1, "disordered", "CW-21")
      .add_if(own.charged, -1, "charged", "CW-21")
      .add_if(has_bad_morale(own.unit), 1, "bad morale", "CW-21")
      .add_if(longest, -1, "longest weapon", "CW-21")
      .add_if(own.reach == Reach::short_arm, 1, "short weapon", "CW-21");
}

std::string tidy_spares(std::string_view text) {
  std::vector<int> places;
  for (const std::string& piece : split(text, ",; ")) {
    const int place = whole_number(piece).value_or(0);
    if (place < 1 || place > kMaxDice || places.size() >= kMaxDice) {
      throw Error("", in_quotes(text) + " is not a list of enemy figures by number, such as 1,3");
    }
    places.push_back(place);
  }
  if (places.empty()) throw Error("", "the list is empty");
  return join(places, ",");
}

// CW-19: the enemy figure that each of `figures` fights. They are dealt along the enemy's line, and
// round again; the owner places those too few to go round once more.
std::vector<int> pair_off(const Unit& unit, Figures figures, Figures enemies, Table& table) {
  std::vector<int> opponents;
  for (int i = 0; i < figures; ++i) opponents.push_back(i % enemies);
  if (!table.stated("spares")) return opponents;

  const int spares = figures % enemies;
  std::set<int> doubled;
  int next = figures - spares;
  const std::vector<std::string> places = split(table.choose("spares", "CW-19"), ",");
  for (const std::string& text : places) {
    const int place = whole_number(text).value_or(0);
    if (next == figures || place < 1 || place > enemies) continue;
    opponents[next++] = place - 1;
    doubled.insert(place);
  }
  if (std::ssize(places) != spares || std::ssize(doubled) != spares) {
    table.warn("CW-19", unit,
               fmt::format("have {} to place, each on a different enemy from 1 to {}",
                           counted(spares, "spare figure", "spare figures"), enemies));
  }
  return opponents;
}

struct Blows {
  Figures kills = 0;
  Figures ones = 0;
};

// What a party rolls: its dice, and the faces that kill on each.
struct Strike {
  std::string part;
  Mix dice;
  int need = 0;

  [[nodiscard]] bool out_of_reach(Die die) const { return need > die.highest(); }
  [[nodiscard]] Faces faces(Die die) const { return at_least(std::min(need, die.highest())); }
};

// Every figure has an opponent to itself, so only the number of kills matters.
Blows strike_singly(const Strike& strike, Table& table) {
  Blows blows;
  for (const Die die : kQualityDice) {
    if (strike.dice[die] == 0) continue;
    const Pool pool{
        .dice = strike.dice[die], .die = die, .hits = strike.faces(die), .fumbles = exactly(1)};
    const Score score = table.score(step_for(strike.part + "-hit", strike.dice, die, table), pool);
    blows.ones += score.fumbles.value_or(0);
    blows.kills += strike.out_of_reach(die)
                       ? long_shots(strike.part + "-again", strike.dice, die, score.hits, table)
                       : score.hits;
  }
  return blows;
}

// Two figures that kill the same opponent kill only one, so the order of the faces matters.
Blows strike_together(const Strike& strike, const std::vector<int>& opponents, Table& table) {
  Blows blows;
  std::set<int> killed;
  auto opponent = opponents.begin();
  for (const Die die : kQualityDice) {
    if (strike.dice[die] == 0) continue;
    const auto step = [&](const char* roll) {
      return step_for(strike.part + roll, strike.dice, die, table);
    };
    std::vector<int> struck;
    for (const int face : table.faces(step("-hit"), strike.dice[die], die)) {
      if (face == 1) ++blows.ones;
      if (strike.faces(die)[face]) struck.push_back(*opponent);
      ++opponent;
    }
    if (!strike.out_of_reach(die) || struck.empty()) {
      killed.insert(struck.begin(), struck.end());
      continue;
    }
    const std::vector<int> again = table.faces(step("-again"), std::ssize(struck), die);  // CW-20
    for (std::size_t i = 0; i < struck.size(); ++i) {
      if (again[i] == die.highest()) killed.insert(struck[i]);
    }
  }
  blows.kills = std::ssize(killed);
  return blows;
}

// The figures of `foe` that `own` kill.
Mix strike(const Battle& battle, const Party& own, const Party& foe, Table& table) {
  const std::string falls = foe.part + "-falls";
  if (const std::optional<int> stated = table.outcome(foe.part + "-losses")) {
    const bool in_contact = *stated <= foe.figures.total();
    return chosen(foe.unit, in_contact ? foe.figures : roster(foe.unit), *stated, falls, table);
  }
  const Figures figures = own.figures.total();
  const Figures enemies = foe.figures.total();
  if (figures == 0 || enemies == 0) return {};

  const Mix dice = dice_of(battle, own.unit, own.figures, true, table);
  const int need = table.rule(own.part + "-need", number_to_kill(battle, own, foe));
  const int lowest_kill = battle.option("natural-one") == "never-kills" ? 2 : 1;
  const Strike attack{own.part, dice, std::max(need, lowest_kill)};

  Blows blows;
  if (figures <= enemies) {
    blows = strike_singly(attack, table);
  } else {
    const std::vector<int> opponents = pair_off(own.unit, figures, enemies, table);
    blows = strike_together(attack, opponents, table);
  }
  if (blows.ones > 0) {
    table.note("CW-19", own.unit,
               fmt::format("have {} on a natural 1, to flee unless killed",
                           counted(blows.ones, "figure", "figures")));
  }
  return chosen(foe.unit, foe.figures, blows.kills, falls, table);
}

// A unit remembers its foe by name, for all who see the unit to read.
void check_foe_is_in_sight(const Unit& unit, const Unit& foe) {
  if (unit.audience.sees(foe.audience)) return;
  throw Error("", fmt::format("this would give away {}: reveal them first", foe.name));
}

Effects after_the_round(const Battle& battle, const Melee& order, const Unit& unit, const Unit& foe,
                        bool first) {
  Effects effects{Remembers{unit.id, fought(foe), battle.turn, Lasts::game}};
  effects +=
      first ? Effect{Remembers{unit.id, kFirstRound}} : Effect{Forgets{unit.id, kFirstRound}};
  if (unit.counter(kSurrounded) > 0 && !surrounded_by_turns(battle)) {
    effects += order.partial() ? Effect{Remembers{unit.id, kFoughtSurrounded}}
                               : Effect{CounterSet{unit.id, kSurrounded, 0}};
  }
  const Check* charge = battle.owes(unit.id, "melee");
  if (charge != nullptr && (unit.id == order.unit || charge->target == foe.id)) {
    effects += Settles{unit.id, "melee"};
  }
  return effects;
}

Effects melee(const Battle& battle, const Melee& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot fight itself");
  const Unit& unit = battle[order.unit];
  const Unit& target = battle[order.target];
  check_foe_is_in_sight(unit, target);
  check_foe_is_in_sight(target, unit);
  check_closed(battle, unit, table);

  const bool first = is_first_round(battle, order);
  const auto party = [&](const Unit& own, const char* part,
                         const std::optional<std::string>& fighting,
                         const std::optional<std::string>& weapon, std::optional<bool> charged) {
    return Party{own, part, fighting ? picked(own, *fighting, table) : roster(own),
                 reach_of(battle, own, weapon.value_or(hand_weapon_of(own)), first),
                 charged.value_or(own.memory.has(kChargeBonus))};
  };
  const Party attacker = party(unit, "attacker", order.fighting, order.weapon, order.charged);
  Party defender =
      party(target, "defender", order.target_fighting, order.target_weapon, order.target_charged);

  const Mix defenders_killed = strike(battle, attacker, defender, table);
  if (battle.option("melee-rolls") == "attacker-first") {
    defender.figures = defender.figures - defenders_killed;
  }
  const Mix attackers_killed = strike(battle, defender, attacker, table);

  Effects effects = after_the_round(battle, order, unit, target, first);
  effects += after_the_round(battle, order, target, unit, first);
  effects += take_casualties(battle, target, defenders_killed, table);
  effects += take_casualties(battle, unit, attackers_killed, table);
  return effects;
}

}  // namespace

int long_shots(std::string_view step, const Mix& pool, Die die, int dice, Table& table) {
  if (dice == 0) return 0;
  return table.successes(step_for(step, pool, die, table), {dice, die, exactly(die.highest())});
}

ActionType melee_action() {
  return Describe<Melee>("melee", "Hand to hand", "{unit} fight {target}", melee)
      .cites({"CW-19", "CW-20", "CW-21", "CW-22"})
      .fact(&Melee::unit, field::actor("Attacker"))
      .fact(&Melee::target, field::target("Defender"))
      .fact(&Melee::fighting, figures_field("fighting", "Attackers in contact, if not all"))
      .fact(&Melee::target_fighting,
            figures_field("target-fighting", "Defenders in contact, if not all"))
      .fact(&Melee::weapon, hand_weapon_field("weapon", "Attacker's weapon"))
      .fact(&Melee::target_weapon, hand_weapon_field("target-weapon", "Defender's weapon"))
      .fact(&Melee::charged, field::flag("charged", "Attacker has the charge bonus"))
      .fact(&Melee::target_charged, field::flag("target-charged", "Defender has the charge bonus"))
      .fact(&Melee::first_round, field::flag("first-round", "First round"))
      .asks(field::text("spares", "Enemy figures that the spares join, such as 1,3")
                .shaped_by(tidy_spares)
                .such_as({"1", "1,2"}))
      .asks(mix_field("attacker-falls", "Attackers killed, if not the weakest"))
      .asks(mix_field("defender-falls", "Defenders killed, if not the weakest"))
      .calculates(need_field("attacker-need", "Attacker's number"))
      .calculates(need_field("defender-need", "Defender's number"))
      .rolls(quality_step("attacker-hit", "Attacker", "hit", "hits"))
      .rolls(quality_step("attacker-again", "Attacker's highest face again", "hit", "hits"))
      .rolls(quality_step("defender-hit", "Defender", "hit", "hits", "target"))
      .rolls(
          quality_step("defender-again", "Defender's highest face again", "hit", "hits", "target"))
      .outcome(losses_field("attacker-losses", "Attacker's losses"))
      .outcome(losses_field("defender-losses", "Defender's losses"))
      .done();
}

}  // namespace adjutant::rules::colonial_wars
