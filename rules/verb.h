// The verbs that every system shares. Code outside a system may know these, and no others.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace adjutant::rules {

// clang-format off
enum class Verb {
  turn, phase, end, resume, note,
  side, unit, leader, brigade, reveal,
  option, chart,
  adjust, waive, place,
  split, merge, reinforce, withdraw,
  score, victory,
  photo, backdrop, terrain, introduction, afterword,
};

// As written in notation, in JSON and on disk. In the order of the enum.
inline constexpr std::array kVerbNames = std::to_array<std::string_view>({
  "turn", "phase", "end", "resume", "note",
  "side", "unit", "leader", "brigade", "reveal",
  "option", "chart",
  "adjust", "waive", "place",
  "split", "merge", "reinforce", "withdraw",
  "score", "victory",
  "photo", "backdrop", "terrain", "introduction", "afterword",
});
// clang-format on

constexpr std::string_view name_of(Verb verb) { return kVerbNames[static_cast<std::size_t>(verb)]; }

// The verbs that say how a game is shown, and change nothing in the battle.
constexpr bool is_presentation(std::string_view verb) {
  return verb == name_of(Verb::photo) || verb == name_of(Verb::backdrop) ||
         verb == name_of(Verb::terrain) || verb == name_of(Verb::introduction) ||
         verb == name_of(Verb::afterword);
}

}  // namespace adjutant::rules
