// One round of hand to hand: which figures take part, and what the round leaves behind.
#include "rules/colonial_wars/melee.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/colonial_wars/spent.h"
#include "rules/error.h"
#include "rules/fight.h"
#include "rules/text.h"

namespace adjutant::rules::colonial_wars {
namespace {

constexpr MemoKey<Mark> kFirstRound{"first-round"};
// The last turn in which a unit fought each foe.
constexpr MemoFamily<Turn> kFought{"fought", Lasts::game};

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
  std::vector<UnitId> with;
  std::vector<UnitId> against;

  // Whether this may be only some of the round's pairs.
  [[nodiscard]] bool partial() const { return fighting || target_fighting; }
};

// What the action says of a side's first unit.
struct Declared {
  std::optional<std::string> fighting;
  std::optional<std::string> weapon;
  std::optional<bool> charged;
};

Reach reach_of(const Battle& battle, const Unit& unit, const std::string& weapon, bool first) {
  if (is_disordered(unit) && battle.option_is("disorder-shortens", "all")) return Reach::short_arm;
  if (first && unit[trait::kPistols] > 0) return Reach::pistol;
  if (weapon == "bayonet") {
    if (is_disordered(unit)) return Reach::short_arm;
    return in_close_order(unit) ? Reach::pole_arm : Reach::hand_arm;
  }
  if (weapon == "spear" || weapon == "lance") return Reach::pole_arm;
  return weapon == "knife" || weapon == "improvised" ? Reach::short_arm : Reach::hand_arm;
}

bool fought_lately(const Battle& battle, const Unit& unit, const Unit& foe) {
  const std::optional<Turn> last = unit.memory.get(kFought.of(foe.id.text));
  return last && *last >= battle.turn - 1;
}

bool fights_on(const Battle& battle, const Unit& unit, const Party& foes) {
  const auto again = [&](const Unit* foe) { return fought_lately(battle, unit, *foe); };
  return std::any_of(foes.begin(), foes.end(), again) || is_in_a_fight(battle, unit);
}

// CW-23: closing calls for a check, with or without a charge.
void check_closed(const Battle& battle, const Unit& unit, const Party& foes, Table& table) {
  const auto came_on = [&](const Unit* foe) {
    const Check* charge = battle.owes(foe->id, "melee");
    return charge != nullptr && charge->target == unit.id;
  };
  if (unit.memory[kClosing] == "failed") {
    table.bar("CW-23", unit, "have refused to close");
  } else if (!table.wants_working()) {
    return;
  } else if (owes_check_for(battle, unit, "closing")) {
    table.warn("CW-23", unit, "should check morale before they close");
  } else if (unit.memory.has(kClosing) || battle.owes(unit.id, "melee") != nullptr ||
             fights_on(battle, unit, foes) || std::any_of(foes.begin(), foes.end(), came_on)) {
    return;
  } else if (unit.memory.has(kMoved)) {
    table.warn("CW-23", unit, "should check morale before they close");
  } else {
    table.note("CW-23", unit, "should have checked morale, if it was they who closed");
  }
}

// CW-19: those in contact, and which of them roll. A figure that has fled is out of the fight, and
// one that has rolled can still be killed. Dice that only such figures could have rolled are kept,
// with a warning.
void choose_figures(const Battle& battle, Fighter& fighter, const std::string& step,
                    const std::optional<std::string>& fighting, const Party& foes,
                    bool second_round, Table& table) {
  const Unit& unit = *fighter.unit;
  const Mix all = roster(unit);
  const Mix asked = fighting ? picked(unit, *fighting, table) : all;
  const Mix present = all - out_of_the_fight(battle, unit, foes);
  const Mix fresh = second_round ? present : present - tally(unit, kStruck);
  if (fighting && whole_number(*fighting)) {
    const Mix first = fresh.best(asked.total());
    fighter.in_contact = first + (present - fresh).best(asked.total() - first.total());
  } else {
    fighter.in_contact = asked & present;
  }
  fighter.rolling = fighter.in_contact & fresh;
  if (fighter.rolling == asked) return;

  const auto dice = [&] { return dice_now(battle, unit, fighter.rolling, true); };
  const bool others_rolled =
      fighter.rolling != fighter.in_contact && !rolled_by(step, dice(), table);
  if (others_rolled) fighter.rolling = fighter.in_contact;
  const bool too_few = fighting && fighter.in_contact.total() < asked.total();
  const bool misfit = fighter.rolling != asked && !could_roll(step, dice(), table);
  if (present.total() == 0) {
    table.bar("CW-19", unit, "have fled from this fight");
  } else if (present != all && (too_few || misfit)) {
    table.warn("CW-19", unit, "fight with figures that have fled");
  } else if (others_rolled || misfit) {
    table.warn("CW-19", unit, "roll for figures that have already rolled this round");
  }
  if (present.total() == 0 || too_few || misfit) fighter.in_contact = fighter.rolling = asked;
}

Fighters muster(const Battle& battle, const Melee& order, std::string part, const Party& own,
                const Party& foes, const Declared& of_the_first, bool second_round, Table& table) {
  Fighters side{std::move(part)};
  for (const Unit* unit : own) {
    const bool leads = unit == own.front();
    const Declared declared = leads ? of_the_first : Declared{};
    Fighter fighter{unit, leads ? "" : "-" + unit->id.text};
    if (second_round) table.warn("CW-19", *unit, "have already fought their round this turn");
    choose_figures(battle, fighter, side.part + "-hit" + fighter.whose, declared.fighting, foes,
                   second_round, table);
    fighter.first_round = order.first_round.value_or(
        !fights_on(battle, *unit, foes) || (unit->memory.has(kFirstRound) && !second_round));
    fighter.reach = reach_of(battle, *unit, declared.weapon.value_or(hand_weapon_of(*unit)),
                             fighter.first_round);
    fighter.charged = declared.charged.value_or(unit->memory.has(kChargeBonus));
    side.units.push_back(std::move(fighter));
  }
  return side;
}

// Whether every figure of these units that could roll has done so this turn.
bool have_all_struck(const Battle& battle, const Party& own, const Party& foes) {
  return std::all_of(own.begin(), own.end(), [&](const Unit* unit) {
    return unit->memory.has(kStruck) &&
           (roster(*unit) - out_of_the_fight(battle, *unit, foes) - tally(*unit, kStruck)) == Mix{};
  });
}

// A unit remembers its foe by name, for all who see the unit to read.
void check_foe_is_in_sight(const Unit& unit, const Unit& foe) {
  if (unit.audience.sees(foe.audience)) return;
  throw Error("", fmt::format("this would give away {}: reveal them first", foe.name));
}

Effects remember_the_round(const Battle& battle, const Fighter& fighter, bool attacking,
                           const Party& foes, bool whole_round) {
  const Unit& unit = *fighter.unit;
  Effects effects;
  const Check* charge = battle.owes(unit.id, "melee");
  bool met_its_target = attacking;
  for (const Unit* foe : foes) {
    effects += remember(unit.id, kFought.of(foe->id.text), battle.turn);
    met_its_target = met_its_target || (charge != nullptr && charge->target == foe->id);
  }
  effects += fighter.first_round ? remember(unit.id, kFirstRound) : forget(unit.id, kFirstRound);
  effects += panic_after_melee(battle, unit, whole_round);
  if (charge != nullptr && met_its_target) effects += Settles{unit.id, "melee"};
  return effects;
}

// The dead are taken to be others than those who flee, while there are others in contact.
Effects take_the_blows(const Battle& battle, const Fighter& fighter, const Party& foes,
                       Table& table) {
  const Unit& unit = *fighter.unit;
  const Mix struck = (tally(unit, kStruck) + fighter.rolling) & roster(unit);
  Effects effects = set_tally(unit, kStruck, struck);
  const Mix fleeing = fighter.ones & (fighter.in_contact - fighter.fallen);
  const bool any_fled = fleeing.total() > 0 || unit[kFled] != 0;
  if (fighter.fallen.total() == 0 && !any_fled) return effects;
  Battle alone;
  alone.units.add(unit);
  apply(alone, effects);
  Effects losses = take_casualties(battle, alone.units.front(), fighter.fallen, table);
  if (any_fled) {
    apply(alone, losses);
    losses += flee(battle, alone.units.front(), fleeing, foes);
  }
  effects += std::move(losses);
  return effects;
}

// Blows are simultaneous, so a unit wiped out in one pair may be named in the next.
bool fell_this_round(const Battle& battle, const Unit& unit) {
  return unit.status == kDestroyed &&
         std::any_of(battle.units.begin(), battle.units.end(), [&](const Unit& foe) {
           return unit.memory.get(kFought.of(foe.id.text)) == battle.turn;
         });
}

Effects melee(const Battle& battle, const Melee& order, Table& table) {
  const Parties parties = parties_in(battle, order.unit, order.with, order.target, order.against);
  const Party& own = parties.own;
  const Party& enemy = parties.enemy;
  for (const Unit* unit : own) {
    for (const Unit* foe : enemy) {
      check_foe_is_in_sight(*unit, *foe);
      check_foe_is_in_sight(*foe, *unit);
    }
    check_closed(battle, *unit, enemy, table);
  }

  if (table.abandoned()) return {};
  const bool second_round =
      have_all_struck(battle, own, enemy) && have_all_struck(battle, enemy, own);
  Fighters attackers = muster(battle, order, "attacker", own, enemy,
                              {order.fighting, order.weapon, order.charged}, second_round, table);
  Fighters defenders = muster(battle, order, "defender", enemy, own,
                              {order.target_fighting, order.target_weapon, order.target_charged},
                              second_round, table);

  strike(battle, attackers, defenders, table);
  if (battle.option_is("melee-rolls", "attacker-first")) {
    for (Fighter& fighter : defenders.units) fighter.rolling = fighter.rolling - fighter.fallen;
  }
  strike(battle, defenders, attackers, table);

  Effects effects;
  for (const Fighter& fighter : attackers.units) {
    effects += remember_the_round(battle, fighter, true, enemy, !order.partial());
  }
  for (const Fighter& fighter : defenders.units) {
    effects += remember_the_round(battle, fighter, false, own, !order.partial());
  }
  for (const Fighter& fighter : defenders.units)
    effects += take_the_blows(battle, fighter, own, table);
  for (const Fighter& fighter : attackers.units)
    effects += take_the_blows(battle, fighter, enemy, table);
  return effects;
}

}  // namespace

bool is_fighting(const Battle& battle, const Unit& unit, const Unit& foe) {
  return fought_lately(battle, unit, foe) && !foe.gone() && !has_bad_morale(foe);
}

bool is_in_a_fight(const Battle& battle, const Unit& unit) {
  return std::any_of(unit.memory.memos.begin(), unit.memory.memos.end(), [&](const auto& memo) {
    const std::optional<std::string_view> id = kFought.member(memo.first);
    const Unit* foe = id ? battle.units.find(*id) : nullptr;
    return foe != nullptr && is_fighting(battle, unit, *foe);
  });
}

ActionType melee_action() {
  return Describe<Melee>("melee", "Hand to hand",
                         "{unit}[ and {with}] fight {target}[ and {against}]", melee)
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
      .fact(&Melee::with, field::allies("Other attackers"))
      .fact(&Melee::against, field::enemies("Other defenders"))
      .asks(spares_field())
      .asks(mix_field("attacker-falls", "Attackers killed, if not the weakest").for_each())
      .asks(mix_field("defender-falls", "Defenders killed, if not the weakest").for_each())
      .asks(field::share("Share of the losses"))
      .calculates(need_field("attacker-need", "Attacker's number").for_each())
      .calculates(need_field("defender-need", "Defender's number").for_each())
      .rolls(quality_step("attacker-hit", "Attacker", "hit", "hits"))
      .rolls(quality_step("attacker-again", "Attacker's highest face again", "hit", "hits"))
      .rolls(quality_step("defender-hit", "Defender", "hit", "hits", "target"))
      .rolls(
          quality_step("defender-again", "Defender's highest face again", "hit", "hits", "target"))
      .outcome(losses_field("attacker-losses", "Attacker's losses"))
      .outcome(losses_field("defender-losses", "Defender's losses"))
      .open_to_fallen(fell_this_round)
      .offered(offer::melee)
      .done();
}

}  // namespace adjutant::rules::colonial_wars
