// The club's own log: every change to what it keeps beside its games, with its author and time.
//
//   record(club, "Ann", {.kind = "forces", .text = "saved the forces \"Picket\"", .items =
//   {item}}); const std::optional<std::string> bytes = kept(club, item.key);
//
// A change and its values are stored in one write, and the values are then read from the journal's
// shelf. A key that has been recorded once must always be changed so, since the log is what `check`
// holds the shelf to and what `repair` restores it from. Lock `Club::changing` to read and then
// record without another change in between.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "club/club.h"

namespace adjutant::journal {
struct Entry;
}  // namespace adjutant::journal

namespace adjutant::club {

struct ClubChange {
  std::string kind;  // one word, by which the trail is filtered
  std::string text;  // follows the author's name in the trail, and so holds no secret
  std::string game;  // the one that it is about, if any
  std::vector<journal::ShelfItem> items;
  // Keys that go with a purged game. If the game is imported again, they are not the log's.
  std::vector<std::string> forgotten;
};

struct ClubEvent {
  Position position = 0;
  journal::Time time;
  std::string author;
  ClubChange change;
};

struct Kept {
  std::string key;
  std::string value;
};

void record(Club& club, const std::string& author, const ClubChange& change);
// The change as an event, for a write that stores its items along with something else.
journal::Entry entry_for(const std::string& author, const ClubChange& change);

std::optional<std::string> kept(const Club& club, const std::string& key);
// In key order.
std::vector<Kept> kept_under(const Club& club, const std::string& prefix);

// Zero until the first change.
Position club_log_head(const Club& club);
// Visits the events in (after, upto], oldest first.
void visit_club_log(const Club& club, Position after, Position upto,
                    const std::function<void(const ClubEvent&)>& visit);

// The keys for which a data directory's shelf does not hold what its club's log last gave them. The
// directory must be sound, have such a log, and not be in use.
std::vector<std::string> keys_out_of_step(const std::string& directory);
// After a repair: makes the shelf and the log agree, and returns the number of keys that did not.
// The log is right unless it lost events, for then the shelf may hold a later change, such as a
// removal.
std::size_t mend_club(Club& club, bool log_was_cut);

}  // namespace adjutant::club
