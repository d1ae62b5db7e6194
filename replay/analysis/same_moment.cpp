#include "replay/analysis/same_moment.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/analysis/chain.h"
#include "replay/history/moment.h"

namespace adjutant::replay {
namespace {

// If `stopped` is a what-if that left the later actions behind and has not been played on: the
// place in `other` at which it stopped.
std::optional<Place> stopping_place(const History& stopped, const History& other) {
  if (!stopped.inherited()) return std::nullopt;
  const ActionRecord* left_behind = nullptr;
  for (Place place = stopped.last_place(); place; place = place.previous()) {
    const ActionRecord& record = stopped.load(place);
    if (record.resolved.standing == Standing::abandoned) {
      const ActionRecord* twin = counterpart(record, stopped, other);
      if (twin != nullptr && !twin->struck()) left_behind = twin;
    } else if (record.seen && !record.struck() && !record.action.is(rules::Verb::chart)) {
      break;
    }
  }
  if (left_behind == nullptr) return std::nullopt;
  return other.place_of(left_behind->id).previous();
}

// The last turn that both have reached, if one has been played further than the other.
std::optional<rules::Turn> shared_turn(const History& a, const History& b) {
  const rules::Battle& shorter = a.battle().turn < b.battle().turn ? a.battle() : b.battle();
  if (a.battle().turn == b.battle().turn || shorter.result) return std::nullopt;
  // A what-if that only adds or drops a turn still covers the same play.
  const ActionId inherited = std::max(a.inherited(), b.inherited());
  const bool stopped = stopping_place(a, b) || stopping_place(b, a);
  if (!stopped && !played_on_after(a, inherited) && !played_on_after(b, inherited)) {
    return std::nullopt;
  }
  return shorter.turn;
}

Place end_of_turn(const History& history, std::optional<rules::Turn> turn) {
  return turn >= history.battle().turn ? history.last_place() : locate(history, {.turn = turn});
}

ComparedMoment compared_moment(const History& history, Place end) {
  const rules::Turn turn =
      end == history.last_place() ? history.battle().turn : history.after(end).turn;
  return {end, history.id_at(end), history.head(), turn};
}

}  // namespace

bool played_on_after(const History& history, ActionId id) {
  for (id = id.next(); id <= history.newest(); id = id.next()) {
    if (!history.load(id).action.is(rules::Verb::chart)) return true;
  }
  return false;
}

ComparedMoments same_moment(const History& a, const History& b, std::optional<rules::Turn> turn) {
  // This is for its error, which names the last turn.
  if (turn) locate(a.battle().turn > b.battle().turn ? a : b, {.turn = turn});
  const std::optional<rules::Turn> shared = shared_turn(a, b);
  const bool cut_short = shared && (!turn || shared < turn);
  if (cut_short) turn = shared;

  Place end_of_a = end_of_turn(a, turn);
  Place end_of_b = end_of_turn(b, turn);
  const std::optional<Place> stop_in_a = stopping_place(b, a);
  const std::optional<Place> stop_in_b = stopping_place(a, b);
  const bool stopped = (stop_in_a && stop_in_a < end_of_a) || (stop_in_b && stop_in_b < end_of_b);
  end_of_a = std::min(end_of_a, stop_in_a.value_or(end_of_a));
  end_of_b = std::min(end_of_b, stop_in_b.value_or(end_of_b));

  ComparedMoments moments{compared_moment(a, end_of_a), compared_moment(b, end_of_b)};
  if (stopped) {
    moments.text = fmt::format("in turn {}, where the what-if stops", moments.b.turn);
  } else if (cut_short) {
    moments.text = fmt::format("in turn {}, the last that both lines have reached", *turn);
  } else if (turn) {
    moments.text = fmt::format("at the end of turn {}", *turn);
  } else {
    moments.text = "at the end of the record";
    moments.whole = true;
  }
  return moments;
}

}  // namespace adjutant::replay
