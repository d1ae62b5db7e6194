// Musketry and artillery, as an action or as a response.
#include <algorithm>

#include "rules/error.h"
#include "rules/text.h"
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

constexpr int kKnownMediumRange = 5;  // inches, for a musket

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
    if (order.band || (passing && !order.range)) return order.band.value_or("short");
    if (!order.range) {
      table.note("WW-16", "No range is given, so medium range is assumed");
      return std::string("medium");
    }
    std::string band = measured_band(firer, *order.range, table);
    if (passing && band != "short") table.warn("WW-13", firer, kTooFarToCatch);
    return band;
  });
}

// WW-20
Sum gun_points(const Unit& battery, const char* load, Table& table) {
  Sum points = table.term({"gun-points", battery.type, load});
  const int more = working_guns(battery, table) - 1;
  return points.add_if(more != 0, more * points.total(), counted(more + 1, "gun", "guns"), "WW-20");
}

// WW-16
Sum small_arms_points(const Battle& battle, const Unit& firer, const std::string& band,
                      Table& table) {
  if (band == "medium") return {firer.figures, "one for each figure", "WW-16"};
  return points_at(battle, firer.figures, table.term({"range-effect", band}), table);
}

// WW-17
Sum firer_modifiers(const Battle& battle, const Unit& firer, const Fire& order, Table& table) {
  Sum sum = table.term({"fire-rating", rating(firer, trait::kFire)});
  const auto add = [&](bool applies, const std::string& row) {
    if (applies) sum.add(table.term({"fire-modifier", row}));
  };
  const bool earns_bonus = !is_gun(firer) || battle.option_is("first-volley", "all");
  add(earns_bonus && !firer.memory.has(kHasFired), "first-volley");
  add(among(firer.status, {kDisordered, kShaken, kBroken}), firer.status);
  add(is_mounted(firer), "mounted");
  add(order.rested, "rested");
  if (const int crew_hits = std::min(firer[kCrewHits], 100); crew_hits > 0) {
    const Sum each = table.term({"fire-modifier", "crew-hit"});
    sum.add(each.total() * crew_hits, table.words("{}, times {}", each.reason(), crew_hits),
            "WW-20");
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
  // Worked out once, and only if a value that the umpire has not given depends on it.
  std::optional<std::string> known_band;
  const auto band = [&] {
    if (!known_band) known_band = range_band(firer, order, table);
    return *known_band;
  };
  const bool canister_modifies = battle.option_is("canister", "modifier");  // WW-20
  const int points = table.rule("points", [&] {
    const std::string at = band();
    if (!is_gun(firer)) return small_arms_points(battle, firer, at, table);
    return gun_points(firer, at == "short" && !canister_modifies ? "canister" : "shot", table);
  });
  const int modifier = table.rule("modifier", [&] {
    Sum sum = firer_modifiers(battle, firer, order, table);
    if (is_gun(firer) && canister_modifies && band() == "short") {
      sum.add(table.term({"fire-modifier", "canister"}));
    }
    return sum.add(target_modifiers(battle[order.target], order, aspect, table));
  });
  return score_hits(battle, {}, points, modifier, table);
}

Effects fire_as_action(const Battle& battle, const Unit& firer, Table& table) {
  Effects effects = take_action(battle, firer, "fire", table);
  if (firer.memory.has(kMayMoveOn)) effects += forget(firer.id, kMayMoveOn);
  if (battle.owes(firer.id, "morale", cause::kHoldingFire) != nullptr) {
    effects += Settles{firer.id, "morale", cause::kHoldingFire};  // the action has firing after all
  }
  return effects;
}

Effects fire(const Battle& battle, const Fire& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot fire on itself");
  const Unit& firer = battle[order.unit];
  const Unit& target = battle[order.target];
  const std::string response =
      order.response ? *order.response : likely_response(battle, firer, target);
  Effects effects{remember(firer.id, kHasFired)};
  if (firer[trait::kHidden]) effects += set_trait(firer.id, trait::kHidden, false);
  if (response == "passing" && order.band.value_or("short") != "short") {
    table.warn("WW-13", firer, kTooFarToCatch);
  }
  if (response != kOwnAction) effects += respond(battle, firer, target, response, table);
  check_not_broken(firer, table);
  if (const auto bar = bar_to_firing(battle, firer, response, order.advanced_on)) {
    table.bar(bar->rule, firer, bar->text);
  }
  if (table.abandoned()) return {};
  if (response == kOwnAction) effects += fire_as_action(battle, firer, table);

  const std::string aspect = aspect_of(target, order.aspect, table);
  const auto stated = stated_hits(target, "", table);
  const int hits = stated ? *stated : roll_volley(battle, order, aspect, table);
  effects += suffer(battle, target, hits, "", table).effects;
  effects += owe_check_for_hits(battle, target, hits);
  effects += remember(target.id, kShotAt);
  if (hits > 0 && response != "return") effects += earn_reply(target, firer);
  if (aspect != "front") effects += owes_morale(target, cause::kFlanked);
  if (weapon_of(firer) == "musket") effects += note_within_range(target);
  effects += set_cover(target, order.cover);
  return effects;
}

}  // namespace

std::optional<Objection> bar_to_firing(const Battle& battle, const Unit& firer,
                                       const std::string& response, bool advanced_on) {
  if (is_gun(firer) && firer[trait::kLimbered]) return Objection{"WW-12", "are limbered"};
  if (is_charged(battle, firer)) return std::nullopt;
  const bool limited = has_disorder_limits(battle, firer);
  if (firer.status == kShaken && (limited || response == "return")) {
    return Objection{"WW-27", "are shaken, and fire back only when charged"};
  }
  if (limited && !advanced_on && !firer.memory.has(kShotAt)) {
    return Objection{"WW-26", "are disordered, and fire only when advanced on or shot at"};
  }
  return std::nullopt;
}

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
