// The manual's examples are played, so that they stay true.
#include <gtest/gtest.h>

#include <fstream>

#include "rules/support/played.h"

namespace adjutant::rules {
namespace {

// The lines of the page's `battle` blocks, which together make one battle.
std::vector<std::string> examples_in(const char* path) {
  std::ifstream page(path);
  std::vector<std::string> lines;
  bool inside = false;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("```")) {
      inside = line == "```battle";
    } else if (inside) {
      lines.push_back(line);
    }
  }
  return lines;
}

TEST(Manual, ItsExamplesPlayWithNoQuestionOrWarning) {
  for (const char* path : {"docs/notation.md", "docs/systems/fife-and-drum.md"}) {
    const std::vector<std::string> lines = examples_in(path);
    ASSERT_FALSE(lines.empty()) << path;
    Played played("");
    for (const std::string& line : lines) {
      played = played.then(line);
      EXPECT_EQ(played.waiting(), "") << line;
      EXPECT_TRUE(played.warnings().empty()) << line << "\n" << played.remarks();
    }
  }
}

}  // namespace
}  // namespace adjutant::rules
