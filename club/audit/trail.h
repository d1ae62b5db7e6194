// The audit trail: who did what to a branch, and when, in words and in log order.
//
// It is built from the events that its reader may see, and leaves out nothing that was undone.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "club/club.h"

namespace adjutant::club {

// An empty value is a field that was not there.
struct FieldChange {
  std::string field;
  std::string was;
  std::string now;
  bool operator==(const FieldChange&) const = default;
};

struct StepRoll {
  replay::ActionId action;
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
    inserted,
    moved,
    undid,
    restored,
    forked,
    supposed,  // a what-if added or moved an action, or gave it other dice
    adopted,
    revealed,
    disputed,
    joined,  // these two come from the club's log, and have the position of the entry before them
    removed,
  };

  Position position = 0;  // of its first event
  journal::Time time;
  std::string author;
  Kind kind = Kind::entered;
  replay::ActionId action;
  std::string text;  // "Ann undid a7: 33rd Foot fire on 1st Maryland: 4 dice needing ..."
  std::string why;
  bool amended = false;  // so an overrule that was made afterwards is a correction too
  bool undone = false;   // its action has been retracted, then or since
  std::vector<rules::UnitId> units;
  std::vector<FieldChange> changes;
  std::vector<StepRoll> rolls;  // the action's dice, as this change left them
  std::vector<Reroll> rerolls;
};
std::string to_string(TrailEntry::Kind kind);
// Throws rules::Error, with the nearest name.
TrailEntry::Kind read_trail_kind(std::string_view name);

// "5, 5, 4 (server)", "count 3"
std::string format_dice(const rules::Roll& roll);

struct TrailQuery {
  std::optional<std::string> person;
  std::optional<std::string> unit;
  // `overruled` also finds a correction that changes a ruling, `corrected` an overrule that was
  // made afterwards, and `entered` an insertion.
  std::optional<TrailEntry::Kind> kind;
  bool rerolls_only = false;
  Position after = 0;
  // How many joins and removals earlier pages have passed. If none is given, those up to `after`.
  std::optional<std::size_t> people_passed;
  std::size_t limit = 100;
  bool operator==(const TrailQuery&) const = default;
};

struct TrailPage {
  std::vector<TrailEntry> entries;
  std::optional<Position> next;              // the `after` of the next page, if there is one
  std::optional<std::size_t> people_passed;  // for that page, if the game has any people
};

// One club's trails. A page is built from the start of the log, so this keeps its place for the
// last few readers: paging through a branch reads its log once, unless it grows meanwhile. It may
// be used from any thread.
class AuditTrails {
 public:
  TrailPage page(Club& club, const BranchKey& key, const replay::Reader& reader,
                 const TrailQuery& query);

 private:
  struct Cursor;

  TrailPage page_of_log(Club& club, const BranchKey& key, const replay::Reader& reader,
                        const TrailQuery& query);

  std::mutex mutex_;
  std::vector<std::shared_ptr<Cursor>> cursors_;  // the oldest first
};

}  // namespace adjutant::club
