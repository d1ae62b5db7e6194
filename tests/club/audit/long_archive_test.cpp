// Archives of several messages, and those of games that have lost events in a repair.
#include <capnp/serialize.h>

#include "club/audit/mend.h"
#include "club/audit/table.h"
#include "journal/game_import.h"
#include "replay/history/error.h"
#include "support/whole_archive.h"

namespace adjutant::club {
namespace {

std::string long_notes(int count) {
  std::string lines;
  for (int i = 0; i < count; ++i) lines += "note text=" + std::string(60'000, 'x') + '\n';
  return lines;
}

// Where each message ends, by Cap'n Proto's own account.
std::vector<std::size_t> ends_of_messages(const std::string& bytes) {
  const auto* words = reinterpret_cast<const capnp::word*>(bytes.data());
  const auto* end = words + bytes.size() / sizeof(capnp::word);
  std::vector<std::size_t> ends;
  for (const capnp::word* next = words + 1; next < end;) {
    next = capnp::FlatArrayMessageReader({next, end}).getEnd();
    ends.push_back((next - words) * sizeof(capnp::word));
  }
  return ends;
}

TEST(LongArchive, ComesInPiecesImportsWholeAndIsRefusedIfAnyPieceIsMissing) {
  Tabletop table(kField + long_notes(40));
  table.fork("early", {});
  table.act(kServerVolley + ("\n" + long_notes(40)));
  table.adopt(table.fork("late", {}));

  const GameExport exported(table.club, table.key.game, Reader::umpire());
  table.act("note text=Afterwards");
  const std::uint64_t size = exported.size();
  std::string bytes;
  exported.write([&](std::string_view piece) {
    EXPECT_LT(piece.size(), 3 << 20);
    bytes += piece;
  });
  EXPECT_EQ(bytes.size(), size);

  const std::vector<std::size_t> ends = ends_of_messages(bytes);
  ASSERT_GE(ends.size(), 3);
  Server other;
  const auto refusal = [](const char* text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
  };
  EXPECT_THAT([&] { import_archive(other.club, bytes.substr(0, ends[1]), {kOwner}); },
              refusal("cut short"));
  EXPECT_THAT(
      [&] {
        import_archive(other.club, bytes.substr(0, ends[0]) + bytes.substr(ends[1]), {kOwner});
      },
      refusal("does not verify"));

  EXPECT_EQ(import_archive(other.club, bytes, {kOwner}).branch, table.key);
  EXPECT_EQ(other.journal->head(table.key), table.head() - 2);  // the last note came too late
  for (const char* name : {"main", "early", "late"}) {
    const BranchKey key{table.key.game, name};
    const Position head = other.journal->head(key);
    EXPECT_EQ(other.journal->proofs().root(key, head), table.journal->proofs().root(key, head));
  }
}

// Play has moved from `main` to `first`, and on to `second`, which was forked from `main`.
class Repaired : public testing::Test, protected Tabletop {
 protected:
  Repaired() {
    const BranchKey first = fork("first", {});
    const BranchKey second = fork("second", {});
    forked = journal->head(first);
    adopt(first);
    act("turn");
    adopt(second);
    act("turn");
  }

  // The archive of the game as a repair leaves it, with these branches cut to these heads. A branch
  // that is cut to nothing is gone.
  Archive archive_after_losing(const rules::Named<Position>& heads) {
    journal::GameImport game{key.game};
    for (const journal::BranchInfo& info : journal->branches(key.game)) {
      const Position head = heads.contains(info.name) ? heads.at(info.name) : info.head;
      const auto read = [this, info, head](const journal::EventStream::Visit& visit) {
        journal->scan({key.game, info.name}, info.shared, head, [&](const journal::Record& record) {
          visit(record);
          return true;
        });
      };
      if (head > 0)
        game.branches.push_back({info.name, info.parent, info.shared, {head - info.shared, read}});
    }
    Server repaired;
    repaired.journal->import_game(game);
    mend_summary(repaired.club, key.game);
    return archive_of(repaired.club, key.game, Reader::umpire());
  }

  Position forked = 0;  // the head of either fork when it was made
};

TEST_F(Repaired, AGameThatLostAnAdoptionOrABranchIsImportedAndCanMoveOnAgain) {
  const std::vector<std::pair<rules::Named<Position>, std::string>> losses_and_lines{
      {{{"second", forked}}, "first"},
      {{{"second", 0}}, "first"},
      {{{"first", forked}}, "second"},
      {{{"first", 0}}, "second"},
      {{{"first", 0}, {"second", 0}}, "main"}};
  for (const auto& [losses, line] : losses_and_lines) {
    SCOPED_TRACE(testing::PrintToString(losses));
    const Archive archive = archive_after_losing(losses);
    const Verification verified = verify(archive);
    EXPECT_THAT(verified.faults, testing::IsEmpty());
    EXPECT_THAT(verified.unchecked, testing::Contains(testing::HasSubstr("some were lost")));

    Server other;
    EXPECT_EQ(import_archive(other.club, write_archive(archive), {kOwner}).branch.branch, line);
    EXPECT_TRUE(verify(archive_of(other.club, key.game, Reader::umpire())).sound());
  }
}

TEST_F(Repaired, NothingIsSaidToBeLostWhileTheAdoptionsAddUp) {
  EXPECT_EQ(archive_after_losing({}).adoptions_lost, "");
  const Archive without_last_turn = archive_after_losing({{"second", head() - 2}});
  EXPECT_EQ(without_last_turn.adoptions_lost, "");
  EXPECT_TRUE(verify(without_last_turn).sound());
}

TEST_F(Repaired, TheServersWordCoversOnlyTheArchiveThatItSigned) {
  const Archive honest = archive_after_losing({{"second", forked}});
  const std::vector<std::function<void(Archive&)>> changes{
      [](Archive& archive) { archive.line = "main"; },
      [](Archive& archive) { archive.branches.pop_back(); },
      [](Archive& archive) { archive.adoptions_lost = archive.branches.front().checkpoint; }};
  for (const auto& change : changes) {
    Archive changed = honest;
    change(changed);
    const Verification verified = verify(changed);
    ASSERT_FALSE(verified.sound());
    EXPECT_THAT(verified.faults.front().text, testing::HasSubstr("the server did not sign that"));
  }
}

}  // namespace
}  // namespace adjutant::club
