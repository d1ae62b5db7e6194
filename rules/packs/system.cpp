#include "rules/packs/system.h"

#include <algorithm>
#include <cstdint>

#include "rules/describe.h"
#include "rules/packs/actions.h"
#include "rules/packs/procedure.h"
#include "rules/victory.h"

namespace adjutant::rules::packs {
namespace {

using PackPtr = std::shared_ptr<const Pack>;

// What its line leaves out, a new unit has from its type.
void equip(const Pack& pack, Unit& unit) {
  const TroopType* type = find(pack.types, unit.type);
  for (const auto& [name, range] : pack.counters) {
    const int* own = type != nullptr ? find(type->counters, name) : nullptr;
    const int count = own != nullptr ? *own : range.start;
    if (count != 0) unit.counters[name] = count;
  }
  if (type == nullptr) return;
  const auto unless_stated = [&](std::string_view name, const Value& value) {
    if (!unit.traits->contains(name)) unit.traits.edit()[name] = value;
  };
  for (const auto& [name, value] : type->traits) unless_stated(name, value);
  if (!type->points_each) return;
  const std::int64_t points = std::int64_t{*type->points_each} * unit.full_strength();
  unless_stated(kPointsTrait, static_cast<int>(std::min<std::int64_t>(points, kMaxNumber)));
}

void equip_new_units(System& system, const PackPtr& pack) {
  ActionType& type = system.actions.at(&system.action(Verb::unit) - system.actions.data());
  type.rule = [pack, add = std::move(type.rule)](const Battle& battle, const Action& action,
                                                 Table& table) {
    Effects effects = add(battle, action, table);
    for (Effect& effect : effects) {
      if (auto* joins = std::get_if<Joins>(&effect)) equip(*pack, joins->unit);
    }
    return effects;
  };
}

Effects starting_counters(const Pack& pack, const Effects& so_far) {
  Effects effects;
  for (const auto& [name, range] : pack.side_counters) {
    if (range.start != 0) effects += Scores{so_far.first<SideSet>()->side.id, range.start, name};
  }
  return effects;
}

Effects new_turn(const Pack& pack, const Battle& battle, const Action& action, Table& table) {
  Effects effects;
  for (const Unit& unit : battle.units) {
    // Before the first turn that is logged, units are as the scribe has just described them.
    if (battle.turn == 0 || pack.each_unit.steps.empty() || unit.gone()) continue;
    Evaluator evaluator(pack, battle, &table);
    evaluator.add_input(evaluator.enlist(unit));
    effects += follow_steps(pack.each_unit, action, evaluator, table);
  }
  for (int side = 0; side < std::ssize(battle.sides) && !pack.each_side.steps.empty(); ++side) {
    Evaluator evaluator(pack, battle, &table);
    evaluator.add_input(side);
    effects += follow_steps(pack.each_side, action, evaluator, table);
  }
  return effects;
}

struct PlayerTurn {
  SideId side;
};

// The phases start again, and units forget what they did in the other player's turn.
Effects begin_player_turn(const Battle& battle, const PlayerTurn& order, Table& table) {
  if (battle.turn == 0) table.warn("", "The first turn has not begun");
  Effects effects{remember({}, kActiveSide, order.side.text)};
  if (battle.turn > 0 && battle.phase != kStartPhase) effects += PhaseBegins{kStartPhase};
  for (const Unit& unit : battle.units) {
    for (const auto& [name, memo] : unit.memory.memos) {
      if (memo.lasts == Lasts::turn) effects += Forgets{unit.id, name};
    }
  }
  return effects;
}

ActionType player_action() {
  return Describe<PlayerTurn>(kPlayerVerb, "Next player's turn", "The turn passes to {side}",
                              begin_player_turn)
      .fact(&PlayerTurn::side, field::side("side", "Whose turn it is"))
      .sees_hidden_units()
      .never_secret()
      .done();
}

}  // namespace

void add_rules(System& system, const PackPtr& pack) {
  for (std::size_t i = 0; i < pack->actions.size(); ++i) {
    const PackAction* own = &pack->actions[i];
    ActionType& type = system.actions.at(i);
    type.rule = [pack, own](const Battle& battle, const Action& action, Table& table) {
      return run_action(*pack, *own, battle, action, table);
    };
    if (!own->by_a_unit) continue;
    type.offer = [pack, own](const Battle& battle, const Unit& unit, const Unit* target) {
      return offer_action(*pack, *own, battle, unit, target);
    };
  }
  if (pack->player_turns) system.actions.push_back(player_action());
  add_shared_verbs(system);
  equip_new_units(system, pack);
  follow_up(system, Verb::side,
            [pack](const Battle&, const Action&, const Effects& so_far, Table&) {
              return starting_counters(*pack, so_far);
            });
  follow_up(system, Verb::turn,
            [pack](const Battle& battle, const Action& action, const Effects&, Table& table) {
              return new_turn(*pack, battle, action, table);
            });
}

}  // namespace adjutant::rules::packs
