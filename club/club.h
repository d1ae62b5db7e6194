// A club's games: their histories joined to the journal. games/games.h says what can be done with
// them.
//
// A change is on disk before it returns. Every function may be called from any thread.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "club/games/games.h"
#include "club/metadata_store.h"

namespace adjutant::club {

class Bin;
class HeavyReads;
class HistoryCache;
class MemoCache;
struct WriterSlot;

class Club final : public Games {
 public:
  // The resolver gives a game that is under no pack its rule system. It may be called from any
  // thread.
  explicit Club(journal::Journal& journal, rules::SystemResolver resolver = rules::built_in_system);
  ~Club() override;

  Receipt open_game(replay::BattleFile battle, const Request& request) override;
  Imported open_file(replay::BattleFile file, const Request& request) override;
  Receipt open_archive(const ArchiveBytes& file, const Request& request) override;
  Receipt apply(const BranchKey& key, const Request& request, const Command& command) override;
  [[nodiscard]] std::string proof_of(const Receipt& receipt) const override;
  // The game's dice seed, once the game has ended. From then on anyone may have it, and the server
  // rolls no more dice on any branch, even if play resumes.
  std::optional<std::string> reveal_dice_seed(const std::string& game);

  using Games::history;
  HistoryPtr history(const BranchKey& key, const replay::Reader& reader,
                     std::optional<Position> as_of) override;
  rules::SystemPtr system(const BranchKey& key) override;
  Position events(const BranchKey& key, const replay::Reader& reader, Position after,
                  const std::function<bool(const replay::Logged&)>& visit) override;
  [[nodiscard]] replay::Reader in_game(const std::string& game,
                                       const replay::Reader& reader) const override;
  // Blocks until the branch's head is past `after` or the time is up, and returns the head.
  [[nodiscard]] Position wait(const BranchKey& key, Position after,
                              std::chrono::milliseconds timeout) const;

  [[nodiscard]] std::vector<journal::BranchInfo> tree(const std::string& game) const override;
  // Changes whenever a branch of the game is made or updated, and now and then when none is.
  [[nodiscard]] std::uint64_t branches_version(const std::string& game) const;

  GameSummary completed(GameSummary stored) override;
  // One who left of their own accord counts, and one who was removed does not.
  [[nodiscard]] std::vector<Player> players(const GameSummary& game) const override;
  [[nodiscard]] std::optional<std::string> image(const std::string& game,
                                                 const std::string& hash) const override;
  // It reads nothing, so that every request can ask.
  [[nodiscard]] bool in_bin(const std::string& game) const;
  // Runs `work` while nothing else writes to the game, so that it can store another summary, move
  // the game in or out of the bin, or erase it.
  void exclusively(const std::string& game, const std::function<void()>& work);
  // Held while a change to the club's own log is worked out and recorded.
  [[nodiscard]] std::mutex& changing() { return changing_; }

  [[nodiscard]] const rules::SystemResolver& resolver() const override { return resolver_; }
  [[nodiscard]] const MetadataStore& metadata() const override { return metadata_; }
  [[nodiscard]] const replay::Executor& executor() const override;
  Simulations& simulations() override { return *simulations_; }
  [[nodiscard]] replay::Memo memo(const BranchKey& key) const override;
  void run_heavy(const std::function<bool()>& abandoned,
                 const std::function<void()>& work) override;
  [[nodiscard]] HeavyReads& heavy_reads() const { return *heavy_reads_; }
  [[nodiscard]] replay::Handover handover_from(const replay::History& start,
                                               const std::string& author,
                                               replay::Time time) const override;
  // For the rest of club/. The API is built without the header that defines a Journal.
  [[nodiscard]] journal::Journal& journal() const { return journal_; }

 private:
  class Group;

  Receipt write(const BranchKey& key, const Request& request, const Command& command);
  Receipt fork(const BranchKey& parent, const Request& request, const Fork& fork);
  Receipt update_branch(const BranchKey& key, const Request& request, const UpdateBranch& update);

  [[nodiscard]] WriterSlot& writer_slot(const std::string& game) const;
  [[nodiscard]] Position head(const BranchKey& key) const;
  std::optional<Receipt> recall(const std::string& scope, const Request& request);
  Receipt receipt(const BranchKey& key, const Request& request, replay::ActionId action,
                  Position after, Position head);

  journal::Journal& journal_;
  rules::SystemResolver resolver_;
  MetadataStore metadata_;
  std::unique_ptr<HistoryCache> histories_;
  std::unique_ptr<MemoCache> memos_;
  mutable std::vector<WriterSlot> writer_slots_;
  std::unique_ptr<Bin> bin_;
  std::mutex changing_;
  std::mutex importing_;  // so that two copies of a file cannot each start the game
  std::unique_ptr<HeavyReads> heavy_reads_;
  std::unique_ptr<Simulations> simulations_;  // last, since they read the histories
};

}  // namespace adjutant::club
