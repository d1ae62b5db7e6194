#include "replay/club/line_cache.h"

#include <utility>

namespace adjutant::replay {
namespace {

constexpr std::size_t kMiB = std::size_t{1} << 20;
constexpr std::size_t kBudget = 24 * kMiB;
// A game in play is kept within a larger budget, or its scribe would wait for it again and again.
constexpr std::size_t kBudgetInPlay = 160 * kMiB;
constexpr std::chrono::minutes kInPlayFor{2};
// A line grows after it has been handed out, as its actions are decoded.
constexpr std::chrono::milliseconds kWeighAllEvery{50};
// The few lines used last are kept however long they are.
constexpr std::size_t kAlwaysKept = 4;

// A writer's line has its actions decoded, and so is many times the size of one that is read.
constexpr Position kMostEventsOffered = 256;

// Each part is written with its length, so that no name can pass for two.
std::string slot_name(const journal::BranchKey& key, const Reader& reader) {
  std::string name = reader.sees_all ? "*" : "";
  const auto add = [&](const std::string& part) {
    name.append(std::to_string(part.size())).append(":").append(part);
  };
  add(key.game);
  add(key.branch);
  if (!reader.sees_all) {
    for (const rules::Audience& audience : reader.audiences) add(rules::spell(audience));
  }
  return name;
}

}  // namespace

std::shared_ptr<LineCache::Slot> LineCache::slot(const journal::BranchKey& key,
                                                 const Reader& reader) {
  const std::string name = slot_name(key, reader);
  const std::lock_guard lock(mutex_);
  const auto [found, added] = by_name_.try_emplace(name);
  if (added) {
    found->second = slots_.insert(slots_.end(), std::make_shared<Slot>());
    slots_.back()->name = name;
    slots_.back()->log = log_for(key, reader);
  } else {
    slots_.splice(slots_.end(), slots_, found->second);
  }
  return slots_.back();
}

std::size_t LineCache::weight() {
  const std::lock_guard lock(mutex_);
  return weight_;
}

void LineCache::reweigh(Slot& slot) {
  const std::size_t weight = slot.weighed ? slot.weighed->weight() : 0;
  weight_ += weight - std::exchange(slot.weight, weight);
}

void LineCache::weigh(Slot& slot, Use use) {
  const Clock::time_point now = Clock::now();
  // These two are freed once the lock is released.
  LinePtr line = slot.line;
  Slots dropped;
  const std::lock_guard lock(mutex_);
  if (use == Use::written) slot.in_play_until = now + kInPlayFor;
  slot.weighed.swap(line);
  reweigh(slot);
  if (now >= all_weighed_ + kWeighAllEvery) {
    all_weighed_ = now;
    for (const std::shared_ptr<Slot>& other : slots_) reweigh(*other);
  }

  auto next = slots_.begin();
  for (std::size_t left = slots_.size(); left > kAlwaysKept && weight_ > kBudget; --left) {
    const auto oldest = next++;
    const bool in_use = oldest->use_count() > 1;
    if (in_use || ((*oldest)->in_play_until > now && weight_ <= kBudgetInPlay)) continue;
    weight_ -= (*oldest)->weight;
    by_name_.erase((*oldest)->name);
    dropped.splice(dropped.end(), slots_, oldest);
  }
}

std::shared_ptr<const Log> LineCache::log_for(const journal::BranchKey& key,
                                              const Reader& reader) const {
  return std::make_shared<const Log>(
      [&journal = journal_, key, reader](Position after, Position upto, const auto& visit) {
        if (reader.sees_all) return journal.scan(key, after, upto, visit);
        journal.scan(key, after, upto, [&](const journal::Record& record) {
          return !reader.sees(rules::read_audience(record.audience)) || visit(record);
        });
      });
}

void LineCache::read_on(Slot& slot, Position upto) {
  auto line = slot.read ? std::make_shared<Line>(*slot.read) : std::make_shared<Line>();
  line->read_on(slot.log, upto);
  slot.line = slot.read = std::move(line);
}

LinePtr LineCache::reaching(const journal::BranchKey& key, const Reader& reader, Position head) {
  const std::shared_ptr<Slot> held = slot(key, reader);
  const std::lock_guard lock(held->loading);
  if (!held->line || held->line->head() < head) {
    read_on(*held, head);
  } else if (held->line->head() > held->read->head() + kMostEventsOffered) {
    read_on(*held, held->line->head());
  }
  weigh(*held, Use::read);
  return held->line;
}

LinePtr LineCache::as_of(const Line& later, const journal::BranchKey& key, const Reader& reader,
                         Position position) const {
  auto line = std::make_shared<Line>(later.milestone(position));
  line->read_on(log_for(key, reader), position);
  return line;
}

void LineCache::offer(const journal::BranchKey& key, LinePtr line, Use use) {
  const std::shared_ptr<Slot> held = slot(key, Reader::umpire());
  const std::lock_guard lock(held->loading);
  if (!held->read) held->read = line;
  if (!held->line || held->line->head() < line->head()) held->line.swap(line);
  weigh(*held, use);
}

}  // namespace adjutant::replay
