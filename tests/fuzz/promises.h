// What must hold whatever the input. A broken promise aborts, which libFuzzer reports as a crash.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "replay/history/history.h"

namespace adjutant::fuzz {

void require(bool holds, std::string_view promise, std::string_view evidence = {});

// False if `read` refuses its input with an error of ours. Any other exception ends the run.
bool accepted(const std::function<void()>& read);

// The timeline from `first` on can be told, in valid UTF-8.
void check_timeline(const replay::History& line, replay::ActionId first = {1});
// Each event is read back as it was stored. Folded onto `stored` as the journal would give them,
// they make the line that their draft made, which is returned.
replay::History check_storage(replay::History stored, const std::vector<replay::Event>& events,
                              const replay::History& drafted);
// Export then import gives the same battle.
void check_export(const replay::History& line);

}  // namespace adjutant::fuzz
