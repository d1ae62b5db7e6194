#include "replay/analysis/question.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/history/narration.h"
#include "rules/notation/actions.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::replay {
namespace {

// A longer label is an instruction for a form, and does not read as a name.
constexpr std::size_t kLongestName = 24;
// In bytes. A headline may quote a note of any length.
constexpr std::size_t kLongestQuestion = 4'000;

std::string name_for(const rules::Battle& battle, const rules::FieldType* type,
                     std::string_view field) {
  if (type != nullptr && type->name != field) {
    return fmt::format("the {} ({})", rules::in_words(type->name),
                       member_in_words(battle, type->name, field));
  }
  const bool reads_well = type != nullptr && !type->family && type->label.size() <= kLongestName &&
                          type->label.find_first_of(",:?") == std::string::npos;
  std::string name = reads_well ? rules::mid_sentence(type->label) : rules::in_words(field);
  return name.starts_with("the ") ? name : "the " + name;
}

// The changes from one statement of an action to another, each as "they had rolled 7 dice".
class Suppositions {
 public:
  Suppositions(const rules::System& system, const rules::Battle& battle, const rules::Action& was,
               const rules::Action& now)
      : system_(system), battle_(battle), type_(system.action(was.verb)) {
    each_change(was.rulings, now.rulings, &Suppositions::ruling);
    each_change(was.facts, now.facts, &Suppositions::fact);
    each_change(was.decisions, now.decisions, &Suppositions::decision);
    each_change(was.rolls, now.rolls, &Suppositions::roll);
    each_change(was.outcomes, now.outcomes, &Suppositions::outcome);
    each_change(was.options, now.options, &Suppositions::option);
    each_change(was.cells, now.cells, &Suppositions::cell);
  }

  [[nodiscard]] std::string text() const {
    return clauses_.empty() ? "it had gone just as it did" : rules::in_a_list(clauses_);
  }

 private:
  // `describe` is given null for a field that is taken away.
  template <class Fields, class Describe>
  void each_change(const Fields& was, const Fields& now, Describe describe) {
    for (const auto& [name, value] : now) {
      const auto old = was.find(name);
      if (old == was.end() || old->second != value)
        clauses_.push_back((this->*describe)(name, &value));
    }
    for (const auto& entry : was) {
      if (!now.contains(entry.first)) clauses_.push_back((this->*describe)(entry.first, nullptr));
    }
  }

  [[nodiscard]] std::string value(const std::vector<rules::FieldType>& types,
                                  const std::string& field, const rules::Value* now) const {
    const rules::FieldType* type = rules::find_named(types, field);
    if (type == nullptr || now == nullptr)
      return name_for(battle_, type, field) + " had been left out";
    if (type->kind == rules::FieldType::Kind::flag) {
      return fmt::format("\"{}\" had {}applied", type->label,
                         *now == rules::Value{"yes"} ? "" : "not ");
    }
    const bool names_someone = field == "unit" || field == "target";
    return fmt::format("{} had been {}", name_for(battle_, names_someone ? nullptr : type, field),
                       value_in_words(battle_, *type, *now));
  }

  [[nodiscard]] std::string ruling(const std::string& name, const rules::Value* now) const {
    if (now == nullptr) {
      return "the rules had stood on " +
             name_for(battle_, rules::find_named(type_.calculations, name), name);
    }
    const int* number = std::get_if<int>(now);
    if (number != nullptr && name == "dice") {
      return "they had rolled " + rules::counted(*number, "die", "dice");
    }
    if (name == "need") return "they had needed " + rules::to_string(*now);
    return value(type_.calculations, name, now);
  }

  [[nodiscard]] std::string fact(const std::string& name, const rules::Value* now) const {
    return value(type_.facts, name, now);
  }
  [[nodiscard]] std::string decision(const std::string& name, const rules::Value* now) const {
    return value(type_.decisions, name, now);
  }
  [[nodiscard]] std::string outcome(const std::string& name, const rules::Value* now) const {
    const rules::FieldType* type = rules::find_named(type_.outcomes, name);
    if (type == nullptr || now == nullptr || type->kind != rules::FieldType::Kind::flag) {
      return value(type_.outcomes, name, now);
    }
    return fmt::format("the outcome had {}been \"{}\"", *now == rules::Value{"yes"} ? "" : "not ",
                       type->label);
  }

  [[nodiscard]] std::string roll(const std::string& name, const rules::Roll* now) const {
    const rules::StepType* step = rules::find_named(type_.steps, name);
    const bool only_step = step == nullptr || (type_.steps.size() == 1 && !step->family);
    const std::string dice =
        only_step
            ? "the dice"
            : fmt::format("the dice ({})", rules::mid_sentence(label_for(battle_, *step, name)));
    if (now != nullptr && !now->faces.empty()) {
      return fmt::format("{} had shown {}", dice, rules::join(rules::shown(now->faces), ", "));
    }
    if (now != nullptr && now->total) return fmt::format("{} had come to {}", dice, *now->total);
    if (now != nullptr && !now->count && now->summary()) {
      return fmt::format("{} had shown {}", dice, format_parts(*now));
    }
    if (now == nullptr || !now->count || step == nullptr) return dice + " had been rolled again";
    const int* criticals = rules::find(now->parts, rules::kCriticals);
    return fmt::format(
        "{} had scored {}{}", dice, rules::counted(*now->count, step->one, step->many),
        criticals != nullptr ? fmt::format(", {} of them critical", *criticals) : "");
  }

  [[nodiscard]] std::string option(const std::string& name, const rules::Value* now) const {
    const rules::FieldType& type = system_.option(name).field;
    return fmt::format(
        "the house rule \"{}\" had {}", type.label,
        now != nullptr ? "been " + value_in_words(battle_, type, *now) : "not changed");
  }

  [[nodiscard]] std::string cell(const rules::Cell& at, const rules::Value* now) const {
    return fmt::format("the {} had {}", rules::cell_in_words(at),
                       now != nullptr ? "been " + rules::to_string(*now) : "not changed");
  }

  const rules::System& system_;
  const rules::Battle& battle_;
  const rules::ActionType& type_;
  std::vector<std::string> clauses_;
};

class QuestionWriter {
 public:
  QuestionWriter(const History& played, const History& supposed)
      : played_(played), supposed_(supposed) {}

  std::string operator()(const command::Amend& amend) const {
    const History& history = holding(amend.action);
    const ActionRecord& record = history.load(history.id_of(amend.action));
    const rules::Battle battle = history.before(record.id);
    const rules::Action now = rules::changed(history.system(), record.action, amend.changes);
    return fmt::format("{}: what if {}?", headline(amend.action),
                       Suppositions(history.system(), battle, record.action, now).text());
  }

  std::string operator()(const command::Retract& drop) const {
    return headline(drop.action) + ": what if that had not happened?";
  }

  std::string operator()(const command::Enter& add) const {
    const rules::Action& action = add.action;
    if (action.is(rules::Verb::chart)) {
      const auto fact = [&](const char* name) {
        const rules::Value* value = rules::find(action.facts, name);
        return value != nullptr ? rules::to_string(*value) : "";
      };
      return fmt::format("What if the {} had been {}?",
                         rules::cell_in_words({fact("name"), fact("row"), fact("column")}),
                         fact("value"));
    }
    const ActionRecord record{.seen = true, .action = action};
    return fmt::format("{}: what if that had happened too{}?",
                       narrate(supposed_.system(), supposed_.battle(), record).headline,
                       std::holds_alternative<AtEnd>(add.where) ? "" : ", " + where(add.where));
  }

  std::string operator()(const command::Move& move) const {
    return fmt::format("{}: what if that had come {}?", headline(move.action), where(move.where));
  }

  // The played line, unless the action is one that the what-if adds.
  [[nodiscard]] const History& holding(const ActionRef& action) const {
    const auto* name = std::get_if<std::string>(&action);
    if (name != nullptr && played_.labelled(*name)) return played_;
    return supposed_.id_of(action) <= played_.newest() ? played_ : supposed_;
  }

 private:
  [[nodiscard]] std::string headline(const ActionRef& action) const {
    const History& history = holding(action);
    const ActionId id = history.id_of(action);
    return narrate(history.system(), history.before(id), history.load(id)).headline;
  }

  [[nodiscard]] std::string where(const Where& place) const {
    const rules::Overloaded describe{
        [](AtEnd) { return std::string("last"); },
        [](EndOfTurn end) { return fmt::format("at the end of turn {}", end.turn); },
        [&](const Before& next) { return fmt::format("before \"{}\"", headline(next.action)); },
        [&](const After& last) { return fmt::format("after \"{}\"", headline(last.action)); }};
    return std::visit(describe, place);
  }

  const History& played_;
  const History& supposed_;
};

}  // namespace

std::string question_of(const History& played, const History& supposed, const WhatIf& what_if) {
  std::vector<std::string> questions;
  for (const Edit& edit : edits_of(what_if)) {
    questions.push_back(std::visit(QuestionWriter(played, supposed), edit));
  }
  return rules::shortened(rules::join(questions, " "), kLongestQuestion);
}

bool is_public(const History& played, const History& supposed, const WhatIf& what_if) {
  const auto open = [&](const ActionRef& action) {
    const History& history = QuestionWriter(played, supposed).holding(action);
    const ActionRecord& record = history.load(history.id_of(action));
    return record.seen && !record.action.audience.secret();
  };
  const auto open_place = [&](const Where& where) {
    if (const auto* before = std::get_if<Before>(&where)) return open(before->action);
    const auto* after = std::get_if<After>(&where);
    return after == nullptr || open(after->action);
  };
  for (ActionId id = played.newest().next(); id <= supposed.newest(); id = id.next()) {
    if (supposed.load(id).action.audience.secret()) return false;
  }
  const rules::Overloaded edit_is_open{
      [&](const command::Enter& add) { return open_place(add.where); },
      [&](const command::Move& move) { return open(move.action) && open_place(move.where); },
      [&](const auto& edit) { return open(edit.action); }};
  const std::vector<Edit> edits = edits_of(what_if);
  return std::all_of(edits.begin(), edits.end(),
                     [&](const Edit& edit) { return std::visit(edit_is_open, edit); });
}

}  // namespace adjutant::replay
