// The events of a game, as typed values. schemas/events.capnp is their stored form.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rules/action.h"
#include "rules/notation/actions.h"
#include "rules/resolution.h"

namespace adjutant::replay {

// An event's number in a log, from 1.
using Position = std::uint64_t;
using Time = std::chrono::sys_time<std::chrono::milliseconds>;

// Given once, from 1 in the order of entry. It survives amendment, moving and forking.
struct ActionId {
  std::uint32_t number = 0;
  explicit operator bool() const { return number != 0; }
  [[nodiscard]] ActionId next() const { return {number + 1}; }
  auto operator<=>(const ActionId&) const = default;
};
// "a12"
std::string to_string(ActionId id);
// None if the text is not an id.
ActionId read_action_id(std::string_view text);

// Where an action stands in play order, from 1. It shifts when another is inserted or moved.
struct Place {
  std::uint32_t number = 0;
  explicit operator bool() const { return number != 0; }
  [[nodiscard]] Place next() const { return {number + 1}; }
  [[nodiscard]] Place previous() const { return {number - 1}; }
  auto operator<=>(const Place&) const = default;
};
inline constexpr Place kFirstPlace{1};

enum class Standing {
  played,     // or waiting, if it has a prompt
  set_aside,  // it could not have happened in this what-if
  stranded,   // a correction has made nonsense of it
  retracted,
  abandoned,  // it came after the point at which this what-if stopped
};
std::string to_string(Standing standing);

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
  std::string reason;     // for that standing
  ActionId flagged_by;    // the action whose correction made this one come out differently
  ActionId duplicate_of;  // the older action of which this looks like a second entry
  // If it is set aside or flagged because its premise no longer holds: see Premise::outcome.
  std::uint64_t unmet_premise = 0;
  bool fixed = false;  // kept as played where no ruling could do it, and so never run again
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

// Takes a retraction back.
struct Restored {
  std::string why;
  bool operator==(const Restored&) const = default;
};

// The action takes another place in play order. One that has no such event stays where it was
// entered, at the end.
struct Placed {
  enum class Cause { inserted, moved, added_by_what_if, moved_by_what_if };

  ActionId after;  // none puts it first
  Cause cause = Cause::inserted;
  std::string why;
  bool operator==(const Placed&) const = default;
};

struct Forked {
  rules::Fields changes;
  bool stop = false;                  // later actions are abandoned, rather than run again
  std::optional<std::uint64_t> seed;  // for simulating missing dice, rather than asking
  bool operator==(const Forked&) const = default;
};

// The whole of a secret action, for a wider audience. One that keeps a secret audience is only
// disclosed: it is about a unit that was hidden then, so others can read it but not work it out.
struct Revealed {
  rules::Action action;
  std::string author;  // who entered it, and when. Release 0.1.0 did not record these
  Time time;
  bool operator==(const Revealed&) const = default;
};

// Takes the action out of everybody's sight. An amendment follows, for those who may still see it.
struct Concealed {
  bool operator==(const Concealed&) const = default;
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
                            Forked, Revealed, Noted, Adopted, Placed, Restored, Concealed>;

  ActionId action;
  rules::Audience audience;
  Body body;
  bool operator==(const Event&) const = default;
};
// "opened", "declared" and so on.
std::string kind_of(const Event& event);

// An event as the log has it.
struct Logged {
  Position position = 0;
  Time time;
  std::string author;
  Event event;
};

// What somebody may see of a game. The default is a spectator.
struct Reader {
  bool sees_all = false;
  std::vector<rules::Audience> audiences;  // their side, and themselves

  static Reader umpire() { return {.sees_all = true}; }
  [[nodiscard]] bool sees(const rules::Audience& audience) const;
};

// Adds what a Rolled event says to what was known of its step.
void add_to(rules::Roll& roll, const rules::Roll& more);

}  // namespace adjutant::replay
