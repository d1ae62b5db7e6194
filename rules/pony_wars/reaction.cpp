// The roll that tells hostiles, allies and wagons what to do.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "rules/among.h"
#include "rules/pony_wars/contact.h"
#include "rules/pony_wars/reaction_table.h"
#include "rules/pony_wars/troops.h"
#include "rules/words.h"

namespace adjutant::rules::pony_wars {
namespace {

constexpr int kSightInTheOpen = 12;  // PW-6
constexpr int kSightIntoCover = 4;

// A unit's, for result V.
constexpr MemoKey<std::string> kLastReaction{"last-reaction", Lasts::game};
constexpr MemoKey<int> kFurthest{"furthest-group"};  // the battle's, in hundredths of an inch

struct React {
  UnitId unit;
  std::optional<UnitId> target;
  std::optional<Distance> range;
  std::optional<std::string> situation;
  std::optional<bool> in_cover;
  std::optional<bool> target_in_cover;
  std::optional<Figures> enemy;
  std::vector<UnitId> with;
  bool officer = false;
};

std::vector<UnitId> group_of(const React& order) {
  std::vector<UnitId> group{order.unit};
  for (const UnitId& other : order.with) {
    if (!among(other, group)) group.push_back(other);
  }
  return group;
}

bool reacts(const Unit& unit) {  // PW-4
  return camp(unit) != Camp::regulars && !unit.gone() && unit.status != kSurrendered;
}

struct Strengths {
  std::int64_t own = 0;
  std::int64_t enemy = 0;
};

std::optional<Strengths> strengths(const Battle& battle, const React& order) {
  // Those with whom the group is in melee are its enemy, whoever else is named.
  Party enemies = foes_of(battle, battle[order.unit]);
  if (order.target && !among(&battle[*order.target], enemies)) {
    enemies.push_back(&battle[*order.target]);
  }
  if (!order.enemy && enemies.empty()) return std::nullopt;
  Strengths figures;
  for (const Unit* enemy : enemies) figures.enemy += enemy->figures;
  if (order.enemy) figures.enemy = *order.enemy;
  for (const UnitId& id : group_of(order)) figures.own += battle[id].figures;
  return figures;
}

std::string share(std::int64_t part, std::int64_t whole) {  // PW-7
  if (part * 4 <= whole) return "quarter";
  if (part * 2 <= whole) return "half";
  if (part <= whole) return "equal";
  return part < whole * 2 ? "above" : "double";
}

// The scribe's word, or else the cover in which the unit was last shot at.
bool is_in_cover(const Unit& unit, std::optional<bool> declared, Table& table) {
  if (declared || !unit.memory.has(kInCover)) return declared.value_or(false);
  table.note("PW-6", unit, "are still in cover");
  return true;
}

bool enemy_in_cover(const Battle& battle, const React& order, Table& table) {
  if (!order.target) return order.target_in_cover.value_or(false);
  return is_in_cover(battle[*order.target], order.target_in_cover, table);
}

bool sees_enemy(const Battle& battle, const React& order, Table& table) {  // PW-6
  const auto figures = strengths(battle, order);
  if (!figures || figures->enemy == 0) return false;
  if (!order.range) return true;
  const bool cover = enemy_in_cover(battle, order, table);
  return order.range->within(table.rule("sight", sight(battle[order.unit], cover)));
}

std::string row_facing_enemy(const Battle& battle, const React& order, Table& table) {
  const Strengths figures = strengths(battle, order).value_or(Strengths{});
  const bool cover = battle.option_is("reaction-cover", "hostiles")
                         ? is_in_cover(battle[order.unit], order.in_cover, table)
                         : enemy_in_cover(battle, order, table);
  const std::string odds = battle.option_is("strength", "enemy-share")
                               ? share(figures.enemy, figures.own)
                               : share(figures.own, figures.enemy);
  return (cover ? "cover-" : "open-") + odds;
}

bool is_losing(const Battle& battle, const Unit& unit) {  // PW-3
  return camp(unit) == Camp::hostiles && unit.memory.has(kLosing) && !foes_of(battle, unit).empty();
}

// The rules do not say how badly is badly.
std::string melee_row(const Unit& unit, Table& table) {
  if (table.choose("badly", "PW-3") == "yes") return "losing-badly";
  if (!table.stated("badly")) {
    table.note("PW-3", unit, "are losing their melee, though not badly unless the umpire says so");
  }
  return "losing-melee";
}

std::string situation_of(const Battle& battle, const React& order, Table& table) {
  if (order.situation) return *order.situation;
  if (is_losing(battle, battle[order.unit])) return melee_row(battle[order.unit], table);
  const bool seen = sees_enemy(battle, order, table);
  const Camp reacting = camp(battle[order.unit]);
  if (reacting == Camp::hostiles) return seen ? row_facing_enemy(battle, order, table) : "no-enemy";
  const std::string rows = reacting == Camp::wagons ? "wagons-" : "allies-";
  if (seen) return rows + "hostiles";
  if (reacting == Camp::wagons && !table.stated("aware-of")) return "wagons-nothing";
  return rows + table.choose("aware-of", "PW-7", {}, "With no hostiles in sight, what do {} go by?",
                             battle[order.unit].name);
}

void check_row(const Unit& unit, const std::string& situation, Table& table) {
  Camp meant_for = Camp::hostiles;
  if (situation.starts_with("allies-")) meant_for = Camp::allies;
  if (situation.starts_with("wagons-")) meant_for = Camp::wagons;
  if (meant_for == camp(unit) || camp(unit) == Camp::regulars) return;
  table.warn("PW-7", unit, "use a row meant for {}", format_camp(meant_for));
}

const Leader* officer_with(const Battle& battle, const std::vector<UnitId>& group) {
  const auto officer = std::find_if(
      battle.leaders.begin(), battle.leaders.end(),
      [&](const Leader& leader) { return !leader.killed && among(leader.attached, group); });
  return officer != battle.leaders.end() ? &*officer : nullptr;
}

std::string format_responses(const Value& cell, std::string_view link) {
  std::string text;
  for (const Response& response : responses(to_string(cell))) {
    text += fmt::format("{}{}", text.empty() ? "" : link, response.text);
  }
  return text;
}

// PW-5: the officer sees the first result before he chooses.
bool rolls_again(const Battle& battle, const React& order, const Cell& first, Table& table) {
  const Unit& unit = battle[order.unit];
  const bool allied = camp(unit) == Camp::allies || camp(unit) == Camp::wagons;
  const bool told = table.stated("roll-again");
  if (!allied && !told && !table.stated("reroll")) return false;
  const Leader* officer = officer_with(battle, group_of(order));
  const bool entitled = allied && (order.officer || officer != nullptr);
  if (!entitled && !told && !table.stated("reroll")) return false;

  if (table.wants_working()) {
    const auto result = table.known(first);
    table.note("PW-5", unit, "first roll {}: {}", first.column,
               result ? format_responses(*result, ", or ") : "an unknown cell");
  }
  const bool again =
      (!told && table.stated("reroll")) ||
      table.choose("roll-again", "PW-5", {}, "Does {} have {} roll again?",
                   officer != nullptr ? officer->name : "the officer", unit.name) == "yes";
  if (again && !entitled) {
    table.warn("PW-5", unit, "may roll again only as allies with a regular officer");
  }
  return again;
}

std::string roll_reaction(const Battle& battle, const React& order, Table& table) {
  const std::string situation =
      table.rule_word("situation", "PW-7", [&] { return situation_of(battle, order, table); });
  if (table.wants_working()) check_row(battle[order.unit], situation, table);
  Cell cell{"reaction", situation, std::to_string(table.total("reaction", 2, kD6))};
  if (rolls_again(battle, order, cell, table)) {
    cell.column = std::to_string(table.total("reroll", 2, kD6));
  }
  const bool as_published = table.wants_working() && !battle.charts->contains(cell) &&
                            table.system().published(cell, battle) != nullptr;
  if (as_published && is_probable(cell)) {
    table.note("PW-7",
               fmt::format("Uncertain cell: the {} is a probable reconstruction, which the umpire "
                           "or the club's chart can override",
                           cell_in_words(cell)));
  }
  return table.rule_word("reaction", "PW-7", [&] { return to_string(table.cell(cell)); });
}

bool outnumbered(const Battle& battle, const React& order, Table& table) {
  const auto figures = strengths(battle, order);
  if (figures && !table.stated("outnumbered")) return figures->enemy > figures->own;
  return table.choose("outnumbered", "PW-8", {}, "Are {} outnumbered?", battle[order.unit].name) ==
         "yes";
}

// What a reaction comes to, once its conditions are settled.
struct Conduct {
  std::string text;
  std::string status;
  bool leaves_melee = false;
};

Conduct conduct_for(const Response& response, const Battle& battle, const React& order,
                    Table& table) {  // PW-8
  const Unit& unit = battle[order.unit];
  if (response.code == "T") {
    if (!outnumbered(battle, order, table)) return {"attack", kCharging};
    return {"are outnumbered, and fall back out of range", kWithdrawing, true};
  }
  if (response.code == "V" && unit.memory.has(kLastReaction)) {
    return {unit.memory[kLastReaction], unit.gone() ? kGood : unit.status,
            among(unit.status, {kWithdrawing, kRunning})};
  }
  return {std::string(response.text), response.status, response.leaves_melee};
}

Conduct carry_out(const std::string& codes, const Battle& battle, const React& order,
                  Table& table) {
  const std::vector<Response> all = responses(codes);
  const Unit& unit = battle[order.unit];
  const bool pair = all.size() == 2;
  const bool both = pair && battle.option_is("letter-pairs", "both");
  const bool second = pair && !both && table.choose("first-possible", "PW-8") == "no";

  Conduct conduct = conduct_for(second ? all.back() : all.front(), battle, order, table);
  std::string otherwise;
  if (both) {
    const Conduct next = conduct_for(all.back(), battle, order, table);
    conduct = {conduct.text + ", then " + next.text, next.status,
               conduct.leaves_melee || next.leaves_melee};
  } else if (pair && !table.stated("first-possible")) {
    otherwise = table.words(" if they can, or else {}", all.back().text);
  }
  table.note("PW-8", unit, "{}{} ({})", conduct.text, otherwise, codes);
  return conduct;
}

// PW-4. Only a hostile group's range is its distance from the regulars.
Effects take_place_in_order(const Battle& battle, const React& order, Table& table) {
  const Unit& unit = battle[order.unit];
  if (!order.range || camp(unit) != Camp::hostiles) return {};
  if (order.range->hundredths >= battle.memory[kFurthest]) {
    return remember({}, kFurthest, order.range->hundredths);
  }
  table.warn("PW-4", unit, "are nearer the regulars than a group that has already rolled");
  return {};
}

Effects react(const Battle& battle, const React& order, Table& table) {
  const std::vector<UnitId> group = group_of(order);
  for (const UnitId& id : group) {
    const Unit& unit = battle[id];
    if (camp(unit) == Camp::regulars) table.bar("PW-4", unit, "are regulars, who never react");
    if (unit.status == kSurrendered) table.bar("PW-8", unit, "have surrendered");
    if (unit.memory.has(kReacted) && battle.owes(id, "react") == nullptr) {
      table.warn("PW-4", unit, "have already reacted this turn");
    }
  }
  if (table.abandoned()) return {};
  Effects effects = take_place_in_order(battle, order, table);
  const auto stated = table.outcome_word("reaction");
  const std::string codes = stated ? *stated : roll_reaction(battle, order, table);
  const Conduct conduct = carry_out(codes, battle, order, table);
  for (const UnitId& id : group) {
    if (battle[id].gone()) continue;
    effects += {Settles{id, "react"}, remember(id, kReacted), Becomes{id, conduct.status}};
    // "As last turn" names nothing new, and must not be strung onto the old one turn after turn.
    if (codes.find('V') == std::string::npos) {
      effects += remember(id, kLastReaction, conduct.text);
    }
    // The move that follows may never be logged, so only those who stay keep their cover.
    const bool stays = among(conduct.status, {kHalted, kLaagered, kFortified});
    const bool in_cover = order.in_cover.value_or(battle[id].memory.has(kInCover));
    effects += set_in_cover(battle[id], stays && in_cover);
    if (conduct.leaves_melee && !foes_of(battle, battle[id]).empty()) {
      table.note("PW-3", battle[id], "break off their melee");
      effects += leave_melee(after(battle, effects), battle[id]);
    }
  }
  return effects;
}

Offer offer_to_react(const Battle& battle, const Unit& unit, const Unit* target) {
  if (!reacts(unit) || (target != nullptr && target->side == unit.side)) return {Fit::never};
  Offer offer{unit.memory.has(kReacted) ? Fit::seldom : Fit::best};
  if (camp(unit) == Camp::hostiles) {
    offer.omit = {"officer", "roll-again", "aware-of"};
    if (unit.memory.has(kInCover)) offer.known["in-cover"] = "yes";
  } else {
    offer.omit = {"in-cover"};
    if (target != nullptr) offer.omit.emplace_back("aware-of");
    if (officer_with(battle, {unit.id}) != nullptr) offer.known["officer"] = "yes";
  }
  if (!is_losing(battle, unit)) offer.omit.emplace_back("badly");
  if (target != nullptr) {
    offer.omit.emplace_back("outnumbered");
    if (target->memory.has(kInCover)) offer.known["target-in-cover"] = "yes";
  }
  return offer;
}

}  // namespace

Sum sight(const Unit& unit, bool into_cover) {
  const int inches = into_cover ? kSightIntoCover : kSightInTheOpen;
  return Sum{inches, into_cover ? "troops in cover" : "troops in the open", "PW-6"}.add_if(
      unit.status == kScouting, inches, "scouts are out", "PW-8");
}

void check_will_to_fight(const Unit& unit, Table& table) {
  if (unit.status == kRunning) table.bar("PW-8", unit, "are running, and do not fight");
  if (unit.status == kSurrendered) table.bar("PW-8", unit, "have surrendered");
}

bool has_will_to_fight(const Unit& unit) { return !among(unit.status, {kRunning, kSurrendered}); }

bool stands_fast(const Battle& battle, const Unit& unit) {
  const bool halted = unit.status == kHalted && unit.status_since == battle.turn;
  return halted || unit.status == kSurrendered;
}

Effects owe_reactions(const Battle& battle) {
  Effects effects;
  for (const Unit& unit : battle.units) {
    if (reacts(unit) && !unit.memory.has(kReacted))
      effects += Owes{{unit.id, "react", "turn", "PW-4"}};
  }
  return effects;
}

ActionType react_action() {
  return Describe<React>("react", "Reaction", "{unit} react[ to {target}]", react)
      .cites({"PW-4", "PW-5", "PW-6", "PW-7", "PW-8"})
      .in_phases({kReactionPhase})
      .fact(&React::unit, field::actor("Reacting unit"))
      .fact(&React::target, field::target("Enemy, if any"))
      .fact(&React::range, field::distance("range", "Inches to the enemy").such_as({4, 8, 12}))
      .fact(&React::situation, field::choice("situation", "Row, if not worked out", situations()))
      .fact(&React::in_cover, field::flag("in-cover", "In cover"))
      .fact(&React::target_in_cover, field::flag("target-in-cover", "Enemy in cover"))
      .fact(&React::enemy,
            field::number("enemy", "Enemy figures in all", 0, kMaxNumber).such_as({6, 12, 24}))
      .fact(&React::with, field::units("with", "Others in the group", FieldType::Role::ally))
      .fact(&React::officer, field::flag("officer", "A regular officer is with them"))
      .asks(field::choice("aware-of", "With no hostiles in sight, what do they go by?",
                          {"orders", "dust", "firing"}))
      .asks(field::flag("roll-again", "Does the officer have them roll again?"))
      .asks(field::flag("first-possible", "The first of two results is possible").or_else("yes"))
      .asks(field::flag("outnumbered", "Are they outnumbered?"))
      .asks(field::flag("badly", "Losing their melee badly").or_else("no"))
      .calculates(field::number("sight", "Inches they can see", 0, 200))
      .calculates(field::choice("situation", "Row", situations()))
      .calculates(reaction_field("reaction", "Reaction"))
      .rolls({"reaction", "Reaction", kD6})
      .rolls({"reroll", "Officer's re-roll", kD6})
      .outcome(reaction_field("reaction", "Reaction letter"))
      .offered(offer_to_react)
      .owed_as("a reaction roll")
      .done();
}

}  // namespace adjutant::rules::pony_wars
