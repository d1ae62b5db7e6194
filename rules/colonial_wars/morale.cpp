// What calls for a morale check, the leader's roll, the figure check and rallying.
#include <algorithm>
#include <array>

#include "rules/among.h"
#include "rules/colonial_wars/known.h"
#include "rules/colonial_wars/melee.h"
#include "rules/colonial_wars/spent.h"
#include "rules/fight.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::rules::colonial_wars {
namespace {

using Causes = std::vector<std::string>;

constexpr const char* kOnlyOfficers = "have only officers left, who never rout";

// The five of CW-23, and the check that CW-7 calls for.
constexpr std::array<std::string_view, 6> kCauses{"surrounded", "closing", "casualties",
                                                  "cannon",     "losses",  "woods"};

// Each once, in their usual order.
Causes together(const Causes& some, const Causes& more) {
  Causes causes;
  causes.reserve(some.size() + more.size());
  for (const std::string_view cause : kCauses) {
    if (causes.size() == some.size() + more.size()) break;
    if (among(cause, some) || among(cause, more)) causes.emplace_back(cause);
  }
  return causes;
}

// One check may stand for several causes: "casualties, losses".
Causes owed_causes(const Battle& battle, const Unit& unit) {
  Causes causes;
  for (const Check& check : battle.owed) {
    if (check.unit != unit.id || check.verb != "morale") continue;
    causes = together(causes, check.causes());
  }
  return causes;
}

// Replaces whatever morale checks the unit owes.
Effects owe_exactly(const Battle& battle, const Unit& unit, const Causes& causes) {
  Effects effects;
  if (battle.owes(unit.id, "morale") != nullptr) effects += Settles{unit.id, "morale"};
  if (causes.empty()) return effects;
  const bool apart = battle.option_is("causes", "separate-checks");
  const auto owe = [&](const std::string& cause) {
    effects += Owes{{unit.id, "morale", cause, cause == "woods" ? "CW-7" : "CW-23"}};
  };
  if (apart) {
    for (const std::string& cause : causes) owe(cause);
  } else {
    owe(Check::cause_of(causes));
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

Effects remove(const Unit& unit, const Mix& fallen, Table& table) {
  if (fallen.total() == 0) return {};
  const int lost = std::min(unit.memory[kLost] + fallen.total(), kMaxNumber);
  Effects effects{Losses{unit.id, fallen.total()}, remember(unit.id, kLost, lost)};
  effects += set_roster(unit, roster(unit) - fallen);
  effects += spent_after_losing(unit, fallen);
  effects += fled_after_losing(unit, fallen);
  if (has_bad_morale(unit)) effects += officers_stand(changed(unit, effects), table);
  return effects;
}

// Removes the figures. The check is for `causes`, and for any threshold that the losses reach.
Effects lose(const Battle& battle, const Unit& unit, const Mix& fallen, Causes causes,
             Table& table) {
  if (reaches_threshold(unit, fallen.total())) causes.emplace_back("losses");
  Effects effects = remove(unit, fallen, table);
  effects += owe_morale(battle, unit, causes);
  return effects;
}

struct Test {
  UnitId unit;
  Causes causes;
  std::optional<bool> outnumbered;
  std::optional<bool> low_ammunition;
  std::optional<bool> cut_off;
  std::optional<std::string> defending;
  std::vector<UnitId> against;
};

// Being surrounded is being cut off, for this check and the rest of the turn.
std::optional<bool> declared_cut_off(const Test& order, const Causes& causes) {
  return among("surrounded", causes) ? std::optional(true) : order.cut_off;
}

Effects keep_facts(const Unit& unit, const Test& order, const Causes& causes) {
  Effects effects = known::keep(unit, known::kOutnumbered, order.outnumbered);
  effects += known::keep(unit, known::kLowAmmunition, order.low_ammunition);
  effects += known::keep(unit, known::kCutOff, declared_cut_off(order, causes));
  effects += known::keep(unit, known::kDefending, order.defending);
  return effects;
}

// CW-25: unless it is declared, a unit that is closing is measured against its target.
bool is_outnumbered(const Battle& battle, const Unit& unit, const Test& order, bool closing) {
  if (order.outnumbered) return *order.outnumbered;
  if (const std::optional<bool> said = unit.memory.get(known::kOutnumbered)) return *said;
  if (!closing) return false;
  std::vector<UnitId> targets = order.against;
  const Check* charge = battle.owes(unit.id, "melee");
  if (targets.empty() && charge != nullptr) targets.push_back(charge->target);
  Figures enemies = 0;
  for (const UnitId& id : targets) {
    const Unit* target = battle.find(id);
    if (target != nullptr && !target->gone()) enemies += target->figures;
  }
  return enemies >= 2 * unit.figures;
}

// CW-24
Sum base_number(const Unit& unit) {
  static const NameMap<int> kNumbers{{"seasoned-regulars", 3}, {"rangers", 3},      {"regulars", 4},
                                     {"woodsmen", 4},          {"good-militia", 4}, {"militia", 5},
                                     {"indians", 5},           {"other", 6}};
  const std::string_view troops = morale_class(unit);
  return {kNumbers.at(troops), in_words(troops), "CW-24"};
}

// CW-25
Sum for_losses(const Battle& battle, const Unit& unit) {
  const Figures full = std::max(unit.full_strength(), 1);
  const bool over_half = 2 * unit.casualties > full;
  const bool replaced = over_half && battle.option_is("heavy-losses", "instead");
  const int tenths = 10 * std::min(unit.memory[kLost], full) / full;
  const int each_tenth = tenths > 0 && battle.option_is("turn-losses", "harder") ? 1 : -1;
  return Sum{}
      .add_if(4 * unit.casualties > full && !replaced, 1, "losses over 25%", "CW-25")
      .add_if(over_half, 1, "losses over 50%", "CW-25")
      .add_if(tenths > 0, each_tenth * tenths, "tenths lost this turn", "CW-25");
}

// CW-25
Sum for_circumstances(const Battle& battle, const Unit& unit, const Test& order,
                      const Causes& causes) {
  const bool closing = among("closing", causes);
  const bool native = is_native(unit);  // settlers count as Europeans
  const bool cut_off = declared_cut_off(order, causes).value_or(unit.memory[known::kCutOff]);
  const bool surrounded = among("surrounded", causes);
  const std::string defending = order.defending.value_or(unit.memory[known::kDefending]);
  const bool wavering =
      closing && !native &&
      !among(morale_class(unit), {"seasoned-regulars", "regulars", "rangers", "woodsmen"});
  return Sum{}
      .add_if(is_outnumbered(battle, unit, order, closing), 1, "outnumbered two to one", "CW-25")
      .add_if(order.low_ammunition.value_or(unit.memory[known::kLowAmmunition]), 1,
              "low on ammunition", "CW-25")
      .add_if(cut_off && !native, -2, surrounded ? "Europeans surrounded" : "Europeans cut off",
              "CW-25")
      .add_if(cut_off && native, 2, surrounded ? "natives surrounded" : "natives cut off", "CW-25")
      .add_if(native && defending == "village", -2, "defending their village", "CW-25")
      .add_if(!native && defending == "structure", -2, "in a secure structure", "CW-25")
      .add_if(closing && native, -4, "natives closing", "CW-25")
      .add_if(wavering, 2, "Europeans closing", "CW-25");
}

bool leader_passes(const Battle& battle, const Unit& unit, const Test& order, const Causes& causes,
                   bool rallying, Table& table) {
  if (const auto stated = table.outcome_word("passed")) return *stated == "yes";
  Sum number = base_number(unit);
  number.add(for_losses(battle, unit)).add(for_circumstances(battle, unit, order, causes));
  if (rallying) number.add(battle.option_is("rally", "harder") ? 1 : -1, "rallying", "CW-25");
  const int need = table.rule("need", number);
  const Die die = leaders_die(battle, unit, "test", table);
  return table.successes("test", {1, die, at_least(need)}) > 0;
}

// CW-26. The officers are taken to be the unit's best figures.
Mix figure_check(const Battle& battle, const Unit& unit, Table& table) {
  const Mix all = roster(unit);
  const Mix men = all - all.best(unit[trait::kOfficers]);
  Mix deserters;
  if (const std::optional<int> stated = table.outcome("deserters")) {
    if (*stated > men.total()) {
      table.warn("CW-26", unit, "have only {} who could desert", men.total());
    }
    deserters = chosen(unit, men, *stated, "falls", table);
  } else {
    deserters = figures_that_roll(battle, unit, men, "desert", exactly(1), true, table);
  }
  if (deserters.total() > 0 && table.wants_working()) {
    table.note("CW-26", unit, "lose " + counted(deserters.total(), "deserter", "deserters"));
  }
  return deserters;
}

bool only_officers_left(const Unit& unit) {
  return unit.figures > 0 && unit.figures <= unit[trait::kOfficers];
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
  if (unit[trait::kOfficers] > 0) table.note("CW-26", unit, "have officers, who never rout");
  if (unit.gone()) return effects;

  if (unit.status == kDisordered) effects += remember(unit.id, kAlsoDisordered);
  const bool retreats = among("losses", causes) || unit.status == kRetreating;
  effects += {Becomes{unit.id, retreats ? kRetreating : kRunning}, Settles{unit.id, "melee"}};
  return effects;
}

// CW-23
Effects suffer(const Battle& battle, const Unit& unit, const Causes& causes, Table& table) {
  Effects effects;
  const bool routed = among("cannon", causes) || among("losses", causes);
  const bool breaks = routed && !only_officers_left(unit);
  if (among("casualties", causes)) table.note("CW-23", unit, "seek cover one move back");
  if (breaks) effects += break_and_run(unit, causes, table);
  if (routed && !breaks) table.note("CW-26", unit, kOnlyOfficers);
  if (breaks || among("casualties", causes)) {
    effects += remember(unit.id, kGaveGround);
    if (unit.memory.has(kFellBack)) effects += forget(unit.id, kFellBack);
    effects += known::leave_position(unit);
  }
  if (among("surrounded", causes)) effects += panic(battle, unit, table);
  if (among("closing", causes)) {
    table.note("CW-23", unit, "halt at close musket range, 6 inches from the enemy");
    effects += {Settles{unit.id, "melee"}, forget(unit.id, kChargeBonus)};
  }
  return effects;
}

// The causes that this check answers. Only the table can show two of them, so those are declared.
Causes causes_tested(const Battle& battle, const Unit& unit, const Test& order, const Causes& owed,
                     Table& table) {
  const auto holds = [&](const std::string& cause) {
    return cause == "surrounded" || cause == "closing" || among(cause, owed);
  };
  if (order.causes.empty() && owed.empty()) table.bar("CW-23", unit, "owe no morale check");
  if (!order.causes.empty() && std::none_of(order.causes.begin(), order.causes.end(), holds)) {
    table.bar("CW-23", unit, "owe no morale check for " + join(order.causes, " or "));
  }
  if (battle.option_is("causes", "one-check")) return together(order.causes, owed);
  return order.causes.empty() && !owed.empty() ? Causes{owed.front()} : order.causes;
}

Effects test_morale(const Battle& battle, const Test& order, Table& table) {
  const Unit& unit = battle[order.unit];
  Causes owed = owed_causes(battle, unit);
  const Causes causes = causes_tested(battle, unit, order, owed, table);
  if (table.abandoned()) return {};
  std::erase_if(owed, [&](const std::string& cause) { return among(cause, causes); });

  const bool passed = leader_passes(battle, unit, order, causes, false, table);
  table.note("CW-24", unit, passed ? "pass" : "fail");
  Effects effects = keep_facts(unit, order, causes);
  if (among("closing", causes))
    effects += remember(unit.id, kClosing, passed ? "passed" : "failed");
  if (!passed) {
    std::optional<Unit> informed;
    const Unit& now = effects.empty() ? unit : informed.emplace(changed(unit, effects));
    Effects suffered = suffer(battle, now, causes, table);
    const Mix deserters = figure_check(battle, unit, table);
    if (deserters.total() > 0) {
      suffered += remove(changed(now, suffered), deserters, table);
    }
    effects += std::move(suffered);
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
  effects += keep_facts(unit, order, {});
  if (leader_passes(battle, unit, order, {}, true, table)) {
    effects += {Becomes{unit.id, is_disordered(unit) ? kDisordered : kGood},
                forget(unit.id, kAlsoDisordered)};
    return effects;
  }
  table.note("CW-23", unit, "fail to rally");
  if (battle.option_is("failed-rally", "figure-check")) {
    const Mix deserters = figure_check(battle, unit, table);
    effects += lose(battle, unit, deserters, {}, table);
  }
  return effects;
}

ActionType with_the_roll(Describe<Test> action) {
  return action.cites({"CW-23", "CW-24", "CW-25", "CW-26"})
      .fact(&Test::outnumbered, field::flag("outnumbered", "Outnumbered two to one"))
      .fact(&Test::low_ammunition, field::flag("low-ammunition", "Low on ammunition"))
      .fact(&Test::cut_off, field::flag("cut-off", "Cut off"))
      .fact(&Test::defending,
            field::choice("defending", "Defending", {"structure", "village", "nothing"}))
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

bool owes_check_for(const Battle& battle, const Unit& unit, std::string_view cause) {
  return among(cause, owed_causes(battle, unit));
}

Effects officers_stand(const Unit& unit, Table& table) {
  if (!has_bad_morale(unit) || !only_officers_left(unit)) return {};
  table.note("CW-26", unit, kOnlyOfficers);
  return {Becomes{unit.id, is_disordered(unit) ? kDisordered : kGood},
          forget(unit.id, kAlsoDisordered), Settles{unit.id, "rally"}};
}

Effects take_casualties(const Battle& battle, const Unit& unit, const Mix& fallen, Table& table,
                        std::vector<std::string> causes) {
  const bool steady = in_close_order(unit) && unit.status == kGood;
  if (fallen.total() > 0) {
    if (!steady) causes.emplace_back("casualties");
    if (table.wants_working() && roster(unit).mixed()) {
      table.note("CW-1", unit, "lose " + mix_in_words(fallen));
    }
  }
  return lose(battle, unit, fallen, std::move(causes), table);
}

std::vector<ActionType> morale_actions() {
  return {
      with_the_roll(Describe<Test>("morale", "Morale check", "{unit} check morale", test_morale)
                        .fact(&Test::unit, field::actor("Unit"))
                        .fact(&Test::causes, field::choices("cause", "Cause, if not already owed",
                                                            Causes(kCauses.begin(), kCauses.end())))
                        .fact(&Test::against, field::enemies("Closing on, if not by a charge"))
                        .offered(offer::morale)),
      with_the_roll(Describe<Test>("rally", "Rally", "{unit} try to rally", rally)
                        .fact(&Test::unit, field::actor("Unit"))
                        .offered(offer::rally)),
  };
}

}  // namespace adjutant::rules::colonial_wars
