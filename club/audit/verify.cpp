#include "club/audit/verify.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "club/audit/archived_images.h"
#include "club/audit/checks.h"
#include "club/audit/import_limits.h"
#include "club/audit/restate.h"
#include "club/codec/codec.h"
#include "club/history_loader.h"
#include "club/photos/photos.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

constexpr journal::Time kEndOfYear9999{std::chrono::milliseconds(253'402'300'799'999)};
// The hashes, the events and the rules.
constexpr std::size_t kPasses = 3;

void require(bool sound, const char* problem) {
  if (!sound) throw replay::Error(replay::Error::Kind::damaged, problem);
}

bool is_name(const std::string& text) {
  return !text.empty() && text.size() <= rules::kMaxWordBytes && rules::is_word(text);
}

std::optional<std::string> fault_in_branch(const BranchHead& branch,
                                           const rules::Named<const BranchHead*>& earlier) {
  if (!is_name(branch.name) || earlier.contains(branch.name)) return "its name is bad or taken";
  if (branch.own_events() == 0) return "it has no events of its own";
  if (branch.summary.title.size() + branch.summary.change.size() > 2 * rules::kMaxActionBytes ||
      branch.summary.question.size() > rules::kMaxActionBytes) {
    return "its title or its change is too long";
  }
  if (branch.head > journal::kMaxEventsPerBranch && branch.shared <= journal::kMaxEventsPerBranch) {
    return fmt::format("it is over the limit of {} events", journal::kMaxEventsPerBranch);
  }
  if (earlier.empty()) {
    if (branch.name == kMainBranch && branch.parent.empty() && branch.shared == 0) return {};
    return "the first branch must be main, with no parent";
  }
  const auto* parent = rules::find(earlier, branch.parent);
  if (parent == nullptr) return "its parent is not among the branches before it";
  if (branch.shared <= (*parent)->shared || branch.shared > (*parent)->head) {
    return fmt::format("it claims to share {} events with {}, which has {}", branch.shared,
                       branch.parent, (*parent)->head);
  }
  return std::nullopt;
}

std::optional<Fault> fault_in_tree(const ArchiveHead& archive) {
  if (!is_name(archive.game)) return Fault{.text = "the game's id is not a word"};
  rules::Named<const BranchHead*> earlier;
  for (const BranchHead& branch : archive.branches) {
    if (const auto problem = fault_in_branch(branch, earlier)) {
      return Fault{rules::shortened(branch.name, rules::kMaxWordBytes), 0, *problem};
    }
    earlier[branch.name] = &branch;
  }
  if (earlier.contains(archive.line)) return std::nullopt;
  return Fault{.text = "the branch on which play continues is not here"};
}

std::shared_ptr<const Log> shown_events(const ArchivePtr& source, const BranchHead& branch) {
  return std::make_shared<const Log>(
      [source, &branch](journal::Position after, journal::Position upto, const Log::Visit& visit) {
        source->scan(branch, after, upto,
                     [&](const EventView& event) { return event.withheld || visit(event.record); });
      });
}

// Goes through the events once, checking each before it is folded in. A fork goes on from its
// parent's history.
class EventCheck {
 public:
  EventCheck(const ArchivePtr& source, const rules::SystemResolver& resolver,
             ProgressReporter& reporter, Verification& result)
      : source_(source),
        archive_(source->head()),
        reporter_(reporter),
        result_(result),
        adoptions_(archive_, result),
        dice_(archive_, result),
        rules_(reporter, result) {
    for (const BranchHead& branch : archive_.branches) stages_[branch.parent][branch.shared];
    stages_[""][0].history = replay::History(resolver);
  }

  void read() {
    for (const BranchHead& branch : archive_.branches) {
      try {
        read(branch);
      } catch (const std::exception& error) {
        const auto* ours = dynamic_cast<const replay::Error*>(&error);
        if (ours != nullptr && ours->kind() == replay::Error::Kind::newer_format) throw;
        result_.faults.push_back({branch.name, position_, error.what()});
        return;
      }
    }
    result_.history = histories_.at(archive_.line);
    adoptions_.report();
    dice_.report();
    rules_.report();
    if (const auto fault = result_.sound() ? fault_in_images(*source_, images_) : std::nullopt) {
      result_.faults.push_back({.text = *fault});
    }
  }

 private:
  // A branch as far as some position.
  struct Stage {
    replay::History history;
    replay::ActionId
        declared;  // the highest id that there can be, counting any withheld event as one
    PieceCount pieces;
    std::set<replay::ActionId> retracted;
  };

  void read(const BranchHead& branch) {
    Stage stage = stages_.at(branch.parent).at(branch.shared);
    last_events_.clear();
    for (auto& [position, at_fork] : stages_[branch.name]) {
      read_on(stage, branch, position);
      at_fork = stage;
    }
    read_on(stage, branch, branch.head);
    position_ = 0;
    require(branch.summary.at <= stage.declared, "its summary names an action that is not there");
    const replay::History& history = histories_[branch.name] = std::move(stage.history);
    rules_.check(branch, history, rules::find(histories_, branch.parent), [&](replay::ActionId id) {
      const journal::Position last = id.number < last_events_.size() ? last_events_[id.number] : 0;
      return std::max(last, branch.shared + 1);
    });
  }

  void read_on(Stage& stage, const BranchHead& branch, journal::Position upto) {
    position_ = stage.history.head();
    caught_up_ = stage.history.newest();
    const auto check = [&](const journal::Record& record) {
      pass_withheld(stage, branch, record.position - 1);
      check_leaf(record);
      const replay::Logged logged = decode(record);
      check_order(stage, branch, logged.event);
      check_correction(stage, logged.event);
      adoptions_.take(branch.name, logged);
      stage.pieces.take(logged.event);
      marks_.take(logged.event, stage.pieces.units());
      check_content(stage.history, branch, logged);
      images_.insert(image_named_by(logged.event));
    };
    club::read_on(stage.history, shown_events(source_, branch), upto, check);
    pass_withheld(stage, branch, upto);
    settle(stage.history);
    actions_.clear();
  }

  // The history is not given these, so they are the gaps between the events that it is given.
  void pass_withheld(Stage& stage, const BranchHead& branch, journal::Position upto) {
    if (position_ == upto) return;
    source_->scan(branch, position_, upto, [&](const EventView& event) {
      check_leaf(event.record);
      require(position_ > branch.shared + 1 && rules::read_audience(event.record.audience).secret(),
              "it is withheld, though it is no secret");
      stage.declared = stage.declared.next();
      marks_.take_withheld();
      return true;
    });
  }

  void check_leaf(const journal::Record& record) {
    position_ = record.position;
    reporter_.advance();
    require(record.time >= journal::Time{} && record.time <= kEndOfYear9999, "its time is absurd");
  }

  void check_order(Stage& stage, const BranchHead& branch, const replay::Event& event) const {
    const bool forks = std::holds_alternative<replay::Forked>(event.body);
    const journal::Position own = position_ - branch.shared;
    // A what-if about a secret is recorded twice: for everyone, then in full.
    require(forks ? !branch.parent.empty() && own <= 2 : branch.parent.empty() || own > 1,
            "a fork must begin by saying so, and nothing else may");
    require(own > 1 || !event.audience.secret(), "a branch cannot begin with a secret");
    if (std::holds_alternative<replay::Declared>(event.body) &&
        event.action == stage.declared.next()) {
      stage.declared = event.action;
    }
    const auto* resolved = std::get_if<replay::Resolved>(&event.body);
    const auto* placed = std::get_if<replay::Placed>(&event.body);
    require(event.action <= stage.declared &&
                (placed == nullptr || placed->after <= stage.declared) &&
                (resolved == nullptr || resolved->flagged_by <= stage.declared),
            "it names an action that has not been declared");
  }

  // The trail does not list resolutions, so none may do by itself what a correction does openly.
  void check_correction(Stage& stage, const replay::Event& event) {
    if (const auto* resolved = std::get_if<replay::Resolved>(&event.body)) {
      if (result_.withheld > 0) return;  // the event that accounts for it may be a secret
      require(!stage.retracted.contains(event.action),
              "it brings back an action that was not restored");
      require(!resolved->fixed || event.action == kept_,
              "it fixes a result that nobody kept as played");
      return;
    }
    const auto* amended = std::get_if<replay::Amended>(&event.body);
    const bool keeps =
        amended != nullptr && amended->cause == replay::Amended::Cause::kept_as_played;
    kept_ = keeps ? event.action : replay::ActionId{};
    if (std::holds_alternative<replay::Retracted>(event.body)) stage.retracted.insert(event.action);
    if (std::holds_alternative<replay::Restored>(event.body)) stage.retracted.erase(event.action);
  }

  // While it is being extended, `history` gains new actions, but not the changes to older ones.
  void check_content(const replay::History& history, const BranchHead& branch,
                     const replay::Logged& logged) {
    const replay::Event& event = logged.event;
    if (std::holds_alternative<replay::Resolved>(event.body) || event.action != unsettled_)
      settle(history);

    actions_.erase(actions_.upper_bound(caught_up_), actions_.upper_bound(history.newest()));
    caught_up_ = history.newest();

    const auto [known, added] = actions_.try_emplace(event.action);
    rules::Action& action = known->second;
    if (added && event.action && event.action <= history.newest())
      action = history.load(event.action).action;
    dice_.take(branch.name, logged, action);
    if (event.action.number >= last_events_.size()) last_events_.resize(event.action.number + 1);
    last_events_[event.action.number] = position_;
    if (!restate(action, event)) return;
    unsettled_ = event.action;
    unsettled_at_ = position_;
    if (whole_action(event) != nullptr) settle(history);
  }

  // An action is checked once for each run of answers, rather than once for each answer.
  void settle(const replay::History& history) {
    const replay::ActionId id = std::exchange(unsettled_, {});
    if (!id || history.opened().rules_version > history.system().version) return;
    const journal::Position reached = std::exchange(position_, unsettled_at_);
    check_readable(history.system(), actions_.at(id));
    position_ = reached;
  }

  ArchivePtr source_;
  const ArchiveHead& archive_;
  ProgressReporter& reporter_;
  Verification& result_;
  AdoptionCheck adoptions_;
  DiceCheck dice_;
  RulesCheck rules_;
  MarkCount marks_;
  rules::Named<std::map<journal::Position, Stage>>
      stages_;  // at the positions where a branch is forked
  rules::Named<replay::History> histories_;

  journal::Position position_ = 0;  // of the event that is being checked
  std::map<replay::ActionId, rules::Action>
      actions_;                 // those that the history has yet to catch up with
  replay::ActionId caught_up_;  // the newest action of the history, as of the last event
  std::vector<journal::Position> last_events_;  // the branch's last about each action, by id
  std::set<std::string> images_;                // that the events name
  replay::ActionId kept_;  // as played, by the last event that was not a resolution
  replay::ActionId unsettled_;
  journal::Position unsettled_at_ = 0;
};

void note_withheld(Verification& result) {
  if (result.withheld == 0) return;
  result.unchecked.insert(
      result.unchecked.begin(),
      fmt::format("What the withheld secret events say ({}): only their places were checked.",
                  result.withheld));
}

// Faults that name an event come first, by branch and then by position.
void put_in_order(const ArchiveHead& archive, std::vector<Fault>& faults) {
  const auto rank = [&](const Fault& fault) {
    return std::tuple(fault.event == 0, rules::find_named(archive.branches, fault.branch),
                      fault.event);
  };
  std::stable_sort(faults.begin(), faults.end(),
                   [&](const Fault& a, const Fault& b) { return rank(a) < rank(b); });
}

}  // namespace

std::string to_string(const Fault& fault) {
  if (fault.branch.empty()) return fault.text;
  if (fault.event == 0) return fmt::format("branch {}: {}", fault.branch, fault.text);
  return fmt::format("branch {}, event {}: {}", fault.branch, fault.event, fault.text);
}

Verification verify(const ArchivePtr& source, const Evidence& evidence,
                    const replay::Progress& progress, const rules::SystemResolver& resolver) {
  const ArchiveHead& archive = source->head();
  Verification result;
  if (const auto fault = fault_in_tree(archive)) {
    result.faults.push_back(*fault);
    return result;
  }
  result.events = archive.events();
  ProgressReporter reporter(progress, kPasses * result.events);
  check_hashes(*source, evidence, reporter, result);
  note_withheld(result);
  // Where the hashes show only that something is wrong, the dice or the rules may show what.
  if (std::none_of(result.faults.begin(), result.faults.end(),
                   [](const Fault& fault) { return fault.event != 0; })) {
    EventCheck(source, resolver, reporter, result).read();
  }
  put_in_order(archive, result.faults);
  reporter.finish();
  return result;
}

}  // namespace adjutant::club
