// Every change that can be made to one branch's history, as a value. Draft::apply carries one out.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "replay/history/event.h"

namespace adjutant::replay {

// An action's id, or its name as somebody typed it: "a12", or a label.
using ActionRef = std::variant<ActionId, std::string>;

// Where an action goes in play order.
struct AtEnd {};
struct Before {
  ActionRef action;
};
struct After {
  ActionRef action;
};
struct EndOfTurn {
  rules::Turn turn = 0;
};
using Where = std::variant<AtEnd, Before, After, EndOfTurn>;

// When an action happened at the table, as its scribe saw the game. See late_entry.h.
struct PlayedIn {
  rules::Turn turn = 0;
  std::string phase;  // if empty, the last of the turn
  ActionId after;     // the last action seen, which tells apart two visits to one phase
};

struct StatedAction {
  rules::Action action;
  int line = 0;  // of the file or list that it came from, for errors
};

struct DisputeUpdate {
  std::optional<std::string> claim;
  std::optional<std::string> what_if;
  std::optional<std::string> decision;
};

namespace command {

struct Enter {
  rules::Action action;
  Where where;
  std::optional<PlayedIn> played;  // in place of `where`
};
// In the order given. The command is about the last of them.
struct EnterAll {
  std::vector<StatedAction> actions;
  Where where;
  std::optional<PlayedIn> played;  // in place of `where`
};
// Gives a waiting action more dice, a decision, a ruling, an outcome or a chart cell.
struct Answer {
  ActionRef action;
  rules::Fields answers;
};
struct Amend {
  ActionRef action;
  rules::Fields changes;
  std::string why;
};
// Repeating it does nothing.
struct Retract {
  ActionRef action;
  std::string why;
};
// Takes a retraction back. Repeating it does nothing.
struct Restore {
  ActionRef action;
  std::string why;
};
struct Move {
  ActionRef action;
  Where where;
  std::string why;
};
// Clears a flag by overruling whatever has changed, so that the action comes out as it was played.
struct KeepAsPlayed {
  ActionRef action;
  std::string why;
};
// Clears a flag by accepting the new result, or by saying that the action is no duplicate.
struct Accept {
  ActionRef action;
  std::string why;
};
// Makes a secret action known to everyone.
struct Reveal {
  ActionRef action;
};
struct Dispute {
  ActionRef action;
  DisputeUpdate update;
};

}  // namespace command

using Command =
    std::variant<command::Enter, command::EnterAll, command::Answer, command::Amend,
                 command::Retract, command::Restore, command::Move, command::KeepAsPlayed,
                 command::Accept, command::Reveal, command::Dispute>;

}  // namespace adjutant::replay
