// The roll that tells hostiles, allies and wagons what to do.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "rules/pony_wars/pony_wars.h"
#include "rules/pony_wars/reaction_table.h"
#include "rules/pony_wars/troops.h"

namespace adjutant::rules::pony_wars {
namespace {

constexpr int kSightInTheOpen = 12;  // PW-6
constexpr int kSightIntoCover = 4;

constexpr const char* kReacted = "reacted";          // a unit's, for the turn
constexpr const char* kLastDeed = "last-reaction";   // a unit's, for result V
constexpr const char* kFurthest = "furthest-group";  // the battle's, in hundredths of an inch

struct React {
  UnitId unit;
  std::optional<UnitId> target;
  std::optional<Distance> range;
  std::optional<std::string> situation;
  bool in_cover = false;
  bool target_in_cover = false;
  std::optional<Figures> enemy;
  std::vector<UnitId> with;
  bool officer = false;
};

std::vector<UnitId> group_of(const React& order) {
  std::vector<UnitId> group{order.unit};
  for (const UnitId& other : order.with) {
    if (other != order.unit) group.push_back(other);
  }
  return group;
}

struct Strengths {
  std::int64_t own = 0;
  std::int64_t enemy = 0;
};

std::optional<Strengths> strengths(const Battle& battle, const React& order) {
  if (!order.enemy && !order.target) return std::nullopt;
  Strengths figures{.enemy = order.enemy ? *order.enemy : battle[*order.target].figures};
  for (const UnitId& id : group_of(order)) figures.own += battle[id].figures;
  return figures;
}

std::string share(std::int64_t part, std::int64_t whole) {  // PW-7
  if (part * 4 <= whole) return "quarter";
  if (part * 2 <= whole) return "half";
  if (part <= whole) return "equal";
  return part < whole * 2 ? "above" : "double";
}

bool sees_enemy(const Battle& battle, const React& order, Table& table) {  // PW-6
  const auto figures = strengths(battle, order);
  if (!figures || figures->enemy == 0) return false;
  if (!order.range) return true;
  return order.range->within(table.rule("sight", sight(battle[order.unit], order.target_in_cover)));
}

std::string row_facing_enemy(const Battle& battle, const React& order) {
  const Strengths figures = strengths(battle, order).value_or(Strengths{});
  const bool cover =
      battle.option("reaction-cover") == "hostiles" ? order.in_cover : order.target_in_cover;
  const std::string odds = battle.option("strength") == "enemy-share"
                               ? share(figures.enemy, figures.own)
                               : share(figures.own, figures.enemy);
  return (cover ? "cover-" : "open-") + odds;
}

std::string situation_of(const Battle& battle, const React& order, Table& table) {
  if (order.situation) return *order.situation;
  const bool seen = sees_enemy(battle, order, table);
  const Camp reacting = camp(battle[order.unit]);
  if (reacting == Camp::hostiles) return seen ? row_facing_enemy(battle, order) : "no-enemy";
  const std::string rows = reacting == Camp::wagons ? "wagons-" : "allies-";
  if (seen) return rows + "hostiles";
  if (reacting == Camp::wagons && !table.stated("aware-of")) return "wagons-nothing";
  return rows + table.choose("aware-of", "PW-7");
}

void check_row(const Unit& unit, const std::string& situation, Table& table) {
  Camp meant_for = Camp::hostiles;
  if (situation.starts_with("allies-")) meant_for = Camp::allies;
  if (situation.starts_with("wagons-")) meant_for = Camp::wagons;
  if (meant_for == camp(unit) || camp(unit) == Camp::regulars) return;
  table.warn("PW-7", unit, fmt::format("use a row meant for {}", spell_camp(meant_for)));
}

bool has_officer(const Battle& battle, const React& order) {
  return order.officer ||
         std::any_of(battle.leaders.begin(), battle.leaders.end(), [&](const Leader& leader) {
           return leader.attached == order.unit && !leader.killed;
         });
}

std::string spell_responses(const Value& cell, std::string_view link) {
  std::string text;
  for (const Response& response : responses(spell(cell))) {
    text += fmt::format("{}{}", text.empty() ? "" : link, response.deed);
  }
  return text;
}

// PW-5: the officer sees the first result before he chooses.
bool rolls_again(const Battle& battle, const React& order, const Cell& first, Table& table) {
  const Unit& unit = battle[order.unit];
  const bool allied = camp(unit) == Camp::allies || camp(unit) == Camp::wagons;
  const bool entitled = allied && has_officer(battle, order);
  const bool told = table.stated("roll-again");
  if (!entitled && !told && !table.stated("reroll")) return false;

  const auto result = table.known(first);
  table.note("PW-5", unit,
             fmt::format("first roll {}: {}", first.column,
                         result ? spell_responses(*result, ", or ") : "an unknown cell"));
  const bool again =
      (!told && table.stated("reroll")) || table.choose("roll-again", "PW-5") == "yes";
  if (again && !entitled) {
    table.warn("PW-5", unit, "may roll again only as allies with a regular officer");
  }
  return again;
}

std::string roll_reaction(const Battle& battle, const React& order, Table& table) {
  const std::string situation =
      table.rule_word("situation", "PW-7", [&] { return situation_of(battle, order, table); });
  check_row(battle[order.unit], situation, table);
  Cell cell{"reaction", situation, std::to_string(table.total("reaction", 2, kD6))};
  if (rolls_again(battle, order, cell, table)) {
    cell.column = std::to_string(table.total("reroll", 2, kD6));
  }
  const bool as_published =
      !battle.charts->contains(cell) && table.system().published(cell, battle) != nullptr;
  if (as_published && is_probable(cell)) {
    table.note("PW-7", fmt::format("Uncertain cell: the {} is a reconstruction, which the umpire "
                                   "or the club's chart can override",
                                   spell(cell)));
  }
  return table.rule_word("reaction", "PW-7", [&] { return spell(table.cell(cell)); });
}

bool outnumbered(const Battle& battle, const React& order, Table& table) {
  const auto figures = strengths(battle, order);
  if (figures && !table.stated("outnumbered")) return figures->enemy > figures->own;
  return table.choose("outnumbered", "PW-8") == "yes";
}

// What a reaction comes to, once its conditions are settled.
struct Conduct {
  std::string deed;
  std::string status;
};

Conduct conduct_for(const Response& response, const Battle& battle, const React& order,
                    Table& table) {  // PW-8
  const Unit& unit = battle[order.unit];
  if (response.code == "T") {
    if (!outnumbered(battle, order, table)) return {"attack", kCharging};
    return {"are outnumbered, and fall back out of range", kWithdrawing};
  }
  if (response.code == "V" && unit.memory.has(kLastDeed)) {
    return {unit.memory.word(kLastDeed), unit.gone() ? kGood : unit.status};
  }
  return {std::string(response.deed), response.status};
}

Conduct carry_out(const std::string& codes, const Battle& battle, const React& order,
                  Table& table) {
  const std::vector<Response> all = responses(codes);
  const Unit& unit = battle[order.unit];
  const bool pair = all.size() == 2;
  const bool both = pair && battle.option("letter-pairs") == "both";
  const bool second = pair && !both && table.choose("first-possible", "PW-8") == "no";

  Conduct conduct = conduct_for(second ? all.back() : all.front(), battle, order, table);
  std::string otherwise;
  if (both) {
    const Conduct next = conduct_for(all.back(), battle, order, table);
    conduct = {conduct.deed + ", then " + next.deed, next.status};
  } else if (pair && !table.stated("first-possible")) {
    otherwise = fmt::format(" if they can, or else {}", all.back().deed);
  }
  table.note("PW-8", unit, fmt::format("{}{} ({})", conduct.deed, otherwise, codes));
  return conduct;
}

// PW-4. Only a hostile group's range is its distance from the regulars.
Effects take_place_in_order(const Battle& battle, const React& order, Table& table) {
  const Unit& unit = battle[order.unit];
  if (!order.range || camp(unit) != Camp::hostiles) return {};
  if (order.range->hundredths >= battle.memory.number(kFurthest)) {
    return {Remembers{{}, kFurthest, order.range->hundredths}};
  }
  table.warn("PW-4", unit, "are nearer the regulars than a group that has already rolled");
  return {};
}

Effects react(const Battle& battle, const React& order, Table& table) {
  for (const UnitId& id : group_of(order)) {
    const Unit& unit = battle[id];
    if (camp(unit) == Camp::regulars) table.bar("PW-4", unit, "are regulars, who never react");
    if (unit.status == kSurrendered) table.bar("PW-8", unit, "have surrendered");
    if (unit.memory.has(kReacted) && battle.owes(id, "react") == nullptr) {
      table.warn("PW-4", unit, "have already reacted this turn");
    }
  }
  Effects effects = take_place_in_order(battle, order, table);
  const auto stated = table.outcome_word("reaction");
  const std::string codes = stated ? *stated : roll_reaction(battle, order, table);
  const Conduct conduct = carry_out(codes, battle, order, table);
  for (const UnitId& id : group_of(order)) {
    if (battle[id].gone()) continue;
    effects += {Settles{id, "react"}, Remembers{id, kReacted}, Becomes{id, conduct.status}};
    // "As last turn" names no new deed, and must not be strung onto the old one turn after turn.
    if (codes.find('V') == std::string::npos) {
      effects += Remembers{id, kLastDeed, conduct.deed, Lasts::game};
    }
  }
  return effects;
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

bool stands_fast(const Battle& battle, const Unit& unit) {
  const bool halted = unit.status == kHalted && unit.status_since == battle.turn;
  return halted || unit.status == kSurrendered;
}

Effects owe_reactions(const Battle& battle) {
  Effects effects;
  for (const Unit& unit : battle.units) {
    const bool reacts = camp(unit) != Camp::regulars && !unit.gone() && unit.status != kSurrendered;
    if (reacts && !unit.memory.has(kReacted)) effects += Owes{{unit.id, "react", "turn", "PW-4"}};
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
      .calculates(field::number("sight", "Inches they can see", 0, 200))
      .calculates(field::choice("situation", "Row", situations()))
      .calculates(reaction_field("reaction", "Reaction"))
      .rolls({"reaction", "Reaction", kD6})
      .rolls({"reroll", "Officer's re-roll", kD6})
      .outcome(reaction_field("reaction", "Reaction letter"))
      .done();
}

}  // namespace adjutant::rules::pony_wars
