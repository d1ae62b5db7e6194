// The manual's examples are played, so that they stay true.
#include <gtest/gtest.h>

#include "rules/support/examples.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

// The page's `battle` blocks, which together make one battle, up to the next that begins a game.
std::string battle_on(const std::string& page) {
  std::string notation;
  bool inside = false;
  for (const std::string& line : split(read_file(page), "\n")) {
    if (line.starts_with("```")) {
      inside = line == "```battle";
    } else if (inside) {
      if (line.starts_with("game ") && !notation.empty()) break;
      notation += line + "\n";
    }
  }
  return notation;
}

TEST(Manual, ItsExamplesPlayWithNoQuestionOrWarning) {
  std::vector<std::string> pages{"docs/notation.md"};
  for (const System& system : systems()) pages.push_back("docs/systems/" + system.name + ".md");
  for (const std::string& page : pages) {
    SCOPED_TRACE(page);
    EXPECT_GT(play_cleanly(battle_on(page)).battle().turn, 0);
  }
}

}  // namespace
}  // namespace adjutant::rules
