// Working out a change to a branch's history, apart from how it is then stored.
#pragma once

#include <string>

#include "club/games/games.h"
#include "club/games/long_batch.h"
#include "replay/history/draft.h"

namespace adjutant::club {

// Throws head_moved unless the history's head is the one that the request expects.
void check_head(const Request& request, const replay::History& history);

// Every command that changes a branch's history passes through here, previewed or not. It returns
// the action that the command is about.
replay::ActionId check_and_apply(Games& games, const BranchKey& key, const Request& request,
                                 const Command& command, replay::Draft& draft,
                                 HandedOver& handed_over);

// Enters the club's value for each missing cell that the draft's actions have looked for.
// `earlier` are events that the draft has handed over.
void borrow_cells(replay::Draft& draft, const Metadata& metadata,
                  const std::vector<replay::Event>& earlier = {});

// What the command would do, by what the caller knows: on the line in play, if the request follows
// it, and on the given branch alone.
Receipt preview(Games& games, const BranchKey& key, const Request& request, const Command& command,
                replay::Time time);
Receipt preview_here(Games& games, const BranchKey& key, const Request& request,
                     const Command& command, replay::Time time);
Receipt preview_receipt(const BranchKey& key, replay::ActionId action, HistoryPtr before,
                        replay::Draft draft);

// For a request that follows play, which has left `key` for the branch `line`.
Receipt apply_on_line(Games& games, const BranchKey& key, const std::string& line,
                      const Request& request, const Command& command);

}  // namespace adjutant::club
