// Battles and small steps that the tests of comparisons are written in.
#pragma once

#include <string>
#include <vector>

#include "replay/analysis/compare.h"
#include "replay/lines.h"

namespace adjutant::replay {

inline History example(const std::string& name) {
  return read_battle(contents("examples/" + name + ".battle"));
}

// The 33rd have 8 dice needing 5. Maryland need 8 with up to 4 casualties, and 5 with 5 to 7.
inline History skirmish(const std::string& play) {
  return read_battle(R"(game system=fife-and-drum
side id=british name=British
side id=american name=American
unit id=33rd side=british name="33rd Foot" type=regulars figures=32
unit id=1md side=american name="1st Maryland" type=continentals figures=24
unit id=2md side=american name="2nd Maryland" type=continentals figures=24
turn
)" + play);
}

inline History what_if(const History& line, const std::string& at, const std::string& changes,
                       std::optional<std::uint64_t> seed = std::nullopt) {
  return suppose(line, {.at = line.find(at).id, .changes = fields(changes), .seed = seed});
}

inline Comparison judged(const History& line, const std::string& at, const std::string& changes) {
  return compare(line, what_if(line, at, changes));
}

inline Comparison judged(const History& line, std::vector<Edit> edits) {
  return compare(line, suppose(line, {.edits = std::move(edits)}));
}

inline std::vector<std::string> links(const Comparison& comparison) {
  std::vector<std::string> all;
  for (const Link& link : comparison.chain.links) {
    all.push_back(to_string(link.kind) + " " + link.either().record.action.verb);
  }
  return all;
}

inline std::vector<std::string> doubts(const Comparison& comparison) {
  std::vector<std::string> all;
  for (const Doubt& doubt : comparison.chain.doubts) all.push_back(to_string(doubt.kind));
  return all;
}

inline std::string grade(const Comparison& comparison) { return to_string(comparison.grade); }

}  // namespace adjutant::replay
