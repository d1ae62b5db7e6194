// Leaders: their ratings, the risks that they run, and what their loss does to morale.
#include <fmt/core.h>

#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

constexpr const char* kRisk = "leader-risk";

FieldType rating_field(std::string_view label) {
  return field::number("rating", label, -20, 20).such_as({1, 2, 3});
}

LeaderSet rated(Leader leader, int value) {
  leader.rating = value;
  return {std::move(leader)};
}

// WW-23
Effects mourn(const Battle& battle, const Leader& leader) {
  Effects effects;
  for (const Unit& unit : battle.units) {
    if (battle.owes(unit.id, kRisk, leader.id.text) != nullptr) {
      effects += Settles{unit.id, kRisk, leader.id.text};
    }
    const bool his = unit.id == leader.attached || (leader.commander && unit.side == leader.side);
    if (his && !unit.gone()) effects += owes_morale(unit, cause::kLeaderHit);
  }
  return effects;
}

struct Rate {
  LeaderId leader;
};

// WW-4
Effects rate(const Battle& battle, const Rate& order, Table& table) {
  const Leader& leader = battle[order.leader];
  if (leader.rating) {
    table.note("WW-4", fmt::format("This replaces {}'s rating of {}", leader.name, *leader.rating));
  }
  std::optional<int> value = table.outcome("rating");
  if (!value) {
    const int face = table.roll("roll", single_die(battle));
    value = table.rule("rating", Cell{"leader-rating", std::to_string(face)});
  }
  table.note("WW-4", fmt::format("{} is rated {}", leader.name, *value));
  return {rated(leader, *value)};
}

struct Risk {
  UnitId unit;
  std::optional<LeaderId> leader;
};

// A destroyed unit owes nothing, but the leaders who were with it must still roll.
const Leader* leader_at_risk(const Battle& battle, const Risk& order) {
  const Unit& unit = battle[order.unit];
  for (const Leader& leader : battle.leaders) {
    if (leader.killed || order.leader.value_or(leader.id) != leader.id) continue;
    if (battle.owes(unit.id, kRisk, leader.id.text) != nullptr) return &leader;
    if (unit.status == kDestroyed && leader.attached == unit.id) return &leader;
  }
  return nullptr;
}

bool has_leader_at_risk(const Battle& battle, const Unit& unit) {
  return leader_at_risk(battle, {unit.id}) != nullptr;
}

Offer offer_the_risk(const Battle& battle, const Unit& unit, const Unit*) {
  if (!has_leader_at_risk(battle, unit)) return {Fit::never};
  return {Fit::best, attached_leaders(battle, unit).size() > 1 ? Words{} : Words{"leader"}};
}

// WW-31
Effects run_risk(const Battle& battle, const Risk& order, Table& table) {
  const Unit& unit = battle[order.unit];
  const Leader* leader = leader_at_risk(battle, order);
  if (leader == nullptr) {
    table.bar("WW-31", unit, "have no leader at risk");
    return {};
  }
  const auto stated = table.outcome_word("killed");
  if (stated ? *stated == "yes" : comes_up({kRisk, "killed"}, "risk", table)) {
    return kill(battle, *leader, table);
  }
  table.note("WW-31", leader->name + " is unhurt");
  if (!unit.gone()) return {Settles{unit.id, kRisk, leader->id.text}};
  Leader alone = *leader;
  alone.attached = {};
  return {LeaderSet{std::move(alone)}};
}

}  // namespace

std::vector<const Leader*> attached_leaders(const Battle& battle, const Unit& unit) {
  std::vector<const Leader*> attached;
  for (const Leader& leader : battle.leaders) {
    if (leader.attached == unit.id && !leader.killed) attached.push_back(&leader);
  }
  return attached;
}

int leader_rating(const Leader& leader, Effects& effects, Table& table) {
  if (leader.rating) return *leader.rating;
  const int value = table.ask("rating-" + leader.id.text, "WW-4",
                              fmt::format("What is {}'s rating?", leader.name));
  effects += rated(leader, value);
  return value;
}

FieldType rating_decision() { return rating_field("The leader's rating").for_each(); }

Effects kill(const Battle& battle, const Leader& leader, Table& table) {
  table.note("WW-31", leader.name + " is killed");
  Leader fallen = battle[leader.id];
  fallen.killed = true;
  Effects effects{LeaderSet{fallen}};
  effects += mourn(battle, fallen);
  return effects;
}

Effects after_leader_change(const Battle& battle, const Leader& leader, Table& table) {
  const Leader* before = battle.find(leader.id);
  if (leader.killed) {
    return before != nullptr && !before->killed ? mourn(battle, leader) : Effects{};
  }
  if (!leader.commander || (before != nullptr && before->commander)) return {};
  for (const Leader& other : battle.leaders) {
    if (other.side == leader.side && other.commander && !other.killed) {
      table.warn("WW-4", other.name + " is already the army commander");
    }
  }
  return {};
}

ActionTypes leader_actions() {
  return {
      Describe<Risk>(kRisk, "Leader at risk", "The leader with {unit} is at risk", run_risk)
          .cites({"WW-31"})
          .fact(&Risk::unit, field::unit("unit", "Unit that was hit", FieldType::Role::any))
          .fact(&Risk::leader, field::leader("leader", "Which leader, if several"))
          .rolls({"risk", "Leader's dice", kD6})
          .outcome(field::flag("killed", "Killed"))
          .open_to_fallen(has_leader_at_risk)
          .offered(offer_the_risk)
          .owed_as("a roll for their leader")
          .done(),
      Describe<Rate>("rate", "Roll a leader's rating", "{leader} rolls for a rating", rate)
          .cites({"WW-4"})
          .fact(&Rate::leader, field::leader("leader", "Leader").in_role(FieldType::Role::actor))
          .rolls({.name = "roll", .label = "Rating die", .rolled_for = ""})
          .calculates(rating_field("Rating"))
          .outcome(rating_field("Rating"))
          .never_secret()
          .done(),
  };
}

}  // namespace adjutant::rules::washingtons_wars
