// Events to and from their stored form, schemas/events.capnp.
//
// Decoding throws Error: newer_format, naming both versions, or damaged.
#pragma once

#include <string>

#include "journal/journal.h"
#include "replay/history/event.h"
#include "replay/history/event_applier.h"

namespace adjutant::club {

journal::Entry encode(const replay::Event& event, const std::string& author);
replay::Logged decode(const journal::Record& record);

// What can be learnt of an event at a fraction of the cost of decoding it.
struct EventSummary {
  enum class Kind {
    declared,  // and not in dispute, nor a photo or the like
    answer,    // dice, a decision or a ruling
    resolved,  // with nothing to wait for, no flag, and no cell entered
    other,
  };
  Kind kind = Kind::other;
  replay::ActionId action;
  replay::ActionOutline outline;  // from the declaration and the resolution
};

// Fills in as much of `summary` as its kind has. If that is `resolved`, of the action `next`, it
// also applies the effects to the battle, if one is given.
void skim(const journal::Record& record, EventSummary& summary, replay::ActionId next,
          rules::Battle* battle);
// For an event whose summary was `resolved`.
void apply_resolved(const journal::Record& record, rules::Battle& battle);

}  // namespace adjutant::club
