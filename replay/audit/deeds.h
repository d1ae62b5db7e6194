// Tells a branch's events as deeds, one after another. Only the audit trail needs it.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "replay/audit/left_branches.h"
#include "replay/audit/rerolls.h"

namespace adjutant::replay {

// A change to a field that starts with this is a ruling.
inline constexpr const char* kRulingPrefix = "rule.";

class Deeds {
 public:
  // Those that begin after a position, on the branch as far as the head of `line`.
  Deeds(Club& club, BranchKey key, Reader reader, LinePtr line, Position after);

  // Visits the deeds in order until `take` says false. The next call starts with that one.
  void read(const std::function<bool(const TrailEntry&)>& take);

 private:
  using Kind = TrailEntry::Kind;

  // The events about one action that were written together.
  struct Run {
    Position first = 0;
    Position last = 0;
  };

  void close_run();
  Play& play_so_far(ActionId id);
  std::vector<Reroll> watch(const Play& play);

  void tell_run(const rules::Action& before, const Play& play, const std::vector<Reroll>& rerolls);
  void add(TrailEntry deed);
  std::optional<TrailEntry> main_deed(const Logged& first, const rules::Action& before,
                                      const Play& play, const std::vector<Reroll>& rerolls);
  TrailEntry overruled(const Logged& logged, const Play& play, const Ruled& ruled);
  TrailEntry corrected(const Logged& first, const rules::Action& before, const Play& play,
                       const Amended& amended);
  TrailEntry forked(const Logged& first, const Play& play);
  TrailEntry adopted(const Logged& first, const Adopted& move, const std::vector<Reroll>& rerolls);
  TrailEntry disputed(const Logged& first, const rules::Action& before, const Play& play,
                      const rules::Dispute& dispute);
  TrailEntry begin(const Logged& first, Kind kind, const Play& play);
  const rules::Battle& battle_before(ActionId id);

  Club& club_;
  BranchKey key_;
  Reader reader_;
  LinePtr line_;
  Position after_;

  Position reached_ = 0;
  std::vector<Logged> run_;
  std::deque<TrailEntry> told_;
  // Most actions are never touched again, so only the places of their events are kept. One that is
  // touched again is read back, and then kept as it stands at this point in the log.
  std::vector<std::vector<Run>> runs_;  // by action
  std::map<ActionId, Play> revisited_;
  RerollWatch rerolls_;
  std::optional<LeftBranches> left_;
  rules::Battle battle_;
  ActionId battle_at_;
};

}  // namespace adjutant::replay
