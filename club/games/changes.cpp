#include "club/games/changes.h"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "club/games/branch_tree.h"
#include "club/games/permissions.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

bool missing(const replay::History& history, const rules::Cell& cell) {
  return !history.ever_entered(cell) && !history.battle().charts->contains(cell) &&
         history.system().published(cell, history.battle()) == nullptr;
}

void check_attached_what_if(const Games& games, const std::string& game, const Command& command) {
  const auto* dispute =
      std::get_if<replay::command::Dispute>(std::get_if<replay::Command>(&command));
  const std::string name = dispute != nullptr ? dispute->update.what_if.value_or("") : "";
  if (name.empty()) return;
  try {
    static_cast<void>(games.branch({game, name}));
  } catch (const replay::Error& unknown) {
    throw rules::Error("what_if", unknown.what());
  }
}

}  // namespace

replay::ActionId check_and_apply(Games& games, const BranchKey& key, const Request& request,
                                 const Command& command, replay::Draft& draft,
                                 HandedOver& handed_over) {
  if (!request.preview || !request.supposed) {
    Permissions(games, request.caller, key, draft.history()).check(command);
  }
  check_attached_what_if(games, key.game, command);
  const auto* batch = std::get_if<EnterBatch>(&command);
  const replay::ActionId action = batch != nullptr
                                      ? enter_batch(*batch, games.metadata(), draft, handed_over)
                                      : draft.apply(std::get<replay::Command>(command));
  borrow_cells(draft, games.metadata(), handed_over.about_cells);
  return action;
}

void borrow_cells(replay::Draft& draft, const Metadata& metadata,
                  const std::vector<replay::Event>& earlier) {
  const replay::History& history = draft.history();
  const auto borrow = [&](const rules::Cell& cell) {
    const auto value =
        missing(history, cell) ? metadata.cell(history.system(), cell) : std::nullopt;
    if (value) draft.declare(replay::borrowing(cell, *value));
  };
  // The club may have gained a cell since an action began to wait for it.
  for (const replay::ActionId id :
       std::vector(history.waiting().begin(), history.waiting().end())) {
    const replay::ActionRecord& record = history.load(id);
    const std::optional<rules::Prompt>& prompt = record.resolution().prompt;
    // A copy, since entering the cell replaces the record.
    if (prompt && prompt->kind == rules::Prompt::Kind::cell && !record.action.audience.secret())
      borrow(rules::Cell(prompt->cell));
  }
  // Entering a cell records more events, whose actions may look for more cells.
  for (std::size_t i = 0; i < earlier.size() + draft.events().size(); ++i) {
    const replay::Event& event =
        i < earlier.size() ? earlier[i] : draft.events()[i - earlier.size()];
    if (std::holds_alternative<replay::Declared>(event.body) && event.audience.secret()) {
      // Which cells a secret action borrowed would give it away, so it borrows them all.
      for (const auto& [cell, value] : metadata.charts(history.system())) {
        if (missing(history, cell)) draft.declare(replay::borrowing(cell, value));
      }
    } else if (const auto* resolved = std::get_if<replay::Resolved>(&event.body);
               resolved != nullptr && !event.audience.secret()) {
      for (const rules::Cell& cell : std::vector(resolved->resolution.working.cells)) borrow(cell);
    }
  }
}

Receipt preview(Games& games, const BranchKey& key, const Request& request, const Command& command,
                replay::Time time) {
  const std::string line = request.follow ? games.metadata().game(key.game).line : key.branch;
  return line == key.branch ? preview_here(games, key, request, command, time)
                            : apply_on_line(games, key, line, request, command);
}

Receipt preview_here(Games& games, const BranchKey& key, const Request& request,
                     const Command& command, replay::Time time) {
  HistoryPtr before = games.history(key, reader_for(request.caller));
  replay::Draft draft(*before);
  draft.sign(request.caller.name, time);
  HandedOver handed_over;
  if (std::holds_alternative<EnterBatch>(command)) {
    handed_over.handover = games.handover_from(*before, request.caller.name, time);
  }
  const replay::ActionId action = check_and_apply(games, key, request, command, draft, handed_over);
  Receipt receipt = preview_receipt(key, action, std::move(before), std::move(draft));
  receipt.touched.merge(handed_over.touched);
  return receipt;
}

Receipt preview_receipt(const BranchKey& key, replay::ActionId action, HistoryPtr before,
                        replay::Draft draft) {
  Receipt receipt{key, action, before->head()};
  for (const replay::Event& event : draft.events()) receipt.touched.insert(event.action);
  receipt.history = std::make_shared<const replay::History>(std::move(draft).into_history());
  receipt.before = std::move(before);
  return receipt;
}

void check_head(const Request& request, const replay::History& history) {
  if (request.preview || request.expected_heads.empty()) return;
  std::vector<std::string> heads;
  for (const ExpectedHead& expected : request.expected_heads) {
    if (expected.head == history.head()) return;
    heads.push_back(std::to_string(expected.head));
  }
  throw journal::Error(
      journal::Error::Kind::head_moved,
      fmt::format("the branch is at {}, not {}", history.head(), rules::join(heads, " or ")));
}

Receipt apply_on_line(Games& games, const BranchKey& key, const std::string& line,
                      const Request& request, const Command& command) {
  const BranchKey in_play{key.game, line};
  check_ids_carry_over(games, key, in_play, command);
  Request followed = request;
  followed.expected_heads.clear();  // they were about the branch that play has left
  return games.apply(in_play, followed, command);
}

}  // namespace adjutant::club
