// Bringing sides, units, leaders and brigades to the table.
#include <fmt/core.h>

#include "rules/error.h"
#include "rules/shared_verbs/shared_verbs.h"
#include "rules/table/table.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

using Role = FieldType::Role;

struct NewSide {
  std::string id;
  std::optional<std::string> name;
  std::optional<std::string> player;
};

Effects add_side(const Battle& battle, const NewSide& order, Table&) {
  if (battle.find(SideId{order.id}) != nullptr) {
    throw Error("id", fmt::format("there is already a side {}", in_quotes(order.id)));
  }
  if (battle.sides.size() >= kMaxSides) {
    throw Error("", fmt::format("over the limit of {} sides a game", kMaxSides));
  }
  return {SideSet{{SideId{order.id}, order.name.value_or(order.id), order.player.value_or("")}}};
}

struct NewUnit {
  std::string id;
  SideId side;
  std::optional<std::string> name;
  std::string type;
  Figures figures = 0;
  std::optional<Figures> casualties;
  std::optional<std::string> status;
  std::optional<BrigadeId> brigade;
  std::optional<int> x;
  std::optional<int> y;
  int facing = 0;
  Named<Value> traits;
};

Effects add_unit(const Battle& battle, const NewUnit& order, Table& table) {
  Unit unit{.id = {order.id},
            .side = order.side,
            .name = order.name.value_or(order.id),
            .type = order.type,
            .figures = order.figures,
            .casualties = order.casualties.value_or(0),
            .status = order.status ? lower(*order.status) : kGood,
            .status_since = battle.turn,
            .brigade = order.brigade.value_or(BrigadeId{}),
            .traits = CopyOnWrite<NameMap<Value>>(order.traits)};
  check_room_for(battle, unit.id, "id");
  if (order.x.has_value() != order.y.has_value()) throw Error("x", "a position needs both x and y");
  if (order.facing != 0 && !order.x) {
    throw Error("facing", "a facing needs a position: give x and y");
  }
  if (order.x && order.y) unit.position = {*order.x, *order.y, order.facing};
  if (unit.brigade && battle[unit.brigade].side != unit.side) {
    table.warn("", unit, "are in a brigade of another side");
  }
  return {Joins{std::move(unit)}};
}

// A new leader or brigade needs a side. One that is there already is changed.
template <class T>
T found_or_new(const Battle& battle, const Id<T>& id, const std::optional<SideId>& side,
               std::size_t how_many) {
  const T* known = battle.find(id);
  if (known == nullptr && !side) throw Error("side", "a new leader or brigade needs its side");
  if (known == nullptr && how_many >= kMaxUnits) {
    throw Error("", fmt::format("over the limit of {} leaders or brigades a game", kMaxUnits));
  }
  T subject = known != nullptr ? *known : T{.id = id, .name = id.text};
  subject.side = side.value_or(subject.side);
  return subject;
}

struct LeaderOrder {
  std::string id;
  std::optional<SideId> side;
  std::optional<std::string> name;
  std::optional<int> rating;
  std::optional<bool> commander;
  std::optional<UnitId> attach;
  bool detach = false;
  std::optional<bool> killed;
};

Effects set_leader(const Battle& battle, const LeaderOrder& order, Table& table) {
  if (order.attach && order.detach) throw Error("detach", "give attach or detach, not both");
  Leader leader = found_or_new(battle, LeaderId{order.id}, order.side, battle.leaders.size());
  leader.name = order.name.value_or(leader.name);
  if (order.rating) leader.rating = order.rating;
  leader.commander = order.commander.value_or(leader.commander);
  leader.killed = order.killed.value_or(leader.killed);
  leader.attached = order.detach ? UnitId{} : order.attach.value_or(leader.attached);
  if (order.attach && battle[*order.attach].side != leader.side) {
    table.warn("", battle[*order.attach], "are on another side");
  }
  return {LeaderSet{std::move(leader)}};
}

struct BrigadeOrder {
  std::string id;
  std::optional<SideId> side;
  std::optional<std::string> name;
  std::optional<LeaderId> leader;
  std::vector<UnitId> units;
};

Effects set_brigade(const Battle& battle, const BrigadeOrder& order, Table& table) {
  Brigade brigade = found_or_new(battle, BrigadeId{order.id}, order.side, battle.brigades.size());
  brigade.name = order.name.value_or(brigade.name);
  brigade.leader = order.leader.value_or(brigade.leader);
  Effects effects{BrigadeSet{brigade}};
  for (const UnitId& unit : order.units) {
    if (battle[unit].side != brigade.side) table.warn("", battle[unit], "are on another side");
    effects += Assigned{unit, brigade.id};
  }
  return effects;
}

struct Reveal {
  std::string unit;  // not a UnitId, whose refusal would suggest the nearest hidden unit
};

Effects reveal(const Battle& battle, const Reveal& order, Table& table) {
  const Unit* found = battle.find(UnitId{order.unit});
  if (found == nullptr) throw Error("unit", fmt::format("unknown unit {}", in_quotes(order.unit)));
  Unit unit = *found;
  if (!unit.audience.secret()) {
    table.warn("", unit, "are not hidden");
    return {};
  }
  unit.audience = {};
  Effects effects{Joins{unit}};
  // Owed afresh, for those who could not see the checks arise.
  Effects afresh;
  for (const Check& check : battle.owed) {
    if (check.unit != unit.id) continue;
    effects += Settles{unit.id, check.verb, check.cause};
    afresh += Owes{check};
  }
  effects += afresh;
  return effects;
}

}  // namespace

ActionTypes muster_verbs(const System& system) {
  const FieldType id = field::word("id", "Short name");
  const FieldType name = field::text("name", "Full name");
  const FieldType side = field::side("side", "Side");
  return {
      Describe<NewSide>("side", "Add a side", "New side: {id}[, played by {player}]", add_side)
          .fact(&NewSide::id, id)
          .fact(&NewSide::name, name)
          .fact(&NewSide::player, field::text("player", "Who plays it and rolls its dice"))
          .umpire_only()
          .never_secret()
          .done(),
      Describe<NewUnit>("unit", "Add a unit", "New unit for {side}", add_unit)
          .fact(&NewUnit::id, id)
          .fact(&NewUnit::side, side)
          .fact(&NewUnit::name, name)
          .fact(&NewUnit::type, system.unit_type)
          .fact(&NewUnit::figures, field::number("figures", "Figures", 1, kMaxFigures))
          .facts(&NewUnit::traits, trait_fields_of(system))
          .fact(&NewUnit::brigade, field::brigade("brigade", "Brigade"))
          .fact(&NewUnit::x, x_field())
          .fact(&NewUnit::y, y_field())
          .fact(&NewUnit::facing, facing_field().or_else(0))
          .fact(&NewUnit::casualties,
                field::number("casualties", "Figures already lost, besides those", 0, kMaxFigures))
          .fact(&NewUnit::status, status_field(system))
          .umpire_only()
          .done(),
      Describe<LeaderOrder>("leader", "Add or change a leader", "Leader", set_leader)
          .fact(&LeaderOrder::id, id)
          .fact(&LeaderOrder::side, side.in_role(Role::actor))
          .fact(&LeaderOrder::name, name)
          .fact(&LeaderOrder::rating, field::number("rating", "Rating", -20, 20))
          .fact(&LeaderOrder::commander, field::flag("commander", "Commands the whole side"))
          .fact(&LeaderOrder::attach, field::unit("attach", "Joins this unit", Role::ally))
          .fact(&LeaderOrder::detach, field::flag("detach", "Leaves the unit"))
          .fact(&LeaderOrder::killed, field::flag("killed", "Killed"))
          .never_secret()
          .done(),
      Describe<BrigadeOrder>("brigade", "Add or change a brigade", "Brigade[ under {leader}]",
                             set_brigade)
          .fact(&BrigadeOrder::id, id)
          .fact(&BrigadeOrder::side, side)
          .fact(&BrigadeOrder::name, name)
          .fact(&BrigadeOrder::leader, field::leader("leader", "Leader"))
          .fact(&BrigadeOrder::units, field::units("units", "Units that join it", Role::any))
          .umpire_only()
          .never_secret()
          .done(),
      Describe<Reveal>("reveal", "Reveal a hidden unit", "{unit} are revealed", reveal)
          .fact(&Reveal::unit, field::actor("Hidden unit"))
          .sees_hidden_units()
          .never_secret()
          .done(),
  };
}

}  // namespace adjutant::rules
