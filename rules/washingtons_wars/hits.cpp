// What shields a unit from hits, and what hits do to troops and to guns.
#include <fmt/core.h>

#include <algorithm>

#include "rules/text.h"
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

bool is_open(const std::string& cover) {
  return cover == "open" || among(lower(cover), {"open", "none"});
}

struct ArtilleryHits {
  int gun = 0;
  int crew = 0;
};

std::optional<ArtilleryHits> stated_artillery_hits(const std::string& whose, Table& table) {
  const auto gun = table.outcome(whose + "gun-hits");
  const auto crew = table.outcome(whose + "crew-hits");
  if (!gun && !crew) return std::nullopt;
  return ArtilleryHits{gun.value_or(0), crew.value_or(0)};
}

// WW-20
ArtilleryHits roll_artillery_hits(const Battle& battle, int hits, const std::string& whose,
                                  GunHits gun_hits, Table& table) {
  if (gun_hits == GunHits::as_stated) {
    if (const auto stated = stated_artillery_hits(whose, table)) return *stated;
  }
  ArtilleryHits taken;
  for (const int face : table.faces(whose + "artillery", hits, single_die(battle))) {
    const std::string result = to_string(table.cell({"artillery-hit", std::to_string(face)}));
    if (result == "gun") ++taken.gun;
    if (result == "crew") ++taken.crew;
  }
  return taken;
}

// Without the club's figure for the hits that wreck a gun, they are only marked.
std::optional<int> guns_left(const Unit& battery, int gun_hits, Table& table) {
  const int guns = battery.get(trait::kGuns).value_or(1);
  if (gun_hits <= 0) return guns;
  const Cell strength{"gun-strength", battery.type};
  if (!table.known(strength)) return std::nullopt;
  return std::max(guns - gun_hits / std::max(table.term(strength).total(), 1), 0);
}

Harm harm_battery(const Unit& battery, ArtilleryHits taken, Table& table) {
  Harm harm;
  if (taken.crew > 0) {
    harm.effects += set_counter(battery.id, kCrewHits, battery[kCrewHits] + taken.crew);
  }
  if (taken.gun == 0) return harm;
  const int gun_hits = battery[kGunHits] + taken.gun;
  harm.effects += set_counter(battery.id, kGunHits, gun_hits);
  const auto left = guns_left(battery, gun_hits, table);
  table.note("WW-20", battery,
             left ? fmt::format("have {} in action", counted(*left, "gun", "guns"))
                  : "have a gun hit: the umpire rules whether it is wrecked");
  harm.destroyed = left == 0;
  if (harm.destroyed) harm.effects += Losses{battery.id, battery.figures};
  return harm;
}

// WW-3
Harm harm_troops(const Unit& unit, int hits, Table& table) {
  const int lost = stands(unit, unit.figures) - stands(unit, unit.figures - hits);
  if (lost > 0 && table.wants_working())
    table.note("WW-3", unit, "remove " + counted(lost, "stand", "stands") + stand_caveat(unit));
  return {{Losses{unit.id, hits}}, hits >= unit.figures};
}

}  // namespace

FieldType cover_field(std::string_view label) {
  return field::word("cover", label).or_else("open").such_as({"open", "fence", "woods", "works"});
}

FieldType aspect_field() {
  return field::choice("aspect", "Struck in the", {"front", "flank", "rear"}).or_else("front");
}

FieldType modifier_field(std::string_view name, std::string_view label) {
  return field::number(name, label, -36, 36).or_else(0).such_as({0});
}

Sum cover_modifier(const std::string& cover, const char* roll, Table& table) {
  if (is_open(cover)) return {};
  return table.term({"cover", lower(cover), roll});
}

std::string cover_of(const Unit& unit, const std::string& fact, const Table& table) {
  return table.declared("cover") ? fact : unit.memory.get(kCover).value_or(fact);
}

Effects set_cover(const Unit& unit, const std::string& cover) {
  if (!is_open(cover)) return remember(unit.id, kCover, lower(cover));
  return unit.memory.has(kCover) ? forget(unit.id, kCover) : Effects{};
}

std::string aspect_of(const Unit& target, const std::string& declared, Table& table) {
  if (declared == "front" || formation(target) != "square") return declared;
  table.note("WW-14", target, "are in square, and have no flank or rear");
  return "front";
}

int working_guns(const Unit& battery, Table& table) {
  return guns_left(battery, battery[kGunHits], table)
      .value_or(battery.get(trait::kGuns).value_or(1));
}

std::optional<int> stated_hits(const Unit& unit, const std::string& whose, Table& table) {
  const auto hits = table.outcome(whose + "losses");
  const auto artillery = is_gun(unit) ? stated_artillery_hits(whose, table) : std::nullopt;
  if (!artillery) return hits;
  return std::max(hits.value_or(0), artillery->gun + artillery->crew);
}

Harm suffer(const Battle& battle, const Unit& unit, int hits, const std::string& whose,
            Table& table, GunHits gun_hits) {
  if (hits <= 0) return {};
  Harm harm =
      is_gun(unit)
          ? harm_battery(unit, roll_artillery_hits(battle, hits, whose, gun_hits, table), table)
          : harm_troops(unit, hits, table);
  for (const Leader* leader : attached_leaders(battle, unit)) {
    if (harm.destroyed) {
      table.note("WW-31", unit, "are gone, but {} is still at risk", leader->name);
    } else {
      harm.effects += Owes{{unit.id, "leader-risk", leader->id.text, "WW-31"}};
    }
  }
  if (harm.destroyed) harm.effects += break_off(battle, unit);
  return harm;
}

Effects owe_check_for_hits(const Battle& battle, const Unit& unit, int hits) {
  if (hits <= 0) return {};
  const bool unanswered = battle.owes(unit.id, "morale", cause::kHits) != nullptr;
  const int fresh = hits + (unanswered ? unit.memory[kFreshHits] : 0);
  return {owes_morale(unit, cause::kHits),
          remember(unit.id, kFreshHits, std::min(fresh, kMaxFigures))};
}

void describe_artillery_hits(ActionType& type, const std::string& whose,
                             const std::string& rolled_for) {
  const std::string on = whose.empty() ? "" : " on the " + whose.substr(0, whose.size() - 1);
  type.steps.push_back(
      {.name = whose + "artillery", .label = "Artillery hits" + on, .rolled_for = rolled_for});
  type.outcomes.push_back(field::number(whose + "gun-hits", "Gun hits" + on, 0, 100));
  type.outcomes.push_back(field::number(whose + "crew-hits", "Crew hits" + on, 0, 100));
}

}  // namespace adjutant::rules::washingtons_wars
