#include "club/history_cache.h"

#include <algorithm>
#include <utility>

namespace adjutant::club {
namespace {

constexpr std::size_t kMiB = std::size_t{1} << 20;
constexpr std::size_t kBudget = 24 * kMiB;
// A game in play is kept within a larger budget, or its scribe would wait for it again and again.
constexpr std::size_t kBudgetInPlay = 160 * kMiB;
constexpr std::chrono::minutes kInPlayFor{2};
// A history grows after it has been handed out, as its actions are decoded.
constexpr std::chrono::milliseconds kWeighAllEvery{50};
// The few histories used last are kept however long they are.
constexpr std::size_t kAlwaysKept = 4;

// A writer's history has its actions decoded, and so is many times the size of one that is read.
constexpr journal::Position kMostEventsOffered = 256;

// Such a history is far smaller when it is read again, and that costs about what the decoding did.
bool swollen(const replay::History& history) {
  constexpr std::size_t kFewActions = 64;
  return history.loaded() > std::max<std::size_t>(kFewActions, history.newest().number / 4);
}

// Each part is written with its length, so that no name can pass for two.
std::string slot_name(const journal::BranchKey& key, const replay::Reader& reader) {
  std::string name = reader.sees_all ? "*" : "";
  const auto add = [&](const std::string& part) {
    name.append(std::to_string(part.size())).append(":").append(part);
  };
  add(key.game);
  add(key.branch);
  if (!reader.sees_all) {
    for (const rules::Audience& audience : reader.audiences) add(rules::to_string(audience));
  }
  return name;
}

// The reader, less the audiences to which nothing has gone. One who misses nothing is an umpire.
replay::Reader view_of(const replay::History& whole, const replay::Reader& reader) {
  replay::Reader view;
  for (const rules::Audience& audience : whole.secret_audiences()) {
    if (reader.sees(audience)) view.audiences.push_back(audience);
  }
  return view.audiences.size() == whole.secret_audiences().size() ? replay::Reader::umpire() : view;
}

}  // namespace

std::shared_ptr<HistoryCache::Slot> HistoryCache::slot(const journal::BranchKey& key,
                                                       const replay::Reader& reader) {
  const std::string name = slot_name(key, reader);
  const std::lock_guard lock(mutex_);
  const auto [found, added] = by_name_.try_emplace(name);
  if (added) {
    found->second = slots_.insert(slots_.end(), std::make_shared<Slot>());
    slots_.back()->name = name;
    slots_.back()->game = key.game;
    slots_.back()->log = log_for(key, reader);
  } else {
    slots_.splice(slots_.end(), slots_, found->second);
  }
  return slots_.back();
}

void HistoryCache::forget(const std::string& game) {
  const std::lock_guard lock(mutex_);
  slots_.remove_if([&](const std::shared_ptr<Slot>& held) {
    if (held->game != game) return false;
    weight_ -= std::exchange(held->weight, 0);
    held->game.clear();
    by_name_.erase(held->name);
    return true;
  });
}

std::size_t HistoryCache::size() {
  const std::lock_guard lock(mutex_);
  return slots_.size();
}

std::size_t HistoryCache::weight() {
  const std::lock_guard lock(mutex_);
  return weight_;
}

void HistoryCache::reweigh(Slot& slot) {
  const std::size_t weight = slot.weighed ? slot.weighed->weight() : 0;
  weight_ += weight - std::exchange(slot.weight, weight);
}

void HistoryCache::weigh(Slot& slot, Clock::time_point in_play_until) {
  const Clock::time_point now = Clock::now();
  // These two are freed once the lock is released.
  HistoryPtr history = slot.history;
  Slots dropped;
  const std::lock_guard lock(mutex_);
  if (slot.game.empty()) return;  // it was forgotten while it was being read
  slot.in_play_until = std::max(slot.in_play_until, in_play_until);
  slot.weighed.swap(history);
  reweigh(slot);
  if (now >= all_weighed_ + kWeighAllEvery) {
    all_weighed_ = now;
    for (const std::shared_ptr<Slot>& other : slots_) reweigh(*other);
  }

  auto next = slots_.begin();
  for (std::size_t left = slots_.size(); left > kAlwaysKept && weight_ > kBudget; --left) {
    const auto oldest = next++;
    const bool in_use = oldest->use_count() > 1;
    const bool in_play = (*oldest)->in_play_until > now;
    if (in_use || (in_play && weight_ <= kBudgetInPlay && !swollen(*(*oldest)->weighed))) continue;
    weight_ -= (*oldest)->weight;
    by_name_.erase((*oldest)->name);
    dropped.splice(dropped.end(), slots_, oldest);
  }
}

std::shared_ptr<const Log> HistoryCache::log_for(const journal::BranchKey& key,
                                                 const replay::Reader& reader) const {
  return std::make_shared<const Log>([&journal = journal_, key, reader](journal::Position after,
                                                                        journal::Position upto,
                                                                        const auto& visit) {
    if (reader.sees_all) return journal.scan(key, after, upto, visit);
    journal.scan(key, after, upto, [&](const journal::Record& record) {
      return !reader.sees(rules::read_audience(record.audience)) || visit(record);
    });
  });
}

void HistoryCache::read_on(Slot& slot, journal::Position upto) const {
  auto history = slot.read ? std::make_shared<replay::History>(*slot.read)
                           : std::make_shared<replay::History>(resolver_);
  club::read_on(*history, slot.log, upto);
  slot.history = slot.read = std::move(history);
}

HistoryPtr HistoryCache::bring_up_to(Slot& slot, journal::Position head,
                                     Clock::time_point in_play_until) {
  const std::lock_guard lock(slot.loading);
  if (!slot.history || slot.history->head() < head) {
    read_on(slot, head);
  } else if (slot.history->head() > slot.read->head() + kMostEventsOffered) {
    read_on(slot, slot.history->head());
  }
  weigh(slot, in_play_until);
  return slot.history;
}

HistoryPtr HistoryCache::reaching(const journal::BranchKey& key, const replay::Reader& reader,
                                  journal::Position head) {
  const std::shared_ptr<Slot> umpires = slot(key, replay::Reader::umpire());
  HistoryPtr whole = bring_up_to(*umpires, head, {});
  if (reader.sees_all) return whole;
  for (;;) {
    const replay::Reader view = view_of(*whole, reader);
    if (view.sees_all) return whole;
    std::unique_lock lock(mutex_);
    const Clock::time_point in_play_until = umpires->in_play_until;
    lock.unlock();
    HistoryPtr shared = bring_up_to(*slot(key, view), whole->head(), in_play_until);
    if (shared->head() == whole->head()) return shared;
    // Another reader has taken it further, perhaps past a first secret for this one.
    whole = bring_up_to(*umpires, shared->head(), {});
    if (view_of(*whole, reader).audiences == view.audiences) return shared;
  }
}

HistoryPtr HistoryCache::as_of(const replay::History& later, const journal::BranchKey& key,
                               const replay::Reader& reader, journal::Position position) const {
  auto history = std::make_shared<replay::History>(later.milestone(position));
  club::read_on(*history, log_for(key, reader), position);
  return history;
}

void HistoryCache::offer(const journal::BranchKey& key, HistoryPtr history, Use use) {
  const std::shared_ptr<Slot> held = slot(key, replay::Reader::umpire());
  const std::lock_guard lock(held->loading);
  if (!held->read) held->read = history;
  if (!held->history || held->history->head() < history->head()) held->history.swap(history);
  weigh(*held, use == Use::written ? Clock::now() + kInPlayFor : Clock::time_point());
}

}  // namespace adjutant::club
