// Small arms and artillery.
#include <fmt/core.h>

#include <algorithm>

#include "rules/colonial_wars/colonial_wars.h"
#include "rules/colonial_wars/known.h"
#include "rules/colonial_wars/weapons.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::rules::colonial_wars {
namespace {

struct Fire {
  UnitId unit;
  UnitId target;
  std::optional<Distance> range;
  std::string terrain;
  std::optional<bool> moved;
  std::optional<bool> target_moved;
  std::optional<bool> target_running;
  bool aimed = false;
  std::optional<bool> defending;
  std::optional<bool> marksmen;
  std::optional<std::string> firers;
  std::optional<int> shots;
  std::optional<std::string> weapon;
};

// A volley's circumstances, once what the scribe left out has been filled in.
struct Volley : Shooters {
  const Fire& order;
  const Unit& target;
  std::string terrain;  // the target's

  [[nodiscard]] bool line_on_line() const {
    return in_close_order(firer) && in_close_order(target);
  }
};

void check_free_to_fire(const Volley& volley, Table& table) {
  const Unit& firer = volley.firer;
  if (is_running(firer)) table.bar("CW-17", firer, "cannot fire while running or charging");
  if (firer.memory.has(kInRugged)) {
    table.bar("CW-17", firer, "cannot fire while crossing rugged ground");
  }
  if (volley.rate() == 0) table.bar("CW-14", firer, "cannot both move and fire");
  if (volley.reloads() && firer[kReloading] > 0) table.bar("CW-14", firer, "are reloading");
  if (!volley.weapon.crewed()) return;
  if (firer.memory.has(kLimbering)) {
    table.bar("CW-15", firer, "spend this turn limbering or unlimbering");
  } else if (firer[trait::kLimbered]) {
    table.bar("CW-15", firer, "must unlimber before they fire");
  }
}

// CW-13, CW-14
std::string range_band(const Volley& volley, Table& table) {
  if (!volley.order.range || table.stated("band")) return table.choose("band", "CW-13");
  const Distance range = *volley.order.range;
  const bool nearer = volley.battle.option_is("boundary", "nearer");
  const auto inside = [&](int inches) {
    return nearer ? range.within(inches) : range.under(inches);
  };
  if (inside(volley.weapon.close)) return "close";
  if (inside(volley.weapon.effective)) return "effective";
  if (!range.within(volley.weapon.longest)) {
    table.bar("CW-14", volley.firer,
              fmt::format("cannot reach beyond {} inches", volley.weapon.longest));
  }
  return "long";
}

// CW-17, CW-18
bool aims(const Volley& volley, Table& table) {
  const bool skirmishers = are_skirmishers(volley.battle, volley.firer);
  if (!volley.moved && volley.line_on_line()) return true;
  if (!volley.moved && skirmishers) {
    return volley.order.aimed || volley.battle.option_is("aiming", "whenever-still");
  }
  if (volley.order.aimed) {
    table.warn("CW-17", volley.firer,
               skirmishers ? "cannot aim after moving" : "are not skirmishers, so cannot aim");
  }
  return false;
}

// CW-17
bool count_as_marksmen(const Volley& volley, Table& table) {
  if (are_skirmishers(volley.battle, volley.firer)) {
    return volley.order.marksmen.value_or(volley.firer[trait::kMarksmen]);
  }
  if (volley.order.marksmen.value_or(false)) {
    table.warn("CW-17", volley.firer, "are not skirmishers, so do not count as marksmen");
  }
  return false;
}

bool is_a_building(const std::string& terrain) {
  return terrain == "fort" || terrain == "dwelling";
}

// CW-16, CW-18
Sum cover(const Volley& volley, const Table& table) {
  const std::string& terrain = volley.terrain;
  if (terrain == "normal") return {};
  const bool building = is_a_building(terrain);
  if (volley.line_on_line() && (!building || volley.battle.option_is("volley-ignores", "all"))) {
    return {0, "close order on close order ignores terrain", "CW-18"};
  }
  if (building) return {3, table.words("target in a {}", terrain), "CW-16"};
  return {terrain == "rough" ? 1 : 2, table.words("target in {} ground", terrain), "CW-16"};
}

// CW-13, CW-16. A bonus to the roll is shown as so much off the number needed.
Sum number_to_hit(const Volley& volley, const std::string& band, Table& table) {
  const Fire& order = volley.order;
  const bool aimed = aims(volley, table);
  const bool marksmen = count_as_marksmen(volley, table);
  const bool stood = !order.target_moved.value_or(has_moved(volley.target));
  const bool running = order.target_running.value_or(!stood && is_running(volley.target));
  const bool sitting =
      volley.battle.option_is("stationary", "always") || (aimed && volley.terrain == "normal");

  static const Named<int> kNumbers{{"close", 5}, {"effective", 7}, {"long", 12}};
  return Sum{kNumbers.at(band), table.words("{} range", band), "CW-13"}
      .add_if(order.defending.value_or(volley.firer.memory[known::kDefending] == "structure"), -1,
              "defending a structure", "CW-16")
      .add_if(marksmen, -1, "marksmen", "CW-16")
      .add_if(is_mounted(volley.firer), 2, "mounted", "CW-16")
      .add_if(volley.weapon.name == "rifle", -1, "rifles", "CW-16")
      .add_if(aimed, -1, "aimed", volley.line_on_line() ? "CW-18" : "CW-16")
      .add_if(volley.firer.memory.has(kOffAim), 1, "random event", "CW-7")
      .add(cover(volley, table))
      .add_if(running, 1, "target running or charging", "CW-16")
      .add_if(stood && !running && sitting, -1, "target stationary", "CW-16");
}

// CW-15
Sum gun_dice(const Volley& volley, const Firers& firers, bool close, Table& table) {
  int gunners = firers.guns * volley.weapon.crew;
  if (firers.figures.total() < gunners) {
    const std::string ruling = table.choose("short-handed", "CW-15");
    if (ruling == "gunners-present") gunners = firers.figures.total();
    if (ruling == "no-fire") gunners -= volley.weapon.crew;  // the gun that lacks a full crew
  }
  if (close && volley.weapon.cannon()) return {2 * gunners, "canister, two a gunner", "CW-15"};
  if (volley.battle.option_is("round-shot", "each-gunner")) {
    return {gunners, "one a gunner", "CW-15"};
  }
  return {(gunners + volley.weapon.crew - 1) / volley.weapon.crew, "one a gun", "CW-15"};
}

Mix dice_for(const Volley& volley, const Firers& firers, bool close, Table& table) {
  const int dice = table.rule("dice", [&] {
    if (volley.weapon.crewed()) return gun_dice(volley, firers, close, table);
    const Figures firing = firers.figures.total();
    return Sum{firers.shots.total(),
               table.words("shots by {} {}", firing, firing == 1 ? "figure" : "figures"), "CW-14"};
  });
  const int each = std::max(dice / std::max(firers.figures.total(), 1), 1);
  const Mix own =
      firers.shots.total() == dice ? firers.shots : (firers.figures * each).resized(dice);
  return dice_of(volley.battle, volley.firer, own, "hit", table);
}

int roll_to_hit(const Volley& volley, const Firers& firers, Table& table) {
  const std::string band =
      table.rule_word("band", "CW-14", [&] { return range_band(volley, table); });
  const Mix dice = dice_for(volley, firers, band == "close", table);
  const int need = table.rule("need", number_to_hit(volley, band, table));
  int hits = 0;
  for (const Die die : kQualityDice) {
    if (dice[die] == 0) continue;
    const std::string step = step_for("hit", dice, die, table);
    if (need <= die.highest()) {
      hits += table.successes(step, {dice[die], die, at_least(need)});
    } else if (volley.battle.option_is("long-shots", "on")) {
      const int chances = table.successes(step, {dice[die], die, exactly(die.highest())});
      hits += long_shots("again", dice, die, chances, table);
    } else {
      table.note("CW-13", volley.firer, "cannot roll {} on a d{}", need, die.sides);
    }
  }
  if (hits == 0 || volley.battle.option_is("hits", "remove")) return hits;
  return std::min(table.ask("removed", "CW-13"), hits);
}

// CW-14. More hits than a moving unit has shots show that it fired as if it had stood.
bool fires_on_the_move(const Unit& firer, const Weapon& weapon, const Fire& order, Table& table) {
  if (order.moved) return *order.moved;
  if (!has_moved(firer)) return false;
  if (firer.memory.has(kMoved) || weapon.crewed() || order.shots) return true;
  const int figures =
      order.firers ? whole_number(*order.firers).value_or(firer.figures) : firer.figures;
  if (hits_counted("hit", table).value_or(0) <= figures) return true;
  table.warn("CW-14", firer, "have moved, but fire as if standing still");
  return false;
}

// What the volley has said of the two units, for the rest of the turn.
Effects keep_what_is_said(const Volley& volley, const Table& table) {
  const Fire& order = volley.order;
  Effects effects = known::keep(volley.firer, known::kMoving, order.moved);
  if (order.defending) {
    effects += known::keep<std::string>(volley.firer, known::kDefending,
                                        *order.defending ? "structure" : "nothing");
  }
  effects += known::keep(volley.target, known::kMoving, order.target_moved);
  effects += known::keep(volley.target, known::kRunner, order.target_running);
  if (!table.declared("terrain")) return effects;
  effects += known::keep<std::string>(volley.target, known::kTerrain, order.terrain);
  if (is_a_building(order.terrain) && !volley.target.memory.has(known::kDefending)) {
    effects += remember(volley.target.id, known::kDefending, "structure");
  }
  return effects;
}

// CW-1
Mix who_falls(const Battle& battle, const Unit& target, Figures losses, Table& table) {
  const Mix all = roster(target);
  if (battle.option_is("who-falls", "firer") && !table.stated("falls")) return all.best(losses);
  return chosen(target, all, losses, "falls", table);
}

Effects fire(const Battle& battle, const Fire& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot fire on itself");
  const Unit& firer = battle[order.unit];
  const Unit& target = battle[order.target];
  const Weapon* weapon = weapon_named(order.weapon ? *order.weapon : weapon_of(firer));
  if (weapon == nullptr) throw Error("weapon", firer.name + " have no firearm: say what they fire");

  const std::string terrain = table.declared("terrain")
                                  ? order.terrain
                                  : target.memory.get(known::kTerrain).value_or(order.terrain);
  const bool moved = fires_on_the_move(firer, *weapon, order, table);
  const Volley volley{{battle, firer, *weapon, moved}, order, target, terrain};
  check_free_to_fire(volley, table);
  if (table.abandoned()) return {};
  const Firers firers = who_fires(volley, order.firers, order.shots, table);
  Effects effects = spend_shots(volley, firers);
  if (!moved) effects += remember(firer.id, kFiredStill);
  if (weapon->crewed() && !firer[trait::kLimbered]) {
    effects += set_trait(firer.id, trait::kLimbered, false);
  }
  effects += keep_what_is_said(volley, table);

  const std::optional<int> stated = table.outcome("losses");
  const Figures losses = stated ? *stated : roll_to_hit(volley, firers, table);
  const Mix fallen = who_falls(battle, target, losses, table);
  std::vector<std::string> causes;
  if (weapon->crewed() && is_native(target)) causes.emplace_back("cannon");  // CW-23
  effects += take_casualties(battle, target, fallen, table, std::move(causes));
  return effects;
}

struct Limber {
  UnitId unit;
};

// CW-15
Effects hitch(const Unit& unit, bool limbered, Table& table) {
  if (!serves_a_gun(unit)) {
    table.bar("CW-15", unit, "have no gun");
  } else if (unit.get(trait::kLimbered) == limbered) {
    table.bar("CW-15", unit, limbered ? "are already limbered" : "are already unlimbered");
  }
  if (has_begun_its_turn(unit)) {
    table.warn("CW-15", unit, "need a whole turn to limber or unlimber");
  }
  return {set_trait(unit.id, trait::kLimbered, limbered), remember(unit.id, kLimbering)};
}

Effects limber(const Battle& battle, const Limber& order, Table& table) {
  return hitch(battle[order.unit], true, table);
}

Effects unlimber(const Battle& battle, const Limber& order, Table& table) {
  return hitch(battle[order.unit], false, table);
}

ActionType fire_action() {
  const FieldType band = field::choice("band", "Range band", {"close", "effective", "long"});
  return Describe<Fire>("fire", "Fire", "{unit} fire on {target}[ at {range} inches]", fire)
      .cites({"CW-1", "CW-13", "CW-14", "CW-15", "CW-16", "CW-17", "CW-18"})
      .fact(&Fire::unit, field::actor("Firing unit"))
      .fact(&Fire::target, field::target("Target"))
      .fact(&Fire::range, field::distance("range", "Range in inches").such_as({4, 8, 10, 15}))
      .fact(&Fire::terrain, field::choice("terrain", "Target is in",
                                          {"normal", "rough", "rugged", "fort", "dwelling"})
                                .or_else("normal"))
      .fact(&Fire::moved, field::flag("moved", "Firer moved"))
      .fact(&Fire::target_moved, field::flag("target-moved", "Target moved"))
      .fact(&Fire::target_running, field::flag("target-running", "Target ran or charged"))
      .fact(&Fire::aimed, field::flag("aimed", "Aimed"))
      .fact(&Fire::defending, field::flag("defending", "Firer defends a structure"))
      .fact(&Fire::marksmen, field::flag("marksmen", "Marksmen"))
      .fact(&Fire::firers, figures_field("firers", "Who fires, if not all"))
      .fact(&Fire::shots, field::number("shots", "Shots each, if not all", 1, 2))
      .fact(&Fire::weapon, weapon_field("Weapon, if not their usual"))
      .asks(band)
      .asks(mix_field("falls", "Who falls, if not the weakest"))
      .asks(field::choice("short-handed", "The umpire's ruling on a short-handed gun",
                          {"gunners-present", "full-effect", "no-fire"}))
      .asks(losses_field("removed", "Figures that the hits remove"))
      .calculates(band)
      .calculates(field::number("dice", "Dice", 0, kMaxDice))
      .calculates(need_field("need", "Number needed"))
      .rolls(quality_step("hit", "To hit", "hit", "hits"))
      .rolls(quality_step("again", "Highest face again", "hit", "hits"))
      .outcome(losses_field("losses", "Figures lost"))
      .offered(offer::fire)
      .done();
}

}  // namespace

std::vector<ActionType> shooting_actions() {
  return {
      fire_action(),
      Describe<Limber>("limber", "Limber", "{unit} limber up", limber)
          .cites({"CW-15"})
          .fact(&Limber::unit, field::actor("Gun"))
          .offered(offer::limber)
          .done(),
      Describe<Limber>("unlimber", "Unlimber", "{unit} unlimber", unlimber)
          .cites({"CW-15"})
          .fact(&Limber::unit, field::actor("Gun"))
          .offered(offer::unlimber)
          .done(),
  };
}

}  // namespace adjutant::rules::colonial_wars
