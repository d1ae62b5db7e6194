// One action with its latest resolution: what all the events about it add up to.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "replay/history/event.h"

namespace adjutant::replay {

// Which events a record was folded from. In one stored branch, equal versions of an action are
// equal records, whoever is reading.
struct RecordVersion {
  Position last_event = 0;
  std::uint64_t secret_events = 0;  // a digest of their positions
};

struct ActionRecord {
  ActionId id;
  // False if the action is secret from this history's reader, who has only the effects they saw.
  bool seen = false;
  // Everybody may read its statement and its working, though it is still worked out as a secret.
  bool disclosed = false;
  rules::Action action;
  std::string author;
  Time time;
  Resolved resolved;
  // While it is flagged: how it came out before.
  std::shared_ptr<const rules::Resolution> as_played;
  // The audiences that have been sent a resolution of it.
  std::vector<rules::Audience> told;
  // By step: how many of its last faces a what-if lacked, and had simulated.
  rules::Named<int> filled_in;
  std::string retracted_by;  // the author of its latest retraction
  RecordVersion version;     // not set in one that is read from an ActionStore

  // A copy of all but `resolved` and `as_played`.
  [[nodiscard]] ActionRecord unresolved() const {
    return {id, seen,    disclosed, action,    author,       time,
            {}, nullptr, told,      filled_in, retracted_by, version};
  }

  [[nodiscard]] const rules::Resolution& resolution() const { return resolved.resolution; }
  [[nodiscard]] const rules::Effects& effects() const { return resolution().effects; }
  [[nodiscard]] const rules::Working& working() const { return resolution().working; }
  [[nodiscard]] bool live() const { return resolved.standing == Standing::played; }
  [[nodiscard]] bool waiting() const { return live() && resolution().prompt.has_value(); }
  // Taken back or left behind, so that running it again cannot bring it back.
  [[nodiscard]] bool struck() const {
    return resolved.standing == Standing::retracted || resolved.standing == Standing::abandoned;
  }
};

// Applies an event about the action. `inherited` says that a what-if took it over from its parent.
void fold(ActionRecord& record, Logged logged, bool inherited);

// Leaves the action without effect.
void strike(ActionRecord& record, Standing standing, std::string reason);

// The cell that a `chart` action enters, if the action is one.
const rules::CellSet* cell_entered(const ActionRecord& record);

}  // namespace adjutant::replay
