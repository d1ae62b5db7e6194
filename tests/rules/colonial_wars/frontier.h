// The battlefield that the Colonial Wars tests share.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "rules/support/played.h"

namespace adjutant::rules {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Turn 1, played on by `lines`.
inline Played play(const std::string& lines) {
  static const Played kFrontier(R"(
    game system=colonial-wars
    side id=british
    side id=french
    unit id=line side=british type=musketeers figures=10
    unit id=rangers side=british type=light-infantry figures=2
    unit id=horse side=british type=mounted figures=2
    unit id=gun side=british type=limbered-gun figures=2
    unit id=wagon side=british type=heavy-wagon figures=1 quality=d6
    unit id=party side=french type=indian figures=20
    unit id=marines side=french type=musketeers figures=10
    unit id=mixed side=french type=scout figures=6 quality=1d12,3d10,2d6
    turn)");
  return kFrontier.then(lines);
}

inline std::string quality(const Played& played, const std::string& id) {
  return played.unit(id).word("quality");
}

}  // namespace adjutant::rules
