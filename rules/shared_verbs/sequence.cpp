// The course of a game: its turns and phases, its end, and remarks along the way.
#include <fmt/core.h>

#include <algorithm>

#include "rules/error.h"
#include "rules/shared_verbs/shared_verbs.h"
#include "rules/table/table.h"
#include "rules/text.h"
#include "rules/victory.h"
#include "rules/words.h"

namespace adjutant::rules {
namespace {

void remind_of_checks(const Battle& battle, Table& table) {
  if (!table.wants_working()) return;
  for (const Check& check : battle.owed) {
    // Once is enough: an older check stays on the list of what is owed.
    if (check.turn != battle.turn) continue;
    table.warn(check.rule, battle[check.unit], "still owe {} ({})",
               owed_in_words(table.system(), check), cause_in_words(battle, check));
  }
}

struct NextTurn {
  std::optional<Turn> number;
};

Effects next_turn(const Battle& battle, const NextTurn& order, Table& table) {
  const Turn first = battle.turn == 0 ? order.number.value_or(1) : 1;
  if (first > kMaxFirstTurn) {
    throw Error("number", fmt::format("logging can start at any turn up to {}", kMaxFirstTurn));
  }
  // Two scribes who both start turn 3 must not start turn 4.
  if (battle.turn > 0 && order.number && *order.number != battle.turn + 1) {
    throw Error("number", fmt::format("the next turn is {}", battle.turn + 1));
  }
  if (battle.result) table.warn("", "The game has ended");
  remind_of_checks(battle, table);
  return {TurnBegins{first}};
}

struct NextPhase {
  std::optional<std::string> name;
};

Effects next_phase(const Battle& battle, const NextPhase& order, Table& table) {
  const System& system = table.system();
  const std::vector<std::string> phases = system.phases(battle);
  if (battle.turn == 0) throw Error("", "a phase needs a turn: start one with `turn`");
  const auto now = std::find(phases.begin(), phases.end(), battle.phase);
  const auto due = now == phases.end() ? phases.begin() : now + 1;
  if (!order.name) {
    if (due == phases.end()) {
      throw Error("", "this turn has no more phases: start the next with `turn`");
    }
    return {PhaseBegins{*due}};
  }
  const auto named = std::find(phases.begin(), phases.end(), lower(*order.name));
  if (named == phases.end()) throw Error("name", unknown("phase", *order.name, phases));
  if (named + 1 < due && !system.sequence_rule.empty()) {
    table.warn(system.sequence_rule, fmt::format("The {} phase comes before the {} phase",
                                                 in_words(*named), in_words(battle.phase)));
  }
  return {PhaseBegins{*named}};
}

struct End {
  std::optional<SideId> winner;
  std::optional<std::string> result;
};

Effects end(const Battle& battle, const End& order, Table& table) {
  remind_of_checks(battle, table);
  const SideId leader = leading(battle);
  if (battle.terms && !order.winner) {
    table.note("", leader ? "By the terms, victory goes to " + battle[leader].name
                          : "By the terms, it is a draw");
  } else if (leader && order.winner != leader) {
    table.warn("", "By the terms, victory would go to " + battle[leader].name);
  }
  return {Ends{Result{order.winner.value_or(leader), order.result.value_or("")}}};
}

struct Resume {};

Effects resume(const Battle&, const Resume&, Table&) { return {Ends{}}; }

struct Note {
  std::string text;
  std::optional<UnitId> unit;
};

Effects note(const Battle&, const Note&, Table&) { return {}; }

}  // namespace

ActionTypes sequence_verbs() {
  return {
      Describe<NextTurn>("turn", "Next turn", "New turn", next_turn)
          .fact(&NextTurn::number, field::number("number", "The turn expected", 1, kMaxNumber))
          .sees_hidden_units()
          .never_secret()
          .done(),
      Describe<NextPhase>("phase", "Next phase", "New phase", next_phase)
          .fact(&NextPhase::name, field::word("name", "Phase, if not the next"))
          .sees_hidden_units()
          .never_secret()
          .done(),
      Describe<End>("end", "End the game", "The game ends[: {winner} win][. {result}]", end)
          .fact(&End::winner, field::side("winner", "Winner, if any"))
          .fact(&End::result, field::text("result", "Result"))
          .sees_hidden_units()
          .umpire_only()
          .never_secret()
          .done(),
      Describe<Resume>("resume", "Resume the game", "Play resumes", resume)
          .umpire_only()
          .never_secret()
          .done(),
      Describe<Note>("note", "Note", "Note[ on {unit}]: {text}", note)
          .fact(&Note::text, field::text("text", "Text"))
          .fact(&Note::unit, field::unit("unit", "About this unit", FieldType::Role::any))
          .done(),
  };
}

}  // namespace adjutant::rules
