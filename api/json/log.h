// Part of a branch's log as one reader may see it, with all else that the engine needs to hold a
// copy: the BranchLog of the OpenAPI document.
#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "api/http/json.h"
#include "api/json/values.h"
#include "club/games/games.h"

namespace adjutant::api {

inline constexpr int kLogFormat = 1;

struct BranchLog {
  club::GameSummary game;  // in part: the rest follows from the events
  std::vector<club::Player> players;
  club::Branch branch;
  club::Membership reader;
  bool whole = false;  // no event is kept from the reader
  // The events are those in (after, head] that the reader may see.
  replay::Position after = 0;
  replay::Position head = 0;
  std::vector<replay::Logged> events;
};

// With at most `most` events. Throws conflict if the branch has not reached `after`.
JsonText log_json(club::Games& games, const club::BranchKey& key, const club::Membership& reader,
                  replay::Position after = 0,
                  std::size_t most = std::numeric_limits<std::size_t>::max());
// Throws newer_format, or rules::Error if it is not a log.
BranchLog read_log(const http::Json& json);

}  // namespace adjutant::api
