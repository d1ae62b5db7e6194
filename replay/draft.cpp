// The changes that people make to a line.
#include "replay/draft.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "replay/error.h"
#include "replay/rerun.h"
#include "rules/error.h"
#include "rules/secrets.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using rules::Action;

std::string checked_text(const char* name, const std::string& text) {
  return rules::spell(rules::read_value(rules::field::text("", ""), name, text));
}

// An action that is built up in pieces has the limits of one that is entered whole. Past them, the
// game's export could not be imported.
void check_whole(const rules::System& system, const Action& action) {
  rules::read_action(system, rules::entry_of(system, action));
}

std::vector<rules::Face> server_faces(const Action& action, const std::string& step) {
  const rules::Roll* roll = rules::find(action.rolls, step);
  std::vector<rules::Face> faces = roll != nullptr ? roll->faces : std::vector<rules::Face>{};
  std::erase_if(faces,
                [](const rules::Face& face) { return face.source != rules::Source::server; });
  return faces;
}

// The answers alone, as an action with the facts of the one that they answer.
Action read_answers(const rules::System& system, const Action& action,
                    const rules::Fields& fields) {
  if (fields.empty()) throw rules::Error("", "no answer is given");
  const Action bare{.verb = action.verb, .facts = action.facts};
  Action answers = rules::changed(system, bare, fields);
  if (answers.facts != action.facts || !answers.options.empty() || !answers.label.empty() ||
      answers.audience.secret() || answers.dispute) {
    throw rules::Error("",
                       "an answer is dice, a decision, a ruling, an outcome or a chart cell; "
                       "amend the action to change anything else");
  }
  if (action.audience.secret() && !answers.cells.empty()) {
    throw rules::Error(
        "",
        "everyone sees a chart cell entered, which would give this secret away; "
        "state the outcome or a ruling instead, or enter the cell openly with chart");
  }
  answers.audience = action.audience;
  return answers;
}

// Two scribes may answer the same prompt. The second must not quietly add to the first, or undo it.
void check_unanswered(const Play& play, const Action& answers) {
  const auto taken = [&](const std::string& field) {
    throw Error(
        Error::Kind::conflict,
        fmt::format("{} already has {}; amend the action to change it", spell(play.id), field));
  };
  for (const auto& [step, roll] : answers.rolls) {
    const rules::Roll* known = rules::find(play.action.rolls, step);
    if (known == nullptr || (known->faces.empty() && !known->count && !known->total)) continue;
    if (play.resolution().prompt.value().field != step || roll.count || roll.total) taken(step);
  }
  for (const auto& entry : answers.decisions) {
    if (play.action.decisions.contains(entry.first)) taken(entry.first);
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

// Dice that a what-if supposes were never rolled, and must not pass for ones that were.
void mark_supposed(Action& action, const Action& played) {
  for (auto& [step, roll] : action.rolls) {
    const rules::Roll* real = rules::find(played.rolls, step);
    if (real != nullptr && *real == roll) continue;
    for (rules::Face& face : roll.faces) face.source = rules::Source::simulated;
    if (roll.count || roll.total) roll.source = rules::Source::simulated;
  }
}

// Overrules the first value that is no longer as it was played. Says whether there was one.
bool overrule_next(Action& action, const rules::Working& now, const rules::Working& played) {
  const auto differs = [&](const rules::Calculation& old) {
    const rules::Calculation* fresh = rules::find_named(now.calculations, old.name);
    return !action.rulings.contains(old.name) && (fresh == nullptr || fresh->value != old.value);
  };
  const auto old = std::find_if(played.calculations.begin(), played.calculations.end(), differs);
  if (old == played.calculations.end()) return false;
  action.rulings[old->name] = old->value;
  return true;
}

}  // namespace

Draft::Draft(Opened opened) {
  record({}, {}, std::move(opened));
  fold_in();
}

Draft::Draft(Line line, ServerDice server_dice)
    : line_(std::move(line)), server_dice_(std::move(server_dice)) {}

void Draft::sign(std::string author, journal::Time time) {
  author_ = std::move(author);
  time_ = time;
}

const Play& Draft::changeable(ActionId id) const {
  const Play& play = line_[id];
  if (!play.seen) throw Error(Error::Kind::forbidden, spell(id) + " is secret");
  if (play.struck()) {
    throw Error(Error::Kind::conflict,
                fmt::format("{} has been {}", spell(id), spell(play.resolved.standing)));
  }
  return play;
}

void Draft::check_label(const Action& action, ActionId id) const {
  const ActionId holder = line_.labelled(action.label);
  if (!holder || holder == id || line_[holder].struck()) return;
  throw rules::Error(
      "as", fmt::format("{} already labels {}", rules::in_quotes(action.label), spell(holder)));
}

void Draft::check_sources(const Action& before, const Action& after) const {
  if (!server_dice_) return;
  for (const auto& [step, roll] : after.rolls) {
    const std::vector<rules::Face> claimed = server_faces(after, step);
    const bool counted = (roll.count || roll.total) && roll.source == rules::Source::server;
    const rules::Roll* known = rules::find(before.rolls, step);
    if ((known != nullptr && *known == roll) ||
        (!counted && (claimed.empty() || claimed == server_faces(before, step)))) {
      continue;
    }
    throw rules::Error(step + ".source",
                       "only the server gives the server's dice: leave the faces out "
                       "for it to roll them, or give their source as table");
  }
}

ActionId Draft::declare(Action action) {
  const Play play{.id = line_.last().next()};
  const rules::Battle& battle = line_.battle();
  check_label(action, play.id);
  check_sources({}, action);
  action.audience = rules::audience_for(action, line_.system().action(action.verb), battle);
  if (action.audience.secret() && !action.label.empty()) {
    throw rules::Error(
        "as", "an action by a hidden unit has no label, since labels are known to everyone");
  }

  Dice dice(*this, play);
  rules::Resolution resolution = dice.resolve(scene(battle), action);
  // These two were requests of the moment, and must not bind a later correction.
  action.server_rolls = action.server_rolls && resolution.prompt;
  if (action.verb == "turn") action.facts.erase("number");

  const Action answers = take_answers(action);
  record(play.id, answers.audience, Declared{std::move(action)});
  record_answers(play.id, answers, resolution.working);
  resolve_anew(play, answers, battle, dice, std::move(resolution));
  follow_through(play.id, Mode::answer);
  return play.id;
}

void Draft::answer(ActionId id, const rules::Fields& fields) {
  const Play play = changeable(id);
  if (!play.waiting()) {
    throw Error(Error::Kind::conflict,
                spell(id) + " is not waiting for anything; amend it to change it");
  }
  const Action answers = read_answers(line_.system(), play.action, fields);
  check_unanswered(play, answers);
  const Action action = with_answers(play.action, answers);
  check_whole(line_.system(), action);
  check_sources(play.action, action);

  const rules::Battle battle = line_.before(id);
  Dice dice(*this, play);
  rules::Resolution resolution = dice.resolve(scene(battle), action);
  record_answers(id, answers, resolution.working);
  resolve_anew(play, action, battle, dice, std::move(resolution));
  follow_through(id, Mode::answer);

  // A cell is an action of its own, so that it outlasts an undo of the one that asked for it.
  for (const auto& [cell, value] : answers.cells) declare(entering(cell, {value}, answers.why));
}

void Draft::amend(ActionId id, const rules::Fields& changes, const std::string& why) {
  if (changes.empty()) throw rules::Error("set", "say what to change");
  const Action& action = changeable(id).action;
  Action revised = rules::changed(line_.system(), action, changes);
  check_sources(action, revised);
  if (revised.why.empty() && revised.rulings != action.rulings)
    revised.why = checked_text("why", why);
  revise(id, {std::move(revised), Amended::Cause::correction, why});
}

void Draft::accept(ActionId id, const std::string& why) {
  const Play& play = changeable(id);
  if (!play.resolved.flagged_by) return;
  if (play.waiting()) {
    throw Error(Error::Kind::conflict,
                spell(id) + " has no new result yet; answer it, or keep it as played");
  }
  if (!play.live()) {
    throw Error(Error::Kind::conflict,
                fmt::format("{} makes no sense now ({}); amend it or retract it", spell(id),
                            play.resolved.reason));
  }
  revise(id, {play.action, Amended::Cause::correction, why});
}

void Draft::keep_as_played(ActionId id, const std::string& why) {
  const Play& play = changeable(id);
  if (!play.as_played) throw Error(Error::Kind::conflict, spell(id) + " is not flagged");
  // An adjustment already says what was on the table, and no ruling may change that.
  if (play.action.verb == "adjust") return accept(id, why);
  const rules::Battle battle = line_.before(id);
  Action kept = play.action;
  rules::Resolution now;
  do {
    try {
      now = rules::TapedTable().resolve(scene(battle), kept);
    } catch (const rules::Error&) {
      now = {.prompt = rules::Prompt{}};  // a ruling may yet make sense of it
    }
  } while (!same_result(now, *play.as_played) &&
           overrule_next(kept, now.working, play.as_played->working));
  if (now.prompt) {
    throw Error(Error::Kind::conflict,
                fmt::format("no ruling makes {} come out as it was played; amend it, or retract it "
                            "and adjust the units",
                            spell(id)));
  }
  if (kept.rulings != play.action.rulings) kept.why = why.empty() ? "Kept as played" : why;
  revise(id, {std::move(kept), Amended::Cause::kept_as_played, why});
}

void Draft::revise(ActionId id, Amended amended) {
  const Play play = line_[id];
  const Action action = amended.revised;
  checked_text("why", amended.why);
  check_whole(line_.system(), action);
  check_label(action, id);
  if (action.audience != play.action.audience) {
    throw rules::Error("secret",
                       "who knows of an action cannot be amended; reveal it, or retract it");
  }
  const rules::Battle battle = line_.before(id);
  Dice dice(*this, play);
  rules::Resolution resolution = dice.resolve(scene(battle), action);
  record(id, action.audience, std::move(amended));
  resolve_anew(play, action, battle, dice, std::move(resolution));
  follow_through(id, Mode::correction);
}

void Draft::retract(ActionId id, const std::string& why) {
  if (line_[id].seen && line_[id].resolved.standing == Standing::retracted) return;
  const Play& play = changeable(id);
  // Those who saw only its effects are told that it is undone, but not why.
  for (const rules::Audience& audience : play.told) {
    if (!audience.sees(play.action.audience)) record(id, audience, Retracted{});
  }
  record(id, play.action.audience, Retracted{checked_text("why", why)});
  follow_through(id, Mode::correction);
}

void Draft::reveal(ActionId id) {
  const Play play = changeable(id);
  if (!play.action.audience.secret()) return;
  Action action = play.action;
  action.audience = {};
  const rules::Battle battle = line_.before(id);
  if (action.verb == "unit" ||
      rules::audience_for(action, line_.system().action(action.verb), battle).secret()) {
    throw Error(Error::Kind::conflict,
                spell(id) + " is about a hidden unit; the reveal action brings that into view");
  }
  Dice dice(*this, play);
  rules::Resolution resolution = dice.resolve(scene(battle), action);
  record(id, {}, Revealed{action});
  resolve_anew(play, action, battle, dice, std::move(resolution));
  follow_through(id, Mode::correction);
}

void Draft::dispute(ActionId id, const DisputeUpdate& update) {
  const Action& action = changeable(id).action;
  rules::Dispute dispute = action.dispute.value_or(rules::Dispute{.claim = "Disputed"});
  if (update.claim && !update.claim->empty()) dispute.claim = checked_text("claim", *update.claim);
  if (update.what_if) dispute.what_if = checked_text("what_if", *update.what_if);
  if (update.decision) dispute.decision = checked_text("decision", *update.decision);
  if (dispute == action.dispute) return;
  Action disputed = action;
  disputed.dispute = dispute;
  check_whole(line_.system(), disputed);
  record(id, action.audience, Noted{std::move(dispute)});
  fold_in();
}

void Draft::fork(const WhatIf& what_if) {
  if (!what_if.at && !what_if.changes.empty())
    throw rules::Error("at", "say which action to change");
  const bool secret = what_if.at && changeable(what_if.at).action.audience.secret();
  const rules::Charts cells = what_if.stop ? line_.first_cells() : rules::Charts{};
  seed_ = what_if.seed;
  if (secret) record(what_if.at, {}, Forked{{}, what_if.stop, what_if.seed});
  record(what_if.at, secret ? line_[what_if.at].action.audience : rules::Audience{},
         Forked{what_if.changes, what_if.stop, what_if.seed});
  fold_in();
  keep_cells(cells);
  if (!what_if.changes.empty()) {
    fork_action(what_if);
    follow_through(what_if.at, Mode::what_if);
  } else if (seed_ && !line_.waiting().empty()) {
    const ActionId first = *line_.waiting().begin();
    rerun(first, line_.before(first), {}, Mode::what_if);
    fold_in();
  }
  seed_.reset();
}

// A cell that filled a gap holds for the whole game, even if its action has been left behind.
void Draft::keep_cells(const rules::Charts& cells) {
  const rules::Battle& battle = line_.battle();
  for (const auto& [cell, value] : cells) {
    if (line_.first_cells().contains(cell) || line_.system().published(cell, battle) != nullptr)
      continue;
    const Play play{.id = line_.last().next()};
    record(play.id, {}, Declared{entering(cell, value, "")});
    record_resolved(play, {}, battle, {{.effects = {rules::CellSet{cell, value}}}});
    fold_in();
  }
  changed_cells_.clear();
}

void Draft::fork_action(const WhatIf& what_if) {
  Play play = line_[what_if.at];
  play.resolved.resolution.prompt.reset();  // so that a seed covers the dice it was waiting for
  Action supposed = rules::changed(line_.system(), play.action, what_if.changes);
  check_label(supposed, play.id);
  if (supposed.audience != play.action.audience) {
    throw rules::Error("secret", "a what-if cannot change who knows of an action");
  }
  mark_supposed(supposed, play.action);

  // A count that the what-if itself supposes is a count of the new pool.
  rules::Working played = play.working();
  std::erase_if(played.throws, [&](const rules::Throw& thrown) {
    const rules::Roll* now = rules::find(supposed.rolls, thrown.step);
    const rules::Roll* then = rules::find(play.action.rolls, thrown.step);
    return now == nullptr || then == nullptr || *now != *then;
  });
  const rules::Battle battle = line_.before(play.id);
  supposed = without_other_dice(scene(battle), supposed, played).value_or(supposed);
  const Action pinned = with_counts_pinned(supposed, played);

  Dice dice(*this, play);
  rules::Resolution resolution = dice.resolve(scene(battle), pinned);
  const Action& action = recounted(resolution.working) || resolution.prompt ? pinned : supposed;
  record(play.id, action.audience, Amended{action, Amended::Cause::what_if});
  resolve_anew(play, action, battle, dice, std::move(resolution));
}

Action entering(const rules::Cell& cell, const rules::CellValue& value, const std::string& why) {
  Action action{
      .verb = "chart",
      .facts = {{"name", cell.chart}, {"row", cell.row}, {"value", rules::spell(value.value)}},
      .why = why};
  if (!cell.column.empty()) action.facts["column"] = cell.column;
  if (value.made_up) action.facts["made-up"] = "yes";
  return action;
}

}  // namespace adjutant::replay
