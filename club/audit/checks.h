// The parts of `verify`. Nothing outside this folder needs them.
#pragma once

#include <map>
#include <string>

#include "club/audit/progress_reporter.h"
#include "club/audit/verify.h"
#include "journal/checkpoint.h"

namespace adjutant::club {

// Leaf hashes, roots, signatures and receipts. The branches must form a tree.
void check_hashes(const ArchiveSource& archive, const Evidence& evidence,
                  ProgressReporter& reporter, Verification& result);

// Throws unless the system would take the action from a scribe.
void check_readable(const rules::System& system, const rules::Action& action);

// What a server signs to say that this archive's adoptions do not add up, and that play is on its
// line all the same. It holds for these branches at these heads, and for no others.
journal::Checkpoint adoptions_lost_statement(const ArchiveHead& archive);

// Checks the archive's line in play against the adoptions in its signed logs.
class AdoptionCheck {
 public:
  AdoptionCheck(const ArchiveHead& archive, Verification& result)
      : archive_(archive), result_(result) {}

  // Takes the events that were first written on `branch`. Throws for one that makes no sense.
  void take(const std::string& branch, const replay::Logged& logged);
  void report() const;

 private:
  void report_moves() const;

  // The records of play moving from one branch to another: on the second, and on the first.
  struct Move {
    std::size_t arrivals = 0;
    std::vector<journal::Position> departures;
  };

  const ArchiveHead& archive_;
  Verification& result_;
  std::map<std::pair<std::string, std::string>, Move> moves_;
};

// Checks each face that is said to be the server's against the committed seed.
class DiceCheck {
 public:
  DiceCheck(const ArchiveHead& archive, Verification& result)
      : archive_(archive), result_(result) {}

  // Takes the events that were first written on `branch`, in order, each with its action as it
  // stood before.
  void take(const std::string& branch, const replay::Logged& logged, const rules::Action& before);
  void report();

 private:
  // Drawn faces wait for the resolution that follows, which says what dice they were. One step may
  // use several, as when cards are dealt from a shrinking pack.
  struct Drawn {
    journal::Position position = 0;
    replay::ActionId action;
    replay::Rolled rolled;
    std::size_t first = 0;  // the index of its first face in the step
  };

  void fault(journal::Position position, std::string text);
  void check_waiting(const rules::Working& working);
  void check_drawn(const Drawn& drawn, const rules::Working& working);
  void check_claims(const replay::Logged& logged, const rules::Action& before,
                    const rules::Action& now);
  void claim(const replay::Logged& logged, const std::string& step, std::size_t faces);

  const ArchiveHead& archive_;
  Verification& result_;
  std::string branch_;
  journal::Time opened_;
  std::vector<Drawn> waiting_;
  bool failed_ = false;
  std::size_t unverifiable_ = 0;
  std::size_t imported_ = 0;
};

// Runs the rules again, and compares them with each action's latest resolution.
class RulesCheck {
 public:
  RulesCheck(ProgressReporter& reporter, Verification& result)
      : reporter_(reporter), result_(result) {}

  // `parent` has been checked, and is null for the first branch. `last_event` gives the position of
  // the last event about an action.
  void check(const BranchHead& branch, const replay::History& history,
             const replay::History* parent,
             const std::function<journal::Position(replay::ActionId)>& last_event);
  void report() const;

 private:
  [[nodiscard]] bool rests_on_secrets(const replay::History& history,
                                      const replay::ActionRecord& record) const;

  ProgressReporter& reporter_;
  Verification& result_;
  std::size_t secret_ = 0;
  std::size_t kept_ = 0;
  std::string other_version_;
  std::size_t differing_ = 0;
};

}  // namespace adjutant::club
