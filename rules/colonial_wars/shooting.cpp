// Small arms and artillery.
#include <fmt/core.h>

#include <algorithm>

#include "rules/colonial_wars/colonial_wars.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::rules::colonial_wars {
namespace {

// CW-14. Rates of fire are in half shots a turn.
struct Weapon {
  std::string_view name;
  int moved = 0;
  int still = 0;
  int close = 0;
  int effective = 0;
  int longest = 0;
  int crew = 0;

  [[nodiscard]] bool crewed() const { return crew > 0; }
  [[nodiscard]] bool cannon() const { return crew > 1; }
};
constexpr int kHalfShot = 1;
constexpr int kAnyRange = kMaxNumber;
constexpr std::array<Weapon, 7> kWeapons{{
    {"carbine", 2, 4, 4, 8, 16},
    {"musket", 2, 4, 6, 12, 24},
    {"rifle", kHalfShot, 2, 9, 18, 36},
    {"wall-gun", 0, 2, 6, 12, 32, 1},
    {"light-cannon", 0, 2, 9, 18, 72, 2},
    {"medium-gun", 0, 2, 16, 32, 96, 3},
    {"large-gun", 0, kHalfShot, 24, 48, kAnyRange, 4},
}};

const Weapon* weapon_named(std::string_view name) {
  for (const Weapon& weapon : kWeapons) {
    if (weapon.name == name) return &weapon;
  }
  return nullptr;
}

struct Fire {
  UnitId unit;
  UnitId target;
  std::optional<Distance> range;
  std::string terrain;
  std::optional<bool> moved;
  std::optional<bool> target_moved;
  std::optional<bool> target_running;
  bool aimed = false;
  bool defending = false;
  std::optional<bool> marksmen;
  std::optional<std::string> firers;
  std::optional<int> shots;
  std::optional<std::string> weapon;
};

bool is_running(const Unit& unit) { return unit.memory.has(kRan) || unit.status == kRunning; }
bool has_moved(const Unit& unit) { return unit.memory.has(kMoved) || has_bad_morale(unit); }

// A volley's circumstances, once what the scribe left out has been filled in.
struct Volley {
  const Battle& battle;
  const Fire& order;
  const Unit& firer;
  const Unit& target;
  const Weapon& weapon;
  bool moved = false;

  [[nodiscard]] int rate() const { return moved ? weapon.moved : weapon.still; }
  [[nodiscard]] int shots_each() const { return std::max(rate() / 2, 1); }
  [[nodiscard]] bool reloads() const {
    return rate() == kHalfShot && battle.option("half-shot") == "every-second-turn";
  }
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
  if (volley.reloads() && firer.counter(kReloading) > 0) table.bar("CW-14", firer, "are reloading");
  if (!volley.weapon.cannon()) return;
  if (firer.memory.has(kLimbering)) {
    table.bar("CW-15", firer, "spend this turn limbering or unlimbering");
  } else if (firer.is("limbered")) {
    table.bar("CW-15", firer, "must unlimber before they fire");
  }
}

// CW-13, CW-14
std::string range_band(const Volley& volley, Table& table) {
  if (!volley.order.range || table.stated("band")) return table.choose("band", "CW-13");
  const Distance range = *volley.order.range;
  const bool nearer = volley.battle.option("boundary") == "nearer";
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
    return volley.order.aimed || volley.battle.option("aiming") == "whenever-still";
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
    return volley.order.marksmen.value_or(volley.firer.is("marksmen"));
  }
  if (volley.order.marksmen.value_or(false)) {
    table.warn("CW-17", volley.firer, "are not skirmishers, so do not count as marksmen");
  }
  return false;
}

// CW-16, CW-18
Sum cover(const Volley& volley) {
  const std::string& terrain = volley.order.terrain;
  if (terrain == "normal") return {};
  const bool building = terrain == "fort" || terrain == "dwelling";
  if (volley.line_on_line() && (!building || volley.battle.option("volley-ignores") == "all")) {
    return {0, "close order on close order ignores terrain", "CW-18"};
  }
  if (building) return {3, "target in a " + terrain, "CW-16"};
  return {terrain == "rough" ? 1 : 2, fmt::format("target in {} ground", terrain), "CW-16"};
}

// CW-13, CW-16. A bonus to the roll is shown as so much off the number needed.
Sum number_to_hit(const Volley& volley, const std::string& band, Table& table) {
  const Fire& order = volley.order;
  const bool aimed = aims(volley, table);
  const bool marksmen = count_as_marksmen(volley, table);
  const bool stood = !order.target_moved.value_or(has_moved(volley.target));
  const bool running = order.target_running.value_or(!stood && is_running(volley.target));
  const bool sitting =
      volley.battle.option("stationary") == "always" || (aimed && order.terrain == "normal");

  const Named<int> numbers{{"close", 5}, {"effective", 7}, {"long", 12}};
  return Sum{numbers.at(band), band + " range", "CW-13"}
      .add_if(order.defending, -1, "defending a structure", "CW-16")
      .add_if(marksmen, -1, "marksmen", "CW-16")
      .add_if(is_mounted(volley.firer), 2, "mounted", "CW-16")
      .add_if(volley.weapon.name == "rifle", -1, "rifles", "CW-16")
      .add_if(aimed, -1, "aimed", volley.line_on_line() ? "CW-18" : "CW-16")
      .add_if(volley.firer.memory.has(kOffAim), 1, "random event", "CW-7")
      .add(cover(volley))
      .add_if(running, 1, "target running or charging", "CW-16")
      .add_if(stood && !running && sitting, -1, "target stationary", "CW-16");
}

// The most figures, or guns, that may fire this turn.
int ready(const Volley& volley) {
  const int all = volley.weapon.crewed() ? volley.firer.number("guns", 1) : volley.firer.figures;
  const bool by_halves = volley.rate() == kHalfShot && !volley.reloads();
  return by_halves ? (all + 1) / 2 : all;
}

// Who fires, and how many of the turn's shots that uses.
struct Firers {
  Mix figures;
  int shots = 0;
};

Firers who_fires(const Volley& volley, Table& table) {
  const Fire& order = volley.order;
  const int crew = std::max(volley.weapon.crew, 1);
  const Mix all = roster(volley.firer).best(ready(volley) * crew);
  const Mix figures = order.firers ? picked(volley.firer, *order.firers, table) : all;
  if (!volley.weapon.crewed()) {
    return {figures, figures.total() * order.shots.value_or(volley.shots_each())};
  }
  const int guns = std::min((figures.total() + crew - 1) / crew, ready(volley));
  return {figures.best(guns * crew), guns};
}

// CW-15
Sum gun_dice(const Volley& volley, const Firers& firers, bool close, Table& table) {
  int gunners = firers.shots * volley.weapon.crew;
  if (firers.figures.total() < gunners) {
    const std::string ruling = table.choose("short-handed", "CW-15");
    if (ruling == "gunners-present") gunners = firers.figures.total();
    if (ruling == "no-fire") gunners -= volley.weapon.crew;  // the gun that lacks a full crew
  }
  if (close && volley.weapon.cannon()) return {2 * gunners, "canister, two a gunner", "CW-15"};
  if (volley.battle.option("round-shot") == "each-gunner") {
    return {gunners, "one a gunner", "CW-15"};
  }
  return {(gunners + volley.weapon.crew - 1) / volley.weapon.crew, "one a gun", "CW-15"};
}

Mix dice_for(const Volley& volley, const Firers& firers, bool close, Table& table) {
  const int dice = table.rule("dice", [&] {
    if (volley.weapon.crewed()) return gun_dice(volley, firers, close, table);
    return Sum{firers.shots, "shots by " + counted(firers.figures.total(), "figure", "figures"),
               "CW-14"};
  });
  const int each = std::max(dice / std::max(firers.figures.total(), 1), 1);
  return dice_of(volley.battle, volley.firer, (firers.figures * each).resized(dice), false, table);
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
    } else if (volley.battle.option("long-shots") == "on") {
      const int chances = table.successes(step, {dice[die], die, exactly(die.highest())});
      hits += long_shots("again", dice, die, chances, table);
    } else {
      table.note("CW-13", volley.firer, fmt::format("cannot roll {} on a d{}", need, die.sides));
    }
  }
  if (hits == 0 || volley.battle.option("hits") == "remove") return hits;
  return std::min(table.ask("removed", "CW-13"), hits);
}

// CW-14: a unit may share out its shots between targets, but has only so many in a turn.
Effects spend_shots(const Volley& volley, const Firers& firers, Table& table) {
  const Unit& firer = volley.firer;
  const int left = firer.memory.number(kShotsLeft, ready(volley) * volley.shots_each());
  if (firers.shots > left || volley.order.shots.value_or(1) > volley.shots_each()) {
    table.warn("CW-14", firer, "fire more shots than they have this turn");
  }
  const int still_left = std::max(left - firers.shots, 0);
  Effects effects{Remembers{firer.id, kShotsLeft, still_left}};
  if (!volley.moved) effects += Remembers{firer.id, kFiredStill};
  if (volley.weapon.cannon()) effects += TraitSet{firer.id, "limbered", "no"};
  // The marker counts down as each turn begins, so it lasts through the next.
  if (volley.reloads() && still_left == 0) effects += CounterSet{firer.id, kReloading, 2};
  return effects;
}

// CW-1
Mix who_falls(const Battle& battle, const Unit& target, Figures losses, Table& table) {
  const Mix all = roster(target);
  if (battle.option("who-falls") == "firer" && !table.stated("falls")) return all.best(losses);
  return chosen(target, all, losses, "falls", table);
}

Effects fire(const Battle& battle, const Fire& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot fire on itself");
  const Unit& firer = battle[order.unit];
  const Unit& target = battle[order.target];
  const Weapon* weapon = weapon_named(order.weapon.value_or(weapon_of(firer)));
  if (weapon == nullptr) throw Error("weapon", firer.name + " have no firearm: say what they fire");

  const Volley volley{battle, order,   firer,
                      target, *weapon, order.moved.value_or(has_moved(firer))};
  check_free_to_fire(volley, table);
  const Firers firers = who_fires(volley, table);
  Effects effects = spend_shots(volley, firers, table);

  const std::optional<int> stated = table.outcome("losses");
  const Figures losses = stated ? *stated : roll_to_hit(volley, firers, table);
  const Mix fallen = who_falls(battle, target, losses, table);
  std::vector<std::string> causes;
  if (weapon->crewed() && is_native(target)) causes.emplace_back("cannon");  // CW-23
  effects += take_casualties(battle, target, fallen, table, causes);
  return effects;
}

struct Limber {
  UnitId unit;
};

// CW-15
Effects hitch(const Unit& unit, const std::string& limbered, Table& table) {
  const Weapon* weapon = weapon_named(weapon_of(unit));
  if (weapon == nullptr || !weapon->cannon()) {
    table.bar("CW-15", unit, "have no cannon");
  } else if (unit.word("limbered") == limbered) {
    table.bar("CW-15", unit, limbered == "yes" ? "are already limbered" : "are already unlimbered");
  }
  if (unit.memory.has(kMoved) || unit.memory.has(kShotsLeft) || unit.memory.has(kLimbering)) {
    table.warn("CW-15", unit, "need a whole turn to limber or unlimber");
  }
  return {TraitSet{unit.id, "limbered", limbered}, Remembers{unit.id, kLimbering}};
}

Effects limber(const Battle& battle, const Limber& order, Table& table) {
  return hitch(battle[order.unit], "yes", table);
}

Effects unlimber(const Battle& battle, const Limber& order, Table& table) {
  return hitch(battle[order.unit], "no", table);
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
      .done();
}

}  // namespace

std::vector<ActionType> shooting_actions() {
  return {
      fire_action(),
      Describe<Limber>("limber", "Limber", "{unit} limber up", limber)
          .cites({"CW-15"})
          .fact(&Limber::unit, field::actor("Gun"))
          .done(),
      Describe<Limber>("unlimber", "Unlimber", "{unit} unlimber", unlimber)
          .cites({"CW-15"})
          .fact(&Limber::unit, field::actor("Gun"))
          .done(),
  };
}

}  // namespace adjutant::rules::colonial_wars
