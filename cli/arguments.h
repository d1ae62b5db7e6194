// The arguments that several commands take, so that each is spelt and read one way.
#pragma once

#include <string>
#include <vector>

#include "cli/battles.h"
#include "cli/command.h"
#include "rules/notation/notation.h"

namespace adjutant::cli {

inline Argument battle_argument(std::string& path) {
  return {"FILE", "A battle in notation or an archive, or - for standard input", &path, true};
}

inline Argument charts_argument(Sources& sources) {
  return {.name = "--charts",
          .help = "A CSV file of the club's charts, for cells that the battle lacks",
          .value = &sources.charts,
          .one_at_a_time = true};
}

inline Argument rules_argument(Sources& sources) {
  return {.name = "--rules",
          .help = "The file of a rule pack, for a battle that names it",
          .value = &sources.rules,
          .one_at_a_time = true};
}

inline Argument archive_argument(std::string& path) {
  return {"ARCHIVE", "An exported game, or - for standard input", &path, true};
}

// Give its value to data_directory.
inline Argument data_argument(std::string& path, const std::string& what = "The data directory") {
  return {"--data", what + " (default: ~/.local/share/adjutant)", &path};
}

inline Argument json_argument(bool& json, const std::string& what) {
  return {"--json", "Print " + what + " as JSON", &json};
}

// What was given to --set.
inline rules::Fields fields_of(const std::vector<std::string>& set) {
  rules::Fields fields;
  for (const std::string& field : set) fields.push_back(rules::read_field(field));
  return fields;
}

}  // namespace adjutant::cli
