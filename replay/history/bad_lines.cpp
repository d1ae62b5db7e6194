#include "replay/history/bad_lines.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "replay/history/draft.h"
#include "replay/history/error.h"
#include "rules/among.h"
#include "rules/notation/actions.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

class LineChecker {
 public:
  LineChecker(rules::SystemResolver resolver, Handover handover)
      : resolver_(std::move(resolver)), handover_(std::move(handover)) {}
  LineChecker(History history, Handover handover)
      : history_(std::move(history)), handover_(std::move(handover)) {}

  rules::Errors check(std::string_view notation, const rules::Error& first) {
    if (first.line() == 0) return {{first}, true};  // the fault is in no one line
    try {
      rules::read_notation(
          notation, [&](const rules::Entry& entry) { enter(entry); },
          [&](const rules::Error& error, const rules::Entry& entry) { note(error, entry); });
    } catch (const Stop&) {   // the errors so far are the answer
    } catch (const Error&) {  // over a limit, past which no line can be judged
      complete_ = false;
    }
    errors_.emplace(first.line(), first);
    std::vector<rules::Error> all;
    for (const auto& numbered : errors_) all.push_back(numbered.second);
    return {std::move(all), complete_};
  }

 private:
  struct Stop : std::exception {};

  void enter(const rules::Entry& entry) {
    const bool may_open = !std::exchange(started_, true);
    if (!history_) {
      open(entry);
    } else if (!may_open || rules::field_key(entry.verb) != "game") {
      Draft draft(*history_);
      for (rules::Action& action : rules::actions_of(history_->system(), entry)) {
        draft.declare(std::move(action));
      }
      keep(std::move(draft));
    }
  }

  void keep(Draft draft) {
    events_.insert(events_.end(), draft.events().begin(), draft.events().end());
    history_ = std::move(draft).into_history();
    if (++kept_ % kActionsBetweenHandovers != 0) return;
    require_room(history_->head(), 0);
    history_ = handover_(*history_, std::exchange(events_, {}));
  }

  void open(const rules::Entry& entry) {
    const rules::Opening opening = rules::read_opening(entry, resolver_);
    keep(Draft(Opened{opening, resolver_(opening)->version}, resolver_));
  }

  void note(const rules::Error& error, const rules::Entry& entry) {
    started_ = true;
    if (!follows_from_an_earlier(error, entry)) {
      complete_ = errors_.size() < kMaxBadLines;
      if (!complete_) throw Stop();
      errors_.emplace(error.line(), error);
    }
    if (!history_) open_despite(entry);
    lost_turn_ = lost_turn_ || rules::field_key(entry.verb) == rules::name_of(rules::Verb::turn);
    for (const rules::Field& field : entry.fields) {
      const std::string name = rules::field_key(field.name);
      if (name == "id" || name == "as") lost_names_.insert(rules::field_key(field.value));
    }
  }

  // A bad `game` line still lets the others be checked, if it names their system.
  void open_despite(const rules::Entry& entry) {
    rules::Entry bare{entry.verb, entry.fields};
    std::erase_if(bare.fields, [](const rules::Field& field) {
      return !rules::among(rules::field_key(field.name), {"system", "pack"});
    });
    try {
      open(bare);
    } catch (const rules::Error&) {
      throw Stop();
    }
  }

  [[nodiscard]] bool follows_from_an_earlier(const rules::Error& error,
                                             const rules::Entry& entry) const {
    const auto field = std::find_if(entry.fields.begin(), entry.fields.end(), [&](const auto& one) {
      return rules::field_key(one.name) == error.field();
    });
    if (errors_.empty() || field == entry.fields.end()) return false;
    // Turns and actions are miscounted once a line has been passed over.
    if (error.field() == "number" && lost_turn_)
      return rules::whole_number(field->value).has_value();
    if (error.field() == "because" && rules::looks_like_an_id(field->value)) return true;
    const std::vector<std::string> named = rules::split(rules::field_key(field->value), ",;");
    return std::any_of(named.begin(), named.end(),
                       [&](const std::string& name) { return lost_names_.contains(name); });
  }

  rules::SystemResolver resolver_;
  std::optional<History> history_;
  Handover handover_;
  std::vector<Event> events_;  // since the last handover
  std::size_t kept_ = 0;       // lines
  bool started_ = false;
  std::map<int, rules::Error> errors_;  // by line
  bool complete_ = true;
  std::set<std::string> lost_names_;
  bool lost_turn_ = false;
};

}  // namespace

rules::Errors bad_lines_in(std::string_view battle, const rules::Error& first,
                           const rules::SystemResolver& resolver, Handover handover) {
  return LineChecker(resolver, std::move(handover)).check(battle, first);
}

rules::Errors bad_lines_in(std::string_view notation, History history, const rules::Error& first,
                           Handover handover) {
  return LineChecker(std::move(history), std::move(handover)).check(notation, first);
}

}  // namespace adjutant::replay
