// Checks an archive with nothing but the archive: its hashes, its signatures, its server dice, its
// adoptions, and the rules run again from dice and decisions. docs/audit.md says what that does and
// does not prove.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "club/audit/archive.h"
#include "replay/history/history.h"
#include "replay/history/progress.h"

namespace adjutant::club {

// What the person who verifies has from somewhere other than the archive.
struct Evidence {
  std::optional<std::string> verifier_key;
  std::vector<std::string> receipts;
};

struct Fault {
  std::string branch;           // empty if it is about the whole archive
  journal::Position event = 0;  // none if no one event can be blamed
  std::string text;
};
// "branch main, event 12: ..."
std::string to_string(const Fault& fault);

struct Verification {
  std::vector<Fault> faults;           // the first bad event comes first
  std::vector<std::string> unchecked;  // what could not be checked, and why

  std::size_t events = 0;    // shared history counts once
  std::size_t withheld = 0;  // of those events
  std::size_t actions_rerun = 0;
  std::size_t dice_checked = 0;
  std::size_t receipts_held = 0;
  replay::History history;  // the one on which play continues, if the archive is sound

  [[nodiscard]] bool sound() const { return faults.empty(); }
};

// Throws only Error (newer_format), for an event or a rule system of a later version. The history
// reads its actions from the archive.
Verification verify(const ArchivePtr& source, const Evidence& evidence = {},
                    const replay::Progress& progress = {},
                    const rules::SystemResolver& resolver = rules::built_in_system);

}  // namespace adjutant::club
