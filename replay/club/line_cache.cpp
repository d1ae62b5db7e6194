#include "replay/club/line_cache.h"

#include <algorithm>
#include <vector>

#include "replay/codec/codec.h"

namespace adjutant::replay {
namespace {

// In actions, at roughly 2 KiB each. The few lines used last are kept however long they are.
constexpr std::uint64_t kBudget = 40'000;
constexpr std::uint64_t kWeightOfAnEmptyLine = 50;
constexpr std::size_t kAlwaysKept = 4;

}  // namespace

std::shared_ptr<LineCache::Slot> LineCache::slot(const journal::BranchKey& key,
                                                 const Reader& reader) {
  // Each part is written with its length, so that no name can pass for two.
  std::string name = reader.sees_all ? "*" : "";
  const auto add = [&](const std::string& part) {
    name += std::to_string(part.size()) + ':' + part;
  };
  add(key.game);
  add(key.branch);
  if (!reader.sees_all) {
    for (const rules::Audience& audience : reader.audiences) add(rules::spell(audience));
  }
  const std::lock_guard lock(mutex_);
  std::shared_ptr<Slot>& found = slots_[name];
  if (!found) found = std::make_shared<Slot>();
  found->used = ++clock_;
  return found;
}

void LineCache::weigh(Slot& slot, const Line& line) {
  std::vector<std::shared_ptr<Slot>> dropped;  // freed once the lock is released
  const std::lock_guard lock(mutex_);
  weight_ -= slot.weight;
  slot.weight = kWeightOfAnEmptyLine + line.last().number;
  weight_ += slot.weight;
  while (weight_ > kBudget && slots_.size() > kAlwaysKept) {
    const auto oldest = std::min_element(
        slots_.begin(), slots_.end(),
        [](const auto& a, const auto& b) { return a.second->used < b.second->used; });
    if (oldest->second.use_count() > 1) break;  // someone is loading it, and will weigh it
    weight_ -= oldest->second->weight;
    dropped.push_back(std::move(oldest->second));
    slots_.erase(oldest);
  }
}

void LineCache::read_on(Line& line, const journal::BranchKey& key, const Reader& reader,
                        Position upto) const {
  line.extend([&](const Line::Take& take) {
    journal_.scan(key, line.head(), upto, [&](const journal::Record& record) {
      if (reader.sees_all || reader.sees(rules::read_audience(record.audience)))
        take(decode(record));
      return true;
    });
  });
  line.pass_over(upto);
}

LinePtr LineCache::latest(const journal::BranchKey& key, const Reader& reader) {
  const Position head = journal_.head(key);
  const std::shared_ptr<Slot> held = slot(key, reader);
  const std::lock_guard lock(held->loading);
  if (held->line && held->line->head() >= head) return held->line;
  Line line = held->line ? *held->line : Line{};
  read_on(line, key, reader, head);
  held->line = std::make_shared<const Line>(std::move(line));
  weigh(*held, *held->line);
  return held->line;
}

LinePtr LineCache::as_of(const journal::BranchKey& key, const Reader& reader,
                         Position position) const {
  Line line;
  read_on(line, key, reader, position);
  return std::make_shared<const Line>(std::move(line));
}

void LineCache::adopt(const journal::BranchKey& fork, LinePtr parent) {
  const std::shared_ptr<Slot> held = slot(fork, Reader::umpire());
  const std::lock_guard lock(held->loading);
  if (!held->line) held->line = std::move(parent);
}

}  // namespace adjutant::replay
