// Changing an action that has been entered.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "replay/history/draft.h"
#include "replay/history/draft_checks.h"
#include "replay/history/error.h"
#include "replay/history/moment.h"
#include "replay/history/premise.h"
#include "replay/history/rerun.h"
#include "rules/error.h"

namespace adjutant::replay {
namespace {

using rules::Action;

// Overrules the first value that is no longer as it was played. Says whether there was one.
bool overrule_next(Action& action, const rules::Working& now, const rules::Working& played) {
  const auto differs = [&](const rules::Calculation& old) {
    const rules::Calculation* fresh = rules::find_named(now.calculations, old.name);
    return !action.rulings.contains(old.name) && (fresh == nullptr || fresh->value != old.value);
  };
  const auto old = std::find_if(played.calculations.begin(), played.calculations.end(), differs);
  if (old == played.calculations.end()) return false;
  action.rulings[old->name] = old->value;
  return true;
}

// Adds rulings until the action comes out as it was played, or there are no more to add. Gives how
// it then comes out, or nothing if it is nonsense.
std::optional<rules::Resolution> overrule_until(const rules::Resolution& played,
                                                const rules::Scene& scene, Action& action) {
  for (;;) {
    std::optional<rules::Resolution> now =
        rules::if_valid(rules::TapedTable().resolve(scene, action));
    if (now && same_result(*now, played)) return now;
    if (!overrule_next(action, now ? now->working : rules::Working{}, played.working)) return now;
  }
}

const ActionRef* neighbour_in(const Where& where) {
  if (const auto* before = std::get_if<Before>(&where)) return &before->action;
  const auto* after = std::get_if<After>(&where);
  return after != nullptr ? &after->action : nullptr;
}

}  // namespace

void Draft::amend(ActionId id, const rules::Fields& changes, const std::string& why) {
  if (changes.empty()) throw rules::Error("set", "say what to change");
  const Action& action = changeable(id).action;
  Action revised = rules::changed(history_.system(), action, changes);
  check_sources(action, revised);
  if (revised.why.empty() && revised.rulings != action.rulings) {
    revised.why = checked_text("why", why);
  }
  revise(id, {std::move(revised), Amended::Cause::correction, why});
}

void Draft::accept(ActionId id, const std::string& why) {
  const ActionRecord& flagged = changeable(id);
  if (!flagged.resolved.flagged_by && !flagged.resolved.duplicate_of) return;
  if (flagged.waiting()) {
    throw Error(Error::Kind::conflict,
                to_string(id) + " has no new result yet; answer it, or keep it as played");
  }
  if (!flagged.live()) {
    throw Error(Error::Kind::conflict,
                fmt::format("{} makes no sense now ({}); amend it or retract it", to_string(id),
                            flagged.resolved.reason));
  }
  revise(id, {flagged.action, Amended::Cause::correction, why});
}

void Draft::keep_as_played(ActionId id, const std::string& why) {
  const ActionRecord& flagged = changeable(id);
  if (!flagged.as_played) throw Error(Error::Kind::conflict, to_string(id) + " is not flagged");
  // An adjustment already says what was on the table, and no ruling may change that.
  if (flagged.action.is(rules::Verb::adjust)) return accept(id, why);
  const rules::Battle battle = history_.before(id);
  Action kept = flagged.action;
  const std::optional<rules::Resolution> now =
      overrule_until(*flagged.as_played, scene(battle), kept);
  if (now && !now->prompt && same_result(*now, *flagged.as_played)) {
    if (kept.rulings != flagged.action.rulings) kept.why = why.empty() ? "Kept as played" : why;
    return revise(id, {std::move(kept), Amended::Cause::kept_as_played, why});
  }
  if (!now || flagged.as_played->prompt) {
    throw Error(Error::Kind::conflict,
                fmt::format("no ruling makes {} come out as it was played; amend it, or retract it "
                            "and adjust the units",
                            to_string(id)));
  }
  // No calculated value accounts for the difference, so the result itself is the ruling.
  History played = history_;
  const rules::Audience& audience = flagged.action.audience;
  record(id, audience,
         Amended{flagged.action, Amended::Cause::kept_as_played, checked_text("why", why)});
  record_resolved(flagged, audience, battle, {.resolution = *flagged.as_played, .fixed = true});
  follow_through(std::move(played), id, Mode::correction);
}

void Draft::revise(ActionId id, Amended amended) {
  checked_text("why", amended.why);
  check_whole(history_.system(), amended.revised);
  if (amended.revised.audience != history_.load(id).action.audience) {
    return rehide(id, std::move(amended));
  }
  check_statement(amended.revised, id, history_.place_of(id));
  const Action action = amended.revised;
  correct(id, action, std::move(amended));
}

// Records the event, and works the action out again as it is stated here.
void Draft::correct(ActionId id, const Action& action, Event::Body event) {
  History played = history_;
  const bool in_the_open = played.load(id).disclosed && std::holds_alternative<Amended>(event);
  record(id, in_the_open ? rules::Audience{} : action.audience, std::move(event));
  resolve_anew(played.load(id), action, played.before(id));
  follow_through(std::move(played), id, Mode::correction);
}

void Draft::retract(ActionId id, const std::string& why) {
  const ActionRecord& unwanted = history_.load(id);
  if (unwanted.seen && unwanted.resolved.standing == Standing::retracted) return;
  History played = history_;
  record_retraction(id, why);
  follow_through(std::move(played), id, Mode::correction);
}

void Draft::record_retraction(ActionId id, const std::string& why) {
  const ActionRecord& unwanted = changeable(id);
  // Those who saw only its effects are told that it is undone, but not why.
  for (const rules::Audience& audience : unwanted.told) {
    if (!audience.sees(unwanted.action.audience)) record(id, audience, Retracted{});
  }
  record(id, unwanted.action.audience, Retracted{checked_text("why", why)});
}

void Draft::restore(ActionId id, const std::string& why) {
  const ActionRecord& wanted = history_.load(id);
  if (!wanted.seen || wanted.resolved.standing != Standing::retracted) {
    static_cast<void>(changeable(id));  // refuses a secret, or what a what-if left behind
    return;
  }
  Action action = wanted.action;
  check_statement(action, id, history_.place_of(id));
  correct(id, action, Restored{checked_text("why", why)});
}

void Draft::move(ActionId id, const Where& where, const std::string& why) {
  Change change{history_, Mode::correction, id};
  if (!record_move(id, where, {.cause = Placed::Cause::moved, .why = checked_text("why", why)})) {
    return;
  }
  change.first = std::min(change.played.place_of(id), history_.place_of(id));
  change.edited[id] = history_.load(id).action;
  follow_through(change);
}

// Says false if the action is there already.
bool Draft::record_move(ActionId id, const Where& where, Placed placed) {
  const rules::Audience audience = changeable(id).action.audience;
  const ActionRef* neighbour = neighbour_in(where);
  if (neighbour != nullptr && history_.id_of(*neighbour) == id) {
    throw rules::Error(std::holds_alternative<Before>(where) ? "before" : "after",
                       "an action cannot be moved next to itself");
  }
  const Place after = place_before(history_, where);
  if (after == history_.place_of(id) || after.next() == history_.place_of(id)) return false;
  placed.after = history_.id_at(after);
  record_placed(id, audience, placed);
  stage();
  check_causes_come_first(id);
  return true;
}

void Draft::dispute(ActionId id, const DisputeUpdate& update) {
  const Action& action = changeable(id).action;
  rules::Dispute dispute = action.dispute.value_or(rules::Dispute{.claim = "Disputed"});
  if (update.claim && !update.claim->empty()) dispute.claim = checked_text("claim", *update.claim);
  if (update.what_if) dispute.what_if = checked_text("what_if", *update.what_if);
  if (update.decision) dispute.decision = checked_text("decision", *update.decision);
  if (dispute == action.dispute) return;
  Action disputed = action;
  disputed.dispute = dispute;
  check_whole(history_.system(), disputed);
  record(id, action.audience, Noted{std::move(dispute)});
  fold_in();
}

}  // namespace adjutant::replay
