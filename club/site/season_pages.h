// The site's pages for the campaigns and the league, where the club has published them.
#pragma once

#include <vector>

#include "club/site/site.h"

namespace adjutant::club {

SiteSection campaigns_section(Club& club, const std::vector<GameSummary>& published);
SiteSection league_section(Club& club, const std::vector<GameSummary>& published);

}  // namespace adjutant::club
