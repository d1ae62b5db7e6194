// Running an action again after something before it has changed. There are two ways, and they stay
// distinct: a correction keeps every action and flags it, and a what-if sets aside the impossible.
#pragma once

#include <optional>

#include "replay/history/action_record.h"
#include "rules/table/table.h"

namespace adjutant::replay {

struct Rerun {
  Resolved resolved;
  // The action as it had to be restated to mean what it meant as played, if it did.
  std::optional<rules::Action> restated;
};

// `cause` is the action that was corrected.
Resolved rerun_corrected(const rules::Scene& scene, const ActionRecord& record, ActionId cause,
                         rules::Table& table);

// `played` is the working of the action as it last came out. `table` supplies only missing dice.
Rerun rerun_in_what_if(const rules::Scene& scene, const rules::Action& action,
                       const rules::Working& played, rules::Table& table);
// The same, for a run that is not kept: an action that is set aside is given no working.
Rerun try_in_what_if(const rules::Scene& scene, const rules::Action& action,
                     const rules::Working& played, rules::Table& table);

// If not, a what-if simply resolves the action, and sets it aside if it is nonsense or has a new
// bar.
bool may_need_restating(const rules::Action& action);
// A reason why the action cannot happen, that it did not already have as played; or null.
const rules::Remark* new_bar(const rules::Working& now, const rules::Working& played);

// The die of a step's first throw, if it had one.
std::optional<rules::Die> die_of(const std::string& step, const rules::Working& working);

// The action less the rolls that were made with another kind of die than it now calls for, if it
// has any. What a d10 showed says nothing of a d8.
std::optional<rules::Action> without_other_dice(const rules::Scene& scene,
                                                const rules::Action& action,
                                                const rules::Working& played);

// A count or a total speaks only of the dice that were thrown. This ties each to its pool in
// `played`, so that another pool gives bounds rather than the same number.
rules::Action with_counts_pinned(rules::Action action, const rules::Working& played);
// Whether any throw was counted from another pool than its own.
bool recounted(const rules::Working& working);

// Whether two actions give a fact alike, or both leave it out.
bool same_fact(const rules::Action& a, const rules::Action& b, const char* name);
// Whether two resolutions would look the same on the table.
bool same_result(const rules::Resolution& a, const rules::Resolution& b);

}  // namespace adjutant::replay
