#include "engine/memory_games.h"

#include <chrono>
#include <random>
#include <utility>

#include "club/games/branch_changes.h"
#include "club/games/changes.h"
#include "club/games/permissions.h"
#include "rules/error.h"

namespace adjutant::engine {
namespace {

using club::BranchKey;
using club::Receipt;
using club::Request;

replay::Time now() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

int random_below(int limit) {
  std::random_device device;
  return std::uniform_int_distribution(0, limit - 1)(device);
}

std::string random_game_id(replay::Time time) {
  std::string bytes(club::kGameIdRandomBytes, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random_below(256));
  return club::new_game_id(time, bytes);
}

// Only the server can roll from its seed, so in a copy an action that asks for its dice waits.
replay::ServerDice dice_for(const MemoryGame& game) {
  if (game.on_server) return nullptr;
  return [](replay::ActionId) -> rules::Draw {
    return [](std::string_view, int, int sides) { return random_below(sides); };
  };
}

void append(MemoryBranch& branch, const MemoryGame& game, const std::vector<replay::Event>& events,
            const std::string& author, replay::Time time) {
  const replay::Reader reader = game.whole ? replay::Reader::umpire() : reader_for(game.reader);
  for (const replay::Event& event : events) {
    const Position position = ++branch.info.head;
    if (reader.sees(event.audience)) branch.append({position, time, author, event});
  }
}

std::optional<Receipt> recall(club::Games& games, const FirstReplies& replies,
                              const Request& request) {
  const auto first = replies.find(request.idempotency_key);
  if (first == replies.end() || request.preview) return std::nullopt;
  if (first->second.fingerprint != request.fingerprint) {
    throw journal::Error(journal::Error::Kind::key_reused,
                         "that idempotency key was used for another request");
  }
  Receipt again = first->second.receipt;
  again.history = games.history(again.branch, reader_for(request.caller), first->second.head);
  return again;
}

Receipt remember(FirstReplies& replies, const Request& request, Receipt receipt) {
  if (!request.idempotency_key.empty()) {
    FirstReply& first = replies[request.idempotency_key];
    first = {request.fingerprint, receipt, receipt.history->head()};
    first.receipt.history = nullptr;
  }
  return receipt;
}

}  // namespace

Receipt MemoryGames::open_game(replay::BattleFile battle, const Request& request) {
  club::require_owner(request.caller);
  if (auto first = recall(*this, opened_, request)) return *std::move(first);
  const replay::Time time = now();
  const BranchKey key{random_game_id(time), club::kMainBranch};
  if (battle.opening.id.empty()) battle.opening.id = key.game;
  const replay::PlayOptions options{.charts = store_.charts(*resolver()(battle.opening)),
                                    .resolver = resolver()};
  const replay::Draft played = replay::play_through(std::move(battle), options);

  MemoryGame game{
      club::with_progress({key.game, played.history().opened().opening, time}, played.history())};
  MemoryBranch& main = game.branches.emplace_back(resolver());
  main.info.name = key.branch;
  append(main, game, played.events(), request.caller.name, time);
  const HistoryPtr opened = main.history();
  store_.add(std::move(game));
  return remember(opened_, request, {.branch = key, .history = opened});
}

Receipt MemoryGames::open_archive(const club::ArchiveBytes& /*file*/, const Request& /*request*/) {
  throw rules::Error("", "only a club's server can open an archive; open a .battle file here");
}

Receipt MemoryGames::apply(const BranchKey& key, const Request& request,
                           const club::Command& command) {
  if (const auto* asked = std::get_if<club::UpdateBranch>(&command)) {
    return update_branch(key, request, *asked);
  }
  if (auto first = recall(*this, store_.held(key.game).replies, request)) return *std::move(first);
  if (const auto* asked = std::get_if<club::Fork>(&command)) return fork(key, request, *asked);
  return request.preview ? club::preview(*this, key, request, command, now())
                         : write(key, request, command);
}

MemoryGame& MemoryGames::edit(const std::string& id) {
  MemoryGame& game = store_.held(id);
  if (game.on_server && !game.as_loaded) game.as_loaded = std::make_shared<const MemoryGame>(game);
  return game;
}

Receipt MemoryGames::write(const BranchKey& key, const Request& request,
                           const club::Command& command) {
  const HistoryPtr before = store_.held(key).history();
  club::check_head(request, *before);
  const std::string line = store_.game(key.game).line;
  if (request.follow && line != key.branch) {
    return club::apply_on_line(*this, key, line, request, command);
  }
  const replay::Time time = now();
  replay::Draft draft(*before, dice_for(store_.held(key.game)));
  draft.sign(request.caller.name, time);
  club::HandedOver nothing;
  Receipt receipt{key, club::check_and_apply(*this, key, request, command, draft, nothing),
                  before->head()};

  MemoryGame& game = edit(key.game);
  MemoryBranch& branch = store_.held(key);
  append(branch, game, draft.events(), request.caller.name, time);
  receipt.history = history(key, reader_for(request.caller));
  if (line == key.branch) game.summary = club::with_progress(game.summary, *branch.history());
  events(key, reader_for(request.caller), receipt.after, [&](const replay::Logged& logged) {
    receipt.touched.insert(logged.event.action);
    return true;
  });
  return remember(game.replies, request, std::move(receipt));
}

Receipt MemoryGames::fork(const BranchKey& parent, const Request& request,
                          const club::Fork& asked) {
  club::ForkPlan plan = club::plan_fork(*this, parent, request, asked);
  const replay::ActionId at = plan.summary.at;
  if (request.preview) return club::preview_receipt(parent, at, plan.seen, std::move(plan.draft));
  const BranchKey key{parent.game,
                      plan.name.empty() ? club::unused_name(tree(parent.game)) : plan.name};
  if (store_.held(key.game).find(key.branch) != nullptr) {
    throw journal::Error(journal::Error::Kind::exists,
                         "there is already a branch " + rules::in_quotes(key.branch));
  }

  MemoryGame& game = edit(key.game);
  MemoryBranch branch = store_.held(parent);
  const Position shared = branch.info.head;
  branch.info = {key.branch, parent.branch, shared, shared};
  branch.summary = plan.summary;
  append(branch, game, plan.draft.events(), request.caller.name, now());
  game.branches.push_back(std::move(branch));
  return remember(game.replies, request,
                  {key, at, shared, history(key, reader_for(request.caller))});
}

Receipt MemoryGames::update_branch(const BranchKey& key, const Request& request,
                                   const club::UpdateBranch& update) {
  const club::UpdatePlan plan = club::plan_update(*this, key, request, update);
  if (!request.preview) {
    MemoryGame& game = edit(key.game);
    game.summary = plan.game;
    store_.held(key).summary = plan.branch;
    if (plan.adoption && !plan.events.empty()) {
      const BranchKey left{key.game, plan.adoption->from};
      append(store_.held(key), game, plan.events, request.caller.name, now());
      append(store_.held(left), game, {plan.events.front()}, request.caller.name, now());
    }
  }
  return {.branch = key,
          .after = plan.head,
          .history = history(key, reader_for(request.caller)),
          .adoption = plan.adoption};
}

HistoryPtr MemoryGames::history(const BranchKey& key, const replay::Reader& reader,
                                std::optional<Position> as_of) {
  MemoryBranch& branch = store_.held(key);
  const Position upto = as_of.value_or(branch.info.head);
  club::check_position(upto, branch.info.head);
  // A copy that is not whole holds only what its one reader may see.
  const bool hides = store_.held(key.game).whole && branch.history()->has_secrets();
  const replay::Reader viewer = hides ? in_game(key.game, reader) : replay::Reader::umpire();
  return viewer.sees_all && upto == branch.info.head ? branch.history()
                                                     : branch.history(viewer, upto);
}

rules::SystemPtr MemoryGames::system(const BranchKey& key) {
  const HistoryPtr held = store_.held(key).history();
  return {held, &held->system()};
}

Position MemoryGames::events(const BranchKey& key, const replay::Reader& reader, Position after,
                             const std::function<bool(const replay::Logged&)>& visit) {
  MemoryBranch& branch = store_.held(key);
  const replay::Reader viewer = in_game(key.game, reader);
  const HistoryPtr whole = viewer.sees_all ? nullptr : branch.history();
  return branch.scan(after, branch.info.head, [&](const replay::Logged& logged) {
    return !viewer.sees(logged.event.audience) || (whole && whole->conceals(logged)) ||
           visit(logged);
  });
}

replay::Reader MemoryGames::in_game(const std::string& game, const replay::Reader& reader) const {
  const MemoryGame& held = store_.held(game);
  return held.whole && held.summary.ended ? replay::Reader::umpire() : reader;
}

// A log gives only part of a summary.
club::GameSummary MemoryGames::completed(club::GameSummary stored) {
  MemoryBranch* line = store_.held(stored.id).find(stored.line);
  return line == nullptr ? stored : club::with_progress(std::move(stored), *line->history());
}

std::vector<club::Player> MemoryGames::players(const club::GameSummary& game) const {
  const MemoryGame& held = store_.held(game.id);
  return held.on_server ? held.players : Games::players(game);
}

std::vector<journal::BranchInfo> MemoryGames::tree(const std::string& game) const {
  std::vector<journal::BranchInfo> all;
  for (const MemoryBranch& branch : store_.held(game).branches) all.push_back(branch.info);
  return all;
}

}  // namespace adjutant::engine
