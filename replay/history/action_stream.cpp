#include "replay/history/action_stream.h"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "replay/history/error.h"
#include "rules/notation/actions.h"

namespace adjutant::replay {

ActionStream actions_in(std::string_view notation, rules::SystemPtr system) {
  const std::optional<rules::Entry> first = rules::read_first_entry(notation);
  const int game_line = first && rules::field_key(first->verb) == "game" ? first->line : 0;
  auto read = [notation, game_line, system = std::move(system)](ActionStream::Wanted wanted,
                                                                const ActionStream::Take& take) {
    const auto visit = [&](const rules::Entry& entry) {
      if (entry.line == game_line) return;
      for (rules::Action& action : rules::actions_of(*system, entry)) {
        take({std::move(action), entry.line});
      }
    };
    if (wanted == ActionStream::Wanted::all) return rules::read_notation(notation, visit);
    rules::read_lines_with(name_of(rules::Verb::chart), notation, visit);
  };
  return {rules::count_entries(notation) - (game_line != 0 ? 1 : 0), std::move(read)};
}

ActionStream joined(ActionStream first, ActionStream second) {
  const std::size_t lines = first.lines + second.lines;
  return {lines, [first = std::move(first), second = std::move(second)](
                     ActionStream::Wanted wanted, const ActionStream::Take& take) {
            first.read(wanted, take);
            second.read(wanted, take);
          }};
}

void require_room(Position head, std::size_t actions) {
  constexpr Position kLeastEventsEach = 2;  // it is declared, and resolved
  if (head + kLeastEventsEach * actions <= kMaxEvents) return;
  throw Error(Error::Kind::over_limit,
              fmt::format("there are more actions than the branch can hold: it holds at most {} "
                          "events, and these would make at least {}",
                          kMaxEvents, head + kLeastEventsEach * actions));
}

}  // namespace adjutant::replay
