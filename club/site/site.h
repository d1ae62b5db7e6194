// The club's static site: its published games, as a spectator may see them.
//
// To add a part to it, write a function like those in kSections, in site.cpp, and list it there.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "club/club.h"
#include "replay/report/document.h"

namespace adjutant::club {

struct SitePage {
  std::string file;  // from page_name. All pages are in one folder, so it is also their address
  replay::report::Document document;
};

// The first of a section's pages is in every page's navigation. One with no pages is left out.
struct SiteSection {
  std::string label;
  std::vector<SitePage> pages;
};

// "game-01abc.html". It holds only letters, digits and "-", whatever the id, and never changes.
std::string page_name(const std::string& kind, const std::string& id);
inline std::string write_up_page(const std::string& game) { return page_name("game", game); }

struct SiteOptions {
  std::string title;
  // One HTML file that replays the line for a spectator.
  std::function<std::string(const BranchKey& line)> replay;
};

// Hands over each file in turn, and returns the number of games.
using SiteWriter = std::function<void(const std::string& file, const std::string& bytes)>;
std::size_t write_site(Club& club, const SiteOptions& options, const SiteWriter& write);

}  // namespace adjutant::club
