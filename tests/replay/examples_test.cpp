// Every example opens, and the Fife & Drum ones give the results in their comments.
#include <gmock/gmock.h>

#include <filesystem>

#include "replay/history/moment.h"
#include "replay/lines.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using testing::IsEmpty;

// Holds a comment such as "# End: 33rd 21 good; guns 4 good." against a battle, and counts its
// units.
int expect_as_commented(const std::string& comment, const rules::Battle& battle) {
  int units = 0;
  for (const std::string& part : rules::split(comment.substr(comment.find(':') + 1), ";.")) {
    const std::size_t gap = part.find(' ');
    EXPECT_EQ(standing_of(battle, part.substr(0, gap)), part.substr(gap + 1)) << comment;
    ++units;
  }
  return units;
}

TEST(Examples, TheClubNightReplaysToEachTurn) {
  const std::string text = contents("examples/fife-and-drum-club-night.battle");
  const History line = read_battle(text);
  EXPECT_TRUE(line.opened().opening.generated);
  EXPECT_THAT(moment_at(line, {}).warned, IsEmpty());
  EXPECT_THAT(line.waiting(), IsEmpty());
  int checked = 0;
  for (const std::string& comment : rules::split(text, "\n")) {
    if (!comment.starts_with("# Turn ")) continue;
    checked += expect_as_commented(comment,
                                   moment_at(line, {.turn = std::stoi(comment.substr(7))}).battle);
  }
  EXPECT_EQ(checked, 14 * 8);
}

TEST(Examples, TheFifeAndDrumPlaythroughEndsAsWorkedByHand) {
  const std::string text = contents("examples/fife-and-drum-playthrough.battle");
  const History line = read_battle(text);
  EXPECT_EQ(expect_as_commented(rules::split(text, "\n").back(), line.battle()), 4);
  EXPECT_THAT(moment_at(line, {}).warned, IsEmpty());
  EXPECT_THAT(line.battle().owed, IsEmpty());
}

TEST(Examples, EachSurvivesExportAndImport) {
  for (const auto& file : std::filesystem::directory_iterator("examples")) {
    if (file.path().extension() != ".battle") continue;
    const History line = read_battle(contents(file.path()));
    EXPECT_TRUE(read_battle(write_battle(line)).battle() == line.battle()) << file.path();
  }
}

}  // namespace
}  // namespace adjutant::replay
