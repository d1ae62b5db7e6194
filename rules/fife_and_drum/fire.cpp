// Musketry and artillery.
#include <fmt/core.h>

#include "rules/error.h"
#include "rules/fife_and_drum/fife_and_drum.h"

namespace adjutant::rules::fife_and_drum {
namespace {

struct Fire {
  UnitId unit;
  UnitId target;
  std::optional<std::string> target_class;
  std::optional<Distance> distance;
};

// The class that was declared this turn for skirmishers or a square, and the formation it was for.
constexpr MemoFamily<std::string> kClassIn{"class"};

// FD-11: the source gives no class to skirmishers or a square.
bool has_no_class(const Unit& target) {
  return formation(target) == "skirmish" || formation(target) == "square";
}

// FD-11: the target's class, when the volley does not declare it.
std::string class_of(const Battle& battle, const Unit& target, Table& table) {
  if (table.stated("target-class")) return table.choose("target-class", "FD-11");
  const std::string_view formed = formation(target);
  if (!has_no_class(target)) return formed == "line" ? "C" : "B";
  if (const auto declared = target.memory.get(kClassIn.of(formed))) return *declared;
  if (std::string usual = battle.option("unstated-class"); usual != "ask") return usual;
  return table.choose("target-class", "FD-11", {},
                      fmt::format("{} are {}. What class of target are they?", target.name,
                                  formed == "square" ? "in square" : "skirmishing"));
}

// Class A is not kept, since it depends on where the firer stands.
Effects remember_class(const Unit& target, const Fire& order, Table& table) {
  if (!has_no_class(target) || (!order.target_class && !table.stated("target-class"))) return {};
  const std::string declared =
      order.target_class ? *order.target_class : table.choose("target-class", "FD-11");
  if (declared == "A") return {};
  return remember(target.id, kClassIn.of(formation(target)), declared);
}

// FD-13
bool is_skirmish_fire(const Battle& battle, const Unit& firer, const Unit* target) {
  const Unit* skirmishers = battle.option_is("skirmish-rule", "target") ? target : &firer;
  return !is_gun(firer) && skirmishers != nullptr && formation(*skirmishers) == "skirmish";
}

bool at_short_range(const Unit& gun, const Fire& order, Table& table) {
  if (table.stated("range") || !order.distance || !gun.has(trait::kPounds)) {
    return table.choose("range", "FD-14") == "short";
  }
  const std::string piece = std::to_string(gun[trait::kPounds]) + "-pounder";
  if (order.distance->within(table.rule("short-range", Cell{"gun-range", piece, "short"}))) {
    return true;
  }
  if (!order.distance->within(table.rule("long-range", Cell{"gun-range", piece, "long"}))) {
    table.warn("FD-14", gun, "fire beyond their long range");
  }
  return false;
}

Sum dice_for(const Unit& firer, const Fire& order, bool skirmishing, Table& table) {
  if (skirmishing) return {firer.figures, "one die for each figure", "FD-13"};
  if (!is_gun(firer)) return one_die_in_four(firer.figures, "FD-12", table);
  const bool close = at_short_range(firer, order, table);
  return Sum{firer.figures, "one die for each crewman", "FD-14"}.add_if(close, firer.figures,
                                                                        "short range", "FD-14");
}

int roll_to_hit(const Battle& battle, const Fire& order, Table& table) {
  const Unit& firer = battle[order.unit];
  const Unit& target = battle[order.target];
  const bool skirmishing = is_skirmish_fire(battle, firer, &target);

  const int dice = table.rule("dice", [&] { return dice_for(firer, order, skirmishing, table); });
  if (dice == 0) {
    table.note("FD-12", firer, "are too few for a die");
    return 0;
  }
  const int need = table.rule("need", [&] {
    if (skirmishing) return Sum{2, "skirmishers", "FD-13"};
    const std::string column =
        order.target_class ? *order.target_class : class_of(battle, target, table);
    return number_needed(firer, {"fire", firer.type, column}, "fire", table);
  });
  return table.successes("hit", {dice, kD10, at_most(need)});
}

Effects fire(const Battle& battle, const Fire& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot fire on itself");
  const Unit& firer = battle[order.unit];
  if (firer.status == kRouted) table.bar("FD-22", firer, "are routed, and cannot fire");
  if (table.abandoned()) return {};
  if (firer.memory.has(kFired)) table.warn("FD-10", firer, "have already fired this turn");
  const Check* test = battle.owes(firer.id, "morale");
  if (test != nullptr && test->turn == battle.turn) {
    table.warn("FD-10", firer, "should test morale before they fire back");
  }
  Effects effects = take_turn(battle, firer, kFirstFire, "FD-10", table);

  const Unit& target = battle[order.target];
  const auto stated = table.outcome("losses");
  const Figures losses = stated ? *stated : roll_to_hit(battle, order, table);
  effects += take_casualties(target, losses);
  if (losses > 0 && target.memory.has(kTested) && battle.option_is("retest", "after-more-losses")) {
    effects += Owes{{target.id, "morale", "casualties", "FD-10"}};
  }
  effects += remember_class(target, order, table);
  effects += remember(firer.id, kFired);
  return effects;
}

Offer offer_fire(const Battle& battle, const Unit& unit, const Unit* target) {
  if (unit.status == kRouted || unit.memory.has(kFired) || is_friend(unit, target)) {
    return {Fit::never};
  }
  const bool skirmishing = is_skirmish_fire(battle, unit, target);
  const bool no_dice = !skirmishing && !is_gun(unit) && unit.figures < 4;
  Offer offer{no_dice ? Fit::seldom : Fit::usual, {"target-class"}};
  if (!is_gun(unit)) offer.omit.emplace_back("range");
  if (!is_gun(unit) || !unit.has(trait::kPounds)) offer.omit.emplace_back("distance");
  if (skirmishing) {
    offer.omit.emplace_back("class");
  } else if (target != nullptr) {
    const auto declared = target->memory.get(kClassIn.of(formation(*target)));
    if (declared) offer.known.emplace("class", *declared);
  }
  return offer;
}

}  // namespace

ActionType fire_action() {
  return Describe<Fire>("fire", "Fire", "{unit} fire on {target}", fire)
      .cites({"FD-10", "FD-11", "FD-12", "FD-13", "FD-14"})
      .in_phases({"fire"})
      .fact(&Fire::unit, field::actor("Firing unit"))
      .fact(&Fire::target, field::target("Target"))
      .fact(&Fire::target_class,
            field::choice("class", "Target: A flank or rear, B column, C line, D and E harder",
                          columns()))
      .fact(&Fire::distance, field::distance("distance", "Inches to a gun's target"))
      .asks(field::choice("range", "The gun's range", {"short", "long"}))
      .asks(field::choice("target-class", "The class of skirmishers or a square", columns()))
      .calculates(dice_field("dice", "Dice"))
      .calculates(need_field("need", "Number needed"))
      .calculates(field::number("short-range", "Short range", 0, 200))
      .calculates(field::number("long-range", "Long range", 0, 200))
      .rolls({"hit", "To hit", kD10})
      .outcome(losses_field("losses", "Figures lost"))
      .offered(offer_fire)
      .done();
}

}  // namespace adjutant::rules::fife_and_drum
