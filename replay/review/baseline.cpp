#include "replay/review/baseline.h"

#include "replay/club/club.h"

namespace adjutant::replay {
namespace {

// The chart cells that a what-if needed are not play.
bool played_on(const Line& supposed) {
  for (ActionId id = supposed.inherited().next(); id <= supposed.last(); id = id.next()) {
    if (supposed[id].action.verb != "chart") return true;
  }
  return false;
}

}  // namespace

std::optional<Position> baseline_of(const Branch& fork, const Line& supposed, Position head) {
  if (!fork.card.at || fork.info.shared >= head || played_on(supposed)) return std::nullopt;
  return fork.info.shared;
}

}  // namespace adjutant::replay
