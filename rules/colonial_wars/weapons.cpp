#include "rules/colonial_wars/weapons.h"

#include <array>

#include "rules/colonial_wars/colonial_wars.h"
#include "rules/colonial_wars/spent.h"
#include "rules/text.h"

namespace adjutant::rules::colonial_wars {
namespace {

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

// Version 1 kept only the number of the unit's shots that were left.
constexpr MemoKey<int> kShotsLeft{"shots-left"};

int guns_of(const Unit& unit) { return unit.get(trait::kGuns).value_or(1); }
int rounded_up(int number, int divisor) { return (number + divisor - 1) / divisor; }

// The most figures, or guns, that may fire in a turn.
int ready(const Shooters& shooters) {
  const int all = shooters.weapon.crewed() ? guns_of(shooters.firer) : shooters.firer.figures;
  return shooters.rate() == kHalfShot && !shooters.reloads() ? rounded_up(all, 2) : all;
}

Mix fired(const Shooters& shooters, Tally times) {
  const Unit& firer = shooters.firer;
  const std::optional<int> left = firer.memory.get(kShotsLeft);
  if (!left) return tally(firer, times);
  return roster(firer).best(firer.figures - rounded_up(*left, shooters.shots_each()));
}

Mix unloaded(const Shooters& shooters) {
  if (!shooters.reloads()) return {};
  return shooters.firer[kReloading] > 0 ? roster(shooters.firer) : tally(shooters.firer, kUnloaded);
}

// The figures that have all their shots, and those that have the second of two.
struct Loaded {
  Mix fresh;
  Mix second_shot;
};

Loaded loaded(const Shooters& shooters) {
  const Mix once = fired(shooters, kFiredOnce);
  const Mix fresh = roster(shooters.firer) - once - unloaded(shooters);
  return {fresh.best(ready(shooters) - once.total()),
          shooters.shots_each() > 1 ? once - fired(shooters, kFiredTwice) : Mix{}};
}

int guns_fired(const Shooters& shooters) {
  const std::optional<int> left = shooters.firer.memory.get(kShotsLeft);
  return left ? ready(shooters) - *left : shooters.firer.memory[kGunsFired];
}

int guns_left(const Shooters& shooters) {
  const int empty = rounded_up(unloaded(shooters).total(), shooters.weapon.crew);
  return std::max(ready(shooters) - guns_fired(shooters) - empty, 0);
}

void warn_of_extra_shots(const Shooters& shooters, Table& table) {
  if (shooters.reloads() && shooters.firer[kReloading] > 0) return;  // the volley is barred
  table.warn("CW-14", shooters.firer, "fire more shots than they have this turn");
}

Firers gunners(const Shooters& shooters, const std::optional<std::string>& named, bool too_fast,
               Table& table) {
  const int crew = shooters.weapon.crew;
  const int left = guns_left(shooters);
  const Mix all = roster(shooters.firer);
  const Mix idle = all - tally(shooters.firer, kFiredOnce);
  const auto serving = [&](const Mix& figures) {
    const int guns = std::min(rounded_up(figures.total(), crew), ready(shooters));
    return Firers{figures.best(guns * crew), {}, guns};
  };
  Firers firers = serving(named ? picked(shooters.firer, *named, table) : all);
  const Firers rest = serving(idle.best(left * crew));
  // Dice for every gun show that every gun fired.
  const Mix most_dice = rest.figures * (shooters.weapon.cannon() ? 2 : 1);
  if (!named && rest.guns > 0 && firers.guns > left && rolled_by("hit", most_dice, table)) {
    firers = rest;
  }
  if (too_fast || firers.guns > left || (idle.total() == 0 && all.total() > 0)) {
    warn_of_extra_shots(shooters, table);
  }
  return firers;
}

}  // namespace

const Weapon* weapon_named(std::string_view name) {
  for (const Weapon& weapon : kWeapons) {
    if (weapon.name == name) return &weapon;
  }
  return nullptr;
}

bool serves_a_gun(const Unit& unit) {
  const Weapon* weapon = weapon_named(weapon_of(unit));
  return weapon != nullptr && weapon->crewed();
}

bool has_fired(const Unit& unit) {
  return unit.memory.has(kFiredOnce) || unit.memory.has(kGunsFired) || unit.memory.has(kShotsLeft);
}

bool has_shots_left(const Shooters& shooters) {
  if (shooters.rate() == 0) return false;
  if (shooters.weapon.crewed()) return guns_left(shooters) > 0;
  const Loaded left = loaded(shooters);
  return (left.fresh + left.second_shot).total() > 0;
}

Firers who_fires(const Shooters& shooters, const std::optional<std::string>& named,
                 std::optional<int> each, Table& table) {
  const int shots = each.value_or(shooters.shots_each());
  const bool too_fast = shots > shooters.shots_each();
  if (shooters.weapon.crewed()) return gunners(shooters, named, too_fast, table);

  const Unit& firer = shooters.firer;
  const Mix asked = named ? picked(firer, *named, table) : roster(firer).best(ready(shooters));
  const Firers as_asked{asked, asked * shots};

  const Loaded left = loaded(shooters);
  const Mix able = each == 2 ? left.fresh : left.fresh + left.second_shot;
  const Mix figures = named && !whole_number(*named) ? asked & able : able.best(asked.total());
  const Firers allowed{figures, (figures & left.fresh) * shots + (figures - left.fresh)};
  if (!too_fast && allowed.shots == as_asked.shots) return allowed;

  const bool enough = named ? figures.total() == asked.total() : figures.total() > 0;
  if (!too_fast && enough &&
      rolled_by("hit", dice_now(shooters.battle, firer, allowed.shots, false), table)) {
    return allowed;
  }
  warn_of_extra_shots(shooters, table);
  return as_asked;
}

Effects spend_shots(const Shooters& shooters, const Firers& firers) {
  const Unit& firer = shooters.firer;
  const Mix all = roster(firer);
  const Mix once = fired(shooters, kFiredOnce);
  const Mix first_shots = firers.figures & (all - once);
  const Mix second_shots = shooters.weapon.crewed() ? firers.figures : firers.shots - first_shots;
  Effects effects = set_tally(firer, kFiredOnce, once + first_shots);
  effects += set_tally(firer, kFiredTwice,
                       (fired(shooters, kFiredTwice) + second_shots) & (once + first_shots));
  const int guns = guns_fired(shooters) + firers.guns;
  if (shooters.weapon.crewed()) effects += remember(firer.id, kGunsFired, guns);
  if (firer.memory.has(kShotsLeft)) effects += forget(firer.id, kShotsLeft);
  if (!shooters.reloads()) return effects;

  // The marker shows that the whole unit is empty. It counts down as each turn begins, so it lasts
  // through the next.
  const Mix emptied = (tally(firer, kFiredHalf) + firers.figures) & all;
  const bool whole_unit = shooters.weapon.crewed() ? guns >= guns_of(firer) : emptied == all;
  if (whole_unit) effects += set_counter(firer.id, kReloading, 2);
  effects += set_tally(firer, kFiredHalf, whole_unit ? Mix{} : emptied);
  return effects;
}

}  // namespace adjutant::rules::colonial_wars
