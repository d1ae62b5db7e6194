// One round of melee, with any number of units on each side.
#include <fmt/core.h>

#include <algorithm>

#include "rules/among.h"
#include "rules/fife_and_drum/engagement.h"
#include "rules/fight.h"

namespace adjutant::rules::fife_and_drum {
namespace {

struct Melee {
  UnitId unit;
  UnitId target;
  std::string column;
  std::optional<std::string> target_column;
  std::vector<UnitId> with;
  std::vector<UnitId> against;
};

void add_to(Party& party, const Party& more) {
  for (const Unit* unit : more) {
    if (!among(unit, party)) party.push_back(unit);
  }
}

// FD-15: what has been logged of this melee already, when its pairs are entered one by one.
struct Earlier {
  Parties parties;
  bool reversed = false;  // the action names the melee's defenders as its attackers
  bool repeated = false;  // the action adds nobody, so it is a second round
};

Earlier earlier_pairs(const Battle& battle, const Engagement& named) {
  Earlier earlier;
  const Party all = named.units();
  for (const Unit* unit : all) {
    const auto melee = unit->memory.has(kFought) ? engagement_of(battle, *unit) : std::nullopt;
    if (!melee) continue;
    const bool reversed = among(unit, named.attackers) != among(unit, melee->attackers);
    const Party& own = reversed ? melee->defenders : melee->attackers;
    const Party& enemy = reversed ? melee->attackers : melee->defenders;
    // Units that have changed sides since cannot be in the same melee.
    const auto overlap = [](const Party& some, const Party& others) {
      return std::find_first_of(some.begin(), some.end(), others.begin(), others.end()) !=
             some.end();
    };
    if (overlap(own, named.defenders) || overlap(enemy, named.attackers) ||
        overlap(own, earlier.parties.enemy) || overlap(enemy, earlier.parties.own)) {
      continue;
    }
    if (earlier.parties.own.empty()) earlier.reversed = reversed;
    add_to(earlier.parties.own, own);
    add_to(earlier.parties.enemy, enemy);
    const Party members = melee->units();
    earlier.repeated |=
        std::all_of(all.begin(), all.end(), [&](const Unit* one) { return among(one, members); });
  }
  return earlier;
}

// One side of the action.
struct Strikers {
  std::string part;  // "attacker" or "defender"
  std::string column;
  Party named;
  Party earlier;  // of the same side, whose dice have been rolled
  Party fresh;    // those named that roll now
};

Strikers strikers(std::string part, std::string column, const Party& named, const Party& earlier,
                  bool repeated, Table& table) {
  Party fresh;
  for (const Unit* unit : named) {
    if (among(unit, earlier) && !repeated) continue;
    if (unit->memory.has(kFought)) table.warn("FD-15", *unit, "have already fought this turn");
    fresh.push_back(unit);
  }
  return {std::move(part), std::move(column), named, earlier, std::move(fresh)};
}

// The figures of a side that need the same number, and so roll together.
struct Group {
  const Unit* first = nullptr;
  Figures figures = 0;
  bool spare_die = false;
};

// FD-15: a side has one die for every four of all its figures. A die that is made up of several
// groups' odd figures goes to the group that has most of them.
std::vector<Group> groups_of(const Strikers& side) {
  std::vector<Group> groups;
  for (const Unit* unit : side.fresh) {
    auto group = std::find_if(groups.begin(), groups.end(), [&](const Group& one) {
      return one.first->type == unit->type &&
             (one.first->status == kShaken) == (unit->status == kShaken);
    });
    if (group == groups.end()) group = groups.insert(group, {unit});
    group->figures += unit->figures;
  }
  Figures odd = 0;
  for (const Unit* unit : side.earlier) odd += among(unit, side.fresh) ? 0 : unit->memory[kFought];
  odd %= 4;
  for (const Group& group : groups) odd += group.figures % 4;
  if (odd < 4) return groups;
  std::vector<Group*> claims;
  for (Group& group : groups) claims.push_back(&group);
  std::stable_sort(claims.begin(), claims.end(),
                   [](const Group* a, const Group* b) { return a->figures % 4 > b->figures % 4; });
  for (int i = 0; i < odd / 4; ++i) claims.at(i)->spare_die = true;
  return groups;
}

int roll_for(const Battle& battle, const Strikers& side, const Group& group, Table& table) {
  const Unit& unit = *group.first;
  const std::string whose = &unit == side.fresh.front() ? "" : "-" + unit.id.text;
  const int dice = table.rule(side.part + "-dice" + whose,
                              one_die_in_four(group.figures, "FD-15", table)
                                  .add_if(group.spare_die, 1, "the side's odd figures", "FD-15"));
  if (dice == 0) return 0;
  const Cell cell{battle.option("melee-chart"), unit.type, side.column};  // FD-16
  const int need = table.rule(side.part + "-need" + whose,
                              [&] { return number_needed(unit, cell, "melee", table); });
  return table.successes(side.part + "-hit" + whose, {dice, kD10, at_most(need)});
}

// The figures of `foes` that `side` kills.
Figures strike(const Battle& battle, const Strikers& side, const Strikers& foes, Table& table) {
  if (const auto stated = table.outcome(foes.part + "-losses")) return *stated;
  if (side.fresh.empty() && table.stated(side.part + "-hit")) {
    table.warn("FD-15", *side.named.front(), "roll once in a melee, so these dice do not count");
  }
  Figures kills = 0;
  for (const Group& group : groups_of(side)) kills += roll_for(battle, side, group, table);
  return kills;
}

// The owner shares out the losses, and each unit remembers its part in the melee.
Effects bear_losses(const Strikers& side, Figures losses, Table& table) {
  std::vector<Sharer> sharers;
  sharers.reserve(side.named.size());
  for (const Unit* unit : side.named) sharers.push_back({unit, unit->figures});
  const std::vector<Figures> shares = share_out(sharers, losses, "FD-15", table);
  Effects effects;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const Unit& unit = *side.named[i];
    const bool joined = among(&unit, side.earlier);
    effects += take_casualties(unit, shares[i]);
    effects +=
        remember(unit.id, kMeleeLosses, shares[i] + (joined ? unit.memory[kMeleeLosses] : 0));
    if (among(&unit, side.fresh)) effects += remember(unit.id, kFought, unit.figures);
    if (!joined || shares[i] > 0) effects += forget(unit.id, kPassed);
    if (!joined && unit.memory.has(kFailed)) effects += forget(unit.id, kFailed);
  }
  return effects;
}

// FD-15: one round serves every charge between the two sides.
Effects settle_charges(const Battle& battle, const Engagement& named, Table& table) {
  Effects effects;
  for (const Unit* unit : named.attackers) effects += Settles{unit->id, "melee"};
  const Party all = named.units();
  for (const Check& check : battle.owed) {
    const Unit* charger = check.verb == "melee" ? battle.find(check.unit) : nullptr;
    const Unit* charged = charger != nullptr ? battle.find(check.target) : nullptr;
    if (!among(charged, all) || among(charger, named.attackers)) continue;
    if (among(charger, named.defenders)) {
      effects += Settles{charger->id, "melee"};
    } else {
      table.note("FD-15", *charger, "have yet to strike in this melee");
    }
  }
  return effects;
}

Effects melee(const Battle& battle, const Melee& order, Table& table) {
  const auto [own, enemy] = parties_in(battle, order.unit, order.with, order.target, order.against);
  const Engagement named{own, enemy};
  for (const Unit* unit : own) {
    if (unit->status == kRouted) table.bar("FD-22", *unit, "are routed, and cannot attack");
  }
  if (table.abandoned()) return {};
  const Earlier earlier = earlier_pairs(battle, named);
  Engagement whole{earlier.parties.own, earlier.parties.enemy};
  add_to(whole.attackers, own);
  add_to(whole.defenders, enemy);
  if (earlier.reversed) std::swap(whole.attackers, whole.defenders);
  if (table.wants_working() && !earlier.parties.own.empty() && !earlier.repeated) {
    table.note("FD-15", fmt::format("This is one melee: {} against {}", names_of(whole.attackers),
                                    names_of(whole.defenders)));
  }

  // One side's advantage is the other's disadvantage, unless the scribe says otherwise.
  const std::string opposite{static_cast<char>('E' - (order.column.at(0) - 'A'))};
  const Strikers attackers =
      strikers("attacker", order.column, own, earlier.parties.own, earlier.repeated, table);
  const Strikers defenders = strikers("defender", order.target_column.value_or(opposite), enemy,
                                      earlier.parties.enemy, earlier.repeated, table);
  const Figures defender_losses = strike(battle, attackers, defenders, table);
  const Figures attacker_losses = strike(battle, defenders, attackers, table);

  Effects effects = settle_charges(battle, named, table);
  effects += bear_losses(defenders, defender_losses, table);
  effects += bear_losses(attackers, attacker_losses, table);
  effects += engage(whole);

  const Battle now = after(melee_alone(battle, whole), effects);
  const Party testing = call_for_tests(now, as_it_stands(now, whole), effects);
  for (const Unit* unit : testing) table.note("FD-17", *unit, "test morale first");
  return effects;
}

// Blows are simultaneous, so a unit wiped out in one pair may be named in the next.
bool fell_in_this_melee(const Battle&, const Unit& unit) {
  return unit.status == kDestroyed && unit.memory.has(kFought);
}

Offer offer_melee(const Battle& battle, const Unit& unit, const Unit* target) {
  if (unit.status == kRouted || unit.memory.has(kFought) || is_friend(unit, target)) {
    return {Fit::never};
  }
  const bool charged = std::any_of(battle.owed.begin(), battle.owed.end(), [&](const Check& check) {
    return check.verb == "melee" && check.target == unit.id &&
           (target == nullptr || check.unit == target->id);
  });
  // A unit that is charged may fire first, so the melee does not lead until its phase.
  return {charged ? Fit::usual : Fit::seldom, {"losses"}};
}

}  // namespace

ActionType melee_action() {
  const auto step = [](std::string name, std::string label, std::string rolled_for) {
    return StepType{.name = std::move(name),
                    .label = std::move(label),
                    .die = kD10,
                    .rolled_for = std::move(rolled_for),
                    .family = true};
  };
  return Describe<Melee>("melee", "Melee", "{unit}[ and {with}] fight {target}[ and {against}]",
                         melee)
      .cites({"FD-15", "FD-16", "FD-17"})
      .in_phases({"melee"})
      .fact(&Melee::unit, field::actor("Attacker"))
      .fact(&Melee::target, field::target("Defender"))
      .fact(&Melee::column,
            field::choice("class", "Attacker: A major advantage, C even, E major disadvantage",
                          columns())
                .or_else("C"))
      .fact(&Melee::target_column,
            field::choice("target-class", "Defender, if not the opposite", columns()))
      .fact(&Melee::with, field::allies("Other attackers"))
      .fact(&Melee::against, field::enemies("Other defenders"))
      .asks(field::share("Share of the losses"))
      .calculates(dice_field("attacker-dice", "Attacker's dice").for_each())
      .calculates(need_field("attacker-need", "Attacker's number").for_each())
      .calculates(dice_field("defender-dice", "Defender's dice").for_each())
      .calculates(need_field("defender-need", "Defender's number").for_each())
      .rolls(step("attacker-hit", "Attacker", "unit"))
      .rolls(step("defender-hit", "Defender", "target"))
      .outcome(losses_field("attacker-losses", "Attacker's losses"))
      .outcome(losses_field("defender-losses", "Defender's losses"))
      .open_to_fallen(fell_in_this_melee)
      .offered(offer_melee)
      .done();
}

}  // namespace adjutant::rules::fife_and_drum
