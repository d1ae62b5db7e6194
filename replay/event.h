// The events of a game, as typed values. schemas/events.capnp is their stored form.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "journal/journal.h"
#include "rules/action.h"
#include "rules/notation/actions.h"
#include "rules/resolution.h"

namespace adjutant::replay {

using journal::Position;

// An action's place in play order, from 1. It survives amendment and forking.
struct ActionId {
  std::uint32_t number = 0;
  explicit operator bool() const { return number != 0; }
  [[nodiscard]] ActionId next() const { return {number + 1}; }
  auto operator<=>(const ActionId&) const = default;
};
// "a12"
std::string spell(ActionId id);

enum class Standing {
  played,     // or waiting, if it has a prompt
  set_aside,  // it could not have happened in this what-if
  stranded,   // a correction has made nonsense of it
  retracted,
  abandoned,  // it came after the point at which this what-if stopped
};
std::string spell(Standing standing);

struct Opened {
  rules::Opening opening;
  int rules_version = 0;
  std::string dice_commitment;  // see server_dice.h
  bool operator==(const Opened&) const = default;
};

// The action's dice, decisions and rulings follow as events of their own.
struct Declared {
  rules::Action action;
  bool operator==(const Declared&) const = default;
};

// Its faces go after any that the step already has.
struct Rolled {
  std::string step;
  rules::Roll roll;
  std::optional<rules::Die> die;  // if the rules had got as far as this roll
  bool drawn = false;             // from this game's committed seed, for this event
  bool operator==(const Rolled&) const = default;
};

struct Chose {
  std::string step;
  rules::Value value;
  bool operator==(const Chose&) const = default;
};

struct Ruled {
  std::string name;
  rules::Value value;
  std::optional<rules::Value> calculated;
  std::string why;
  bool outcome = false;  // a stated outcome, rather than an overruled value
  bool operator==(const Ruled&) const = default;
};

// A later one supersedes it.
struct Resolved {
  // An action that is set aside or stranded has no effects, and keeps its last working.
  rules::Resolution resolution;
  Standing standing = Standing::played;
  std::string reason;   // for that standing
  ActionId flagged_by;  // the action whose correction made this one come out differently
  bool operator==(const Resolved&) const = default;
};

struct Amended {
  enum class Cause { correction, kept_as_played, what_if };

  rules::Action revised;
  Cause cause = Cause::correction;
  std::string why;
  bool operator==(const Amended&) const = default;
};

struct Retracted {
  std::string why;
  bool operator==(const Retracted&) const = default;
};

struct Forked {
  rules::Fields changes;
  bool stop = false;                  // later actions are abandoned, rather than run again
  std::optional<std::uint64_t> seed;  // for simulating missing dice, rather than asking
  bool operator==(const Forked&) const = default;
};

// The whole of a secret action, for a wider audience.
struct Revealed {
  rules::Action action;
  bool operator==(const Revealed&) const = default;
};

struct Noted {
  rules::Dispute dispute;
  bool operator==(const Noted&) const = default;
};

// Play moves from one branch to another. It is written to both.
struct Adopted {
  std::string from;
  std::string to;
  bool operator==(const Adopted&) const = default;
};

struct Event {
  using Body = std::variant<Opened, Declared, Rolled, Chose, Ruled, Resolved, Amended, Retracted,
                            Forked, Revealed, Noted, Adopted>;

  ActionId action;
  rules::Audience audience;
  Body body;
  bool operator==(const Event&) const = default;
};
// "opened", "declared" and so on.
std::string kind_of(const Event& event);

// An event in its place in the log.
struct Logged {
  Position position = 0;
  journal::Time time;
  std::string author;
  Event event;
};

// Whose eyes a game is read with. The default is a spectator's.
struct Reader {
  bool sees_all = false;
  std::vector<rules::Audience> audiences;  // their side, and themselves

  static Reader umpire() { return {.sees_all = true}; }
  [[nodiscard]] bool sees(const rules::Audience& audience) const;
};

// Adds what a Rolled event says to what was known of its step.
void add_to(rules::Roll& roll, const rules::Roll& more);

}  // namespace adjutant::replay
