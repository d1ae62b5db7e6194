// A history in words, told from each system's description and the stored working.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "replay/history/history.h"
#include "replay/history/working_text.h"

namespace adjutant::replay {

struct Narration {
  // Those in which it happened. A `turn` or `phase` action is in the one that it begins.
  rules::Turn turn = 0;
  std::string phase;
  std::string headline;              // "33rd Foot fire on 1st Maryland"
  std::string text;                  // that, then ": 7 dice needing 5 or less, 5 hits"
  std::vector<std::string> results;  // "1st Maryland lose 5, leaving 19"
  std::vector<rules::UnitId> units;  // all that it names or changes
  // If it is flagged: the text and the results from before any correction changed it.
  std::vector<std::string> as_played;

  // A rough count of the bytes that it points to.
  [[nodiscard]] std::size_t weight() const {
    return headline.size() + text.size() + 100 * (results.size() + as_played.size()) +
           50 * units.size();
  }
};

// An action type's headline, with each field's text in its place. A part in brackets is left out
// unless all its fields have one.
using FieldText = std::function<std::optional<std::string>(std::string_view field)>;
std::string fill_headline(std::string_view pattern, const FieldText& text_of);

// `before` is the battle just before the action.
Narration narrate(const rules::System& system, const rules::Battle& before,
                  const ActionRecord& record);

// False for a secret of which the reader has seen nothing.
bool in_timeline(const ActionRecord& record, const Narration& narration);

// Visits the actions from `first` on until `visit` says false, leaving out unseen secrets and what
// a what-if abandoned. Retracted actions are there, for the caller to show or skip.
void walk_timeline(const History& line, Place first,
                   const std::function<bool(const ActionRecord&, const Narration&)>& visit,
                   History::Keep keep = History::Keep::records);

}  // namespace adjutant::replay
