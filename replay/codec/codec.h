// Events to and from their stored form, schemas/events.capnp.
//
// Decoding throws Error: newer_format, naming both versions, or damaged.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "replay/event.h"

namespace adjutant::replay {

journal::Entry encode(const Event& event, const std::string& author);
Logged decode(const journal::Record& record);

// What can be learnt of an event at a fraction of the cost of decoding it.
struct Gist {
  enum class Kind {
    declared,  // and not in dispute
    answer,    // dice, a decision or a ruling
    resolved,  // with nothing to wait for, no flag, and no cell entered
    other,
  };
  Kind kind = Kind::other;
  ActionId action;
  std::string label;                 // of the action declared
  bool warned = false;               // whether the resolution has warnings
  std::vector<std::uint64_t> cells;  // the `cell_hash` of each that it looked for
};

// Fills in as much of `gist` as its kind has. If that is `resolved`, of the action `next`, it also
// applies the effects to the battle, if one is given.
void skim(const journal::Record& record, Gist& gist, ActionId next, rules::Battle* battle);
// For an event whose gist was `resolved`.
void apply_resolved(const journal::Record& record, rules::Battle& battle);

std::uint64_t cell_hash(std::string_view chart, std::string_view row, std::string_view column);

}  // namespace adjutant::replay
