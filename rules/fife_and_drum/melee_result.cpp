// The morale tests that decide a melee, and the loser's retirement.
#include <map>

#include "rules/among.h"
#include "rules/fife_and_drum/engagement.h"

namespace adjutant::rules::fife_and_drum {
namespace {

// FD-19: sends beaten units back. Infantry and cavalry each have one distance in an action.
class Retirement {
 public:
  Retirement(const Engagement& melee, Table& table) : melee_(melee), table_(table) {}

  Effects lose(const Unit& unit) {
    if (unit.status == kRouted) return retire(unit, "lose the melee, turn their backs and run");
    return retire(unit, among(&unit, melee_.attackers)
                            ? "lose the melee, stay facing the enemy and retire"
                            : "lose the melee and retire");
  }

  Effects repulse(const Unit& unit) {
    table_.note("FD-18", unit, "are repulsed");
    return retire(unit, "stay facing the enemy and retire");
  }

 private:
  Effects retire(const Unit& unit, std::string_view how) {
    const bool mounted = unit.type == "cavalry";
    if (!inches_.contains(mounted)) {
      const std::string name = inches_.empty() ? "retire" : "retire-" + unit.id.text;
      inches_[mounted] =
          table_.rule(name, Sum{mounted ? 24 : 16, mounted ? "cavalry" : "infantry", "FD-19"});
    }
    table_.note("FD-19", unit, "{} {} inches", how, inches_[mounted]);
    return driven_back(unit, inches_[mounted]);
  }

  const Engagement& melee_;
  Table& table_;
  std::map<bool, int> inches_;
};

Party still_standing(Party party) {
  std::erase_if(party, [](const Unit* unit) { return unit->gone() || unit->memory.has(kFailed); });
  return party;
}

Party owing_tests(const Battle& battle, Party party) {
  std::erase_if(party, [&](const Unit* unit) { return !owes_melee_test(battle, *unit); });
  return party;
}

Effects end_melee(const Battle& battle, const Engagement& melee) {
  Effects effects;
  for (const Unit* unit : melee.units()) {
    effects += disengage(*unit);
    if (owes_melee_test(battle, *unit)) effects += Settles{unit->id, "morale", "melee"};
  }
  return effects;
}

// FD-18: whether a defender keeps its ground even though it has failed its test.
bool held_by_equal_losses(const Battle& battle, const Engagement& melee, const Unit& unit) {
  return among(&unit, melee.defenders) && battle.option_is("equal-losses", "repulse") &&
         losses_of(melee.attackers) == losses_of(melee.defenders);
}

// FD-17, FD-18: what follows once `tested` has its result, which `battle` already holds.
Effects go_on(const Battle& battle, const Engagement& melee, const Unit& tested, Table& table) {
  Retirement retirement(melee, table);
  Effects effects;
  if (tested.memory.has(kFailed)) {
    effects += retirement.lose(tested);
    const Party rest = still_standing(melee.side_of(tested));
    if (rest.empty() || battle.option_is("side-beaten", "any-unit-fails")) {
      for (const Unit* unit : rest) effects += retirement.lose(*unit);
      effects += end_melee(battle, melee);
      return effects;
    }
  }
  if (!call_for_tests(battle, melee, effects).empty()) return effects;

  const bool outfought = losses_of(melee.defenders) > losses_of(melee.attackers);
  if (outfought && battle.option_is("melee-winner", "casualties")) {
    for (const Unit* unit : still_standing(melee.defenders)) effects += retirement.lose(*unit);
  } else {
    for (const Unit* unit : still_standing(melee.attackers)) effects += retirement.repulse(*unit);
  }
  effects += end_melee(battle, melee);
  return effects;
}

}  // namespace

MeleeTest after_melee_test(const Battle& battle, const Unit& unit, bool passed,
                           const Effects& so_far, Table& table) {
  if (!unit.memory.has(kMeleeLosses)) return {};
  const std::optional<Engagement> melee = engagement_of(battle, unit);
  // With the enemy gone or the melee's test waived, this test is for something else.
  if (!melee || wiped_out(melee->foes_of(unit)) || owing_tests(battle, melee->units()).empty()) {
    return {disengage(unit)};
  }
  if (unit.memory.has(kPassed) || unit.memory.has(kFailed)) return {};

  Effects effects;
  const Party first = owing_tests(battle, melee->foes_of(unit));
  for (const Unit* foe : first) table.warn("FD-17", *foe, "should have tested first");
  // A unit of the side that is testing, and that owes no test, has been let off it.
  for (const Unit* other : still_standing(melee->side_of(unit))) {
    if (first.empty() && other != &unit && !owes_melee_test(battle, *other) &&
        !other->memory.has(kPassed)) {
      effects += remember(other->id, kPassed);
    }
  }
  const bool stands = passed || held_by_equal_losses(battle, *melee, unit);
  effects += remember(unit.id, stands ? kPassed : kFailed);

  const Battle now = after(after(melee_alone(battle, *melee), so_far), effects);
  effects += go_on(now, as_it_stands(now, *melee), now[unit.id], table);
  return {std::move(effects), !stands};
}

}  // namespace adjutant::rules::fife_and_drum
