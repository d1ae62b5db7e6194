// The system that release 0.1.0 gave as its example in docs/adding-a-system.md. Never edit it: it
// stands for every system that was written that way.
#include "rules/describe.h"
#include "rules/table/table.h"

namespace adjutant::rules::ambuscade {
namespace {

struct Shoot {
  UnitId unit;
  UnitId target;
  bool cover = false;
};

Effects shoot(const Battle& battle, const Shoot& order, Table& table) {
  if (const auto stated = table.outcome("losses")) return {Losses{order.target, *stated}};
  const Unit& firer = battle[order.unit];
  const int dice = table.rule("dice", Sum{firer.figures, "one die a figure", "AM-1"});
  const int need = table.rule("need", [&] {
    return table.term({"aim", firer.type}).add_if(order.cover, 1, "cover", "AM-2");
  });
  return {Losses{order.target, table.successes("hit", {dice, kD6, at_least(need)})}};
}

}  // namespace

System system() {
  const FieldType type = field::choice("type", "Troop type", {"rangers", "levies"});
  const FieldType need = field::number("need", "Number needed", 1, 7).such_as({4, 5});
  System described{
      .name = "ambuscade",
      .label = "Ambuscade",
      .credit = "Made up for this manual",
      .rules = {{"AM-1", "Each figure rolls a d6."}, {"AM-2", "Cover adds 1 to the number."}},
      .unit_type = type,
      .phases =
          [](const Battle&) {
            return std::vector<std::string>{"move", "shoot"};
          },
      .charts = {{"aim", "Aim", "AM-1", type, std::nullopt, need}},
      .actions = {Describe<Shoot>("shoot", "Shoot", "{unit} shoot at {target}", shoot)
                      .cites({"AM-1", "AM-2"})
                      .in_phases({"shoot"})
                      .fact(&Shoot::unit, field::actor("Shooting unit"))
                      .fact(&Shoot::target, field::target("Target"))
                      .fact(&Shoot::cover, field::flag("cover", "In cover"))
                      .calculates(field::number("dice", "Dice", 0, kMaxDice))
                      .calculates(need)
                      .rolls({"hit", "To hit", kD6})
                      .outcome(field::number("losses", "Figures lost", 0, kMaxFigures))
                      .done()},
  };
  add_shared_verbs(described);
  return described;
}

}  // namespace adjutant::rules::ambuscade
