// One side's blows in a melee, which may have several units on each side.
#include <algorithm>

#include "rules/among.h"
#include "rules/fight.h"
#include "rules/pony_wars/bases.h"
#include "rules/pony_wars/contact.h"
#include "rules/pony_wars/troops.h"
#include "rules/pony_wars/turnout.h"
#include "rules/words.h"

namespace adjutant::rules::pony_wars {
namespace {

struct Melee {
  UnitId unit;
  UnitId target;
  std::vector<UnitId> with;
  std::vector<UnitId> against;
  std::optional<Figures> front;
  bool flank = false;
  std::string cover;
};

// One of the units that strike.
struct Striker {
  const Unit& unit;
  Facing facing;
  Rank rank;
  Figures taking_part = 0;
};

// PW-3. Where no phases are logged, last turn's contact shows which step this is.
Bout bout_of(const Battle& battle, const Unit& unit, const Unit* target) {
  if (battle.phase == kContinuingMeleePhase) return Bout::continuing_melee;
  if (battle.phase != kStartPhase || target == nullptr) return Bout::new_melee;
  const bool old_foes =
      unit.memory.lists(kOldFoes, target->id) || target->memory.lists(kOldFoes, unit.id);
  const bool closed_again = owes_blows(battle, unit, *target, kContact) &&
                            !owes_blows(battle, unit, *target, kContinuing);
  return old_foes && !closed_again ? Bout::continuing_melee : Bout::new_melee;
}

bool in_contact_only_by_closing(const Unit& unit) {
  return unit.memory.has(kClosed) && !unit.memory.has(kEngaged) && !unit.memory.has(kOldFoes);
}

void check_contact(const Unit& unit, Table& table) {
  if (in_contact_only_by_closing(unit) && unit.memory[kClosed] == 0) {
    table.bar("PW-15", unit, "failed to close, so there is no melee");
  }
}

void check_may_strike(const Battle& battle, const Unit& unit, const Party& targets, Table& table) {
  // Troops who are caught as they run still get the blow that they are owed.
  if (battle.owes(unit.id, "melee") == nullptr) {
    check_will_to_fight(unit, table);
    check_contact(unit, table);
    for (const Unit* target : targets) check_contact(*target, table);
  }
  if (!table.wants_working()) return;
  const std::string due = striking_phase(battle, unit);  // PW-2
  if (among(battle.phase, {kClosingPhase, kMeleePhase}) && battle.phase != due) {
    table.warn("PW-2", unit, "strike in the {} phase", due);
  }
  for (const Unit* target : targets) {
    const bool goes_first = due == kMeleePhase && striking_phase(battle, *target) != due;
    if (goes_first && owes_blows(battle, *target, unit, kContact)) {
      table.note("PW-2", *target, "should have struck first");
    }
  }
}

// PW-15: a unit that has just closed fights with the stands that did.
Figures left_behind(const Striker& striker, const Party& party, Table& table) {
  const Unit& unit = striker.unit;
  const int closed = unit.memory[kClosed];
  if (striker.facing.front || closed == 0 || !in_contact_only_by_closing(unit)) return 0;
  const Figures base = base_size(unit, name_for("base", unit, party), table);
  return std::max(striker.rank.front - striker.rank.hit - closed * base, 0);
}

int strike(const Battle& battle, Striker& striker, const Party& party, Table& table) {
  const Unit& unit = striker.unit;
  const std::string step = name_for("hit", unit, party);
  const bool hits_twice = unit.type == "regular-horse";
  const int count = table.stated_count(step);
  Figures hit = 0;
  const int dice = table.rule(name_for("dice", unit, party), [&] {
    striker.rank.left_behind = left_behind(striker, party, table);
    const Turnout turnout =
        turn_out(striker.rank, striker.facing, hits_twice ? (count + 1) / 2 : count);
    hit = turnout.hit;
    return turnout.rolling;
  });
  striker.taking_part = dice + hit;
  if (dice == 0) {
    table.note("PW-3", unit, "have nobody in front to fight");
    return 0;
  }
  const bool lancers = unit[trait::kLancers];
  const int need = table.rule(name_for("need", unit, party),
                              Sum{troops(unit).melee_from, in_words(unit.type), "PW-9"}.add_if(
                                  lancers, -1, "lances", "PW-16"));
  Pool pool{dice, kD6, between(need, 6)};
  if (hits_twice) {
    const bool five_is_six = lancers && battle.option_is("lancer-six", "modified");
    pool.twice = between(five_is_six ? 5 : 6, 6);
  }
  return table.successes(step, pool);
}

Casualties casualties_from(const Battle& battle, const Melee& order, const Parties& parties,
                           std::vector<Striker>& strikers, Table& table) {
  if (auto stated = take_outcome(battle, parties.enemy, table)) return *std::move(stated);
  int hits = 0;
  for (Striker& striker : strikers) hits += strike(battle, striker, parties.own, table);
  const std::string cover = battle.option_is("cover-in-melee", "yes") ? order.cover : "none";
  return take_hits(battle, parties.enemy, hits, cover, table);
}

// A unit's blows at these targets are settled, and all of them once it has no figures left.
Effects settle(const Battle& battle, const std::vector<Striker>& strikers, const Party& targets,
               Bout bout) {
  return settle_blows(battle, [&](const Check& check) {
    const auto striker = std::find_if(strikers.begin(), strikers.end(), [&](const Striker& one) {
      return one.unit.id == check.unit;
    });
    if (striker == strikers.end()) return false;
    if (bout == Bout::continuing_melee && check.cause != kContinuing) {
      return battle.phase == kContinuingMeleePhase && among(battle.find(check.target), targets);
    }
    Rank rank = striker->rank;
    (striker->facing.flank ? rank.flank_used : rank.front_used) += striker->taking_part;
    return rank.spent() || among(battle.find(check.target), targets);
  });
}

Effects add_to_tally(const Party& party, const MemoKey<int>& tally, int kills) {
  Effects effects;
  if (kills == 0) return effects;
  for (const Unit* unit : party) {
    effects += remember(unit->id, tally, std::min(unit->memory[tally] + kills, kMaxNumber));
  }
  return effects;
}

Effects melee(const Battle& battle, const Melee& order, Table& table) {
  const Parties parties = parties_in(battle, order.unit, order.with, order.target, order.against);
  const Bout bout = bout_of(battle, *parties.own.front(), parties.enemy.front());
  std::vector<Striker> strikers;
  for (const Unit* unit : parties.own) {
    check_may_strike(battle, *unit, parties.enemy, table);
    if (table.abandoned()) return {};
    const Facing facing = strikers.empty() ? Facing{order.front, order.flank} : Facing{};
    const Rank rank = rank_for(battle, *unit, bout);
    const Turnout turnout = turn_out(rank, facing);
    strikers.push_back({*unit, facing, rank, turnout.rolling.total() + turnout.hit});
  }
  Casualties casualties = casualties_from(battle, order, parties, strikers, table);

  Effects effects = std::move(casualties.effects);
  for (const Unit* target : parties.enemy) {
    if (!target->memory.has(kClosed)) effects += remember(target->id, kEngaged);
    if (bout == Bout::continuing_melee) effects += keep_opening_strength(battle, *target);
  }
  for (const Striker& striker : strikers) {
    effects +=
        use_figures(striker.unit, bout, striker.rank, striker.facing, striker.taking_part, table);
  }
  effects += settle(battle, strikers, parties.enemy, bout);
  effects += make_contact(battle, parties.own, parties.enemy);
  effects += add_to_tally(parties.own, kMeleeKills, casualties.kills);
  effects += add_to_tally(parties.enemy, kMeleeLosses, casualties.kills);
  if (!casualties.wipes_out) return effects;

  const Battle now = after(battle, effects);
  for (const Unit* target : parties.enemy) {
    const Unit& fallen = now[target->id];
    if (!target->gone() && strikes_as_it_falls(now, fallen) &&
        !rank_for(now, fallen, bout).spent()) {
      table.note("PW-3", fallen, "still strike back, with the figures that began the round");
    }
  }
  effects += release_opponents(now, table);
  return effects;
}

Offer offer_to_strike(const Battle& battle, const Unit& unit, const Unit* target) {
  if (target != nullptr && target->side == unit.side) return {Fit::never};
  const Party foes = foes_of(battle, unit);
  const Unit* foe = target != nullptr || foes.empty() ? target : foes.front();
  const Bout bout = unit.gone() ? Bout::continuing_melee : bout_of(battle, unit, foe);
  const bool spent = rank_for(battle, unit, bout).spent();
  Offer offer;
  if (!has_will_to_fight(unit) || (unit.gone() && spent)) {
    offer.fit = Fit::never;
  } else if (spent) {
    offer.fit = Fit::seldom;
  } else if (unit.gone() || among(foe, foes)) {
    offer.fit = Fit::best;
  } else if (!among(battle.phase, {kContinuingMeleePhase, kMeleePhase})) {
    offer.fit = Fit::seldom;
  }
  if (!battle.option_is("cover-in-melee", "yes")) offer.omit = {"cover"};
  return offer;
}

}  // namespace

ActionType melee_action() {
  FieldType cover = cover_field();
  cover.label = "Target's cover, if the club counts it";
  return with_casualties(
      Describe<Melee>("melee", "Melee", "{unit}[ and {with}] strike at {target}[ and {against}]",
                      melee)
          .cites({"PW-3", "PW-9", "PW-10", "PW-16", "PW-17"})
          .in_phases({kContinuingMeleePhase, kClosingPhase, kMeleePhase})
          .fact(&Melee::unit, field::actor("Striking unit"))
          .fact(&Melee::target, field::target("Target"))
          .fact(&Melee::front, figures_field("front", "Figures in contact"))
          .fact(&Melee::flank, field::flag("flank", "Fighting to a flank"))
          .fact(&Melee::cover, cover)
          .fact(&Melee::with, field::allies("Others who strike"))
          .fact(&Melee::against, field::enemies("Others who are struck"))
          .asks(field::share("Share of the hits"))
          .calculates(field::number("dice", "Dice", 0, kMaxDice).for_each())
          .calculates(field::number("need", "Lowest face that hits", 1, 7).or_more().for_each())
          .calculates(base_field("base", "Figures on the striker's bases").for_each())
          .rolls({.name = "hit", .label = "To hit", .die = kD6, .family = true})
          .open_to_fallen(strikes_as_it_falls)
          .offered(offer_to_strike)
          .owed_as("their blows in the melee")
          .done());
}

}  // namespace adjutant::rules::pony_wars
