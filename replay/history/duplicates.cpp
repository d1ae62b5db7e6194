#include "replay/history/duplicates.h"

#include <algorithm>
#include <vector>

#include "replay/history/rerun.h"

namespace adjutant::replay {
namespace {

constexpr std::uint32_t kActionsSearched = 12;
// Any more of the same in a row are meant.
constexpr std::size_t kMostCopies = 2;

bool has_result(const rules::Resolution& resolution) {
  return !resolution.prompt &&
         (!resolution.working.throws.empty() || !resolution.working.outcomes.empty());
}

std::vector<std::string> sorted_faces(const rules::Action& action, const std::string& step) {
  const rules::Roll* roll = rules::find(action.rolls, step);
  auto faces = roll != nullptr ? rules::shown(roll->faces) : std::vector<std::string>{};
  std::sort(faces.begin(), faces.end());
  return faces;
}

// One scribe may have noted every face, and the other only the hits or the outcome.
bool same_roll(const NewEntry& entry, const ActionRecord& other) {
  const std::vector<rules::Throw>& mine = entry.resolution.working.throws;
  const std::vector<rules::Throw>& theirs = other.working().throws;
  if (mine.empty() && theirs.empty()) return entry.action.outcomes == other.action.outcomes;
  if (mine.empty() || theirs.empty()) return same_result(entry.resolution, other.resolution());
  const rules::Throw& a = mine.front();
  const rules::Throw& b = theirs.front();
  if (a.faces.empty() || b.faces.empty()) return a.result == b.result && a.parts == b.parts;
  return sorted_faces(entry.action, a.step) == sorted_faces(other.action, b.step);
}

bool looks_like(const NewEntry& entry, const ActionRecord& other) {
  const rules::Action& action = entry.action;
  if (other.id >= entry.id || other.action.verb != action.verb || !other.live() ||
      other.action.audience != action.audience || !has_result(other.resolution()) ||
      !same_fact(action, other.action, "unit") || !same_fact(action, other.action, "target")) {
    return false;
  }
  // Scribes who share a token have one name. A single die of theirs often repeats by chance.
  const std::vector<rules::Throw>& throws = entry.resolution.working.throws;
  const bool telling =
      action.facts == other.action.facts && (throws.empty() || throws.front().pool.dice > 1);
  return (telling || entry.author != other.author) && same_roll(entry, other);
}

}  // namespace

ActionId likely_original(const History& history, const NewEntry& entry) {
  if (!has_result(entry.resolution)) return {};
  std::vector<ActionId> originals;
  // The entry's neighbours in its own turn. Loading them would leave every action of a game in play
  // decoded in memory.
  const Place first{std::max(entry.place.number, kActionsSearched + 1) - kActionsSearched};
  history.walk_records(first, [&](Place place, const ActionRecord& other) {
    if (other.effects().first<rules::TurnBegins>() != nullptr) {
      if (place >= entry.place) return false;
      originals.clear();
    } else if (looks_like(entry, other)) {
      originals.push_back(other.id);
    }
    return place.next().number < entry.place.number + kActionsSearched;
  });
  if (originals.empty() || originals.size() > kMostCopies) return {};
  return *std::min_element(originals.begin(), originals.end());
}

}  // namespace adjutant::replay
