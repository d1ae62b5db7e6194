// The histories that are in use, kept in memory and brought up to date from the journal when asked
// for. They read their actions back from the journal, so it must outlive them.
//
// It is only a cache: any of it can be dropped, and is then folded again from the events.
#pragma once

#include <chrono>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "club/history_loader.h"

namespace adjutant::club {

using HistoryPtr = std::shared_ptr<const replay::History>;

class HistoryCache {
 public:
  enum class Use { read, written };

  explicit HistoryCache(const journal::Journal& journal,
                        rules::SystemResolver resolver = rules::built_in_system)
      : journal_(journal), resolver_(std::move(resolver)) {}

  // The branch at `head` or later, folded from the events that the reader may see. Readers who see
  // the same events share one.
  HistoryPtr reaching(const journal::BranchKey& key, const replay::Reader& reader,
                      journal::Position head);
  // One of those at an earlier position.
  [[nodiscard]] HistoryPtr as_of(const replay::History& later, const journal::BranchKey& key,
                                 const replay::Reader& reader, journal::Position position) const;
  // Saves reading what the caller has already: the whole history of the branch's first events, all
  // of which are stored. A new fork is offered its parent's.
  void offer(const journal::BranchKey& key, HistoryPtr history, Use use);

  // Drops a game that has been erased, since another may be imported under its id.
  void forget(const std::string& game);

  [[nodiscard]] std::size_t size();  // how many histories it holds
  // A rough count of the bytes held, as last weighed.
  [[nodiscard]] std::size_t weight();

 private:
  using Clock = std::chrono::steady_clock;

  struct Slot {
    std::string name;
    std::string game;
    std::mutex loading;
    std::shared_ptr<const Log> log;
    HistoryPtr read;     // as far as it has been read from the log
    HistoryPtr history;  // that, and any changes that have been offered since
    // These three are guarded by the cache's mutex.
    HistoryPtr weighed;
    std::size_t weight = 0;
    Clock::time_point in_play_until;
  };
  using Slots = std::list<std::shared_ptr<Slot>>;

  std::shared_ptr<Slot> slot(const journal::BranchKey& key, const replay::Reader& reader);
  HistoryPtr bring_up_to(Slot& slot, journal::Position head, Clock::time_point in_play_until);
  void weigh(Slot& slot, Clock::time_point in_play_until);
  void reweigh(Slot& slot);
  void read_on(Slot& slot, journal::Position upto) const;
  [[nodiscard]] std::shared_ptr<const Log> log_for(const journal::BranchKey& key,
                                                   const replay::Reader& reader) const;

  const journal::Journal& journal_;
  rules::SystemResolver resolver_;
  std::mutex mutex_;
  Slots slots_;  // the one used longest ago is first
  std::map<std::string, Slots::iterator> by_name_;
  std::size_t weight_ = 0;
  Clock::time_point all_weighed_;
};

}  // namespace adjutant::club
