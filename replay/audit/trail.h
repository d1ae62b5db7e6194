// The audit trail: who did what to a branch, and when, in words and in log order.
//
// It is told from the events that its reader may see, and leaves out nothing that was undone.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "replay/club/club.h"

namespace adjutant::replay {

// An empty value is a field that was not there.
struct FieldChange {
  std::string field;
  std::string was;
  std::string now;
  bool operator==(const FieldChange&) const = default;
};

struct StepRoll {
  ActionId action;
  std::string step;
  rules::Roll roll;
  std::string branch;  // empty unless it is in another branch's log, which play has left
};

// Dice that stand where others stood: amended, or entered again around an undo or a fork.
struct Reroll {
  StepRoll was;
  StepRoll now;
};

struct TrailEntry {
  enum class Kind {
    opened,
    entered,
    answered,
    overruled,
    corrected,
    undid,
    forked,
    supposed,  // a what-if put other dice in place of an action's own
    adopted,
    revealed,
    disputed
  };

  Position position = 0;  // of its first event
  journal::Time time;
  std::string author;
  Kind kind = Kind::entered;
  ActionId action;
  std::string text;  // "Ann undid a7: 33rd Foot fire on 1st Maryland: 4 dice needing ..."
  std::string why;
  bool undone = false;  // its action has been retracted, then or since
  std::vector<rules::UnitId> units;
  std::vector<FieldChange> changes;
  std::vector<StepRoll> rolls;  // the action's dice, as this deed left them
  std::vector<Reroll> rerolls;
};
std::string spell(TrailEntry::Kind kind);
// Throws rules::Error, with the nearest name.
TrailEntry::Kind read_deed_kind(std::string_view name);

// "5, 5, 4 (server)", "count 3"
std::string spell_dice(const rules::Roll& roll);

struct TrailQuery {
  std::optional<std::string> person;
  std::optional<std::string> unit;
  // `overruled` also finds a correction that changes a ruling.
  std::optional<TrailEntry::Kind> kind;
  bool rerolls_only = false;
  Position after = 0;
  std::size_t limit = 100;
  bool operator==(const TrailQuery&) const = default;
};

struct TrailPage {
  std::vector<TrailEntry> deeds;
  std::optional<Position> next;  // the `after` of the next page, if there is one
};

// One club's trails. A page is told from the start of the log, so this keeps its place for the last
// few readers: paging through a branch reads its log once, unless it grows meanwhile. It may be
// used from any thread.
class AuditTrails {
 public:
  TrailPage page(Club& club, const BranchKey& key, const Reader& reader, const TrailQuery& query);

 private:
  struct Bookmark;

  std::mutex mutex_;
  std::vector<std::shared_ptr<Bookmark>> bookmarks_;  // the oldest first
};

}  // namespace adjutant::replay
