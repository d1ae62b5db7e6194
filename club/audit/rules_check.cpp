#include <fmt/core.h>

#include "club/audit/checks.h"
#include "replay/history/premise.h"
#include "replay/history/rerun.h"
#include "rules/error.h"

namespace adjutant::club {
namespace {

// Past this many, more examples tell nobody anything.
constexpr std::size_t kMaxListed = 20;

// Whether what the action depended on has changed, as its resolution says: see premise.h.
bool lost_its_premise(const replay::History& history, const replay::ActionRecord& record,
                      const rules::Battle& before) {
  if (record.resolved.unmet_premise == 0) return false;
  if (const replay::ActionId cause = replay::cause_of(history, record.action)) {
    return replay::outcome_digest(history.load(cause).resolved, before) !=
           record.resolved.unmet_premise;
  }
  const rules::Unit* unit = replay::unit_withdrawn(record.action, before);
  return unit != nullptr && !history.system().out_of_fight(*unit);
}

// Why the action's resolution is not what the rules give, if it is not.
std::optional<std::string> difference(const replay::History& history,
                                      const replay::ActionRecord& record,
                                      const rules::Battle& before) {
  const rules::Scene scene{history.system(), before, history.first_cells()};
  rules::TapedTable table;
  if (!record.live() && !record.effects().empty()) return "has effects, though it is not in play";
  if (record.resolved.standing == replay::Standing::set_aside) {
    if (lost_its_premise(history, record, before)) return std::nullopt;
    const replay::Resolved now =
        replay::rerun_in_what_if(scene, record.action, record.working(), table).resolved;
    // The dice that led to setting it aside are not kept, so it may now stop short for them.
    if (now.standing == replay::Standing::set_aside || now.resolution.prompt) return std::nullopt;
    return "was set aside, but the rules allow it";
  }
  rules::Attempt attempt = table.resolve(scene, record.action);
  if (const rules::Error* nonsense = rules::error_of(attempt)) {
    if (!record.live()) return std::nullopt;
    return fmt::format("is refused by the rules ({})", nonsense->what());
  }
  const rules::Resolution now = rules::or_throw(std::move(attempt));
  if (!record.live() && now.prompt) return std::nullopt;
  if (!record.live()) return "is marked as making no sense, but the rules allow it";
  if (now.effects == record.effects() && now.working.throws == record.working().throws &&
      now.prompt.has_value() == record.waiting()) {
    return std::nullopt;
  }
  return "does not come out as recorded when the rules are run again on its dice";
}

// The actions that a fork shares with its parent were checked with the parent.
replay::Place first_of_its_own(const replay::History& history, const replay::History* parent) {
  if (parent == nullptr || parent->first_cells() != history.first_cells()) return {1};
  return history.shared_with(*parent).next();
}

}  // namespace

void check_readable(const rules::System& system, const rules::Action& action) {
  rules::read_action(system, rules::entry_of(system, action));
}

// A what-if that a player made was worked out without the secrets that the player could not see.
bool RulesCheck::rests_on_secrets(const replay::History& history,
                                  const replay::ActionRecord& record) const {
  if (history.has_secrets() && record.id <= history.inherited()) return true;
  return result_.withheld > 0 && history.system().action(record.action.verb).sees_hidden_units;
}

void RulesCheck::check(const BranchHead& branch, const replay::History& history,
                       const replay::History* parent,
                       const std::function<journal::Position(replay::ActionId)>& last_event) {
  const rules::System& system = history.system();
  const int version = history.opened().rules_version;
  if (version != system.version) {
    other_version_ = fmt::format("the game was played under version {} of {}, and this is {}",
                                 version, system.name, system.version);
  }
  if (version > system.version) return;

  const replay::Place first = first_of_its_own(history, parent);
  // Progress is counted in events, so the branch's own are spread over the actions.
  const auto events_by = [&](std::size_t actions) {
    return branch.own_events() * actions / (history.last_place().next().number - first.number);
  };
  const auto check_action = [&](const replay::ActionRecord& record, const rules::Battle& before) {
    const std::size_t done = history.place_of(record.id).number - first.number;
    reporter_.advance(events_by(done + 1) - events_by(done));
    if (!record.seen) ++secret_;
    if (!record.seen || record.struck()) return true;
    if (record.resolved.fixed && record.live()) {
      ++kept_;
      return true;
    }
    const auto fault = [&](const std::string& text) {
      return Fault{branch.name, last_event(record.id),
                   fmt::format("{} {}", to_string(record.id), text)};
    };
    try {
      const std::optional<std::string> differs = difference(history, record, before);
      if (!differs) {
        ++result_.actions_rerun;
      } else if (rests_on_secrets(history, record)) {
        ++secret_;
      } else if (other_version_.empty()) {
        result_.faults.push_back(fault(*differs));
      } else if (++differing_ <= kMaxListed) {
        result_.unchecked.push_back("Under today's rules, " + to_string(fault(*differs)));
      }
    } catch (const std::exception& error) {
      result_.faults.push_back(fault(fmt::format("makes no sense ({})", error.what())));
    }
    return result_.faults.size() < kMaxListed;
  };
  history.walk(first, check_action, replay::History::Keep::nothing);
}

void RulesCheck::report() const {
  if (!other_version_.empty()) {
    result_.unchecked.push_back(
        fmt::format("That the rules were followed: {}. Actions run again alike: {}; otherwise: {}.",
                    other_version_, result_.actions_rerun, differing_));
  }
  if (kept_ > 0) {
    result_.unchecked.push_back(fmt::format(
        "Results kept as played ({}): they are the umpire's rulings, which the trail lists.",
        kept_));
  }
  if (secret_ > 0) {
    result_.unchecked.push_back(
        fmt::format("Actions that turn on secrets ({}): they could not be run again.", secret_));
  }
}

}  // namespace adjutant::club
