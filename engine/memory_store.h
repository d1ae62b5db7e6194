// The games that the engine holds, and the charts that it may lend them.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "api/json/log.h"
#include "engine/memory_branch.h"

namespace adjutant::engine {

// Where a change went, kept under its idempotency key.
struct FirstReply {
  std::string fingerprint;
  club::Receipt receipt;  // without its history, which is folded again for a retry
  Position head = 0;
};
using FirstReplies = std::map<std::string, FirstReply>;

struct MemoryGame {
  club::GameSummary summary;
  std::vector<club::Player> players;  // as the server gave them
  club::Membership reader = club::Membership::owner();
  bool whole = true;       // no event has been kept from the reader
  bool on_server = false;  // it is a copy, rather than a game that was started in an engine
  std::vector<MemoryBranch> branches;  // in the order they were made
  FirstReplies replies;
  // A copy as it was before the changes that have been tried on it, if any have.
  std::shared_ptr<const MemoryGame> as_loaded;

  [[nodiscard]] MemoryBranch* find(const std::string& branch);
};

class MemoryStore final : public club::Metadata {
 public:
  explicit MemoryStore(rules::SystemResolver resolver) : resolver_(std::move(resolver)) {}

  // Rewinds the game, then puts the log's events in place of all that its branch holds past
  // `after`. Throws conflict, and changes nothing, unless they follow on from what is held.
  void load(api::BranchLog log);
  // Drops every change that has been made here to a copy of a server's game.
  void rewind(const std::string& id);
  void forget(const std::string& id) { games_.erase(id); }
  void add(MemoryGame game);
  // Without these, a system's cells are those of the games that are held.
  void set_charts(const std::string& system, rules::Charts cells);

  // These throw not_found.
  [[nodiscard]] MemoryGame& held(const std::string& id) const;
  [[nodiscard]] MemoryBranch& held(const club::BranchKey& key) const;

  [[nodiscard]] club::GameSummary game(const std::string& id) const override;
  void games(const std::string& after,
             const std::function<bool(const club::GameSummary&)>& visit) const override;
  [[nodiscard]] club::BranchSummary branch(const club::BranchKey& key) const override;
  [[nodiscard]] rules::Charts charts(const rules::System& system) const override;
  [[nodiscard]] std::optional<rules::CellValue> cell(const rules::System& system,
                                                     const rules::Cell& cell) const override;
  [[nodiscard]] std::vector<club::Forces> forces(const rules::System& /*system*/) const override {
    return {};
  }

  [[nodiscard]] const rules::SystemResolver& resolver() const { return resolver_; }

 private:
  [[nodiscard]] MemoryBranch start_of(const api::BranchLog& log, MemoryGame& game) const;

  rules::SystemResolver resolver_;
  mutable std::map<std::string, MemoryGame> games_;  // reading one folds its history
  std::map<std::string, rules::Charts> charts_;
};

}  // namespace adjutant::engine
