// The rally phase: shedding disorder markers, and a leader's attempt to steady a unit.
#include <algorithm>

#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

// The battle, or one unit, has had this turn's marker taken off.
constexpr MemoKey<Mark> kMarkerShed{"marker-shed"};

bool is_shaken_or_broken(const Unit& unit) {
  return unit.status == kShaken || unit.status == kBroken;
}

// WW-29: its markers once the rally phase has taken its one.
int markers_after_shedding(const Battle& battle, const Unit& unit) {
  const bool done = battle.memory.has(kMarkerShed) || unit.memory.has(kMarkerShed);
  return std::max(unit[kDisorder] - (done ? 0 : 1), 0);
}

struct Rally {
  UnitId unit;
  std::optional<LeaderId> leader;
  bool markers_only = false;
  int other = 0;
};

Cell leader_cell(const Leader& leader, const char* column, Effects& effects, Table& table) {
  return {"leader", std::to_string(leader_rating(leader, effects, table)), column};
}

// WW-29
Effects remove_markers(const Unit& unit, int markers, const Leader& leader, Table& table) {
  Effects effects;
  int removed = 0;
  if (const auto stated = table.outcome("markers")) {
    removed = *stated;
  } else if (markers > 0) {
    removed = table.rule(
        "markers", [&] { return table.term(leader_cell(leader, "markers", effects, table)); });
  }
  effects += set_disorder(unit, markers - removed);
  return effects;
}

Sum rally_modifiers(const Unit& unit, const Leader& leader, int other, Effects& effects,
                    Table& table) {
  Sum sum = table.term(leader_cell(leader, "rally", effects, table));
  sum.add(table.term({"rally-rating", rating(unit, trait::kMorale)}));
  if (unit.casualties > 0) {
    sum.add(table.term({"rally-casualties", std::to_string(unit.casualties)}));
  }
  if (is_irregular(unit)) sum.add(table.term({"rally", "irregular"}));
  return sum.add_if(other != 0, other, "declared", "WW-30");
}

// WW-30
std::string roll_rally(const Battle& battle, const Rally& order, const Leader& leader,
                       Effects& effects, Table& table) {
  if (auto stated = table.outcome_word("result")) return *std::move(stated);
  const int modifier = table.rule("modifier", [&] {
    return rally_modifiers(battle[order.unit], leader, order.other, effects, table);
  });
  const int need = table.rule("need", Cell{"rally", "need"});
  const int dice = table.total("rally", 2, kD6);
  const int score =
      table.rule("score", Sum{dice, "the dice", "WW-30"}.add(modifier, "modifiers", "WW-30"));
  const bool high = battle.option_is("rally-roll", "high");
  if (high ? score >= need : score <= need) return "rallied";
  const int fatal = table.rule("fatal", Cell{"rally", "fatal"});
  return (high ? score <= fatal : score >= fatal) ? "leader-killed" : "failed";
}

Effects steady(const Battle& battle, const Rally& order, int markers, const Leader& leader,
               const Effects& so_far, Table& table) {
  const Unit& unit = battle[order.unit];
  Effects effects;
  const std::string result = roll_rally(battle, order, leader, effects, table);
  if (result != "rallied") {
    table.note("WW-30", unit, "stay {}", unit.status);
    if (result == "leader-killed") {
      effects += kill(after(after(battle, so_far), effects), leader, table);
    }
  } else if (unit.status == kBroken) {
    effects += Becomes{unit.id, kShaken};
  } else {
    effects += Becomes{unit.id, kDisordered};
    markers = std::max(markers, 1);  // for the next rally phase to take off
  }
  if (markers != unit[kDisorder]) effects += set_counter(unit.id, kDisorder, markers);
  return effects;
}

Effects rally(const Battle& battle, const Rally& order, Table& table) {
  const Unit& unit = battle[order.unit];
  const bool by_dice = is_shaken_or_broken(unit) && !order.markers_only;
  const RuleId rule = by_dice ? "WW-30" : "WW-29";
  if (unit.gone()) return {};
  if (!by_dice && unit.status != kDisordered && unit[kDisorder] <= 0) {
    table.bar(rule, unit, "have no need to rally");
    return {};
  }
  const std::vector<const Leader*> attached = attached_leaders(battle, unit);
  if (!order.leader && attached.empty()) {
    table.bar(rule, unit, "have no leader attached");
    return {};
  }
  const Leader& leader = order.leader ? battle[*order.leader] : *attached.front();
  if (leader.killed || leader.side != unit.side) {
    table.bar(rule, unit, "cannot be rallied by " + leader.name);
  }
  if (unit.memory.has(kRallied)) table.warn(rule, unit, "have had their rally this turn");

  if (table.abandoned()) return {};
  const int markers = markers_after_shedding(battle, unit);
  Effects effects{remember(unit.id, kRallied), remember(unit.id, kMarkerShed)};
  Leader joined = leader;
  if (leader.attached != unit.id && !leader.killed) {  // naming him says that he has joined them
    joined.attached = unit.id;
    effects += LeaderSet{joined};
  }
  effects += by_dice ? steady(battle, order, markers, joined, effects, table)
                     : remove_markers(unit, markers, joined, table);
  return effects;
}

}  // namespace

Effects shed_markers(const Battle& battle) {
  Effects effects;
  if (battle.turn == 0 || battle.memory.has(kMarkerShed)) return effects;
  for (const Unit& unit : battle.units) {
    if (unit.gone() || unit.memory.has(kMarkerShed)) continue;
    if (unit[kDisorder] > 0 || unit.status == kDisordered) {
      effects += set_disorder(unit, markers_after_shedding(battle, unit));
    }
  }
  return effects;
}

Effects begin_rally_phase(const Battle& battle) {
  Effects effects = shed_markers(battle);
  effects += remember({}, kMarkerShed);
  return effects;
}

ActionType rally_action() {
  const FieldType markers = field::number("markers", "Markers that the leader removes", 0, 20);
  return Describe<Rally>("rally", "Rally", "{unit} try to rally[ under {leader}]", rally)
      .cites({"WW-29", "WW-30"})
      .in_phases({"rally"})
      .fact(&Rally::unit, field::actor("Unit"))
      .fact(&Rally::leader,
            field::leader("leader", "Leader, if he joins them now").in_role(FieldType::Role::ally))
      .fact(&Rally::markers_only, field::flag("markers-only", "Only remove markers"))
      .fact(&Rally::other, modifier_field("other", "Other modifiers"))
      .asks(rating_decision())
      .calculates(markers)
      .calculates(field::number("modifier", "Modifiers", -100, 100))
      .calculates(field::number("need", "Score that rallies", -100, 100).or_more())
      .calculates(field::number("score", "Score", -100, 100))
      .calculates(field::number("fatal", "Score that kills the leader", -100, 100))
      .rolls({"rally", "Rally dice", kD6})
      .outcome(field::choice("result", "Result", {"rallied", "failed", "leader-killed"}))
      .outcome(markers)
      .done();
}

}  // namespace adjutant::rules::washingtons_wars
