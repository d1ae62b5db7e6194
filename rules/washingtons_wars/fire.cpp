// Musketry and artillery, as an action or as a response.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "rules/error.h"
#include "rules/text.h"
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

constexpr const char* kHasFired = "has-fired";  // in the whole game
constexpr const char* kOwnAction = "none";      // as a response
constexpr int kKnownMediumRange = 5;            // inches, for a musket

constexpr const char* kTooFarToCatch = "may fire on a passing enemy only at short range";

Words bands() { return {"short", "medium", "long"}; }

struct Fire {
  UnitId unit;
  UnitId target;
  std::optional<Distance> range;
  std::optional<std::string> band;
  std::string cover;
  std::string aspect;
  std::optional<std::string> response;
  bool rested = false;
  bool advanced_on = false;
  int other = 0;
};

std::string weapon_of(const Unit& unit) {
  if (is_gun(unit)) return unit.type;
  return unit.traits->contains("weapon") ? unit.word("weapon") : "musket";
}

// WW-16: a musket at 5 inches needs no chart, unless the club has one of its own.
std::string measured_band(const Unit& firer, Distance range, Table& table) {
  const std::string weapon = weapon_of(firer);
  if (weapon == "musket" && range.within(kKnownMediumRange) && !range.under(kKnownMediumRange)) {
    const bool has_short = table.known({"range", weapon, "short"}).has_value();
    if (!has_short || !table.known({"range", weapon, "medium"})) return "medium";
  }
  for (const std::string& band : bands()) {
    if (range.within(table.term({"range", weapon, band}).total())) return band;
    if (is_gun(firer)) return "medium";  // WW-20: only short range matters
  }
  table.warn("WW-16", firer, "fire beyond their long range");
  return "long";
}

std::string range_band(const Unit& firer, const Fire& order, Table& table) {
  return table.rule_word("band", "WW-16", [&] {
    const bool passing = order.response == "passing";
    if (order.band || !order.range) return order.band.value_or(passing ? "short" : "medium");
    std::string band = measured_band(firer, *order.range, table);
    if (passing && band != "short") table.warn("WW-13", firer, kTooFarToCatch);
    return band;
  });
}

// WW-20
Sum gun_points(const Unit& battery, const std::string& band, Table& table) {
  Sum points = table.term({"gun-points", battery.type, band == "short" ? "canister" : "shot"});
  const int more = working_guns(battery, table) - 1;
  return points.add_if(more != 0, more * points.total(), counted(more + 1, "gun", "guns"), "WW-20");
}

// WW-16
Sum small_arms_points(const Battle& battle, const Unit& firer, const std::string& band,
                      Table& table) {
  Sum points{firer.figures, "one for each figure", "WW-16"};
  if (band == "medium") return points;
  const Sum percent = table.term({"range-effect", band});
  const int rounding = battle.option("range-rounding") == "up" ? 99 : 0;
  const std::int64_t left = (std::int64_t{firer.figures} * percent.total() + rounding) / 100;
  return points.add(static_cast<int>(left) - firer.figures,
                    fmt::format("{}: {}%", percent.terms().front().reason, percent.total()),
                    "WW-16");
}

// WW-17
Sum firer_modifiers(const Battle& battle, const Unit& firer, const Fire& order, Table& table) {
  Sum sum = table.term({"fire-rating", rating(firer, "fire")});
  const auto add = [&](bool applies, const std::string& row) {
    if (applies) sum.add(table.term({"fire-modifier", row}));
  };
  const bool earns_bonus = !is_gun(firer) || battle.option("first-volley") == "all";
  add(earns_bonus && !firer.memory.has(kHasFired), "first-volley");
  add(among(firer.status, {kDisordered, kShaken, kBroken}), firer.status);
  add(is_mounted(firer), "mounted");
  add(order.rested, "rested");
  if (const int crew_hits = std::min(firer.counter(kCrewHits), 100); crew_hits > 0) {
    const Sum each = table.term({"fire-modifier", "crew-hit"});
    sum.add(each.total() * crew_hits,
            fmt::format("{}, times {}", each.terms().front().reason, crew_hits), "WW-20");
  }
  return sum;
}

Sum target_modifiers(const Unit& target, const Fire& order, const std::string& aspect,
                     Table& table) {
  Sum sum = cover_modifier(order.cover, "fire", table);
  if (formation(target) != "line") {
    sum.add(table.term({"fire-modifier", "target-" + formation(target)}));
  }
  if (aspect != "front") sum.add(table.term({"fire-modifier", aspect}));
  return sum.add_if(order.other != 0, order.other, "declared", "WW-17");
}

int roll_volley(const Battle& battle, const Fire& order, const std::string& aspect, Table& table) {
  const Unit& firer = battle[order.unit];
  const int points = table.rule("points", [&] {
    const std::string band = range_band(firer, order, table);
    return is_gun(firer) ? gun_points(firer, band, table)
                         : small_arms_points(battle, firer, band, table);
  });
  const int modifier = table.rule("modifier", [&] {
    Sum sum = firer_modifiers(battle, firer, order, table);
    return sum.add(target_modifiers(battle[order.target], order, aspect, table));
  });
  return score_hits(battle, "", points, modifier, table);
}

// WW-13: the scribe need not say that fire is a response where the record shows it.
std::string response_of(const Battle& battle, const Fire& order) {
  if (order.response) return *order.response;
  const Unit& firer = battle[order.unit];
  if (is_charging(battle, battle[order.target])) return "charge";
  return firer.memory.has(kMayReply) && !is_active(battle, firer) ? "return" : kOwnAction;
}

// WW-13, WW-22, WW-25
void check_response(const Battle& battle, const Fire& order, const std::string& response,
                    Table& table) {
  const Unit& firer = battle[order.unit];
  if (response == "return" && !firer.memory.has(kMayReply)) {
    table.bar("WW-13", firer, "have no hits to answer");
  } else if (response == "charge" && !is_charging(battle, battle[order.target])) {
    table.bar("WW-13", firer, "fire on a charge that is not being made");
  } else if (response == "passing" && order.band.value_or("short") != "short") {
    table.warn("WW-13", firer, kTooFarToCatch);
  } else if (response == "ambush" && !firer.is("hidden") && !firer.audience.secret()) {
    table.warn("WW-13", firer, "are not hidden");
  }
  if (!among(response, {"return", "charge"})) return;
  const RuleId rule = response == "return" ? "WW-25" : "WW-22";
  if (battle.owes(firer.id, "morale") != nullptr) {
    table.warn(rule, firer, "should check morale before they fire");
  } else if (firer.memory.has(kFailed)) {
    table.bar(rule, firer, "failed their morale check, and may not fire in reply");
  } else if (response == "charge" && firer.memory.has(kMetCharge)) {
    table.warn(rule, firer, "have already met this charge");
  }
}

// WW-26, WW-27, WW-28
void check_fit_to_fire(const Battle& battle, const Fire& order, const std::string& response,
                       Table& table) {
  const Unit& firer = battle[order.unit];
  check_not_broken(firer, table);
  if (is_gun(firer) && firer.is("limbered")) table.bar("WW-12", firer, "are limbered");
  if (is_charged(battle, firer)) return;
  const bool limited = has_disorder_limits(battle, firer);
  if (firer.status == kShaken && (limited || response == "return")) {
    table.bar("WW-27", firer, "are shaken, and fire back only when charged");
  } else if (limited && !order.advanced_on && !firer.memory.has(kShotAt)) {
    table.bar("WW-26", firer, "are disordered, and fire only when advanced on or shot at");
  }
}

Effects give_fire(const Battle& battle, const Unit& firer, const std::string& response,
                  Table& table) {
  Effects effects{Remembers{firer.id, kHasFired, 1, Lasts::game}};
  if (firer.is("hidden")) effects += TraitSet{firer.id, "hidden", "no"};
  if (response == "return") effects += Forgets{firer.id, kMayReply};
  if (response == "charge") effects += Remembers{firer.id, kMetCharge};
  if (response != kOwnAction) return effects;
  effects += take_action(battle, firer, "fire", table);
  if (firer.memory.has(kMayMoveOn)) effects += Forgets{firer.id, kMayMoveOn};
  if (battle.owes(firer.id, "morale", cause::kHoldingFire) != nullptr) {
    effects += Settles{firer.id, "morale", cause::kHoldingFire};  // the action has firing after all
  }
  return effects;
}

Effects fire(const Battle& battle, const Fire& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot fire on itself");
  const Unit& target = battle[order.target];
  const std::string response = response_of(battle, order);
  check_response(battle, order, response, table);
  check_fit_to_fire(battle, order, response, table);
  Effects effects = give_fire(battle, battle[order.unit], response, table);

  const std::string aspect = aspect_of(target, order.aspect, table);
  const auto stated = stated_hits(target, "", table);
  const int hits = stated ? *stated : roll_volley(battle, order, aspect, table);
  effects += suffer(battle, target, hits, "", table).effects;
  effects += owe_check_for_hits(battle, target, hits);
  effects += Remembers{target.id, kShotAt};
  if (hits > 0 && response != "return") effects += Remembers{target.id, kMayReply};
  if (aspect != "front") effects += owes_morale(target, cause::kFlanked);
  return effects;
}

}  // namespace

ActionType fire_action() {
  ActionType type =
      Describe<Fire>("fire", "Fire", "{unit} fire on {target}[ at {range} inches]", fire)
          .cites({"WW-12", "WW-13", "WW-16", "WW-17", "WW-18", "WW-19", "WW-20"})
          .in_phases(card_phases_and(
              {"acting-charges", "acting-actions", "reacting-charges", "reacting-actions"}))
          .fact(&Fire::unit, field::actor("Firing unit"))
          .fact(&Fire::target, field::target("Target"))
          .fact(&Fire::range, field::distance("range", "Range in inches").such_as({5, 2, 8}))
          .fact(&Fire::band, field::choice("band", "Range band, if not measured", bands()))
          .fact(&Fire::cover, cover_field("Target's cover"))
          .fact(&Fire::aspect, aspect_field())
          .fact(&Fire::response,
                field::choice("response", "As a response",
                              {kOwnAction, "return", "charge", "passing", "ambush"}))
          .fact(&Fire::rested, field::flag("rested", "Weapons rested"))
          .fact(&Fire::advanced_on, field::flag("advanced-on", "The enemy is advancing on them"))
          .fact(&Fire::other, modifier_field("other", "Other modifiers"))
          .calculates(field::choice("band", "Range band", bands()))
          .done();
  describe_scoring(type, "", "unit");
  describe_artillery_hits(type, "", "unit");
  return type;
}

}  // namespace adjutant::rules::washingtons_wars
