// The commands for a club with no laptop. tests/web/ runs what they write.
#include <gmock/gmock.h>

#include <filesystem>

#include "cli/program.h"

namespace adjutant::cli {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kSavedOnAPhone = "game system=free-play id=k7\nside id=north\n";

TEST(ImportNotation, AddsOnlyTheRestOfALongerCopy) {
  const Scratch scratch;
  const std::vector<std::string> import{"import", "-", "--data", scratch / "data"};
  const std::string first = adjutant(import, kSavedOnAPhone).out;
  EXPECT_THAT(first, HasSubstr("Started a new game, with 1 action."));
  EXPECT_EQ(adjutant(import, kSavedOnAPhone + "side id=south\nturn\n").out,
            first.substr(0, first.find('\n')) +
                "\nAdded 2 actions to the game, which had the rest already.\n");
}

TEST(ImportNotation, NamesABadLineAndMakesNoDataDirectory) {
  const Scratch scratch;
  const Finished run =
      adjutant({"import", "-", "--data", scratch / "data"}, kSavedOnAPhone + "move unit=nobody\n");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("-:3: "));
  EXPECT_FALSE(std::filesystem::exists(scratch / "data"));
}

TEST(App, IsOneFileThatLinksToNothingOrElseAFolder) {
  const Scratch scratch;
  EXPECT_EQ(adjutant({"app", scratch / "one.HTML"}).status, 0);
  EXPECT_THAT(contents(scratch / "one.HTML"), HasSubstr(R"(id="engine-script")"));
  EXPECT_THAT(contents(scratch / "one.HTML"), Not(HasSubstr("manifest.webmanifest")));

  EXPECT_EQ(adjutant({"app", scratch / "host/app"}).status, 0);
  EXPECT_THAT(contents(scratch / "host/app/index.html"), HasSubstr("manifest.webmanifest"));
  EXPECT_EQ(adjutant({"app", scratch / "one.HTML/inside"}).status, 1);
}

}  // namespace
}  // namespace adjutant::cli
