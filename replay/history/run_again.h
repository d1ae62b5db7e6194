// The one loop that runs later actions again. Corrections, what-ifs, verdicts and simulations all
// use it, each with a policy that says how one action is run and what is done with the result.
#pragma once

#include "replay/history/premise.h"
#include "rules/table/table.h"

namespace adjutant::replay {

class RerunPolicy {
 public:
  virtual ~RerunPolicy() = default;

  // Called before each action that is not struck. It may change the battle, or throw to give up.
  virtual void prepare(const ActionRecord& /*record*/, rules::Battle& /*battle*/) {}
  // Whether the action keeps its recorded effects. Whatever the policy, so does one that is struck,
  // or secret from the reader.
  [[nodiscard]] virtual bool keeps(const ActionRecord& record) const {
    return record.resolved.fixed || record.resolved.standing == Standing::stranded;
  }
  // `unmet` is the action's premise, if that no longer holds. The result need last only until the
  // next call.
  virtual const Resolved& run(const rules::Scene& scene, const ActionRecord& record,
                              const Premise* unmet) = 0;
};

// The actions from `first` to `last`, and the chart cells that hold for the whole game.
struct RerunRange {
  const History& history;
  Place first;
  Place last;
  const Premises& premises;
  const rules::Charts& cells = history.first_cells();
};

// Takes the battle from before the range to after it.
void run_again(const RerunRange& range, rules::Battle& battle, RerunPolicy& policy);

}  // namespace adjutant::replay
