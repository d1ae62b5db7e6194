// The parts of `verify`. Nothing outside this folder needs them.
#pragma once

#include <map>
#include <string>

#include "replay/audit/meter.h"
#include "replay/audit/verify.h"

namespace adjutant::replay {

// Leaf hashes, roots, signatures and receipts. The branches must form a tree.
void check_hashes(const Archive& archive, const Evidence& evidence, Meter& meter,
                  Verification& result);

// Throws unless the system would take the action from a scribe.
void check_readable(const rules::System& system, const rules::Action& action);

// Holds the branch on which play is said to continue to the adoptions in the signed logs.
class AdoptionCheck {
 public:
  AdoptionCheck(const Archive& archive, Verification& result)
      : archive_(archive), result_(result) {}

  // Takes the events that were first written on `branch`. Throws for one that makes no sense.
  void take(const std::string& branch, const Logged& logged);
  void report() const;

 private:
  // The records of play moving from one branch to another: on the second, and on the first.
  struct Move {
    std::size_t arrivals = 0;
    std::vector<Position> departures;
  };

  const Archive& archive_;
  Verification& result_;
  std::map<std::pair<std::string, std::string>, Move> moves_;
};

// Holds each face that is said to be the server's to the committed seed.
class DiceCheck {
 public:
  DiceCheck(const Archive& archive, Verification& result) : archive_(archive), result_(result) {}

  // Takes the events that were first written on `branch`, in order, each with its action as it
  // stood before.
  void take(const std::string& branch, const Logged& logged, const rules::Action& before);
  void report();

 private:
  // Drawn faces wait for the resolution that follows, which says what dice they were. One step may
  // use several, as when cards are dealt from a shrinking pack.
  struct Drawn {
    Position position = 0;
    ActionId action;
    Rolled rolled;
    std::size_t first = 0;  // the index of its first face in the step
  };

  void fault(Position position, std::string text);
  void check_waiting(const rules::Working& working);
  void check_drawn(const Drawn& drawn, const rules::Working& working);
  void check_claims(const Logged& logged, const rules::Action& before, const rules::Action& now);
  void claim(const Logged& logged, const std::string& step, std::size_t faces);

  const Archive& archive_;
  Verification& result_;
  std::string branch_;
  journal::Time opened_;
  std::vector<Drawn> waiting_;
  bool failed_ = false;
  std::size_t sealed_ = 0;
  std::size_t brought_in_ = 0;
};

// Runs the rules again, and compares them with each action's latest resolution.
class RulesCheck {
 public:
  RulesCheck(Meter& meter, Verification& result) : meter_(meter), result_(result) {}

  // `parent` has been checked, and is null for the first branch. `place` gives the position of the
  // last event about an action.
  void check(const ArchivedBranch& branch, const Line& line, const Line* parent,
             const std::function<Position(ActionId)>& place);
  void report() const;

 private:
  [[nodiscard]] bool rests_on_secrets(const Line& line, const Play& play) const;

  Meter& meter_;
  Verification& result_;
  std::size_t secret_ = 0;
  std::string other_version_;
  std::size_t differing_ = 0;
};

}  // namespace adjutant::replay
