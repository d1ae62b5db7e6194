#include "club/games/branch_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "replay/history/error.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

using replay::ActionId;
using replay::ActionRecord;
using replay::History;

// The branch and each of its ancestors, with how much of that one's log is the branch's too.
rules::Named<Position> ancestry(const std::vector<journal::BranchInfo>& branches,
                                const std::string& name) {
  rules::Named<Position> shares;
  Position upto = journal::kMaxEventsPerBranch;
  for (const journal::BranchInfo* info = rules::find_named(branches, name); info != nullptr;
       info = rules::find_named(branches, info->parent)) {
    shares[info->name] = std::min(upto, info->head);
    upto = std::min(upto, info->shared);
  }
  return shares;
}

HistoryPtr common_history(Games& games, const BranchKey& one, const BranchKey& other) {
  const Position common = common_position(games.tree(one.game), one.branch, other.branch);
  return games.history(one, replay::Reader::umpire(), common);
}

// Collects the actions that a command names.
class References {
 public:
  explicit References(const Command& command) { std::visit(*this, command); }
  [[nodiscard]] const std::vector<replay::ActionRef>& all() const { return all_; }

  void operator()(const replay::Command& command) { std::visit(*this, command); }
  void operator()(const EnterBatch& batch) {
    add(batch.where);
    batch.actions.read(replay::ActionStream::Wanted::all, [&](const replay::StatedAction& stated) {
      if (!stated.action.because.empty()) add(stated.action);
    });
  }
  void operator()(const Fork&) {}
  void operator()(const UpdateBranch&) {}
  template <class Asked>
  void operator()(const Asked& command) {
    if constexpr (requires { command.action; }) add(command.action);
    if constexpr (requires { command.where; }) add(command.where);
    if constexpr (requires { command.actions; }) {
      for (const replay::StatedAction& stated : command.actions) add(stated.action);
    }
    if constexpr (requires { command.changes; }) {
      for (const rules::Field& field : command.changes) {
        if (rules::same_word(field.name, "because")) all_.emplace_back(field.value);
      }
    }
  }

 private:
  void add(const replay::ActionRef& action) { all_.push_back(action); }
  void add(const rules::Action& action) { all_.emplace_back(action.because); }
  void add(const replay::Where& where) {
    if (const auto* before = std::get_if<replay::Before>(&where)) add(before->action);
    if (const auto* after = std::get_if<replay::After>(&where)) add(after->action);
  }

  std::vector<replay::ActionRef> all_;
};

// None for a label, which is looked up on whichever branch the command reaches.
ActionId id_in(const replay::ActionRef& action) {
  if (const auto* id = std::get_if<ActionId>(&action)) return *id;
  return replay::read_action_id(std::get<std::string>(action));
}

// Whether someone at the table changed the action by this event. A new resolution only follows
// from such a change, and a dispute is carried over.
bool is_correction(const replay::Event& event) {
  if (const auto* amended = std::get_if<replay::Amended>(&event.body)) {
    return amended->cause != replay::Amended::Cause::what_if;
  }
  if (const auto* placed = std::get_if<replay::Placed>(&event.body)) {
    return placed->cause == replay::Placed::Cause::moved;
  }
  return !std::holds_alternative<replay::Resolved>(event.body) &&
         !std::holds_alternative<replay::Noted>(event.body) &&
         !std::holds_alternative<replay::Forked>(event.body);
}

struct LeftOnBranch {
  std::size_t played = 0;
  rules::Turn first_turn = 0;  // of those played
  rules::Turn last_turn = 0;
  std::set<ActionId> corrected;
  std::set<ActionId> noted;  // those whose dispute may have changed
};

LeftOnBranch left_on(Games& games, const BranchKey& from, const History& leaving,
                     const History& adopted, const History& common) {
  const auto carries_over = [&](ActionId id) {
    return id <= common.newest() &&
           adopted.load(id).resolved.standing != replay::Standing::abandoned;
  };
  LeftOnBranch left;
  leaving.walk(leaving.shared_with(adopted).next(),
               [&](const ActionRecord& record, const rules::Battle& before) {
                 if (carries_over(record.id) || record.struck() || record.action.borrowed) {
                   return true;
                 }
                 left.last_turn = rules::after(before, record.effects()).turn;
                 if (left.played++ == 0) left.first_turn = left.last_turn;
                 return true;
               });
  games.events(from, replay::Reader::umpire(), common.head(), [&](const replay::Logged& logged) {
    const replay::Event& event = logged.event;
    if (event.action && carries_over(event.action)) {
      if (is_correction(event)) left.corrected.insert(event.action);
      if (!std::holds_alternative<replay::Resolved>(event.body)) left.noted.insert(event.action);
    }
    return logged.position < leaving.head();
  });
  return left;
}

std::string count_of_actions(std::size_t count) {
  return fmt::format("{} action{}", count, count == 1 ? "" : "s");
}

std::string turns_of(const LeftOnBranch& left) {
  if (left.last_turn == 0) return "the set-up";
  if (left.first_turn == left.last_turn) return fmt::format("turn {}", left.last_turn);
  if (left.first_turn == 0) return fmt::format("the set-up and up to turn {}", left.last_turn);
  return fmt::format("turns {} to {}", left.first_turn, left.last_turn);
}

std::string warning_of(const LeftOnBranch& left, const std::string& from) {
  std::vector<std::string> parts;
  if (left.played > 0) {
    parts.push_back(fmt::format("{} played in {}", count_of_actions(left.played), turns_of(left)));
  }
  if (!left.corrected.empty()) {
    parts.push_back("the later changes to " + count_of_actions(left.corrected.size()));
  }
  if (parts.empty()) return "";
  return fmt::format("Adopting this what-if leaves behind {}. The record stays on {}.",
                     rules::join(parts, ", and "), from);
}

// A dispute that changed only on the adopted branch stands, and so does a decision given only
// there.
std::vector<replay::Event> disputes_to_carry(const std::set<ActionId>& ids, const History& leaving,
                                             const History& adopted, const History& common) {
  const auto settled = [](const std::optional<rules::Dispute>& dispute) {
    return dispute && !dispute->decision.empty();
  };
  std::vector<replay::Event> events;
  for (const ActionId id : ids) {
    const std::optional<rules::Dispute>& dispute = leaving.load(id).action.dispute;
    const rules::Action& there = adopted.load(id).action;
    if (!dispute || dispute == common.load(id).action.dispute || dispute == there.dispute) continue;
    if (settled(there.dispute) && !settled(dispute)) continue;
    // It is told to the narrower audience, in case the action was revealed on one branch only.
    const rules::Audience& audience =
        there.audience.secret() ? there.audience : leaving.load(id).action.audience;
    events.push_back({id, audience, replay::Noted{*dispute}});
  }
  return events;
}

}  // namespace

Position common_position(const std::vector<journal::BranchInfo>& branches, const std::string& one,
                         const std::string& other) {
  const rules::Named<Position> others = ancestry(branches, other);
  Position common = 0;
  for (const auto& [name, upto] : ancestry(branches, one)) {
    if (const Position* theirs = rules::find(others, name)) {
      common = std::max(common, std::min(upto, *theirs));
    }
  }
  return common;
}

void check_ids_carry_over(Games& games, const BranchKey& from, const BranchKey& to,
                          const Command& command) {
  const ActionId newest_shared = common_history(games, from, to)->newest();
  const References references(command);
  for (const replay::ActionRef& action : references.all()) {
    if (const ActionId id = id_in(action); id > newest_shared) {
      throw replay::Error(replay::Error::Kind::conflict,
                          fmt::format("play has moved to {}, and {} was left behind on {}",
                                      to.branch, to_string(id), from.branch));
    }
  }
}

AdoptionPlan plan_adoption(Games& games, const BranchKey& from, const BranchKey& to) {
  const HistoryPtr leaving = games.history(from, replay::Reader::umpire());
  if (from == to) return {{from.branch, leaving->head()}};
  const HistoryPtr adopted = games.history(to, replay::Reader::umpire());
  const HistoryPtr common = common_history(games, from, to);
  const LeftOnBranch left = left_on(games, from, *leaving, *adopted, *common);
  return {{from.branch, leaving->head(), left.played + left.corrected.size(),
           warning_of(left, from.branch)},
          disputes_to_carry(left.noted, *leaving, *adopted, *common)};
}

}  // namespace adjutant::club
