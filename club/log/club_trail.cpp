#include "club/log/club_trail.h"

#include <algorithm>

#include "club/members.h"
#include "club/people/names.h"
#include "journal/journal.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

// The journal reads only forwards, so the log is taken in stretches of this many events.
constexpr Position kStretch = 256;

ClubEvent without_items(const ClubEvent& event) {
  const ClubChange& change = event.change;
  return {event.position, event.time, event.author, {change.kind, change.text, change.game}};
}

bool matches(const ClubEvent& event, const ClubTrailQuery& query) {
  return (!query.kind || rules::same_word(event.change.kind, *query.kind)) &&
         (!query.person || same_name(event.author, *query.person)) &&
         (!query.game || event.change.game == *query.game);
}

}  // namespace

bool is_club_log(const std::string& game) { return game == journal::kClubLog.game; }

std::vector<ClubEvent> club_trail(const Club& club, const ClubTrailQuery& query) {
  std::vector<ClubEvent> found;
  Position upto = club_log_head(club);
  if (query.before) upto = std::min(upto, std::max<Position>(*query.before, 1) - 1);
  while (upto > 0 && found.size() < query.limit) {
    const Position after = upto - std::min(upto, kStretch);
    std::vector<ClubEvent> stretch;
    visit_club_log(club, after, upto, [&](const ClubEvent& event) {
      if (matches(event, query)) stretch.push_back(without_items(event));
    });
    found.insert(found.end(), stretch.rbegin(), stretch.rend());
    upto = after;
  }
  found.resize(std::min(found.size(), query.limit));
  return found;
}

std::vector<ClubEvent> comings_and_goings(const Club& club, const std::string& game) {
  std::vector<ClubEvent> found;
  if (credentials(club, Credential::Kind::member, game).empty()) return found;
  visit_club_log(club, 0, club_log_head(club), [&](const ClubEvent& event) {
    const ClubChange& change = event.change;
    if (change.game != game) return;
    if (!change.forgotten.empty()) found.clear();  // it was purged, and has been imported again
    if (change.kind == kJoined || change.kind == kRemoved) found.push_back(without_items(event));
  });
  return found;
}

}  // namespace adjutant::club
