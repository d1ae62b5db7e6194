// Every change that can be made to a game, as a value, with the terms on which it is asked for and
// what comes of it. Games::apply checks the caller's permission and carries one out.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "club/games/caller.h"
#include "journal/values/values.h"
#include "replay/history/action_stream.h"
#include "replay/history/command.h"
#include "replay/history/history.h"
#include "replay/history/what_if.h"

namespace adjutant::club {

using journal::BranchKey;
using journal::kMaxEventsPerBranch;
using replay::Position;
using HistoryPtr = std::shared_ptr<const replay::History>;
using StatedActions = std::vector<replay::StatedAction>;

// Enters saved forces, an order of battle and a list of actions, in that order, all or none.
struct EnterBatch {
  std::vector<std::string> forces;  // by name
  std::optional<std::string> csv;
  std::string side;  // for rows of the sheet that name none
  replay::ActionStream actions;
  replay::Where where;
};

// Makes a new branch from the one that it is applied to.
struct Fork {
  replay::WhatIf what_if;
  std::string name;  // if empty, the first that is free of what-if-1, what-if-2 and so on
  std::string title;
};

struct UpdateBranch {
  std::optional<std::string> title;
  std::optional<bool> archived;
  bool adopt = false;  // make it the line in play
};

using Command = std::variant<replay::Command, EnterBatch, Fork, UpdateBranch>;

// A branch's head as the caller last saw it.
struct ExpectedHead {
  Position head = 0;
  // For an adoption: the head of the line in play. Without it, `head` may be either branch's.
  std::optional<Position> line_head;
};

struct Request {
  Membership caller;
  // If there are any, the change is refused unless one of them still holds.
  std::vector<ExpectedHead> expected_heads;
  // With a key, the same `fingerprint` again gets the first receipt, and another gets key_reused.
  std::string idempotency_key;
  std::string fingerprint;
  // Work the change out, but store nothing and roll no dice. The three fields above are ignored.
  bool preview = false;
  // For a preview: the change is only supposed, as in a what-if, so any player may ask for it.
  bool supposed = false;
  // The change is meant for the line in play, and goes there if play has left the given branch.
  bool follow = false;
  // What release 0.1.0 would have stored as the idempotency key, if that differs.
  std::string former_key;
};

// What was played on the line in play that an adopted branch does not have.
struct Adoption {
  std::string from;
  Position from_head = 0;
  std::size_t left_behind = 0;  // actions
  std::string warning;          // empty if there are none
};

// The histories and `touched` hold only what the caller may see.
struct Receipt {
  BranchKey branch;
  replay::ActionId action;  // the one that the change was about, if any
  Position after = 0;       // the change's events follow this position, up to the history's head
  HistoryPtr history;       // just after the change
  std::set<replay::ActionId> touched;       // the actions that the change's events are about
  std::optional<journal::Written> written;  // none for a retry, or if there was nothing to write
  HistoryPtr before;                        // in a preview: the history as it still stands
  std::optional<Adoption> adoption;
};

}  // namespace adjutant::club
