// How a draft carries a change through the later actions.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "replay/history/draft.h"
#include "replay/history/event_applier.h"
#include "replay/history/narration.h"
#include "replay/history/rerun.h"
#include "replay/history/run_again.h"
#include "replay/history/snapshots.h"

namespace adjutant::replay {
namespace {

// The first place that looks up a cell whose first value differs between the two, or else `first`.
Place first_to_read_a_changed_cell(const History& played, const History& now, Place first) {
  if (&played.first_cells() == &now.first_cells()) return first;
  const rules::Charts& before = played.first_cells();
  const rules::Charts& after = now.first_cells();
  for (auto a = before.begin(), b = after.begin(); a != before.end() || b != after.end();) {
    if (a != before.end() && b != after.end() && *a == *b) {
      ++a;
      ++b;
      continue;
    }
    auto& changed = b == after.end() || (a != before.end() && a->first < b->first) ? a : b;
    if (const Place reader = now.first_to_read(changed++->first)) first = std::min(first, reader);
  }
  return first;
}

}  // namespace

// Records a new resolution for each action that comes out differently. A correction keeps every
// action and flags it. A what-if sets aside what could not have happened.
class Draft::Policy final : public RerunPolicy {
 public:
  Policy(Draft& draft, const Change& change, Place first)
      : draft_(draft), change_(change), folded_{first}, reached_(first) {}

  void prepare(const ActionRecord& played, rules::Battle& battle) override {
    if (draft_.check_rerun_) draft_.check_rerun_();
    reach(draft_.history_.place_of(played.id), battle);
  }

  // What the run made of the battle, so that its effects need not be applied a second time.
  Folded folded(rules::Battle end) && {
    reach(draft_.history_.last_place(), end);
    folded_.end = SharedBattle(std::move(end));
    return std::move(folded_);
  }

  [[nodiscard]] bool keeps(const ActionRecord& played) const override {
    if (change_.edited.contains(played.id)) return false;
    return played.resolved.fixed || !draft_.reruns_for_.sees(played.action.audience);
  }

  const Resolved& run(const rules::Scene& scene, const ActionRecord& played,
                      const Premise* unmet) override {
    if (const auto edit = change_.edited.find(played.id); edit != change_.edited.end()) {
      return run_edited(scene, played, edit->second, unmet);
    }
    if (unmet == nullptr && only_the_rules_differ(scene, played)) return played.resolved;
    // With no cause, the whole point of the re-run is to simulate what is waiting.
    Dice dice(draft_, played.id, change_.cause && played.waiting());
    Rerun again = supposed(played) ? in_what_if(scene, played, unmet, dice)
                                   : Rerun{corrected(scene, played, unmet, dice)};
    again.resolved.duplicate_of = played.resolved.duplicate_of;

    const rules::Audience& audience = played.action.audience;
    if (again.restated) {
      draft_.record(played.id, audience,
                    Amended{*std::move(again.restated), Amended::Cause::what_if});
    }
    if (again.resolved.standing == Standing::played) {
      draft_.record_rolled(played.id, audience, dice, again.resolved.resolution.working);
    }
    if (again.resolved == played.resolved) return played.resolved;
    return draft_.record_resolved(played, audience, scene.battle, std::move(again.resolved));
  }

 private:
  // The places that were passed over hold struck actions, and so have the same battle before them.
  void reach(Place place, const rules::Battle& battle) {
    for (; reached_ <= place; reached_ = reached_.next()) {
      if (Snapshots::due_at(reached_)) folded_.snapshots.emplace(reached_, battle);
    }
  }

  // A what-if that was waiting for dice is still a what-if when they come.
  [[nodiscard]] bool supposed(const ActionRecord& played) const {
    if (played.resolved.standing == Standing::stranded) return false;
    return change_.mode == Mode::what_if || played.resolved.standing == Standing::set_aside ||
           (change_.mode == Mode::answer && played.id <= draft_.history_.inherited());
  }

  // In a game recorded under older rules, a correction must not take the blame for a fix to them.
  // An action stands if today's rules make the same of it with and without the correction.
  bool only_the_rules_differ(const rules::Scene& scene, const ActionRecord& played) {
    const History& before = change_.played;
    if (before.opened().rules_version == scene.system.version || supposed(played) ||
        played.id > before.newest() || !played.live() || played.waiting() ||
        played.resolved.flagged_by) {
      return false;
    }
    const Place place = before.place_of(played.id);
    if (place != as_played_at_) as_played_ = before.before(place);
    const auto run_in = [&](const rules::Scene& where) {
      return rules::if_valid(rules::TapedTable().resolve(where, played.action));
    };
    const auto without = run_in({scene.system, as_played_, before.first_cells()});
    const auto with = run_in(scene);
    rules::apply(as_played_, played.effects());
    as_played_at_ = place.next();
    if (!with || !without) return !with && !without;
    return with->effects == without->effects && with->prompt == without->prompt &&
           with->working.remarks == without->working.remarks;
  }

  const Resolved& run_edited(const rules::Scene& scene, const ActionRecord& played,
                             const rules::Action& action, const Premise* unmet) {
    if (change_.mode != Mode::what_if) return draft_.resolve_anew(played, action, scene.battle);
    // An earlier edit may have ruled the action out, whatever this one makes of it.
    const bool follows_an_edit = draft_.history_.place_of(played.id) > change_.first;
    if (follows_an_edit && played.live() && !played.told.empty()) {
      rules::TapedTable taped;
      Resolved unedited = in_what_if(scene, played, unmet, taped).resolved;
      if (unedited.standing == Standing::set_aside) {
        draft_.record(played.id, action.audience, Amended{action, Amended::Cause::what_if});
        return draft_.record_resolved(played, action.audience, scene.battle, std::move(unedited));
      }
    }
    return draft_.resolve_supposed(scene.battle, played, action);
  }

  Rerun in_what_if(const rules::Scene& scene, const ActionRecord& played, const Premise* unmet,
                   rules::Table& table) const {
    if (unmet != nullptr) {
      return {{.resolution = {.working = played.working()},
               .standing = Standing::set_aside,
               .reason = why_unmet(scene, played, *unmet),
               .unmet_premise = unmet->outcome}};
    }
    Rerun again = rerun_in_what_if(scene, played.action, played.working(), table);
    if (played.resolved.flagged_by && again.resolved.resolution == played.resolution()) {
      again.resolved.flagged_by = played.resolved.flagged_by;
    }
    return again;
  }

  Resolved corrected(const rules::Scene& scene, const ActionRecord& played, const Premise* unmet,
                     rules::Table& table) const {
    Resolved now = rerun_corrected(scene, played, change_.cause, table);
    if (unmet == nullptr) return now;
    now.resolution.working.remarks.push_back(
        {.kind = rules::Remark::Kind::warning, .text = why_unmet(scene, played, *unmet)});
    now.unmet_premise = unmet->outcome;
    const bool as_before = played.resolved.unmet_premise != 0 && played.resolved.flagged_by;
    now.flagged_by = as_before ? played.resolved.flagged_by : change_.cause;
    return now;
  }

  [[nodiscard]] std::string why_unmet(const rules::Scene& scene, const ActionRecord& played,
                                      const Premise& premise) const {
    if (!premise.cause) {
      return fmt::format("{} were taken off when out of the fight, and now they are still in it",
                         unit_withdrawn(played.action, scene.battle)->name);
    }
    const ActionRecord& cause = draft_.history_.load(premise.cause);
    return fmt::format("It followed from \"{}\", which {}",
                       narrate(scene.system, scene.battle, cause).headline,
                       cause.struck() ? "no longer happens" : "now comes out differently");
  }

  Draft& draft_;
  const Change& change_;
  Folded folded_;
  Place reached_;  // the first place that has yet to be considered for a snapshot
  // The battle before a place in the history as it was played, for only_the_rules_differ.
  rules::Battle as_played_;
  Place as_played_at_;
};

void Draft::follow_through(History played, ActionId changed, Mode mode) {
  stage();
  follow_through({std::move(played), mode, changed, history_.place_of(changed).next()});
}

// Runs again everything after the change, and everything that read a cell that it has changed.
void Draft::follow_through(const Change& change) {
  const Place first = foreseen_
                          ? change.first
                          : first_to_read_a_changed_cell(change.played, history_, change.first);
  if (first > history_.last_place()) return fold_in();
  const Premises premises(change.played, history_, first);
  rules::Battle battle = history_.before(first);
  Policy policy(*this, change, first);
  run_again({history_, first, history_.last_place(), premises, scene(battle).later_cells}, battle,
            policy);
  stage();
  EventApplier(history_).finish(std::move(policy).folded(std::move(battle)));
}

}  // namespace adjutant::replay
