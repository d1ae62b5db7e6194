// A what-if: all its edits are recorded first, and then one re-run carries them through together.
#include <algorithm>
#include <utility>

#include "replay/history/draft.h"
#include "replay/history/moment.h"
#include "replay/history/rerun.h"
#include "replay/history/what_if.h"
#include "rules/error.h"

namespace adjutant::replay {
namespace {

using rules::Action;

// Dice that a what-if supposes were never rolled, and must not pass for ones that were.
void mark_supposed(Action& action, const Action& played) {
  for (auto& [step, roll] : action.rolls) {
    const rules::Roll* real = rules::find(played.rolls, step);
    if (real != nullptr && *real == roll) continue;
    for (rules::Face& face : roll.faces) face.source = rules::Source::simulated;
    if (roll.summary()) roll.source = rules::Source::simulated;
  }
}

}  // namespace

void Draft::fork(const WhatIf& what_if) {
  const std::vector<Edit> edits = edits_of(what_if);
  const bool secret = what_if.at && changeable(what_if.at).action.audience.secret();
  const ActionId at = what_if.stop ? history_.id_at(reach_of(history_, what_if).last) : what_if.at;
  const rules::Charts cells = what_if.stop ? history_.first_cells() : rules::Charts{};
  // Only this event has the changes, so it names their action unless it must say where to stop.
  Forked forked{at == what_if.at ? what_if.changes : rules::Fields{}, what_if.stop, what_if.seed};
  if (secret) record(at, {}, Forked{{}, what_if.stop, what_if.seed});
  record(at, secret ? history_.load(what_if.at).action.audience : rules::Audience{},
         std::move(forked));
  fold_in();
  keep_cells(cells);

  seed_ = what_if.seed;
  Change change{history_, Mode::what_if, {}, history_.last_place().next()};
  for (const Edit& edit : edits) suppose(change, edit);
  if (edits.empty() && seed_ && !history_.waiting().empty()) {
    change.first = history_.place_of(history_.in_play_order(history_.waiting()).front());
  }
  follow_through(change);
  seed_.reset();
}

void Draft::run_again_from(Place first) {
  if (first > history_.last_place()) return;
  follow_through({history_, Mode::what_if, history_.id_at(first), first});
}

// A cell that filled a gap holds for the whole game, even if its action has been left behind.
void Draft::keep_cells(const rules::Charts& cells) {
  for (const auto& [cell, value] : cells) {
    const rules::Battle& battle = history_.battle();
    if (history_.first_cells().contains(cell) ||
        history_.system().published(cell, battle) != nullptr) {
      continue;
    }
    const ActionId id = history_.newest().next();
    record(id, {}, Declared{entering(cell, value, "")});
    record_resolved({.id = id}, {}, battle, {{.effects = {rules::CellSet{cell, value}}}});
    fold_in();
  }
}

void Draft::suppose(Change& change, const Edit& edit) {
  ActionId id;
  const auto named = [&](const ActionRef& action) {
    id = history_.id_of(action);
    change.first = std::min(change.first, history_.place_of(id));
    return id;
  };
  const auto set = [&](const command::Amend& amend) {
    if (amend.changes.empty()) throw rules::Error("set", "say what to change");
    const Action& played = changeable(named(amend.action)).action;
    const auto earlier = change.edited.find(id);
    Action action =
        rules::changed(history_.system(), earlier != change.edited.end() ? earlier->second : played,
                       amend.changes);
    if (action.audience != played.audience) {
      throw rules::Error("secret", "a what-if cannot change who knows of an action");
    }
    check_statement(action, id, history_.place_of(id));
    suppose_stated(change, id, std::move(action));
  };
  const auto add = [&](const command::Enter& enter) {
    const Place after = place_before(history_, enter.where);
    Action action = enter.action;
    check_new(action, after.next(), history_.after(after));
    mark_supposed(action, {});
    id = history_.newest().next();
    record(id, action.audience, Declared{action});
    record_placed(id, action.audience, {history_.id_at(after), Placed::Cause::added_by_what_if});
    stage();
    suppose_stated(change, id, std::move(action));
  };
  const auto drop = [&](const command::Retract& retract) {
    // As with any retraction, repeating it does nothing.
    if (history_.load(named(retract.action)).resolved.standing == Standing::retracted) return;
    record_retraction(id, retract.why);
  };
  const auto shift = [&](const command::Move& move) {
    record_move(named(move.action), move.where, {.cause = Placed::Cause::moved_by_what_if});
  };
  std::visit(rules::Overloaded{set, add, drop, shift}, edit);
  stage();
  change.first = std::min(change.first, history_.place_of(id));
  if (!change.cause) change.cause = id;
}

void Draft::suppose_stated(Change& change, ActionId id, Action action) {
  // Earlier actions may read a chart cell, so its new value must be known before the re-run starts.
  if (action.is(rules::Verb::chart)) {
    resolve_supposed(history_.before(id), history_.load(id), std::move(action));
  } else {
    change.edited[id] = std::move(action);
  }
}

const Resolved& Draft::resolve_supposed(const rules::Battle& battle, const ActionRecord& played,
                                        Action supposed) {
  mark_supposed(supposed, played.action);

  // A count that the what-if itself supposes is a count of the new pool.
  rules::Working working = played.working();
  std::erase_if(working.throws, [&](const rules::Throw& thrown) {
    const rules::Roll* now = rules::find(supposed.rolls, thrown.step);
    const rules::Roll* then = rules::find(played.action.rolls, thrown.step);
    return now == nullptr || then == nullptr || *now != *then;
  });
  supposed = without_other_dice(scene(battle), supposed, working).value_or(supposed);
  const Action pinned = with_counts_pinned(supposed, working);

  Dice dice(*this, played.id);
  rules::Resolution resolution = rules::or_throw(dice.resolve(scene(battle), pinned));
  const Action& action = recounted(resolution.working) || resolution.prompt ? pinned : supposed;
  const bool just_added = played.told.empty() && action == played.action;
  if (!just_added) record(played.id, action.audience, Amended{action, Amended::Cause::what_if});
  record_rolled(played.id, action.audience, dice, resolution.working);
  return record_resolved(played, action.audience, battle, {std::move(resolution)});
}

}  // namespace adjutant::replay
