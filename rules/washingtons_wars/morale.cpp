// Morale checks, what a failure does, and breaking.
#include <algorithm>

#include "rules/text.h"
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

constexpr int kHitsForBreaking = 2;
// It broke without failing a check, which alarms nobody.
constexpr MemoKey<Mark> kRoutedByChoice{"routed-by-choice", Lasts::game};

// Causes that only the tabletop shows, so that the scribe's word is enough.
Words declared_causes() {
  return {cause::kFirstInRange, cause::kFriendBroke, cause::kHoldingFire, cause::kMoveAfterFire};
}

Words all_causes() {
  Words all = declared_causes();
  all.insert(all.end(), {cause::kHits, cause::kFlanked, cause::kCharging, cause::kCharged,
                         cause::kMelee, cause::kLeaderHit});
  return all;
}

struct Morale {
  UnitId unit;
  std::string cover;
  std::optional<std::string> cause;
  int other = 0;
  std::vector<UnitId> seen_by;
};

// The causes that this check answers.
Words causes_of(const Battle& battle, const Morale& order) {
  Words causes;
  if (order.cause) causes.push_back(*order.cause);
  for (const Check& check : battle.owed) {
    if (check.unit != order.unit || check.verb != "morale") continue;
    if (!among(check.cause, causes)) causes.push_back(check.cause);
  }
  if (causes.size() > 1 && battle.option_is("morale-checks", "one-each")) causes.resize(1);
  return causes;
}

// WW-23: regulars heed only regulars.
bool heeds(const Unit& unit, const Unit& broken) {
  return unit.side == broken.side && unit.id != broken.id &&
         (is_irregular(unit) || !is_irregular(broken));
}

bool has_cause(const Battle& battle, const Unit& unit, const std::string& why) {
  if (battle.owes(unit.id, "morale", why) != nullptr) return true;
  if (why == cause::kFirstInRange) return !unit.memory.has(kBeenInRange);
  if (why == cause::kFriendBroke) {
    return std::any_of(battle.units.begin(), battle.units.end(), [&](const Unit& other) {
      return (other.status == kBroken || other.gone()) && !other.memory.has(kRoutedByChoice) &&
             heeds(unit, other);
    });
  }
  return among(why, declared_causes());
}

Sum hits_modifier(const Battle& battle, int hits, Table& table) {
  if (battle.option_is("morale-hits", "chart")) {
    return table.term({"morale-hits", std::to_string(hits)});
  }
  return {hits, table.words("{} {} just taken", hits, hits == 1 ? "hit" : "hits"), "WW-24"};
}

// WW-24. The source does not list the other modifiers, so those count that the club has entered.
Sum combo_number(const Battle& battle, const Morale& order, const Words& causes, Table& table) {
  const Unit& unit = battle[order.unit];
  Sum number = table.term({"morale-rating", rating(unit, trait::kMorale)});
  number.add(cover_modifier(cover_of(unit, order.cover, table), "morale", table));
  const int hits = unit.memory[kFreshHits];
  if (hits > 0 && among(cause::kHits, causes)) number.add(hits_modifier(battle, hits, table));

  Words circumstances = causes;
  if (among(unit.status, {kDisordered, kShaken, kBroken})) circumstances.push_back(unit.status);
  if (!attached_leaders(battle, unit).empty()) circumstances.emplace_back("leader-attached");
  for (const std::string& row : circumstances) {
    const Cell cell{"morale-modifier", row};
    if (row != cause::kHits && table.known(cell)) number.add(table.term(cell));
  }
  return number.add_if(order.other != 0, order.other, "declared", "WW-24");
}

// WW-25
Failure roll_failure(const Battle& battle, const Unit& unit, const Words& causes, Table& table) {
  const std::string chart = table.rule_word("chart", "WW-25", [&] {
    if (among(cause::kMelee, causes)) return "melee";
    const bool in_a_charge = among(cause::kCharged, causes) || among(cause::kCharging, causes) ||
                             is_charging(battle, unit);
    return in_a_charge ? "charge" : "other";
  });
  const int face = table.roll("failure", single_die(battle));
  return read_failure(to_string(table.cell({"failure", std::to_string(face), chart})));
}

Failure stated_failure(const std::string& status, Table& table) {
  const int markers = table.outcome("markers").value_or(status == kDisordered ? 1 : 0);
  return {status, markers, table.outcome_word("retreat") == "yes"};
}

// None if the unit passes.
std::optional<Failure> make_check(const Battle& battle, const Morale& order, const Words& causes,
                                  Table& table) {
  const auto stated = table.outcome_word("result");
  if (stated == "pass") return std::nullopt;
  if (stated && *stated != "fail") return stated_failure(*stated, table);
  if (!stated) {
    const int number =
        table.rule("combo", [&] { return combo_number(battle, order, causes, table); });
    if (!combo_comes_up(number, "check", table)) return std::nullopt;
  }
  return roll_failure(battle, battle[order.unit], causes, table);
}

Effects alarm_friends(const Battle& battle, const Morale& order, Table& table) {
  const Unit& unit = battle[order.unit];
  if (order.seen_by.empty()) {
    table.note("WW-23", unit, "break: {} in sight check morale",
               is_irregular(unit) ? "irregular friends" : "friends");
  }
  Effects effects;
  for (const UnitId& id : order.seen_by) {
    if (heeds(battle[id], unit)) effects += owes_morale(battle[id], cause::kFriendBroke);
  }
  return effects;
}

// WW-28
Effects break_unit(const Battle& battle, const Morale& order, bool by_choice, Table& table) {
  const Unit& unit = battle[order.unit];
  if (unit.status == kBroken || unit.gone()) return {};
  table.note("WW-28", unit, "form a mass and head off the table");
  Effects effects{Becomes{unit.id, kBroken}, set_trait(unit.id, trait::kFormation, "mass")};
  if (by_choice) {
    effects += remember(unit.id, kRoutedByChoice);
    if (!battle.option_is("voluntary-rout", "as-broken")) return effects;
  } else {
    if (unit.memory.has(kRoutedByChoice)) effects += forget(unit.id, kRoutedByChoice);
    effects += alarm_friends(battle, order, table);
  }
  if (const char letter = rating(unit, trait::kMorale).front(); letter != 'E') {
    effects += set_trait(unit.id, trait::kMorale, std::string(1, static_cast<char>(letter + 1)));
  }
  if (is_irregular(unit)) effects += suffer(battle, unit, kHitsForBreaking, "", table).effects;
  return effects;
}

// WW-22: a charger that fails stops, and whoever gives ground leaves the fight.
Effects lose_contact(const Battle& battle, const Unit& unit, const Words& causes, bool gives_ground,
                     Table& table) {
  Effects effects;
  if (is_charging(battle, unit) || among(cause::kCharging, causes)) {
    table.note("WW-22", unit, "do not charge home");
    effects += stop_attack(unit);
  }
  const bool pursued = is_charged(battle, unit) && battle.option_is("target-gives-way", "caught");
  if (gives_ground && !pursued) effects += break_off(battle, unit);
  return effects;
}

Effects fail(const Battle& battle, const Morale& order, const Words& causes, const Failure& failure,
             Table& table) {
  const Unit& unit = battle[order.unit];
  const std::string how_far = failure.inches > 0 ? table.words(" {} inches", failure.inches) : "";
  table.note("WW-25", unit, "fail{}, and may not return fire",
             failure.retreats ? ", retreat" + how_far : "");
  Effects effects{remember(unit.id, kFailed)};
  if (failure.markers > 0) {
    const int markers = unit[kDisorder] + failure.markers;
    effects += failure.status == kDisordered ? set_disorder(unit, markers)
                                             : Effects{set_counter(unit.id, kDisorder, markers)};
  }
  if (failure.status == kShaken && !unit.gone() && !among(unit.status, {kShaken, kBroken})) {
    effects += Becomes{unit.id, kShaken};
  }
  const bool breaks = failure.status == kBroken;
  if (breaks) effects += break_unit(battle, order, false, table);
  effects += lose_contact(battle, unit, causes, breaks || failure.retreats, table);
  return effects;
}

Effects pass(const Battle& battle, const Unit& unit, const Words& causes, Table& table) {
  table.note("WW-24", unit, "pass");
  Effects effects = press_charge(battle, unit, causes, table);
  if (unit.memory.has(kFailed)) effects += forget(unit.id, kFailed);
  if (among(cause::kMoveAfterFire, causes)) effects += remember(unit.id, kMayMoveOn);
  return effects;
}

Effects check_morale(const Battle& battle, const Morale& order, Table& table) {
  const Unit& unit = battle[order.unit];
  const Words causes = causes_of(battle, order);
  if (causes.empty() || !has_cause(battle, unit, causes.front())) {
    table.bar("WW-23", unit, "owe no such morale check");
  }
  if (table.abandoned()) return {};
  Effects effects;
  for (const std::string& why : causes) effects += Settles{unit.id, "morale", why};
  if (among(cause::kFirstInRange, causes)) {
    effects += remember(unit.id, kBeenInRange);
  }
  if (among(cause::kHits, causes)) effects += forget(unit.id, kFreshHits);
  const auto failure = make_check(battle, order, causes, table);
  if (failure && (failure->retreats || failure->status == kBroken)) {
    effects += set_cover(unit, "open");
  } else if (table.declared("cover")) {
    effects += set_cover(unit, order.cover);
  }
  effects +=
      failure ? fail(battle, order, causes, *failure, table) : pass(battle, unit, causes, table);
  return effects;
}

// WW-12
Effects rout(const Battle& battle, const Morale& order, Table& table) {
  const Unit& unit = battle[order.unit];
  check_not_broken(unit, table);
  Effects effects = take_action(battle, unit, "rout", table);
  effects += break_unit(battle, order, true, table);
  if (!order.seen_by.empty())
    table.note("WW-23", unit, "failed no check, so their friends owe none");
  effects += set_cover(unit, "open");
  effects += break_off(battle, unit);
  return effects;
}

}  // namespace

Owes owes_morale(const Unit& unit, const char* why) { return {{unit.id, "morale", why, "WW-23"}}; }

ActionTypes morale_actions() {
  const FieldType seen_by =
      field::units("seen-by", "Friends who would see them break", FieldType::Role::ally);
  ActionTypes types{
      Describe<Morale>("morale", "Morale check", "{unit} check morale[ ({cause})]", check_morale)
          .cites({"WW-23", "WW-24", "WW-25", "WW-28"})
          .fact(&Morale::unit, field::actor("Unit"))
          .fact(&Morale::cover, cover_field("Their cover"))
          .fact(&Morale::cause, field::choice("cause", "Cause, if none is owed", all_causes()))
          .fact(&Morale::other, modifier_field("other", "Other modifiers"))
          .fact(&Morale::seen_by, seen_by)
          .calculates(field::number("combo", "Combo number that fails", 0, kCombinations))
          .calculates(field::choice("chart", "Failure chart", {"melee", "charge", "other"}))
          .rolls({"check", "Morale dice", kD6})
          .rolls({"failure", "Failure die"})
          .outcome(
              field::choice("result", "Result", {"pass", "fail", kDisordered, kShaken, kBroken}))
          .outcome(field::number("markers", "Disorder markers gained", 0, kMostMarkers))
          .outcome(field::flag("retreat", "Driven back"))
          .done(),
      Describe<Morale>("rout", "Rout by choice", "{unit} rout by choice", rout)
          .cites({"WW-12", "WW-28"})
          .in_phases(card_phases_and({"acting-actions", "reacting-actions"}))
          .fact(&Morale::unit, field::actor("Unit"))
          .fact(&Morale::seen_by, seen_by)
          .done(),
  };
  for (ActionType& type : types) describe_artillery_hits(type, "", "unit");
  return types;
}

}  // namespace adjutant::rules::washingtons_wars
