// The dice of a round of hand to hand: who faces whom, what each needs, and who is killed.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "rules/colonial_wars/melee.h"
#include "rules/colonial_wars/spent.h"
#include "rules/error.h"
#include "rules/fight.h"
#include "rules/text.h"

namespace adjutant::rules::colonial_wars {
namespace {

constexpr int kKill = 5;  // CW-19

// CW-21. A bonus to the roll is shown as so much off the number needed.
Sum number_to_kill(const Battle& battle, const Fighter& own, const Fighter& foe) {
  const bool longest = battle.option_is("longest", "longer-than-opponent")
                           ? own.reach > foe.reach
                           : own.reach >= Reach::pole_arm;
  return Sum{kKill, "to kill", "CW-19"}
      .add_if(in_close_order(*own.unit), -1, "in close order", "CW-21")
      .add_if(in_close_order(*foe.unit), 1, "enemy in close order", "CW-21")
      .add_if(is_disordered(*foe.unit), -1, "enemy disordered", "CW-21")
      .add_if(is_disordered(*own.unit), 1, "disordered", "CW-21")
      .add_if(own.charged, -1, "charged", "CW-21")
      .add_if(has_bad_morale(*own.unit), 1, "bad morale", "CW-21")
      .add_if(longest, -1, "longest weapon", "CW-21")
      .add_if(own.reach == Reach::short_arm, 1, "short weapon", "CW-21")
      .add_if(own.unit->memory.has(kOffAim), 1, "random event", "CW-7");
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
  opponents.reserve(figures);
  for (int i = 0; i < figures; ++i) opponents.push_back(i % enemies);
  if (!table.stated("spares")) return opponents;

  const int spares = figures % enemies;
  std::set<int> doubled;
  int next = figures - spares;
  const std::vector<int> places = list_in<int>(table.choose("spares", "CW-19"));
  for (const int place : places) {
    if (next == figures || place < 1 || place > enemies) continue;
    opponents[next++] = place - 1;
    doubled.insert(place);
  }
  if (std::ssize(places) != spares || std::ssize(doubled) != spares) {
    table.warn("CW-19", unit, "have {} to place, each on a different enemy from 1 to {}",
               counted(spares, "spare figure", "spare figures"), enemies);
  }
  return opponents;
}

// Enemy units that give the same modifiers. Their owner shares out what is killed among them.
struct Kind {
  std::vector<Fighter*> units;
  Figures killed = 0;
};

// The enemy's figures in contact, unit after unit.
struct EnemyLine {
  std::vector<Kind> kinds;
  std::vector<std::size_t> kind_of;  // by figure
};

EnemyLine line_of(Fighters& foes) {
  EnemyLine line;
  for (Fighter& foe : foes.units) {
    if (foe.in_contact.total() == 0) continue;
    auto kind = std::find_if(line.kinds.begin(), line.kinds.end(), [&](const Kind& one) {
      const Fighter& other = *one.units.front();
      return other.reach == foe.reach && in_close_order(*other.unit) == in_close_order(*foe.unit) &&
             is_disordered(*other.unit) == is_disordered(*foe.unit);
    });
    if (kind == line.kinds.end()) kind = line.kinds.insert(kind, Kind{});
    kind->units.push_back(&foe);
    line.kind_of.insert(line.kind_of.end(), foe.in_contact.total(), kind - line.kinds.begin());
  }
  return line;
}

// What one unit rolls.
struct Strike {
  std::string hit;    // the step
  std::string again;  // CW-20: the step for a die that is too small for its number
  Mix dice;
  std::vector<int> needs;  // by the kind of enemy
};

Strike prepare(const Battle& battle, const std::string& part, const Fighter& own,
               const EnemyLine& line, Table& table) {
  Strike strike{part + "-hit" + own.whose, part + "-again" + own.whose};
  strike.dice = dice_of(battle, *own.unit, own.rolling, strike.hit, table, true);
  const int lowest_kill = battle.option_is("natural-one", "never-kills") ? 2 : 1;
  for (const Kind& kind : line.kinds) {
    const Fighter& foe = *kind.units.front();
    const std::string whose = strike.needs.empty()
                                  ? own.whose
                                  : fmt::format("-{}-{}", own.unit->id.text, foe.unit->id.text);
    const int need = table.rule(part + "-need" + whose, number_to_kill(battle, own, foe));
    strike.needs.push_back(std::max(need, lowest_kill));
  }
  return strike;
}

// Every figure needs the same, and only the number of kills matters.
Figures strike_singly(const Strike& strike, Mix& ones, Table& table) {
  const int need = strike.needs.front();
  Figures kills = 0;
  for (const Die die : kQualityDice) {
    if (strike.dice[die] == 0) continue;
    const Pool pool{.dice = strike.dice[die],
                    .die = die,
                    .hits = at_least(std::min(need, die.highest())),
                    .fumbles = exactly(1)};
    const Score score = table.score(step_for(strike.hit, strike.dice, die, table), pool);
    ones[die] = score.fumbles.value_or(0);
    kills += need > die.highest() ? long_shots(strike.again, strike.dice, die, score.hits, table)
                                  : score.hits;
  }
  return kills;
}

// Two figures that kill the same opponent kill only one, so the order of the faces matters.
void strike_in_order(const Strike& strike, const EnemyLine& line,
                     std::vector<int>::const_iterator opponent, Mix& ones, std::set<int>& killed,
                     Table& table) {
  for (const Die die : kQualityDice) {
    if (strike.dice[die] == 0) continue;
    const auto roll = [&](const std::string& step, int dice) {
      return table.faces(step_for(step, strike.dice, die, table), dice, die);
    };
    std::vector<int> long_shots_at;  // CW-20
    for (const int face : roll(strike.hit, strike.dice[die])) {
      if (face == 1) ++ones[die];
      if (face >= strike.needs[line.kind_of[*opponent]]) {
        killed.insert(*opponent);
      } else if (face == die.highest()) {
        long_shots_at.push_back(*opponent);
      }
      ++opponent;
    }
    if (long_shots_at.empty()) continue;
    const std::vector<int> again = roll(strike.again, std::ssize(long_shots_at));
    for (std::size_t i = 0; i < again.size(); ++i) {
      if (again[i] == die.highest()) killed.insert(long_shots_at[i]);
    }
  }
}

// Rolls for each unit of a side, and counts the kills against each kind of enemy.
void roll_blows(const Battle& battle, Fighters& own, EnemyLine& line, Table& table) {
  Figures figures = 0;
  for (const Fighter& fighter : own.units) figures += fighter.rolling.total();
  const Figures enemies = std::ssize(line.kind_of);
  if (figures == 0 || enemies == 0) return;

  const bool singly = figures <= enemies && line.kinds.size() == 1;
  const std::vector<int> opponents =
      !singly ? pair_off(*own.units.front().unit, figures, enemies, table) : std::vector<int>{};
  Figures dealt = 0;
  std::set<int> killed;
  for (Fighter& fighter : own.units) {
    if (fighter.rolling.total() == 0) continue;
    const Strike strike = prepare(battle, own.part, fighter, line, table);
    Mix ones;
    if (singly || hits_counted(strike.hit, table)) {
      const Figures kills = strike_singly(strike, ones, table);
      if (!singly && kills > 1 && enemies > 1) {
        table.warn("CW-19", *fighter.unit, "gave only their hits, so each counts as a kill");
      }
      line.kinds.front().killed += kills;
    } else {
      strike_in_order(strike, line, opponents.begin() + dealt, ones, killed, table);
    }
    dealt += fighter.rolling.total();
    fighter.ones = strike.dice == fighter.rolling ? ones : fighter.rolling.weakest(ones.total());
    if (ones.total() > 0 && table.wants_working()) {
      table.note("CW-19", *fighter.unit, "have {} on a natural 1, to flee unless killed",
                 counted(ones.total(), "figure", "figures"));
    }
  }
  for (const int figure : killed) ++line.kinds[line.kind_of[figure]].killed;
}

// CW-1: the owner says which units lose them, and then who falls. Those in contact fall, unless
// the scribe has stated more losses than that.
void fell(const std::string& part, const Kind& kind, bool stated, Table& table) {
  Figures in_contact = 0;
  for (const Fighter* foe : kind.units) in_contact += foe->in_contact.total();
  const auto exposed = [&](const Fighter& foe) {
    return stated && kind.killed > in_contact ? roster(*foe.unit) : foe.in_contact;
  };
  std::vector<Sharer> sharers;
  for (const Fighter* foe : kind.units) sharers.push_back({foe->unit, exposed(*foe).total()});
  const std::vector<Figures> shares = share_out(sharers, kind.killed, "CW-19", table);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    Fighter& foe = *kind.units[i];
    foe.fallen = chosen(*foe.unit, exposed(foe), shares[i], part + "-falls" + foe.whose, table);
  }
}

}  // namespace

void strike(const Battle& battle, Fighters& own, Fighters& foes, Table& table) {
  if (const std::optional<int> stated = table.outcome(foes.part + "-losses")) {
    const auto is_spent = [](const Fighter& fighter) {
      return fighter.rolling.total() == 0 && fighter.in_contact.total() > 0;
    };
    if (*stated > 0 && std::all_of(own.units.begin(), own.units.end(), is_spent) &&
        own.units.front().unit->memory.has(kStruck)) {
      table.warn("CW-19", *own.units.front().unit, "have already rolled this round");
    }
    Kind all{.killed = *stated};
    for (Fighter& foe : foes.units) all.units.push_back(&foe);
    fell(foes.part, all, true, table);
    return;
  }
  EnemyLine line = line_of(foes);
  roll_blows(battle, own, line, table);
  for (const Kind& kind : line.kinds) fell(foes.part, kind, false, table);
}

FieldType spares_field() {
  return field::text("spares", "Enemy figures that the spares join, such as 1,3")
      .shaped_by(tidy_spares)
      .such_as({"1", "1,2"});
}

int long_shots(std::string_view step, const Mix& pool, Die die, int dice, Table& table) {
  if (dice == 0) return 0;
  return table.successes(step_for(step, pool, die, table), {dice, die, exactly(die.highest())});
}

}  // namespace adjutant::rules::colonial_wars
