// What calls for a morale check, the leader's roll, the figure check and rallying.
#include <fmt/core.h>

#include <algorithm>

#include "rules/among.h"
#include "rules/colonial_wars/colonial_wars.h"
#include "rules/text.h"

namespace adjutant::rules::colonial_wars {
namespace {

using Causes = std::vector<std::string>;

// The five of CW-23, and the check that CW-7 calls for.
Causes all_causes() { return {"surrounded", "closing", "casualties", "cannon", "losses", "woods"}; }

// Each once, in their usual order.
Causes together(const Causes& some, const Causes& more) {
  Causes causes = all_causes();
  std::erase_if(causes,
                [&](const std::string& one) { return !among(one, some) && !among(one, more); });
  return causes;
}

// One check may stand for several causes: "casualties, losses".
Causes owed_causes(const Battle& battle, const Unit& unit) {
  Causes causes;
  for (const Check& check : battle.owed) {
    if (check.unit != unit.id || check.verb != "morale") continue;
    causes = together(causes, split(check.cause, ","));
  }
  return causes;
}

// Replaces whatever morale checks the unit owes.
Effects owe_exactly(const Battle& battle, const Unit& unit, const Causes& causes) {
  Effects effects;
  if (battle.owes(unit.id, "morale") != nullptr) effects += Settles{unit.id, "morale"};
  if (causes.empty()) return effects;
  const bool apart = battle.option("causes") == "separate-checks";
  for (const std::string& cause : apart ? causes : Causes{join(causes, ", ")}) {
    effects += Owes{{unit.id, "morale", cause, cause == "woods" ? "CW-7" : "CW-23"}};
  }
  return effects;
}

// CW-23
bool reaches_threshold(const Unit& unit, Figures losses) {
  const auto reached = [&](int percent) {
    const int threshold = percent * unit.full_strength();
    return 100 * unit.casualties < threshold && 100 * (unit.casualties + losses) >= threshold;
  };
  return reached(20) || reached(30) || reached(50);
}

Effects remove(const Unit& unit, const Mix& fallen) {
  if (fallen.total() == 0) return {};
  const int lost = std::min(unit.memory.number(kLost) + fallen.total(), kMaxNumber);
  Effects effects{Losses{unit.id, fallen.total()}, Remembers{unit.id, kLost, lost}};
  effects += set_roster(unit, roster(unit) - fallen);
  return effects;
}

// Removes the figures. The check is for `causes`, and for any threshold that the losses reach.
Effects lose(const Battle& battle, const Unit& unit, const Mix& fallen, Causes causes) {
  if (reaches_threshold(unit, fallen.total())) causes.emplace_back("losses");
  Effects effects = remove(unit, fallen);
  effects += owe_morale(battle, unit, causes);
  return effects;
}

struct Test {
  UnitId unit;
  Causes causes;
  bool outnumbered = false;
  bool low_ammunition = false;
  bool cut_off = false;
  std::optional<std::string> defending;
};

// CW-24
Sum base_number(const Unit& unit) {
  static const Named<int> kNumbers{{"seasoned-regulars", 3}, {"rangers", 3},      {"regulars", 4},
                                   {"woodsmen", 4},          {"good-militia", 4}, {"militia", 5},
                                   {"indians", 5},           {"other", 6}};
  const std::string troops = morale_class(unit);
  return {kNumbers.at(troops), troops, "CW-24"};
}

// CW-25
Sum for_losses(const Battle& battle, const Unit& unit) {
  const Figures full = std::max(unit.full_strength(), 1);
  const bool over_half = 2 * unit.casualties > full;
  const bool replaced = over_half && battle.option("heavy-losses") == "instead";
  const int tenths = 10 * std::min(unit.memory.number(kLost), full) / full;
  const int each_tenth = battle.option("turn-losses") == "harder" ? 1 : -1;
  return Sum{}
      .add_if(4 * unit.casualties > full && !replaced, 1, "losses over 25%", "CW-25")
      .add_if(over_half, 1, "losses over 50%", "CW-25")
      .add_if(tenths > 0, each_tenth * tenths, "tenths lost this turn", "CW-25");
}

// CW-25
Sum for_circumstances(const Unit& unit, const Test& order, bool closing) {
  const bool native = is_native(unit);
  const bool european = people_of(unit) == "european";
  const bool hardened =
      among(morale_class(unit), {"seasoned-regulars", "regulars", "rangers", "woodsmen"});
  return Sum{}
      .add_if(order.outnumbered, 1, "outnumbered two to one", "CW-25")
      .add_if(order.low_ammunition, 1, "low on ammunition", "CW-25")
      .add_if(order.cut_off && european, -2, "Europeans cut off", "CW-25")
      .add_if(order.cut_off && native, 2, "natives cut off", "CW-25")
      .add_if(native && order.defending == "village", -2, "defending their village", "CW-25")
      .add_if(!native && order.defending == "structure", -2, "in a secure structure", "CW-25")
      .add_if(closing && native, -4, "natives closing", "CW-25")
      .add_if(closing && european && !hardened, 2, "Europeans closing", "CW-25");
}

bool leader_passes(const Battle& battle, const Test& order, const Causes& causes, bool rallying,
                   Table& table) {
  if (const auto stated = table.outcome_word("passed")) return *stated == "yes";
  const Unit& unit = battle[order.unit];
  Sum number = base_number(unit);
  number.add(for_losses(battle, unit))
      .add(for_circumstances(unit, order, among("closing", causes)))
      .add_if(rallying, battle.option("rally") == "harder" ? 1 : -1, "rallying", "CW-25");
  const int need = table.rule("need", number);
  return table.successes("test", {1, leaders_die(unit), at_least(need)}) > 0;
}

// CW-26. The officers are taken to be the unit's best figures.
Mix figure_check(const Unit& unit, Table& table) {
  const Mix all = roster(unit);
  const Mix men = all - all.best(unit.number("officers"));
  Mix deserters;
  if (const std::optional<int> stated = table.outcome("deserters")) {
    if (*stated > men.total()) {
      table.warn("CW-26", unit, fmt::format("have only {} who could desert", men.total()));
    }
    deserters = chosen(unit, men, *stated, "falls", table);
  } else {
    for (const Die die : kQualityDice) {
      if (men[die] == 0) continue;
      const std::string step = step_for("desert", men, die, table);
      deserters[die] = table.successes(step, {men[die], die, exactly(1)});
    }
  }
  if (deserters.total() > 0) {
    table.note("CW-26", unit, "lose " + counted(deserters.total(), "deserter", "deserters"));
  }
  return deserters;
}

// CW-23
Effects break_and_run(const Unit& unit, const Causes& causes, Table& table) {
  Effects effects;
  if (among("cannon", causes)) {
    table.note("CW-23", unit, "run a full move, and then try to rally");
    effects += Owes{{unit.id, "rally", "cannon", "CW-23"}};
  }
  if (among("losses", causes))
    table.note("CW-23", unit, "retreat a full move a turn until rallied");
  if (unit.number("officers") > 0) table.note("CW-26", unit, "have officers, who never rout");
  if (unit.gone()) return effects;

  if (unit.status == kDisordered) effects += Remembers{unit.id, kAlsoDisordered, 1, Lasts::game};
  const bool retreats = among("losses", causes) || unit.status == kRetreating;
  effects += {Becomes{unit.id, retreats ? kRetreating : kRunning}, Settles{unit.id, "melee"}};
  return effects;
}

// CW-23
Effects suffer(const Battle& battle, const Unit& unit, const Causes& causes, Table& table) {
  Effects effects;
  const bool breaks = among("cannon", causes) || among("losses", causes);
  if (among("casualties", causes)) table.note("CW-23", unit, "seek cover one move back");
  if (breaks) effects += break_and_run(unit, causes, table);
  if (breaks || among("casualties", causes)) effects += Remembers{unit.id, kGaveGround};
  if (among("surrounded", causes)) {
    table.note("CW-23", unit, "count as d6 figures in their next " + battle.option("next-round"));
    effects += {CounterSet{unit.id, kSurrounded, surrounded_by_turns(battle) ? 2 : 1},
                Forgets{unit.id, kFoughtSurrounded}};
  }
  if (among("closing", causes)) {
    table.note("CW-23", unit, "halt at close musket range, 6 inches from the enemy");
    effects += {Settles{unit.id, "melee"}, Forgets{unit.id, kChargeBonus}};
  }
  return effects;
}

// The causes that this check answers. Only the table can show two of them, so those are declared.
Causes causes_tested(const Battle& battle, const Test& order, const Causes& owed, Table& table) {
  const Unit& unit = battle[order.unit];
  const auto holds = [&](const std::string& cause) {
    return cause == "surrounded" || cause == "closing" || among(cause, owed);
  };
  if (order.causes.empty() && owed.empty()) table.bar("CW-23", unit, "owe no morale check");
  if (!order.causes.empty() && std::none_of(order.causes.begin(), order.causes.end(), holds)) {
    table.bar("CW-23", unit, "owe no morale check for " + join(order.causes, " or "));
  }
  if (battle.option("causes") == "one-check") return together(order.causes, owed);
  return order.causes.empty() && !owed.empty() ? Causes{owed.front()} : order.causes;
}

Effects test_morale(const Battle& battle, const Test& order, Table& table) {
  const Unit& unit = battle[order.unit];
  Causes owed = owed_causes(battle, unit);
  const Causes causes = causes_tested(battle, order, owed, table);
  std::erase_if(owed, [&](const std::string& cause) { return among(cause, causes); });

  const bool passed = leader_passes(battle, order, causes, false, table);
  table.note("CW-24", unit, passed ? "pass" : "fail");
  Effects effects;
  if (among("closing", causes))
    effects += Remembers{unit.id, kClosing, passed ? "passed" : "failed"};
  if (!passed) {
    effects += suffer(battle, unit, causes, table);
    const Mix deserters = figure_check(unit, table);
    effects += remove(unit, deserters);
    if (reaches_threshold(unit, deserters.total())) owed = together(owed, {"losses"});
  }
  effects += owe_exactly(battle, unit, owed);
  return effects;
}

Effects rally(const Battle& battle, const Test& order, Table& table) {
  const Unit& unit = battle[order.unit];
  Effects effects{Settles{unit.id, "rally"}};
  if (!has_bad_morale(unit)) {
    if (battle.owes(unit.id, "rally") == nullptr) table.bar("CW-23", unit, "have no need to rally");
    return effects;
  }
  if (leader_passes(battle, order, {}, true, table)) {
    effects += {Becomes{unit.id, is_disordered(unit) ? kDisordered : kGood},
                Forgets{unit.id, kAlsoDisordered}};
    return effects;
  }
  table.note("CW-23", unit, "fail to rally");
  if (battle.option("failed-rally") == "figure-check") {
    const Mix deserters = figure_check(unit, table);
    effects += lose(battle, unit, deserters, {});
  }
  return effects;
}

ActionType with_the_roll(Describe<Test> action) {
  return action.cites({"CW-23", "CW-24", "CW-25", "CW-26"})
      .fact(&Test::outnumbered, field::flag("outnumbered", "Outnumbered two to one"))
      .fact(&Test::low_ammunition, field::flag("low-ammunition", "Low on ammunition"))
      .fact(&Test::cut_off, field::flag("cut-off", "Cut off"))
      .fact(&Test::defending, field::choice("defending", "Defending", {"structure", "village"}))
      .asks(mix_field("falls", "Who deserts, if only their number is given"))
      .calculates(need_field("need", "Number needed"))
      .rolls({"test", "Leader's roll", std::nullopt, "pass", "passes"})
      .rolls(quality_step("desert", "Figure check", "deserter", "deserters"))
      .outcome(field::flag("passed", "The leader passed"))
      .outcome(losses_field("deserters", "Deserters"))
      .done();
}

}  // namespace

Effects owe_morale(const Battle& battle, const Unit& unit, const std::vector<std::string>& causes) {
  if (causes.empty()) return {};
  return owe_exactly(battle, unit, together(owed_causes(battle, unit), causes));
}

bool surrounded_by_turns(const Battle& battle) { return battle.option("next-round") == "turn"; }

Mix dice_of(const Battle& battle, const Unit& unit, const Mix& figures, bool in_melee,
            Table& table) {
  const int marker = unit.counter(kSurrounded);
  const bool cowed = surrounded_by_turns(battle) ? marker == 1 : in_melee && marker > 0;
  if (!cowed) return figures;
  table.note("CW-23", unit, "were surrounded, and count as d6 figures");
  return {figures.total(), kD6};
}

void check_closed(const Battle& battle, const Unit& unit, Table& table) {
  if (unit.memory.word(kClosing) == "failed") {
    table.bar("CW-23", unit, "have refused to close");
  } else if (among("closing", owed_causes(battle, unit))) {
    table.warn("CW-23", unit, "should check morale before they close");
  }
}

Effects take_casualties(const Battle& battle, const Unit& unit, const Mix& fallen, Table& table,
                        std::vector<std::string> causes) {
  const bool steady = in_close_order(unit) && unit.status == kGood;
  if (fallen.total() > 0) {
    if (!steady) causes.emplace_back("casualties");
    if (roster(unit).mixed()) table.note("CW-1", unit, "lose " + spell(fallen));
  }
  return lose(battle, unit, fallen, std::move(causes));
}

std::vector<ActionType> morale_actions() {
  return {
      with_the_roll(Describe<Test>("morale", "Morale check", "{unit} check morale", test_morale)
                        .fact(&Test::unit, field::actor("Unit"))
                        .fact(&Test::causes,
                              field::choices("cause", "Cause, if not already owed", all_causes()))),
      with_the_roll(Describe<Test>("rally", "Rally", "{unit} try to rally", rally)
                        .fact(&Test::unit, field::actor("Unit"))),
  };
}

}  // namespace adjutant::rules::colonial_wars
