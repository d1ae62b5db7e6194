// Each test leaves a card as a repair might: lost, or ahead of the events.
#include "club/audit/mend.h"

#include "club/audit/table.h"
#include "support/whole_archive.h"

namespace adjutant::club {
namespace {

class Mending : public testing::Test, protected Tabletop {
 protected:
  Mending() {
    adopt(fork("other", {}));
    act("turn");
    fork("idle", {});
    summary = club.metadata().game(key.game);
  }

  GameSummary summary;
};

TEST_F(Mending, ATrueSummaryIsLeftAlone) { EXPECT_FALSE(mend_summary(club, key.game)); }

TEST_F(Mending, ALostSummaryIsMadeAgainFromTheEvents) {
  journal->shelve({{MetadataStore::game_item(summary).key, std::nullopt}});
  EXPECT_TRUE(mend_summary(club, key.game));
  EXPECT_EQ(club.metadata().game(key.game), summary);
}

TEST_F(Mending, PlayGoesBackToTheLastAdoptionThatIsLeft) {
  GameSummary ahead = summary;
  ahead.line = "lost";
  ahead.turn = 9;
  ahead.ended = true;
  journal->shelve(
      {MetadataStore::game_item(ahead), MetadataStore::branch_item(key, {.archived = true})});

  EXPECT_EQ(mend_summary(club, key.game), summary);
  EXPECT_FALSE(club.metadata().branch(key).archived);
  EXPECT_TRUE(verify(archive_of(club, key.game, Reader::umpire())).sound());
}

}  // namespace
}  // namespace adjutant::club
