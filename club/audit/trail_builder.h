// Turns a branch's events into the entries of its audit trail, one after another.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "club/audit/left_branches.h"
#include "club/audit/rerolls.h"

namespace adjutant::club {

// A change to a field that starts with this is a ruling.
inline constexpr const char* kRulingPrefix = "rule.";

class TrailBuilder {
 public:
  // Builds the entries that begin after a position, up to the head of `history`.
  TrailBuilder(Club& club, BranchKey key, replay::Reader reader, HistoryPtr history,
               Position after);

  // Visits the entries in order until `take` says false. The next call starts with that one.
  void read(const std::function<bool(const TrailEntry&)>& take);

 private:
  using Kind = TrailEntry::Kind;

  // The events about one action that were written together.
  struct Run {
    Position first = 0;
    Position last = 0;
  };

  void close_run();
  replay::ActionRecord& record_so_far(replay::ActionId id);
  std::vector<Reroll> watch(const replay::ActionRecord& record);

  void add_run(const rules::Action& before, const replay::ActionRecord& record,
               const std::vector<Reroll>& rerolls);
  void add(TrailEntry entry);
  std::optional<TrailEntry> main_entry(const replay::Logged& first, const rules::Action& before,
                                       const replay::ActionRecord& record,
                                       const std::vector<Reroll>& rerolls);
  TrailEntry overruled(const replay::Logged& logged, const replay::ActionRecord& record,
                       const replay::Ruled& ruled);
  TrailEntry corrected(const replay::Logged& first, const rules::Action& before,
                       const replay::ActionRecord& record, const replay::Amended& amended);
  TrailEntry forked(const replay::Logged& first, const replay::ActionRecord& record);
  TrailEntry adopted(const replay::Logged& first, const replay::Adopted& move,
                     const std::vector<Reroll>& rerolls);
  TrailEntry disputed(const replay::Logged& first, const rules::Action& before,
                      const replay::ActionRecord& record, const rules::Dispute& dispute);
  TrailEntry placed(const replay::Logged& first, const replay::ActionRecord& record,
                    const replay::Placed& placed);
  // `did` is the sentence's verb, if it is not the kind's name.
  TrailEntry begin(const replay::Logged& first, Kind kind, const replay::ActionRecord& record,
                   const std::string& did = "");
  [[nodiscard]] const replay::Placed* placing() const;
  HistoryPtr history_before(const replay::Logged& logged);
  const rules::Battle& battle_before(replay::ActionId id);

  Club& club_;
  BranchKey key_;
  replay::Reader reader_;
  HistoryPtr history_;
  Position after_;

  Position reached_ = 0;
  std::vector<replay::Logged> run_;
  std::deque<TrailEntry> built_;
  // Most actions are never touched again, so only the places of their events are kept. One that is
  // touched again is read back, and then kept as it stands at this point in the log.
  std::vector<std::vector<Run>> runs_;  // by action
  std::map<replay::ActionId, replay::ActionRecord> revisited_;
  RerollWatch rerolls_;
  std::optional<LeftBranches> left_;
  std::optional<replay::Time> adopted_at_;
  HistoryPtr earlier_;  // the last that `history_before` gave
  rules::Battle battle_;
  replay::ActionId battle_at_;
};

}  // namespace adjutant::club
