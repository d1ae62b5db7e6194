#include "engine/memory_store.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::engine {
namespace {

using Kind = replay::Error::Kind;

// The log's own summary has what the club may have changed since, such as the title.
void read_opening(MemoryGame& game, const MemoryBranch& branch) {
  const replay::Opened* opened = nullptr;
  branch.scan(0, 1, [&](const replay::Logged& first) {
    opened = std::get_if<replay::Opened>(&first.event.body);
    game.summary.created = first.time;
    return false;
  });
  if (opened == nullptr) throw rules::Error("events", "the log does not start by opening a game");
  game.summary.opening.pack = opened->opening.pack;
  game.summary.opening.id = opened->opening.id;
  game.on_server = !opened->dice_commitment.empty();
}

}  // namespace

MemoryBranch* MemoryGame::find(const std::string& branch) {
  const auto found = std::find_if(branches.begin(), branches.end(),
                                  [&](const MemoryBranch& one) { return one.info.name == branch; });
  return found == branches.end() ? nullptr : &*found;
}

// The events up to the log's `after`: the branch's own, or those that it shares with its parent.
MemoryBranch MemoryStore::start_of(const api::BranchLog& log, MemoryGame& game) const {
  if (log.after == 0) return MemoryBranch(resolver_);
  const journal::BranchInfo& info = log.branch.info;
  const MemoryBranch* source = game.find(info.name);
  if (source == nullptr && log.after <= info.shared) source = game.find(info.parent);
  if (source == nullptr || source->info.head < log.after) {
    throw replay::Error(Kind::conflict,
                        fmt::format("the engine lacks some of {} up to {}; read it again from 0",
                                    info.name, log.after));
  }
  MemoryBranch start = *source;
  start.cut_to(log.after);
  return start;
}

void MemoryStore::load(api::BranchLog log) {
  MemoryGame game;
  if (const auto found = games_.find(log.game.id); found != games_.end()) {
    game = found->second.as_loaded ? *found->second.as_loaded : found->second;
  }
  const bool same_view = log.whole ? game.whole
                                   : !game.whole && reader_for(game.reader).audiences ==
                                                        reader_for(log.reader).audiences;
  if (!same_view) game.branches.clear();

  MemoryBranch branch = start_of(log, game);
  for (replay::Logged& logged : log.events) branch.append(std::move(logged));
  branch.info = log.branch.info;
  branch.info.head = log.head;
  branch.summary = log.branch.summary;
  game.summary = log.game;
  game.players = log.players;
  game.reader = log.reader;
  game.whole = log.whole;
  read_opening(game, branch);
  std::erase_if(game.replies, [&](const auto& entry) {
    const FirstReply& first = entry.second;
    return first.receipt.branch.branch == branch.info.name && first.head > log.after;
  });

  if (MemoryBranch* old = game.find(branch.info.name)) {
    *old = std::move(branch);
  } else {
    game.branches.push_back(std::move(branch));
  }
  add(std::move(game));
}

void MemoryStore::rewind(const std::string& id) {
  const auto found = games_.find(id);
  if (found == games_.end()) return;
  if (const auto as_loaded = found->second.as_loaded) found->second = *as_loaded;
}

void MemoryStore::add(MemoryGame game) {
  const std::string id = game.summary.id;
  games_.insert_or_assign(id, std::move(game));
}

void MemoryStore::set_charts(const std::string& system, rules::Charts cells) {
  charts_[system] = std::move(cells);
}

MemoryGame& MemoryStore::held(const std::string& id) const {
  const auto found = games_.find(id);
  if (found != games_.end()) return found->second;
  throw replay::Error(Kind::not_found, "there is no game " + rules::in_quotes(id));
}

MemoryBranch& MemoryStore::held(const club::BranchKey& key) const {
  MemoryGame& game = held(key.game);
  if (MemoryBranch* branch = game.find(key.branch)) return *branch;
  std::vector<std::string> names;
  for (const MemoryBranch& branch : game.branches) names.push_back(branch.info.name);
  throw replay::Error(Kind::not_found, rules::unknown("branch", key.branch, names));
}

club::GameSummary MemoryStore::game(const std::string& id) const { return held(id).summary; }

void MemoryStore::games(const std::string& after,
                        const std::function<bool(const club::GameSummary&)>& visit) const {
  auto next = games_.upper_bound(after);
  while (next != games_.end() && visit(next->second.summary)) ++next;
}

club::BranchSummary MemoryStore::branch(const club::BranchKey& key) const {
  return held(key).summary;
}

rules::Charts MemoryStore::charts(const rules::System& system) const {
  if (const auto given = charts_.find(system.name); given != charts_.end()) return given->second;
  // The newest game comes first, so its value of a cell is the one kept.
  rules::Charts cells;
  for (auto& [id, game] : games_) {
    const rules::Opening& opening = game.summary.opening;
    MemoryBranch* line = game.find(game.summary.line);
    if (line == nullptr || opening.system != system.name || opening.generated) continue;
    const rules::Charts& entered = *line->history()->battle().charts;
    cells.insert(entered.begin(), entered.end());
  }
  return cells;
}

std::optional<rules::CellValue> MemoryStore::cell(const rules::System& system,
                                                  const rules::Cell& cell) const {
  const rules::Charts cells = charts(system);
  const auto found = cells.find(cell);
  return found == cells.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace adjutant::engine
