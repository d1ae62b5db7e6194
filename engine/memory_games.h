// Games that are played in memory, on one thread: copies of a server's, on which changes are only
// tried, and those that have no server.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/deferred_simulations.h"
#include "engine/memory_store.h"

namespace adjutant::engine {

class MemoryGames final : public club::Games {
 public:
  explicit MemoryGames(rules::SystemResolver resolver = rules::built_in_system)
      : store_(std::move(resolver)) {}

  club::Receipt open_game(replay::BattleFile battle, const club::Request& request) override;
  club::Receipt open_archive(const club::ArchiveBytes& file, const club::Request& request) override;
  club::Receipt apply(const club::BranchKey& key, const club::Request& request,
                      const club::Command& command) override;
  [[nodiscard]] std::string proof_of(const club::Receipt& /*receipt*/) const override { return ""; }

  using Games::history;
  HistoryPtr history(const club::BranchKey& key, const replay::Reader& reader,
                     std::optional<Position> as_of) override;
  rules::SystemPtr system(const club::BranchKey& key) override;
  Position events(const club::BranchKey& key, const replay::Reader& reader, Position after,
                  const std::function<bool(const replay::Logged&)>& visit) override;
  [[nodiscard]] replay::Reader in_game(const std::string& game,
                                       const replay::Reader& reader) const override;
  [[nodiscard]] std::vector<journal::BranchInfo> tree(const std::string& game) const override;

  club::GameSummary completed(club::GameSummary stored) override;
  [[nodiscard]] std::vector<club::Player> players(const club::GameSummary& game) const override;
  [[nodiscard]] const club::Metadata& metadata() const override { return store_; }
  [[nodiscard]] const rules::SystemResolver& resolver() const override { return store_.resolver(); }
  [[nodiscard]] const replay::Executor& executor() const override { return executor_; }
  club::Simulations& simulations() override { return simulations_; }

  [[nodiscard]] MemoryStore& store() { return store_; }

 private:
  club::Receipt write(const club::BranchKey& key, const club::Request& request,
                      const club::Command& command);
  club::Receipt fork(const club::BranchKey& parent, const club::Request& request,
                     const club::Fork& asked);
  club::Receipt update_branch(const club::BranchKey& key, const club::Request& request,
                              const club::UpdateBranch& update);
  // For a game that is about to be changed.
  MemoryGame& edit(const std::string& id);

  MemoryStore store_;
  FirstReplies opened_;
  replay::Executor executor_;
  DeferredSimulations simulations_;
};

}  // namespace adjutant::engine
