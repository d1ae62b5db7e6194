#include <fmt/core.h>

#include "replay/audit/checks.h"
#include "replay/rerun.h"
#include "rules/error.h"

namespace adjutant::replay {
namespace {

// Past this many, more examples tell nobody anything.
constexpr std::size_t kMostListed = 20;

// Why the action's resolution is not what the rules give, if it is not.
std::optional<std::string> difference(const Line& line, const Play& play,
                                      const rules::Battle& before) {
  const rules::Scene scene{line.system(), before, line.first_cells()};
  rules::TapedTable table;
  if (!play.live() && !play.effects().empty()) return "has effects, though it is not in play";
  if (play.resolved.standing == Standing::set_aside) {
    const Resolved now = rerun_in_what_if(scene, play.action, play.working(), table).resolved;
    // The dice that led to setting it aside are not kept, so it may now stop short for them.
    if (now.standing == Standing::set_aside || now.resolution.prompt) return std::nullopt;
    return "was set aside, but the rules allow it";
  }
  try {
    const rules::Resolution now = table.resolve(scene, play.action);
    if (!play.live() && now.prompt) return std::nullopt;
    if (!play.live()) return "is marked as making no sense, but the rules allow it";
    if (now.effects == play.effects() && now.working.throws == play.working().throws &&
        now.prompt.has_value() == play.waiting()) {
      return std::nullopt;
    }
    return "does not come out as recorded when the rules are run again on its dice";
  } catch (const rules::Error& nonsense) {
    if (!play.live()) return std::nullopt;
    return fmt::format("is refused by the rules ({})", nonsense.what());
  }
}

// Lines share the very plays that they have in common, and those need checking only once.
ActionId first_of_its_own(const Line& line, const Line* parent) {
  if (parent == nullptr || parent->first_cells() != line.first_cells()) return {1};
  return line.shared_with(*parent).next();
}

}  // namespace

void check_readable(const rules::System& system, const rules::Action& action) {
  rules::read_action(system, rules::entry_of(system, action));
}

// A what-if that a player made was worked out without the secrets that the player could not see.
bool RulesCheck::rests_on_secrets(const Line& line, const Play& play) const {
  if (line.has_secrets() && play.id <= line.inherited()) return true;
  return result_.withheld > 0 && line.system().action(play.action.verb).sees_hidden_units;
}

void RulesCheck::check(const ArchivedBranch& branch, const Line& line, const Line* parent,
                       const std::function<Position(ActionId)>& place) {
  const rules::System& system = line.system();
  const int version = line.opened().rules_version;
  if (version != system.version) {
    other_version_ = fmt::format("the game was played under version {} of {}, and this is {}",
                                 version, system.name, system.version);
  }
  if (version > system.version) return;

  const ActionId first = first_of_its_own(line, parent);
  // The meter counts events, so the branch's own are spread over the actions.
  const auto events_by = [&](std::size_t actions) {
    return branch.events.size() * actions / (line.last().next().number - first.number);
  };
  line.walk(first, [&](const Play& play, const rules::Battle& before) {
    const std::size_t done = play.id.number - first.number;
    meter_.advance(events_by(done + 1) - events_by(done));
    if (!play.seen) ++secret_;
    if (!play.seen || play.struck()) return true;
    const auto fault = [&](const std::string& text) {
      return Fault{branch.name, place(play.id), fmt::format("{} {}", spell(play.id), text)};
    };
    try {
      const std::optional<std::string> differs = difference(line, play, before);
      if (!differs) {
        ++result_.actions_rerun;
      } else if (rests_on_secrets(line, play)) {
        ++secret_;
      } else if (other_version_.empty()) {
        result_.faults.push_back(fault(*differs));
      } else if (++differing_ <= kMostListed) {
        result_.unchecked.push_back("Under today's rules, " + spell(fault(*differs)));
      }
    } catch (const std::exception& error) {
      result_.faults.push_back(fault(fmt::format("makes no sense ({})", error.what())));
    }
    return result_.faults.size() < kMostListed;
  });
}

void RulesCheck::report() const {
  if (!other_version_.empty()) {
    result_.unchecked.push_back(
        fmt::format("That the rules were followed: {}. Actions run again alike: {}; otherwise: {}.",
                    other_version_, result_.actions_rerun, differing_));
  }
  if (secret_ > 0) {
    result_.unchecked.push_back(
        fmt::format("Actions that turn on secrets ({}): they could not be run again.", secret_));
  }
}

}  // namespace adjutant::replay
