#include "replay/audit/verify.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "replay/audit/census.h"
#include "replay/audit/checks.h"
#include "replay/audit/restate.h"
#include "replay/codec/codec.h"
#include "replay/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

constexpr journal::Time kEndOfYear9999{std::chrono::milliseconds(253'402'300'799'999)};
// The hashes, the events and the rules.
constexpr std::size_t kPasses = 3;

void require(bool sound, const char* problem) {
  if (!sound) throw Error(Error::Kind::damaged, problem);
}

bool is_name(const std::string& text) {
  return !text.empty() && text.size() <= rules::kMaxWordBytes && rules::is_word(text);
}

std::optional<std::string> misplaced(const ArchivedBranch& branch,
                                     const rules::Named<const ArchivedBranch*>& earlier) {
  if (!is_name(branch.name) || earlier.contains(branch.name)) return "its name is bad or taken";
  if (branch.events.empty()) return "it has no events of its own";
  if (branch.card.title.size() + branch.card.change.size() > 2 * rules::kMaxActionBytes) {
    return "its title or its change is too long";
  }
  if (earlier.empty()) {
    if (branch.name == kMainBranch && branch.parent.empty() && branch.shared == 0) return {};
    return "the first branch must be main, with no parent";
  }
  const auto* parent = rules::find(earlier, branch.parent);
  if (parent == nullptr) return "its parent is not among the branches before it";
  if (branch.shared <= (*parent)->shared || branch.shared > (*parent)->head()) {
    return fmt::format("it claims to share {} events with {}, which has {}", branch.shared,
                       branch.parent, (*parent)->head());
  }
  return std::nullopt;
}

std::optional<Fault> misshapen(const Archive& archive) {
  if (!is_name(archive.game)) return Fault{.text = "the game's id is not a word"};
  rules::Named<const ArchivedBranch*> earlier;
  for (const ArchivedBranch& branch : archive.branches) {
    if (const auto problem = misplaced(branch, earlier)) {
      return Fault{rules::shortened(branch.name, rules::kMaxWordBytes), 0, *problem};
    }
    earlier[branch.name] = &branch;
  }
  if (earlier.contains(archive.line)) return std::nullopt;
  return Fault{.text = "the branch on which play continues is not here"};
}

// Reads each event once, checking it before it is folded in. A fork goes on from its parent's line.
class Reading {
 public:
  Reading(const Archive& archive, Meter& meter, Verification& result)
      : archive_(archive),
        meter_(meter),
        result_(result),
        adoptions_(archive, result),
        dice_(archive, result),
        rules_(meter, result) {
    for (const ArchivedBranch& branch : archive.branches) stages_[branch.parent][branch.shared];
  }

  void read() {
    for (const ArchivedBranch& branch : archive_.branches) {
      try {
        read(branch);
      } catch (const std::exception& error) {
        const auto* ours = dynamic_cast<const Error*>(&error);
        if (ours != nullptr && ours->kind() == Error::Kind::newer_format) throw;
        result_.faults.push_back({branch.name, position_, error.what()});
        return;
      }
    }
    result_.line = lines_.at(archive_.line);
    adoptions_.report();
    dice_.report();
    rules_.report();
  }

 private:
  // A branch as far as some position.
  struct Stage {
    Line line;
    ActionId declared;  // the highest id that there can be, counting any withheld event as one
    PieceCount pieces;
  };

  void read(const ArchivedBranch& branch) {
    Stage stage = stages_.at(branch.parent).at(branch.shared);
    places_.clear();
    for (auto& [position, at_fork] : stages_[branch.name]) {
      read_on(stage, branch, position);
      at_fork = stage;
    }
    read_on(stage, branch, branch.head());
    position_ = 0;
    require(branch.card.at <= stage.declared, "its card names an action that is not there");
    const Line& line = lines_[branch.name] = std::move(stage.line);
    rules_.check(branch, line, rules::find(lines_, branch.parent), [&](ActionId id) {
      const auto place = places_.find(id);
      return place != places_.end() ? place->second : branch.shared + 1;
    });
  }

  void read_on(Stage& stage, const ArchivedBranch& branch, Position upto) {
    const Position after = stage.line.head();
    stage.line.extend([&](const Line::Take& take) {
      for (Position position = after + 1; position <= upto; ++position) {
        position_ = position;
        meter_.advance();
        check_leaf(branch);
        if (branch.at(position).withheld) {
          stage.declared = stage.declared.next();
          marks_.take_withheld();
          continue;
        }
        Logged logged = decode(branch.record(position));
        check_place(stage, branch, logged.event);
        adoptions_.take(branch.name, logged);
        stage.pieces.take(logged.event);
        marks_.take(logged.event, stage.pieces.units());
        check_content(stage.line, branch, logged);
        take(std::move(logged));
      }
      settle(stage.line);
    });
    stage.line.pass_over(upto);
    actions_.clear();
  }

  void check_leaf(const ArchivedBranch& branch) const {
    const ArchivedEvent& event = branch.at(position_);
    require(position_ <= journal::kMaxEventsPerBranch, "the branch has too many events");
    require(event.time >= journal::Time{} && event.time <= kEndOfYear9999, "its time is absurd");
    if (!event.withheld) return;
    require(position_ > branch.shared + 1 && rules::read_audience(event.entry.audience).secret(),
            "it is withheld, though it is no secret");
  }

  void check_place(Stage& stage, const ArchivedBranch& branch, const Event& event) const {
    const bool forks = std::holds_alternative<Forked>(event.body);
    const Position own = position_ - branch.shared;
    // A what-if about a secret is told twice: to everyone, then in full.
    require(forks ? !branch.parent.empty() && own <= 2 : branch.parent.empty() || own > 1,
            "a fork must begin by saying so, and nothing else may");
    require(own > 1 || !event.audience.secret(), "a branch cannot begin with a secret");
    if (std::holds_alternative<Declared>(event.body) && event.action == stage.declared.next()) {
      stage.declared = event.action;
    }
    const auto* resolved = std::get_if<Resolved>(&event.body);
    require(event.action <= stage.declared &&
                (resolved == nullptr || resolved->flagged_by <= stage.declared),
            "it names an action that has not been declared");
  }

  // While it is being extended, `line` still has the plays that it began with.
  void check_content(const Line& line, const ArchivedBranch& branch, const Logged& logged) {
    const Event& event = logged.event;
    if (std::holds_alternative<Resolved>(event.body) || event.action != unsettled_) settle(line);

    const auto [known, added] = actions_.try_emplace(event.action);
    rules::Action& action = known->second;
    if (added && event.action && event.action <= line.last()) action = line[event.action].action;
    dice_.take(branch.name, logged, action);
    places_[event.action] = position_;
    if (!restate(action, event)) return;
    unsettled_ = event.action;
    unsettled_at_ = position_;
    if (whole_action(event) != nullptr) settle(line);
  }

  // An action is checked once for each run of answers, rather than once for each answer.
  void settle(const Line& line) {
    const ActionId id = std::exchange(unsettled_, {});
    if (!id || line.opened().rules_version > line.system().version) return;
    const Position reached = std::exchange(position_, unsettled_at_);
    check_readable(line.system(), actions_.at(id));
    position_ = reached;
  }

  const Archive& archive_;
  Meter& meter_;
  Verification& result_;
  AdoptionCheck adoptions_;
  DiceCheck dice_;
  RulesCheck rules_;
  MarkCount marks_;
  rules::Named<std::map<Position, Stage>> stages_;  // at the positions where a branch is forked
  rules::Named<Line> lines_;

  Position position_ = 0;                      // of the event that is being checked
  std::map<ActionId, rules::Action> actions_;  // those that the line has yet to catch up with
  std::map<ActionId, Position> places_;        // the branch's last event about each action
  ActionId unsettled_;
  Position unsettled_at_ = 0;
};

void count_events(const Archive& archive, Verification& result) {
  for (const ArchivedBranch& branch : archive.branches) {
    result.events += branch.events.size();
    for (const ArchivedEvent& event : branch.events) result.withheld += event.withheld ? 1 : 0;
  }
  if (result.withheld == 0) return;
  result.unchecked.push_back(
      fmt::format("What the withheld secret events say ({}): only their places were checked.",
                  result.withheld));
}

// Faults that name an event come first, by branch and then by position.
void put_in_order(const Archive& archive, std::vector<Fault>& faults) {
  const auto rank = [&](const Fault& fault) {
    return std::tuple(fault.event == 0, rules::find_named(archive.branches, fault.branch),
                      fault.event);
  };
  std::stable_sort(faults.begin(), faults.end(),
                   [&](const Fault& a, const Fault& b) { return rank(a) < rank(b); });
}

}  // namespace

std::string spell(const Fault& fault) {
  if (fault.branch.empty()) return fault.text;
  if (fault.event == 0) return fmt::format("branch {}: {}", fault.branch, fault.text);
  return fmt::format("branch {}, event {}: {}", fault.branch, fault.event, fault.text);
}

Verification verify(const Archive& archive, const Evidence& evidence, const Progress& progress) {
  Verification result;
  if (const auto fault = misshapen(archive)) {
    result.faults.push_back(*fault);
    return result;
  }
  count_events(archive, result);
  Meter meter(progress, kPasses * result.events);
  check_hashes(archive, evidence, meter, result);
  // Where the hashes show only that something is wrong, the dice or the rules may show what.
  if (std::none_of(result.faults.begin(), result.faults.end(),
                   [](const Fault& fault) { return fault.event != 0; })) {
    Reading(archive, meter, result).read();
  }
  put_in_order(archive, result.faults);
  meter.finish();
  return result;
}

}  // namespace adjutant::replay
