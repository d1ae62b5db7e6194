// Reading a club's games, starting one, and routing a command to the code that carries it out.
#include "club/club.h"

#include <utility>

#include "club/audit/proofs.h"
#include "club/audit/transfer.h"
#include "club/batches.h"
#include "club/codec/codec.h"
#include "club/event_spool.h"
#include "club/games/permissions.h"
#include "club/heavy_reads.h"
#include "club/history_cache.h"
#include "club/memo_cache.h"
#include "club/packs/club_packs.h"
#include "club/server_dice.h"
#include "club/simulation_jobs.h"
#include "club/threaded_executor.h"
#include "club/upkeep/bin.h"
#include "club/writer_slot.h"
#include "journal/crypto.h"
#include "replay/history/interruption.h"

namespace adjutant::club {
namespace {

// Games that share a slot wait for each other needlessly.
constexpr std::size_t kWriterSlots = 1024;

}  // namespace

Club::Club(journal::Journal& journal, rules::SystemResolver resolver)
    : journal_(journal),
      resolver_(with_packs(*this, std::move(resolver))),
      metadata_(journal),
      histories_(std::make_unique<HistoryCache>(journal, resolver_)),
      memos_(std::make_unique<MemoCache>()),
      writer_slots_(kWriterSlots),
      bin_(std::make_unique<Bin>(journal)),
      heavy_reads_(std::make_unique<HeavyReads>()),
      simulations_(std::make_unique<SimulationJobs>(*heavy_reads_)) {}

Club::~Club() = default;

Receipt Club::apply(const BranchKey& key, const Request& request, const Command& command) {
  if (const auto* asked = std::get_if<Fork>(&command)) return fork(key, request, *asked);
  if (const auto* asked = std::get_if<UpdateBranch>(&command)) {
    return update_branch(key, request, *asked);
  }
  return write(key, request, command);
}

Receipt Club::open_archive(const ArchiveBytes& file, const Request& request) {
  return import_archive(*this, file, request);
}

std::string Club::proof_of(const Receipt& receipt) const { return signed_receipt(*this, receipt); }

std::vector<journal::BranchInfo> Club::tree(const std::string& game) const {
  return journal_.branches(game);
}

const replay::Executor& Club::executor() const {
  static const ThreadedExecutor kExecutor;
  return kExecutor;
}

replay::Memo Club::memo(const BranchKey& key) const { return memos_->memo_for(key); }

void Club::run_heavy(const std::function<bool()>& abandoned, const std::function<void()>& work) {
  heavy_reads_->admit()->run(abandoned, work);
}

replay::Handover Club::handover_from(const replay::History& start, const std::string& author,
                                     replay::Time time) const {
  return EventSpool(start, author, time).handover();
}

WriterSlot& Club::writer_slot(const std::string& game) const {
  return writer_slots_[std::hash<std::string>{}(game) % writer_slots_.size()];
}

std::uint64_t Club::branches_version(const std::string& game) const {
  return writer_slot(game).branches_version;
}

Position Club::wait(const BranchKey& key, Position after, std::chrono::milliseconds timeout) const {
  return journal_.wait(key, after, timeout);
}

// Gives the error, with the nearest name, for a game or a branch that is not there.
Position Club::head(const BranchKey& key) const {
  try {
    return journal_.head(key);
  } catch (const journal::Error& error) {
    if (error.kind() != journal::Error::Kind::not_found) throw;
    return branch(key).info.head;
  }
}

replay::Reader Club::in_game(const std::string& game, const replay::Reader& reader) const {
  return reader.sees_all || metadata_.game(game).ended ? replay::Reader::umpire() : reader;
}

HistoryPtr Club::history(const BranchKey& key, const replay::Reader& reader,
                         std::optional<Position> as_of) {
  replay::interruption_point();
  const Position latest = head(key);
  HistoryPtr found = histories_->reaching(key, replay::Reader::umpire(), latest);
  const replay::Reader viewer =
      found->has_secrets() ? in_game(key.game, reader) : replay::Reader::umpire();
  if (!viewer.sees_all) found = histories_->reaching(key, viewer, latest);
  if (!as_of || *as_of == found->head()) return found;
  check_position(*as_of, found->head());
  return histories_->as_of(*found, key, viewer, *as_of);
}

rules::SystemPtr Club::system(const BranchKey& key) {
  static_cast<void>(head(key));
  return histories_->reaching(key, replay::Reader::umpire(), 1)->shared_system();
}

Position Club::events(const BranchKey& key, const replay::Reader& reader, Position after,
                      const std::function<bool(const replay::Logged&)>& visit) {
  const Position latest = head(key);
  const replay::Reader viewer = in_game(key.game, reader);
  const HistoryPtr whole =
      viewer.sees_all ? nullptr : histories_->reaching(key, replay::Reader::umpire(), latest);
  journal_.scan(key, after, latest, [&](const journal::Record& record) {
    replay::interruption_point();
    after = record.position;
    if (!viewer.sees(rules::read_audience(record.audience))) return true;
    const replay::Logged logged = decode(record);
    return (whole && whole->conceals(logged)) || visit(logged);
  });
  return after;
}

Receipt Club::receipt(const BranchKey& key, const Request& request, replay::ActionId action,
                      Position after, Position head) {
  return {key, action, after, history(key, reader_for(request.caller), head)};
}

// A retry's reply is made again from the log as it then stood, so it is the first reply.
std::optional<Receipt> Club::recall(const std::string& scope, const Request& request) {
  if (request.idempotency_key.empty() || request.preview) return std::nullopt;
  auto reply = journal_.recall(scope, request.idempotency_key, request.fingerprint);
  if (!reply && !request.former_key.empty()) {
    reply = journal_.recall(scope, request.former_key, request.fingerprint);
  }
  if (!reply) return std::nullopt;
  const StoredChange first = read_stored_change(*reply);
  Receipt again = receipt(first.branch, request, first.action, first.after, first.head);
  // Only a write's receipt says what it touched, and a new game may be very long.
  if (scope.empty()) return again;
  events(first.branch, reader_for(request.caller), first.after, [&](const replay::Logged& logged) {
    if (logged.position <= first.head) again.touched.insert(logged.event.action);
    return logged.position < first.head;
  });
  return again;
}

Receipt Club::open_game(replay::BattleFile battle, const Request& request) {
  require_deputy(request.caller);
  if (auto first = recall("", request)) return *std::move(first);
  const std::string seed = new_dice_seed();
  journal::Batch batch{.time = journal::now()};
  const BranchKey key{new_game_id(*batch.time, journal::random_bytes(kGameIdRandomBytes)),
                      kMainBranch};
  {  // The history and then the events are freed before the game is read back.
    const EventSpool spool{replay::History(resolver_)};
    const replay::PlayOptions options{.charts = metadata_.charts(*resolver_(battle.opening)),
                                      .resolver = resolver_,
                                      .dice_commitment = commitment_to(seed),
                                      .handover = spool.handover()};
    const replay::History played = replay::play_through(std::move(battle), options).into_history();
    const GameSummary summary{key.game, played.opened().opening, *batch.time};
    batch.earlier = spool.events(request.caller.name);
    batch.idempotency = idempotency_for(request, {key, {}, 0, played.head()});
    batch.shelf = {MetadataStore::game_item(with_progress(summary, played)),
                   MetadataStore::dice_seed_item(key.game, seed)};
  }
  const std::lock_guard lock(writer_slot("").writing);
  if (auto first = recall("", request)) return *std::move(first);
  const Position written = journal_.create(key, std::exchange(batch, {})).head;
  return receipt(key, request, {}, 0, written);
}

std::optional<std::string> Club::reveal_dice_seed(const std::string& game) {
  const std::lock_guard lock(writer_slot(game).writing);
  const bool ended = metadata_.game(game).ended;
  std::optional<std::string> seed = metadata_.dice_seed(game);
  if (!seed || metadata_.seed_revealed(game)) return seed;
  if (!ended) return std::nullopt;
  try {
    journal_.shelve({MetadataStore::seed_revealed_item(game)});
  } catch (const journal::Error& error) {
    // A full disk must not stop an export. The seed stays secret until the mark can be stored.
    if (error.kind() != journal::Error::Kind::storage) throw;
    return std::nullopt;
  }
  return seed;
}

}  // namespace adjutant::club
