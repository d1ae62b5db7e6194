// Entering actions and their answers.
#include "replay/history/draft.h"

#include <fmt/core.h>

#include <utility>

#include "replay/history/draft_checks.h"
#include "replay/history/duplicates.h"
#include "replay/history/error.h"
#include "replay/history/late_entry.h"
#include "replay/history/moment.h"
#include "rules/error.h"

namespace adjutant::replay {
namespace {

using rules::Action;

// The answers alone, as an action with the facts of the one that they answer.
Action read_answers(const rules::System& system, const Action& action,
                    const rules::Fields& fields) {
  if (fields.empty()) throw rules::Error("", "no answer is given");
  const Action bare{.verb = action.verb, .facts = action.facts};
  Action answers = rules::changed(system, bare, fields);
  if (answers.facts != action.facts || !answers.options.empty() || !answers.label.empty() ||
      answers.audience.secret() || answers.dispute || !answers.because.empty()) {
    throw rules::Error("",
                       "an answer is dice, a decision, a ruling, an outcome or a chart cell; "
                       "amend the action to change anything else");
  }
  answers.audience = action.audience;
  return answers;
}

// Two scribes may answer the same prompt. The second must not quietly add to the first, or undo it.
void check_unanswered(const ActionRecord& record, const Action& answers) {
  const auto taken = [&](const std::string& field) {
    throw Error(Error::Kind::conflict,
                fmt::format("{} already has {}; amend the action to change it",
                            to_string(record.id), field));
  };
  for (const auto& [step, roll] : answers.rolls) {
    const rules::Roll* known = rules::find(record.action.rolls, step);
    if (known == nullptr || (known->faces.empty() && !known->summary())) continue;
    const std::string& asked = record.resolution().prompt.value().field;
    if (only_adds_parts(*known, roll) && asked == step + "." + rules::kCriticals) continue;
    if (asked != step || roll.summary()) taken(step);
  }
  for (const auto& entry : answers.decisions) {
    if (record.action.decisions.contains(entry.first)) taken(entry.first);
  }
}

Action with_answers(Action action, const Action& answers) {
  for (const auto& [step, roll] : answers.rolls) {
    add_to(action.rolls[step], roll);
    action.rolls[step].source = roll.source;  // the server may be asked for the rest of a roll
  }
  for (const auto& [step, value] : answers.decisions) action.decisions[step] = value;
  for (const auto& [name, value] : answers.rulings) action.rulings[name] = value;
  for (const auto& [name, value] : answers.outcomes) action.outcomes[name] = value;
  const bool ruled = !answers.rulings.empty() || !answers.outcomes.empty();
  if (ruled && !answers.why.empty()) action.why = answers.why;
  action.server_rolls = action.server_rolls || answers.server_rolls;
  return action;
}

// Leaves the action as it was declared, since each answer is an event of its own.
Action take_answers(Action& action) {
  return {.rolls = std::exchange(action.rolls, {}),
          .decisions = std::exchange(action.decisions, {}),
          .rulings = std::exchange(action.rulings, {}),
          .outcomes = std::exchange(action.outcomes, {}),
          .why = action.why,
          .audience = action.audience};
}

// A turn's number only guards against two scribes starting the same turn, and must not bind a later
// correction. The first turn is the exception: its number says where logging began.
void drop_turn_number(Action& action, const rules::Battle& battle) {
  if (!action.is(rules::Verb::turn)) return;
  const rules::Value* number = rules::find(action.facts, "number");
  if (number != nullptr && *number == rules::Value{battle.turn + 1}) action.facts.erase("number");
}

template <class Enter>
ActionId at_its_line(const StatedAction& stated, const Enter& enter) {
  try {
    return enter();
  } catch (const rules::Error& error) {
    throw error.at_line(stated.line);
  }
}

}  // namespace

Draft::Draft(Opened opened, rules::SystemResolver resolver) : history_(resolver) {
  // A pack that is only named may be edited or deleted later, so the game keeps its text.
  opened.opening.pack = resolver(opened.opening)->pack;
  record({}, {}, std::move(opened));
  fold_in();
}

Draft::Draft(History history, ServerDice server_dice)
    : history_(std::move(history)), server_dice_(std::move(server_dice)) {}

void Draft::sign(std::string author, Time time) {
  author_ = std::move(author);
  time_ = time;
}

void Draft::go_on_from(History equal) {
  history_ = std::move(equal);
  events_.clear();
  handed_over_ = 0;
}

ActionId Draft::apply(const Command& command) {
  ActionId id;
  const auto named = [&](const ActionRef& action) { return id = history_.id_of(action); };
  const rules::Overloaded carry_out{
      [&](const command::Enter& c) {
        id = c.played ? declare_played({{c.action}}, *c.played) : declare(c.action, c.where);
      },
      [&](const command::EnterAll& c) {
        id = c.played ? declare_played(c.actions, *c.played) : declare_all(c.actions, c.where);
      },
      [&](const command::Answer& c) { answer(named(c.action), c.answers); },
      [&](const command::Amend& c) { amend(named(c.action), c.changes, c.why); },
      [&](const command::Retract& c) { retract(named(c.action), c.why); },
      [&](const command::Restore& c) { restore(named(c.action), c.why); },
      [&](const command::Move& c) { move(named(c.action), c.where, c.why); },
      [&](const command::KeepAsPlayed& c) { keep_as_played(named(c.action), c.why); },
      [&](const command::Accept& c) { accept(named(c.action), c.why); },
      [&](const command::Reveal& c) { reveal(named(c.action)); },
      [&](const command::Dispute& c) { dispute(named(c.action), c.update); }};
  std::visit(carry_out, command);
  return id;
}

ActionId Draft::declare(Action action, const Where& where) {
  conceal_removed(action);
  const Place after = place_before(history_, where);
  if (after < history_.last_place()) return declare_all({{std::move(action)}}, where);

  // Nothing comes after it, but earlier actions may have looked for the cell that it enters.
  std::optional<History> played;
  if (action.is(rules::Verb::chart) && !foreseen_) played = history_;
  const ActionId id = record_entry(std::move(action), history_.id_at(after), history_.battle());
  if (played) {
    follow_through(*std::move(played), id, Mode::answer);
  } else {
    fold_in();
  }
  return id;
}

ActionId Draft::declare_all(const std::vector<StatedAction>& actions, const Where& where) {
  if (actions.empty()) throw rules::Error("", "there are no actions to enter");
  return declare_after(actions, place_before(history_, where), "");
}

ActionId Draft::declare_played(const std::vector<StatedAction>& actions, const PlayedIn& played) {
  const Landing landing = landing_of(history_, actions.at(0).action, played);
  if (landing.same_as) return landing.same_as;
  return declare_after(
      actions, landing.after,
      "It arrived after play had moved on, and its scribe says it was played here");
}

ActionId Draft::declare_after(const std::vector<StatedAction>& actions, Place after,
                              const std::string& why) {
  ActionId id = history_.id_at(after);
  if (after == history_.last_place()) {
    for (const StatedAction& stated : actions) {
      id = at_its_line(stated, [&] { return declare(stated.action); });
    }
    return id;
  }

  History played = history_;
  rules::Battle battle = history_.after(after);
  for (const StatedAction& stated : actions) {
    id = at_its_line(stated, [&] { return record_entry(stated.action, id, battle, why); });
    stage();
    rules::apply(battle, history_.load(id).effects());
  }
  follow_through(std::move(played), id, Mode::correction);
  return id;
}

ActionId Draft::record_entry(Action action, ActionId after, const rules::Battle& battle,
                             const std::string& why) {
  const ActionId id = history_.newest().next();
  const Place place = history_.place_of(after).next();
  check_new(action, place, battle);

  Dice dice(*this, id);
  Resolved resolved{rules::or_throw(dice.resolve(scene(battle), action))};
  const rules::Resolution& resolution = resolved.resolution;
  resolved.duplicate_of = likely_original(history_, {id, place, author_, action, resolution});
  // A request of the moment, which must not bind a later correction.
  action.server_rolls = action.server_rolls && resolution.prompt;
  drop_turn_number(action, battle);

  const Action answers = take_answers(action);
  record(id, answers.audience, Declared{std::move(action)});
  if (place <= history_.last_place()) {
    record_placed(id, answers.audience, {after, Placed::Cause::inserted, why});
  }
  record_answers(id, answers, resolution.working);
  record_rolled(id, answers.audience, dice, resolution.working);
  record_resolved({.id = id}, answers.audience, battle, std::move(resolved));
  return id;
}

void Draft::answer(ActionId id, const rules::Fields& fields) {
  History played = history_;
  const ActionRecord& asked = changeable(id);
  if (!asked.waiting()) {
    throw Error(Error::Kind::conflict,
                to_string(id) + " is not waiting for anything; amend it to change it");
  }
  Action answers = read_answers(history_.system(), asked.action, fields);
  check_unanswered(asked, answers);
  // Which cell a secret action needs would give it away, so the cell becomes a part of the action.
  Action stated = asked.action;
  if (stated.audience.secret() && !answers.cells.empty()) {
    for (const auto& [cell, value] : std::exchange(answers.cells, {})) stated.cells[cell] = value;
    record(id, stated.audience, Amended{stated, Amended::Cause::correction, "It needed the cell"});
  }
  const Action action = with_answers(std::move(stated), answers);
  check_whole(history_.system(), action);
  check_sources(asked.action, action);

  const rules::Battle battle = history_.before(id);
  Dice dice(*this, id);
  Resolved resolved{rules::or_throw(dice.resolve(scene(battle), action))};
  resolved.duplicate_of = likely_original(
      history_, {id, history_.place_of(id), asked.author, action, resolved.resolution});
  record_answers(id, answers, resolved.resolution.working);
  record_rolled(id, action.audience, dice, resolved.resolution.working);
  record_resolved(asked, action.audience, battle, std::move(resolved));
  follow_through(std::move(played), id, Mode::answer);

  // A cell is an action of its own, so that it outlasts an undo of the one that asked for it.
  for (const auto& [cell, value] : answers.cells) declare(entering(cell, {value}, answers.why));
}

Action entering(const rules::Cell& cell, const rules::CellValue& value, const std::string& why) {
  Action action{
      .verb = std::string(name_of(rules::Verb::chart)),
      .facts = {{"name", cell.chart}, {"row", cell.row}, {"value", rules::to_string(value.value)}},
      .why = why};
  if (!cell.column.empty()) action.facts["column"] = cell.column;
  if (value.made_up) action.facts["made-up"] = "yes";
  return action;
}

Action borrowing(const rules::Cell& cell, const rules::CellValue& value) {
  Action action = entering(cell, value, "From the club's charts");
  action.borrowed = true;
  return action;
}

}  // namespace adjutant::replay
