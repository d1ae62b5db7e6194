#include "rules/generator/umpire.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::rules::generator {
namespace {

constexpr int kTries = 200;

constexpr const char* kFarSide = "red";
constexpr const char* kNearSide = "blue";

// In inches. The lines start at the two long edges, and halt short of the middle.
constexpr int kTableDepth = 48;
constexpr int kWidestTable = 1'000;
constexpr int kBaseline = 6;
constexpr int kFrontLine = 21;
constexpr int kFrontage = 10;

constexpr Figures kSmallestUnit = 8;
constexpr Figures kLargestUnit = 24;
constexpr Turn kTurnsOutOfAction = 3;

// The y that lies so far in from the side's own edge. It is its own inverse.
int from_edge(std::string_view side, int inches) {
  return side == kFarSide ? inches : kTableDepth - inches;
}

Field number(std::string name, int value) { return {std::move(name), std::to_string(value)}; }

}  // namespace

void Umpire::insist(const std::function<Entry()>& propose) {
  Entry entry;
  for (int tries = 0; tries < kTries; ++tries) {
    entry = propose();
    if (scribe_.log(entry)) return;
  }
  throw Error("", fmt::format("could not generate a legal `{}`: {}", to_string(entry),
                              scribe_.objection()));
}

void Umpire::muster(int units) {
  for (const OptionType& option : system_.options) {
    if (choices_.one_in(2)) change_option(option);
  }
  muster_side(kFarSide, "Red", units - units / 2);
  muster_side(kNearSide, "Blue", units / 2);
}

void Umpire::muster_side(const std::string& side, const std::string& name, int units) {
  insist([&] { return Entry{"side", {{"id", side}, {"name", name}}}; });
  const auto add_leader = [&](const std::string& rank, const Field& post) {
    scribe_.log({"leader",
                 {{"id", side + "-" + rank},
                  {"side", side},
                  {"name", name + " " + rank},
                  number("rating", choices_.between(1, 3)),
                  post}});
  };

  const int frontage = std::min(kFrontage, kWidestTable / units);
  std::vector<std::string> brigaded;
  for (int place = 1; place <= units; ++place) {
    insist([&] { return new_unit(side, name, place, place * frontage - frontage / 2); });
    if (place <= (units + 1) / 2) brigaded.push_back(scribe_.battle().units.back().id.text);
  }
  add_leader("general", {"commander", "yes"});
  add_leader("brigadier", {"attach", brigaded.front()});
  scribe_.log({"brigade",
               {{"id", side + "-brigade"},
                {"side", side},
                {"name", name + " brigade"},
                {"leader", side + "-brigadier"},
                {"units", join(brigaded, ",")}}});
}

Entry Umpire::new_unit(const std::string& side, const std::string& name, int place, int x) {
  Entry entry{"unit",
              {{"id", fmt::format("{}-{}", side, place)},
               {"side", side},
               {"name", fmt::format("{} {}", name, place)},
               number("figures", choices_.between(kSmallestUnit, kLargestUnit)),
               number("x", x),
               number("y", from_edge(side, kBaseline)),
               number("facing", side == kFarSide ? 180 : 0)}};
  const auto state = [&](const FieldType& field) {
    const auto value = choices_.value_for(field, scribe_.battle(), nullptr);
    if (value) entry.fields.push_back({field.name, *value});
  };
  state(system_.unit_type);
  for (const FieldType& trait : system_.traits) {
    if (trait.required || choices_.one_in(3)) state(trait);
  }
  return entry;
}

void Umpire::change_option(const OptionType& option) {
  const auto value = choices_.value_for(option.field, scribe_.battle(), nullptr);
  if (!value || *value == scribe_.battle().option(option.field.name)) return;
  scribe_.log({"option", {{"name", option.field.name}, {"value", *value}}});
}

void Umpire::tend_table() {
  // Copies, since logging changes the battle.
  const Roster units = scribe_.battle().units;
  const std::vector<Leader> leaders = scribe_.battle().leaders;
  for (const Unit& unit : units) {
    if (choices_.one_in(3)) restore(unit);
    if (choices_.one_in(2) && !unit.gone()) advance(unit);
  }
  for (const Leader& leader : leaders) {
    if (!leader.killed || !choices_.one_in(kTurnsOutOfAction)) continue;
    scribe_.log({"leader", {{"id", leader.id.text}, {"killed", "no"}, {"why", "A successor"}}});
  }
  if (choices_.one_in(2)) intervene();
}

void Umpire::restore(const Unit& unit) {
  const Field who{"unit", unit.id.text};
  const bool weak = unit.figures < kSmallestUnit;
  const bool stuck =
      unit.status != kGood && scribe_.battle().turn - unit.status_since >= kTurnsOutOfAction;
  if (weak && unit.casualties >= kLargestUnit) {
    // Casualties return, as new figures alone would leave a total that morale can never survive.
    scribe_.log({"adjust", {who, number("losses", -kLargestUnit), {"why", "Stragglers return"}}});
  } else if (weak) {
    scribe_.log({"reinforce", {who, number("figures", kSmallestUnit)}});
  } else if (unit.gone()) {
    scribe_.log({"reinforce", {who}});
  } else if (stuck) {
    scribe_.log({"adjust", {who, {"status", kGood}, {"why", "Re-formed in the rear"}}});
  }
}

void Umpire::advance(const Unit& unit) {
  if (!unit.position) return;
  const int depth = from_edge(unit.side.text, unit.position->y);
  const int pace = choices_.between(3, 6);
  const int next =
      std::clamp(unit.status == kGood ? depth + pace : depth - pace, kBaseline, kFrontLine);
  if (next == depth) return;
  scribe_.log({"place",
               {{"unit", unit.id.text},
                number("x", unit.position->x),
                number("y", from_edge(unit.side.text, next))}});
}

// One of the table operations. Those that the unit does not allow come to nothing.
void Umpire::intervene() {
  const Battle& battle = scribe_.battle();
  const Unit unit = battle.units[choices_.bits() % battle.units.size()];
  const Field who{"unit", unit.id.text};
  switch (choices_.between(1, 6)) {
    case 1: scribe_.log({"adjust", {who, number("losses", 1), {"why", "A recount"}}}); break;
    case 2: scribe_.log({"withdraw", {who}}); break;
    case 3: scribe_.log({"note", {who, {"text", "A generated remark"}}}); break;
    case 4: {
      const std::size_t serial = battle.units.size() + 1;
      scribe_.log({"split",
                   {who,
                    {"id", fmt::format("detachment-{}", serial)},
                    {"name", fmt::format("Detachment {}", serial)},
                    number("figures", unit.figures / 2)}});
      break;
    }
    case 5: {
      const auto alike = std::find_if(battle.units.begin(), battle.units.end(), [&](const Unit& u) {
        return u.id != unit.id && u.side == unit.side && u.type == unit.type;
      });
      if (alike != battle.units.end()) scribe_.log({"merge", {who, {"into", alike->id.text}}});
      break;
    }
    default:
      if (!system_.options.empty()) change_option(choices_.one_of(system_.options));
  }
}

void Umpire::waive_checks() {
  while (!scribe_.battle().owed.empty()) {
    const UnitId unit = scribe_.battle().owed.front().unit;
    insist([&] { return Entry{"waive", {{"unit", unit.text}}}; });
  }
}

}  // namespace adjutant::rules::generator
