// The eight scenarios. Only their totals of figures are known, so every unit is a placeholder.
#include <fmt/core.h>

#include <algorithm>

#include "rules/text.h"
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

constexpr Figures kUsualUnit = 20;   // WW-3
constexpr int kUnitsInABrigade = 4;  // WW-4

struct Template {
  const char* name;
  const char* label;
  Figures british;
  const char* enemy;
  Figures enemy_figures;
  const char* situation;
  Figures unit_size = kUsualUnit;
  Figures british_to_come = 0;
};

std::string army(const std::string& name) {
  return fmt::format(
      "side id={0} name={1}\n"
      "leader id={0}-commander side={0} name=\"{1} commander (placeholder)\" commander=yes\n",
      lower(name), name);
}

std::string brigade(const std::string& id, const std::string& side, const std::string& name) {
  return fmt::format(
      "leader id={0}-leader side={1} name=\"{2} leader (placeholder)\"\n"
      "brigade id={0} side={1} name=\"{2} (placeholder)\" leader={0}-leader\n",
      id, side, name);
}

// A body of troops that is still to come starts withdrawn, for `reinforce` to bring on.
std::string troops(const std::string& side_name, Figures figures, Figures unit_size, bool to_come) {
  const std::string side = lower(side_name);
  const std::string stem = side + (to_come ? "-reserve" : "");
  const std::string title = side_name + (to_come ? " reserve" : "");
  std::string lines;
  for (int index = 0; figures > 0; ++index, figures -= unit_size) {
    const int number = index / kUnitsInABrigade + 1;
    const std::string brigade_id = fmt::format("{}-brigade-{}", stem, number);
    if (index % kUnitsInABrigade == 0) {
      lines += brigade(brigade_id, side, fmt::format("{} brigade {}", title, number));
    }
    const std::string id = fmt::format("{}-{}", stem, index + 1);
    lines += fmt::format(
        "unit id={} side={} name=\"{} {} (placeholder)\" type=line figures={} brigade={}\n", id,
        side, title, index + 1, std::min(figures, unit_size), brigade_id);
    if (to_come) lines += fmt::format("withdraw unit={}\n", id);
  }
  return lines;
}

Scenario scenario(const Template& battle) {
  const std::string more = battle.british_to_come > 0
                               ? fmt::format(", with up to {} to come,", battle.british_to_come)
                               : "";
  const std::string description = fmt::format(
      "{} About {} British figures{} face {} {}. The units are placeholders: only the totals are "
      "published. Four figures to a stand is assumed.",
      battle.situation, battle.british, more, battle.enemy_figures, battle.enemy);
  std::string notation = fmt::format("note text=\"{}\"\n", description);
  notation += army("British") + army(battle.enemy);
  notation += troops("British", battle.british, battle.unit_size, false);
  notation += troops("British", battle.british_to_come, battle.unit_size, true);
  notation += troops(battle.enemy, battle.enemy_figures, battle.unit_size, false);
  return {battle.name, battle.label, description, notation};
}

}  // namespace

// WW-32
std::vector<Scenario> scenarios() {
  return {
      scenario({"bunker-hill", "Bunker Hill", 200, "American", 220,
                "The British climb the hill in three waves, and its defenders may call for help."}),
      scenario({"guilford-courthouse", "Guilford Courthouse", 180, "American", 200,
                "The Americans wait in three lines, in woodland broken by two clearings."}),
      scenario({"savannah", "Savannah (first)", 90, "American", 70,
                "A stream covers the Americans' wood. A referee is needed to keep the secrets."}),
      scenario({"monmouth", "Monmouth", 190, "American", 450,
                "An advance corps leads the main body. Each battalion is two stands.", 8, 170}),
      scenario({"camden", "Camden", 170, "American", 150, "Swamps hem in an open field."}),
      scenario(
          {"ticonderoga", "Ticonderoga", 240, "French", 170,
           "Trenches on a hilltop are stormed. Better British morale, and guns, are optional."}),
      scenario(
          {"quebec", "Quebec", 200, "French", 200, "Two armies stand and fight in foul weather."}),
      scenario({"germantown", "Germantown", 460, "American", 760,
                "The Americans come out of the fog on a camp that is only now stirring."}),
  };
}

}  // namespace adjutant::rules::washingtons_wars
