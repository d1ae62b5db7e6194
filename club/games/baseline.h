// What a what-if is judged against, and what else a branch's report needs from the club.
#pragma once

#include <optional>

#include "club/games/games.h"
#include "replay/report/report.h"

namespace adjutant::club {

// What happened on the parent after a what-if was made is no difference of the what-if's making. So
// one that has not been played on is compared with its parent as that stood at the fork. This is
// that position in the parent's log, or none if the parent is to be taken as it is at `head`.
std::optional<Position> baseline_of(const Branch& fork, const replay::History& supposed,
                                    Position head);

// What the fork supposes, in players' words, or nothing. It is worked out for a fork of 0.1.0.
std::string question_of(Games& games, const std::string& game, const Branch& fork,
                        const replay::Reader& reader);

// The pictures that the history's reader may see, less any that have been erased.
replay::Images images_for(const Games& games, const std::string& game,
                          const replay::History& history);

// The report of the branch, whose history as the reader sees it is given. It has the what-if of
// every dispute, and the first few of the branch's other what-ifs that are not archived.
replay::report::Document report_on(Games& games, const BranchKey& key, const replay::Reader& reader,
                                   const replay::History& history);

}  // namespace adjutant::club
