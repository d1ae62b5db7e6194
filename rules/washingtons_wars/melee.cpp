// A round of melee, with one unit or several on each side.
#include <algorithm>

#include "rules/fight.h"
#include "rules/washingtons_wars/washingtons_wars.h"
#include "rules/words.h"

namespace adjutant::rules::washingtons_wars {
namespace {

struct Melee {
  UnitId unit;
  UnitId target;
  std::vector<UnitId> with;
  std::vector<UnitId> on_flank;
  std::vector<UnitId> in_rear;
  std::vector<UnitId> against;
  std::string cover;
  std::string aspect;
  std::optional<bool> charging;
  int attacker_other = 0;
  int defender_other = 0;
};

struct Fighter {
  const Unit& unit;
  Scorer scorer;
  RoundSoFar so_far;
  bool charging = false;
  int other = 0;
  std::string enemy_cover = "open";
  std::string aspect = "front";
  int round = 1;
  Figures counted = 0;  // towards its combat points

  [[nodiscard]] bool joined() const { return so_far.kind == RoundSoFar::Kind::joined; }
};
using Fighters = std::vector<Fighter>;

Fighters line_up(const Battle& battle, const Party& own, const Party& enemies, const char* side,
                 int other) {
  Fighters fighters;
  for (const Unit* unit : own) {
    const bool charging = std::any_of(enemies.begin(), enemies.end(), [&](const Unit* enemy) {
      return owes_melee_with(battle, *unit, *enemy, kCharge);
    });
    const RoundSoFar so_far = round_so_far(battle, *unit, enemies);
    fighters.push_back({.unit = *unit,
                        .scorer = {side, fighters.empty() ? UnitId{} : unit->id},
                        .so_far = so_far,
                        .charging = charging,
                        .other = other,
                        .counted = so_far.uncounted});
  }
  return fighters;
}

Fighters line_up_attackers(const Battle& battle, const Melee& order, const Parties& parties,
                           Table& table) {
  Fighters attackers =
      line_up(battle, parties.own, parties.enemy, "attacker-", order.attacker_other);
  for (Fighter& attacker : attackers) {
    const UnitId& id = attacker.unit.id;
    std::string aspect = id == order.unit ? order.aspect : "front";
    if (among(id, order.on_flank)) aspect = "flank";
    if (among(id, order.in_rear)) aspect = "rear";
    attacker.aspect = aspect_of(*parties.enemy.front(), aspect, table);
    attacker.charging = order.charging.value_or(attacker.charging);
    attacker.enemy_cover = cover_of(*parties.enemy.front(), order.cover, table);
  }
  return attackers;
}

int rounds_between(const Battle& battle, const Fighter& attacker, const Fighter& defender) {
  // A unit that has already met another enemy in this round has counted the round.
  const auto kept_by = [](const Fighter& fighter) {
    return fighter.unit.memory[kRounds] - (fighter.joined() ? 1 : 0);
  };
  if (attacker.unit.memory.lists(kFighting, defender.unit.id)) return kept_by(attacker);
  const bool turned_about = defender.unit.memory.lists(kFighting, attacker.unit.id) &&
                            !owes_melee_with(battle, attacker.unit, defender.unit, kCharge);
  return turned_about ? kept_by(defender) : 0;
}

// WW-21. A unit that joins a melee is in its own first round.
void number_the_round(const Battle& battle, Fighters& attackers, Fighters& defenders,
                      Table& table) {
  int fought = 0;
  std::vector<const Fighter*> in_it_before;
  for (const Fighter& attacker : attackers) {
    for (const Fighter& defender : defenders) {
      const int rounds = rounds_between(battle, attacker, defender);
      if (rounds > 0) in_it_before.insert(in_it_before.end(), {&attacker, &defender});
      fought = std::max(fought, rounds);
    }
  }
  const int round = table.rule(
      "round", Sum{1, "this round", "WW-21"}.add_if(fought > 0, fought, "fought already", "WW-21"));
  for (Fighters* side : {&attackers, &defenders}) {
    for (Fighter& fighter : *side) {
      if (fought == 0 || among(&fighter, in_it_before)) fighter.round = round;
    }
  }
}

// WW-21
Sum melee_modifiers(const Battle& battle, const Fighter& fighter, Table& table) {
  const int round = fighter.round;
  const Unit& unit = fighter.unit;
  Sum sum = table.term({"melee-rating", rating(unit, trait::kMelee)});
  const auto add = [&](bool applies, std::string_view row) {
    if (applies) sum.add(table.term({"melee-modifier", std::string(row)}));
  };
  add(fighter.charging, "charging");
  add(fighter.aspect != "front", fighter.aspect);
  add(is_mounted(unit), "mounted");
  const std::string formed = formation(unit);
  add(formed != "line", formed);
  sum.add(cover_modifier(fighter.enemy_cover, "melee", table));

  const bool irregular = is_irregular(unit);
  const bool pistols_count = irregular || battle.option_is("first-round-bonuses", "both");
  const bool third = round == 3 || (round > 3 && battle.option_is("third-round-bonus", "onward"));
  add(irregular, "irregular");
  add(round == 1 && !irregular, "regular-first-round");
  add(round == 1 && unit[trait::kPistols] && pistols_count, "pistols-first-round");
  add(third && irregular, "irregular-third-round");
  return sum.add_if(fighter.other != 0, fighter.other, "declared", "WW-21");
}

void warn_of_counting_twice(const Fighter& fighter, Table& table) {
  if (!table.wants_working()) return;
  table.warn("WW-16", fighter.unit, "count once a round, and have {} left to fight with",
             counted_in_words(fighter.so_far.uncounted, "figure", "figures"));
}

// WW-16
int combat_points(const Battle& battle, Fighter& fighter, Table& table) {
  const Unit& unit = fighter.unit;
  const Figures uncounted = fighter.so_far.uncounted;
  // A die that was thrown for figures already counted is kept, with a warning.
  const bool again = uncounted == 0 && table.stated(fighter.scorer.name("attack"));
  const Figures figures = again ? unit.figures : uncounted;
  const int points = table.rule(fighter.scorer.name("points"), [&] {
    if (is_gun(unit) && figures > 0) {
      return points_at(battle, figures, table.term({"gunners", "melee"}), table);
    }
    return Sum{figures, fighter.joined() ? "figures not yet counted" : "one for each figure",
               "WW-16"};
  });
  if (!is_gun(unit)) fighter.counted = points;
  if (!fighter.joined()) return points;
  if (is_gun(unit) ? uncounted == 0 && points > 0 : points > uncounted) {
    warn_of_counting_twice(fighter, table);
  } else if (points == 0) {
    table.note("WW-16", unit, "have struck already in this round");
  }
  return points;
}

// The hits that one side scores on the other.
int strike(const Battle& battle, Fighters& side, const Fighters& enemies, Table& table) {
  const std::string& whose = enemies.front().scorer.side;
  const auto stated = enemies.size() == 1 ? stated_hits(enemies.front().unit, whose, table)
                                          : table.outcome(whose + "losses");
  if (stated) {
    const bool all_counted = std::all_of(side.begin(), side.end(), [](const Fighter& fighter) {
      return fighter.joined() && fighter.so_far.uncounted == 0;
    });
    if (all_counted && *stated > 0) warn_of_counting_twice(side.front(), table);
    return *stated;
  }
  int hits = 0;
  for (Fighter& fighter : side) {
    const int points = combat_points(battle, fighter, table);
    if (points <= 0) continue;
    const int modifier = table.rule(fighter.scorer.name("modifier"),
                                    [&] { return melee_modifiers(battle, fighter, table); });
    hits += score_hits(battle, fighter.scorer, points, modifier, table);
  }
  return hits;
}

bool engaged(const Battle& battle, const Unit& one, const Unit& other) {
  return attacks(battle, one, other) || attacks(battle, other, one);
}

void check_attacker(const Battle& battle, const Fighter& fighter, const Party& defenders,
                    Table& table) {
  const Unit& attacker = fighter.unit;
  const Unit& first = *defenders.front();
  const bool in_contact = std::any_of(defenders.begin(), defenders.end(), [&](const Unit* one) {
    return engaged(battle, attacker, *one);
  });
  if (!in_contact && (attacker.memory.has(kParted) || first.memory.has(kParted))) {
    table.bar("WW-22", attacker, "are not in contact with " + first.name);
  } else {
    check_not_broken(attacker, table);
  }
  // A unit with several enemies may leave its checks until it has fought them all.
  if (in_contact && !fighter.joined() && battle.owes(attacker.id, "morale") != nullptr) {
    table.warn("WW-22", attacker, "should check morale before this round");
  }
  if (in_contact && fighter.so_far.kind == RoundSoFar::Kind::further &&
      battle.option_is("melee-rounds", "one-a-turn")) {
    table.warn("WW-21", attacker, "have fought their round for this turn");
  }
}

void check_defender(const Battle& battle, const Unit& defender, const Party& attackers,
                    Table& table) {
  if (!table.wants_working()) return;
  if (battle.owes(defender.id, "morale", cause::kCharged) != nullptr) {
    table.warn("WW-22", defender, "should check morale for being charged");
  }
  for (const Check& check : battle.owed) {
    if (check.target != defender.id || check.cause != kCharge) continue;
    const Unit& charger = battle[check.unit];
    if (!among(&charger, attackers))
      table.note("WW-16", charger, "have yet to fight in this melee");
  }
}

// The owner shares out the hits. Gives those that are left standing.
Party take_hits(const Battle& battle, const Fighters& side, int hits, Effects& effects,
                Table& table) {
  std::vector<Sharer> sharers;
  for (const Fighter& fighter : side) {
    // A hit on a battery may cost it nothing, so it can take any number.
    const bool takes_all = side.size() == 1 || is_gun(fighter.unit);
    sharers.push_back({&fighter.unit, takes_all ? hits : fighter.unit.figures});
  }
  const std::vector<int> shares = share_out(sharers, hits, "WW-21", table, "hit", "hits");
  Party standing;
  GunHits gun_hits = GunHits::as_stated;
  for (std::size_t i = 0; i < side.size(); ++i) {
    const Unit& unit = side[i].unit;
    const std::string& whose = side[i].scorer.side;
    // Ending one unit's attacks must not bring back those on another that has just fallen.
    Harm harm = standing.size() == i
                    ? suffer(battle, unit, shares[i], whose, table, gun_hits)
                    : suffer(after(battle, effects), unit, shares[i], whose, table, gun_hits);
    if (is_gun(unit)) gun_hits = GunHits::diced;
    if (!harm.destroyed && !unit.gone()) standing.push_back(&unit);
    effects += std::move(harm.effects);
    effects += owes_morale(unit, cause::kMelee);
    effects += owe_check_for_hits(battle, unit, shares[i]);
  }
  return standing;
}

Effects keep_count(const Battle& battle, const Fighters& side, const Party& enemies) {
  Effects effects;
  for (const Fighter& fighter : side) {
    effects += count_in_round(battle, fighter.unit, enemies, fighter.so_far, fighter.counted);
    effects += note_within_range(fighter.unit);
  }
  return effects;
}

Effects melee(const Battle& battle, const Melee& order, Table& table) {
  std::vector<UnitId> others = order.with;
  others.insert(others.end(), order.on_flank.begin(), order.on_flank.end());
  others.insert(others.end(), order.in_rear.begin(), order.in_rear.end());
  const Parties parties = parties_in(battle, order.unit, others, order.target, order.against);
  Fighters attackers = line_up_attackers(battle, order, parties, table);
  Fighters defenders =
      line_up(battle, parties.enemy, parties.own, "defender-", order.defender_other);
  for (const Fighter& attacker : attackers) check_attacker(battle, attacker, parties.enemy, table);
  if (table.abandoned()) return {};
  for (const Unit* defender : parties.enemy) check_defender(battle, *defender, parties.own, table);
  Effects effects = keep_order(battle, *parties.own.front(), Stage::melee, table);

  number_the_round(battle, attackers, defenders, table);
  const int on_defenders = strike(battle, attackers, defenders, table);
  const int on_attackers = strike(battle, defenders, attackers, table);
  const Party defenders_left = take_hits(battle, defenders, on_defenders, effects, table);
  const Party attackers_left = take_hits(battle, attackers, on_attackers, effects, table);

  // They stay in contact until one side is driven back, broken or destroyed.
  for (const Unit* defender : defenders_left) {
    const bool was_attacking =
        std::any_of(parties.own.begin(), parties.own.end(),
                    [&](const Unit* one) { return attacks(battle, *defender, *one); });
    if (was_attacking) effects += end_round(battle, *defender, parties.own, {});
    if (table.declared("cover")) effects += set_cover(*defender, order.cover);
  }
  for (const Fighter& attacker : attackers) {
    if (!among(&attacker.unit, attackers_left)) continue;
    effects += end_round(battle, attacker.unit, parties.enemy, defenders_left);
    if (!defenders_left.empty()) effects += remember(attacker.unit.id, kRounds, attacker.round);
  }
  effects += keep_count(battle, attackers, parties.enemy);
  effects += keep_count(battle, defenders, parties.own);
  return effects;
}

}  // namespace

ActionType melee_action() {
  ActionType type =
      Describe<Melee>("melee", "Melee",
                      "{unit}[ and {with}] fight {target}[ and {against}][, with {on-flank} on the "
                      "flank][, with {in-rear} in the rear]",
                      melee)
          .cites({"WW-16", "WW-18", "WW-19", "WW-21", "WW-22"})
          .in_phases(card_phases_and({"melee"}))
          .fact(&Melee::unit, field::actor("Attacker"))
          .fact(&Melee::target, field::target("Defender"))
          .fact(&Melee::cover, cover_field("Defender's cover"))
          .fact(&Melee::aspect, aspect_field())
          .fact(&Melee::charging, field::flag("charging", "Charging, if no charge was logged"))
          .fact(&Melee::attacker_other,
                modifier_field("attacker-other", "Attacker's other modifiers"))
          .fact(&Melee::defender_other,
                modifier_field("defender-other", "Defender's other modifiers"))
          .fact(&Melee::with, field::allies("Other attackers"))
          .fact(&Melee::on_flank,
                field::units("on-flank", "Attackers on the flank", FieldType::Role::ally))
          .fact(&Melee::in_rear,
                field::units("in-rear", "Attackers in the rear", FieldType::Role::ally))
          .fact(&Melee::against, field::enemies("Other defenders"))
          .asks(field::share("Share of the hits"))
          .owed_as("a round of melee")
          .calculates(field::number("round", "Round", 1, 1'000))
          .done();
  describe_scoring(type, "attacker-", "unit");
  describe_scoring(type, "defender-", "target");
  describe_artillery_hits(type, "attacker-", "target");
  describe_artillery_hits(type, "defender-", "unit");
  return type;
}

}  // namespace adjutant::rules::washingtons_wars
