#include "replay/history/run_again.h"

#include <map>

#include "replay/history/interruption.h"

namespace adjutant::replay {
namespace {

using Outcomes = std::map<ActionId, std::uint64_t>;

// A test that is still owed would still be taken, whatever else has changed about its cause.
bool settles_an_owed_check(const ActionRecord& record, const rules::Battle& battle) {
  const rules::Unit* unit = unit_of(record.action, battle);
  return unit != nullptr && battle.owes(unit->id, record.action.verb) != nullptr;
}

bool holds(const Premise& premise, const ActionRecord& record, const rules::Battle& battle,
           const History& history, const Outcomes& outcomes) {
  if (!premise.cause) {
    const rules::Unit* unit = unit_withdrawn(record.action, battle);
    return unit == nullptr || history.system().out_of_fight(*unit);
  }
  const auto rerun = outcomes.find(premise.cause);
  const std::uint64_t outcome = rerun != outcomes.end()
                                    ? rerun->second
                                    : outcome_digest(history.load(premise.cause).resolved, battle);
  return outcome == premise.outcome || settles_an_owed_check(record, battle);
}

}  // namespace

void run_again(const RerunRange& range, rules::Battle& battle, RerunPolicy& policy) {
  const rules::Scene scene{range.history.system(), battle, range.cells};
  Outcomes outcomes;  // of the causes that have been run again
  for (Place place = range.first; place <= range.last; place = place.next()) {
    interruption_point();
    const ActionRecord& record = range.history.load(place);
    if (record.struck()) continue;
    policy.prepare(record, battle);
    if (!record.seen || policy.keeps(record)) {
      rules::apply(battle, record.effects());
      continue;
    }
    const Premise* premise = range.premises.of(record.id);
    const bool met = premise == nullptr || holds(*premise, record, battle, range.history, outcomes);
    const Resolved& now = policy.run(scene, record, met ? nullptr : premise);
    if (range.premises.is_cause(record.id)) outcomes[record.id] = outcome_digest(now, battle);
    rules::apply(battle, now.resolution.effects);
  }
}

}  // namespace adjutant::replay
