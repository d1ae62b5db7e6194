// Who may change what in a game. What they may read is up to replay::Reader.
//
// An umpire may do anything, and a spectator nothing. A player acts for their own side on the line
// in play, and for any side in a what-if of their own.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "club/games/games.h"

namespace adjutant::club {

// What can be done to an action that has been entered.
enum class Operation {
  answer,
  amend,
  insert,  // enter another before it
  move,
  retract,
  restore,
  keep,
  accept,
  reveal,
  dispute,
  decide,  // its dispute
};
const char* to_string(Operation operation);

// Throws forbidden unless the caller is the club's owner.
void require_owner(const Membership& caller);
// The same, but a deputy will do.
void require_deputy(const Membership& caller);

// One caller's permissions on one branch. The caller and the history must outlive it.
class Permissions {
 public:
  Permissions(Games& games, const Membership& caller, const BranchKey& key,
              const replay::History& history);

  // Throws forbidden, saying who could do it. The history is the branch just before the command.
  void check(const Command& command) const;
  // Those that make sense for the action as it stands, and that the caller may ask for.
  [[nodiscard]] std::vector<Operation> allowed(const replay::ActionRecord& record) const;

 private:
  // The reason for refusing, or none.
  using Refusal = std::optional<std::string>;

  [[nodiscard]] Refusal refusal_by_role() const;
  // The rest judge a player.
  [[nodiscard]] Refusal refusal_of(Operation operation, const replay::ActionRecord& record) const;
  [[nodiscard]] Refusal refusal_of_branch() const;
  [[nodiscard]] Refusal refusal_to_answer(const replay::ActionRecord& record) const;
  [[nodiscard]] Refusal refusal_to_restore(const replay::ActionRecord& record) const;
  [[nodiscard]] Refusal refusal_to_reveal() const;
  [[nodiscard]] Refusal refusal_unless_gap(const rules::Cell& cell) const;

  const replay::ActionRecord& check(Operation operation, const replay::ActionRef& action) const;
  void check_change(const replay::Command& command) const;
  void check_entry(const replay::command::Enter& enter) const;
  void check_answer(const replay::command::Answer& answer) const;
  void check_fork(const replay::WhatIf& what_if) const;
  [[nodiscard]] const replay::ActionRecord& supposed(const replay::ActionRef& action) const;
  void check_supposed(const replay::ActionRef& action, const rules::Fields& changes) const;
  void check_update(const UpdateBranch& update) const;
  void check_on_any_branch(const rules::Action& action) const;

  const Metadata& metadata_;
  const Membership& caller_;
  const replay::History& history_;
  bool joined_;
  bool in_play_ = false;
  bool own_what_if_ = false;  // the caller's, and still theirs to change
  bool settled_ = false;      // it is attached to a dispute that the umpire has decided
};

}  // namespace adjutant::club
