// What is kept beside the games' logs, as far as playing a game needs to read it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "journal/values/values.h"
#include "replay/history/event.h"
#include "rules/system.h"

namespace adjutant::club {

inline constexpr const char* kMainBranch = "main";

struct GameSummary {
  std::string id;
  rules::Opening opening;  // with the title and date as they were last changed
  journal::Time created;
  std::string line = kMainBranch;  // the branch on which play continues
  rules::Turn turn = 0;
  bool ended = false;
  std::vector<std::string> sides;  // their names
  // Release 0.1.0 stored none of these four. Games::summary fills them in.
  std::string system_label;
  std::vector<std::string> side_ids;
  std::vector<std::string> side_players;  // as each side's own `player` has it
  std::string winner;                     // a side's id; empty in a draw, or until the game ends
  bool archived = false;
  bool test = false;  // left out of statistics
  bool binned = false;
  bool operator==(const GameSummary&) const = default;
};

struct Player {
  std::string name;    // as it is today
  std::string side;    // its id
  std::string person;  // their id in the club; empty for a guest
  bool operator==(const Player&) const = default;
};

struct BranchSummary {
  std::string title;
  bool archived = false;
  replay::ActionId at;
  // These two are empty if they would give a secret away.
  std::string change;    // to `at`, in notation
  std::string question;  // every edit, in players' words; release 0.1.0 stored none
};

// An order of battle, as the lines of notation that muster it.
struct Forces {
  std::string name;
  std::string notation;
};

class Metadata {
 public:
  virtual ~Metadata() = default;

  // Throws not_found.
  [[nodiscard]] virtual GameSummary game(const std::string& id) const = 0;
  // Newest first, starting after the game `after`, until `visit` says false. The bin is left out.
  virtual void games(const std::string& after,
                     const std::function<bool(const GameSummary&)>& visit) const = 0;
  [[nodiscard]] virtual BranchSummary branch(const journal::BranchKey& key) const = 0;

  [[nodiscard]] virtual rules::Charts charts(const rules::System& system) const = 0;
  [[nodiscard]] virtual std::optional<rules::CellValue> cell(const rules::System& system,
                                                             const rules::Cell& cell) const = 0;
  [[nodiscard]] virtual std::vector<Forces> forces(const rules::System& system) const = 0;
};

}  // namespace adjutant::club
