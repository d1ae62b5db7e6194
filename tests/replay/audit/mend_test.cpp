// Each test leaves a card as a repair might: lost, or ahead of the events.
#include "replay/audit/mend.h"

#include "replay/audit/table.h"
#include "replay/audit/transfer.h"
#include "replay/audit/verify.h"

namespace adjutant::replay {
namespace {

class Mending : public testing::Test, protected Tabletop {
 protected:
  Mending() {
    adopt(fork("other", {}));
    act("turn");
    fork("idle", {});
    card = club.shelves().game(key.game);
  }

  GameCard card;
};

TEST_F(Mending, ATrueCardIsLeftAlone) { EXPECT_FALSE(mend_card(club, key.game)); }

TEST_F(Mending, ALostCardIsMadeAgainFromTheEvents) {
  journal->shelve({{Shelves::game_item(card).key, std::nullopt}});
  EXPECT_TRUE(mend_card(club, key.game));
  EXPECT_EQ(club.shelves().game(key.game), card);
}

TEST_F(Mending, PlayGoesBackToTheLastAdoptionThatIsLeft) {
  GameCard ahead = card;
  ahead.line = "lost";
  ahead.turn = 9;
  ahead.ended = true;
  journal->shelve({Shelves::game_item(ahead), Shelves::branch_item(key, {.archived = true})});

  EXPECT_EQ(mend_card(club, key.game), card);
  EXPECT_FALSE(club.shelves().branch(key).archived);
  EXPECT_TRUE(verify(archive_of(club, key.game, Reader::umpire())).sound());
}

}  // namespace
}  // namespace adjutant::replay
