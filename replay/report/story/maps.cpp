#include "replay/report/story/maps.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "replay/analysis/luck/worth.h"
#include "rules/text.h"

namespace adjutant::replay::report {
namespace {

// In inches, as the review draws it.
constexpr double kFoot = 12;
constexpr double kUsualWidth = 6 * kFoot;
constexpr double kUsualDepth = 4 * kFoot;
constexpr double kBetweenLines = 8;
constexpr std::size_t kUnitsInALine = 6;
constexpr int kAboutFace = 180;

Map::Piece::State state_of(const rules::System& system, const rules::Unit& unit) {
  using State = Map::Piece::State;
  if (unit.gone()) return State::gone;
  if (system.out_of_fight(unit)) return State::out_of_fight;
  return system.condition(unit.status) == rules::kSound ? State::sound : State::unsteady;
}

std::string caption_for(const TurnCourse& turn) {
  std::vector<std::string> counts;
  for (const rules::Side& side : turn.end.sides) {
    counts.push_back(fmt::format("{} {}", side.name, headcount(turn.end, side.id).left));
  }
  return fmt::format("Figures on the table {}: {}.",
                     turn.turn == 0 ? "at the start" : fmt::format("after turn {}", turn.turn),
                     rules::join(counts, ", "));
}

}  // namespace

Maps::Maps(const rules::System& system, const Turns& turns, const Presentation& presentation)
    : system_(system), bare_{.terrain = presentation.terrain} {
  const Backdrop& backdrop = presentation.backdrop;
  measure(turns, backdrop);
  line_up(turns.back()->end,
          any_placed_ || !bare_.terrain.empty() || !backdrop.image.empty() || backdrop.depth > 0);
}

// The size that was stated, or else the usual one, grown by whole feet to hold all that is on it.
void Maps::measure(const Turns& turns, const Backdrop& backdrop) {
  bare_.width = backdrop.width > 0 ? backdrop.width : kUsualWidth;
  bare_.depth = backdrop.depth > 0 ? backdrop.depth : kUsualDepth;
  const auto hold = [&](int x, int y) {
    if (x > bare_.width) bare_.width = std::ceil(x / kFoot) * kFoot;
    if (y > bare_.depth) bare_.depth = std::ceil(y / kFoot) * kFoot;
  };
  for (const Terrain& terrain : bare_.terrain) {
    hold(std::max(terrain.x, terrain.to_x), std::max(terrain.y, terrain.to_y));
  }
  for (const auto& turn : turns) {
    for (const rules::Unit& unit : turn->end.units) {
      if (unit.position) hold(unit.position->x, unit.position->y);
      any_placed_ = any_placed_ || unit.position;
    }
  }
}

// The sides take the far and near edges by turns. With nothing known of the table, the map is only
// as deep as the lines need.
void Maps::line_up(const rules::Battle& battle, bool table_is_known) {
  const std::size_t in_a_line =
      std::max(kUnitsInALine, static_cast<std::size_t>(std::sqrt(1.5 * battle.units.size())));
  std::vector<std::vector<rules::UnitId>> lines[2];
  for (std::size_t side = 0; side < battle.sides.size(); ++side) {
    std::vector<rules::UnitId> units;
    for (const rules::Unit& unit : battle.units) {
      if (unit.side == battle.sides[side].id) units.push_back(unit.id);
    }
    // Lines of much the same length, rather than full ones and a stray.
    const std::size_t count = (units.size() + in_a_line - 1) / in_a_line;
    for (std::size_t i = 0; i < count; ++i) {
      lines[side % 2].emplace_back(units.begin() + units.size() * i / count,
                                   units.begin() + units.size() * (i + 1) / count);
    }
  }
  const double deepest = std::max({lines[0].size(), lines[1].size(), std::size_t{1}});
  if (!table_is_known) bare_.depth = std::min(2 * kUsualDepth, 2 * deepest * kBetweenLines + 9);
  const double apart = std::min(kBetweenLines, (bare_.depth - 9) / 2 / deepest);
  for (const bool near : {false, true}) {
    const auto& own = lines[near ? 1 : 0];
    for (std::size_t line = 0; line < own.size(); ++line) {
      const double from_edge = (deepest - line) * apart - 1;
      for (std::size_t i = 0; i < own[line].size(); ++i) {
        const double room = std::max<double>(own[line].size(), 4);
        in_line_[own[line][i]] = {
            .x = bare_.width * (i + 0.5 + (room - own[line].size()) / 2) / room,
            .y = near ? bare_.depth - from_edge : from_edge,
            .facing = near ? 0 : kAboutFace};
      }
    }
  }
}

Map Maps::of(const TurnCourse& turn) const {
  Map map = bare_;
  map.caption = caption_for(turn);
  std::map<rules::UnitId, rules::Figures> lost;
  for (const Incident& incident : turn.incidents) {
    for (const UnitChange& change : incident.changes) lost[change.unit] += change.lost;
  }
  std::map<rules::UnitId, std::size_t> drawn;
  for (const rules::Unit& unit : turn.end.units) {
    const rules::Unit* was = turn.start.find(unit.id);
    const auto spot = in_line_.find(unit.id);
    if ((unit.gone() && was != nullptr && was->gone()) || spot == in_line_.end()) continue;
    drawn[unit.id] = map.pieces.size();
    Map::Piece& piece = map.pieces.emplace_back(spot->second);
    if (const auto& at = unit.position)
      piece = {.x = 1.0 * at->x, .y = 1.0 * at->y, .facing = at->facing};
    piece.name = unit.name;
    piece.side = place_of(turn.end, unit.side).value_or(0);
    piece.figures = unit.figures;
    piece.lost = lost[unit.id];
    piece.state = state_of(system_, unit);
  }
  std::set<std::pair<std::size_t, std::size_t>> attacks;
  for (const Incident& incident : turn.incidents) {
    if (incident.weight <= 0 || incident.actors.empty()) continue;
    const auto from = drawn.find(incident.actors.front());
    const auto to = drawn.find(incident.target);
    if (from != drawn.end() && to != drawn.end()) attacks.emplace(from->second, to->second);
  }
  for (const auto& [from, to] : attacks) map.arrows.push_back({from, to});
  return map;
}

}  // namespace adjutant::replay::report
