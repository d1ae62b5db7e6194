#include "replay/history/moment.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

// Calls `visit` with each point of the turn: the action that ends there, and the phase it is in.
void walk_turn(const History& history, rules::Turn turn,
               const std::function<void(Place, const std::string&)>& visit) {
  history.walk_battle(history.shortly_before(turn), [&](Place place, const rules::Battle& before) {
    if (before.turn == turn) visit(place.previous(), before.phase);
    return before.turn <= turn;
  });
  if (history.battle().turn == turn) visit(history.last_place(), history.battle().phase);
}

std::vector<ActionId> up_to(const History& history, const std::set<ActionId>& ids, Place last) {
  std::vector<ActionId> so_far = history.in_play_order(ids);
  std::erase_if(so_far, [&](ActionId id) { return history.place_of(id) > last; });
  return so_far;
}

// Whatever was forgotten in the last turn happened before the game was declared over.
Place end_of_play_in(const History& history, rules::Turn turn) {
  const Place end = locate(history, {.turn = turn});
  const rules::Ends* ends = end ? history.load(end).effects().first<rules::Ends>() : nullptr;
  return ends != nullptr && ends->result ? end.previous() : end;
}

}  // namespace

Place locate(const History& history, const Point& point) {
  if (point.action) {
    if (point.turn || point.phase)
      throw rules::Error("at", "give an action, or a turn and phase, not both");
    return rules::same_word(*point.action, "a0") ? Place{}
                                                 : history.place_of(history.find(*point.action).id);
  }
  if (!point.turn && !point.phase) return history.last_place();

  const rules::Turn turn = point.turn.value_or(history.battle().turn);
  if (turn < 0 || turn > history.battle().turn) {
    throw Error(Error::Kind::not_found, fmt::format("there is no turn {}; the last is turn {}",
                                                    turn, history.battle().turn));
  }
  std::optional<Place> end;
  std::vector<std::string> phases;
  walk_turn(history, turn, [&](Place place, const std::string& phase) {
    if (!point.phase || rules::same_word(*point.phase, phase)) end = place;
    if (phases.empty() || phases.back() != phase) phases.push_back(phase);
  });
  if (end) return *end;
  if (phases.empty()) {
    throw Error(Error::Kind::not_found, fmt::format("turn {} is before the record begins", turn));
  }
  throw Error(
      Error::Kind::not_found,
      fmt::format("turn {}: {}", turn, rules::unknown("phase", point.phase.value_or(""), phases)));
}

Moment moment_at(const History& history, const Point& point) {
  const Place at = locate(history, point);
  return {history.id_at(at),
          history.after(at),
          up_to(history, history.waiting(), at),
          up_to(history, history.flagged(), at),
          up_to(history, history.disputed(), at),
          history.warned(at, kMaxWarnedActions)};
}

Place place_before(const History& history, const Where& where) {
  const auto place_of = [&](const ActionRef& ref) { return history.place_of(history.id_of(ref)); };
  const rules::Overloaded find{
      [&](const AtEnd&) { return history.last_place(); },
      [&](const Before& before) { return place_of(before.action).previous(); },
      [&](const After& after) { return place_of(after.action); },
      [&](const EndOfTurn& end) { return end_of_play_in(history, end.turn); }};
  return std::visit(find, where);
}

}  // namespace adjutant::replay
