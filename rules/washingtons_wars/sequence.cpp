// The two turn sequences: initiative, whose go it is, and the one action that a unit takes.
#include <fmt/core.h>

#include "rules/error.h"
#include "rules/text.h"
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

// What the battle remembers for the turn.
constexpr const char* kWinner = "initiative";
constexpr const char* kChoice = "choice";

std::string goes_first_key(const Battle& battle) { return "first-in-" + battle.phase; }

bool in_card_phase(const Battle& battle) { return battle.phase.starts_with("phase-"); }

bool has_initiative(const Battle& battle, const Unit& unit) {
  return battle.memory.word(kWinner) == unit.side.text;
}

// WW-6: whether this phase is the unit's side's, where that is known.
std::optional<bool> owns_phase(const Battle& battle, const Unit& unit) {
  const bool acting_phase = battle.phase.starts_with("acting-");
  if (!acting_phase && !battle.phase.starts_with("reacting-")) return std::nullopt;
  if (!battle.memory.has(kChoice)) return std::nullopt;
  const bool acting = has_initiative(battle, unit) == (battle.memory.word(kChoice) == "act");
  return acting == acting_phase;
}

// WW-8: whether the unit's side has the second half of a stage.
bool goes_second(const Battle& battle, const Unit& unit, Stage stage) {
  if (stage == Stage::actions) {
    const std::string first = battle.memory.word(goes_first_key(battle));
    return !first.empty() && first != unit.side.text;
  }
  if (!battle.memory.has(kWinner)) return false;
  if (stage == Stage::naming) return has_initiative(battle, unit);
  return stage == Stage::charges && !has_initiative(battle, unit);
}

// WW-12: any one deed is an action, and so are these pairs.
bool is_one_action(const Battle& battle, Words deeds) {
  if (deeds.size() == 1) return true;
  const bool limbering = among(deeds.front(), {"limber", "unlimber"});
  if (limbering && battle.option("limbering") == "formation-change") deeds.front() = "form";
  return among(join(deeds, ","), {"move,fire", "fire,move", "form,move", "form,fire"});
}

void check_whose_go(const Battle& battle, const Unit& unit, const std::string& deed, Table& table) {
  if (uses_cards(battle)) {
    const bool fleeing = unit.status == kBroken && deed == "move";
    if (!is_active(battle, unit) && !fleeing) table.warn("WW-9", unit, "have not been activated");
  } else if (!owns_phase(battle, unit).value_or(true)) {
    table.warn("WW-6", unit, "act in the other side's phase");
  } else if (deed == "fire" && battle.phase.ends_with("-charges")) {
    table.warn("WW-6", unit, "may fire during charges only as a response");
  }
}

const Leader* army_commander(const Battle& battle, const Side& side) {
  for (const Leader& leader : battle.leaders) {
    if (leader.side == side.id && leader.commander && !leader.killed) return &leader;
  }
  return nullptr;
}

int initiative_score(const Battle& battle, const Side& side, int dice, Effects& effects,
                     Table& table) {
  Sum score{table.total("roll-" + side.id.text, dice, single_die(battle)), "the dice", "WW-5"};
  if (const Leader* commander = army_commander(battle, side)) {
    score.add(leader_rating(*commander, effects, table), commander->name + "'s rating", "WW-5");
  }
  return table.rule("score-" + side.id.text, score);
}

// WW-5
std::string roll_off(const Battle& battle, Effects& effects, Table& table) {
  const int dice = table.rule("dice", Cell{"initiative", "dice"});
  Words highest;
  int best = 0;
  for (const Side& side : battle.sides) {
    const int score = initiative_score(battle, side, dice, effects, table);
    if (highest.empty() || score > best) {
      highest.clear();
      best = score;
    }
    if (score == best) highest.push_back(side.id.text);
  }
  return highest.size() == 1 ? highest.front() : table.choose("tie", "WW-5", highest);
}

struct Initiative {};

Effects initiative(const Battle& battle, const Initiative&, Table& table) {
  if (battle.sides.size() < 2) throw Error("", "initiative needs two sides");
  if (battle.memory.has(kWinner)) table.warn("WW-5", "Initiative has been rolled this turn");

  Effects effects;
  const auto stated = table.outcome_word("winner");
  const Side& winner = battle[SideId{stated ? *stated : roll_off(battle, effects, table)}];
  effects += Remembers{{}, kWinner, winner.id.text};
  if (uses_cards(battle)) {
    table.note("WW-5", winner.name + " have the initiative");
    return effects;
  }
  const std::string choice = table.choose(kChoice, "WW-6");
  table.note("WW-6", fmt::format("{} win, and choose to {}", winner.name, choice));
  effects += Remembers{{}, kChoice, choice};
  return effects;
}

struct GoFirst {
  SideId side;
};

Effects go_first(const Battle& battle, const GoFirst& order, Table& table) {
  if (!uses_cards(battle)) table.warn("WW-8", "This game does not use the card sequence");
  if (in_card_phase(battle) && battle.memory.has(goes_first_key(battle))) {
    table.warn("WW-8", "It is already settled who goes first in this phase");
  }
  return {Remembers{{}, goes_first_key(battle), order.side.text}};
}

}  // namespace

Words card_phases_and(Words others) {
  others.insert(others.end(), {"phase-1", "phase-2", "phase-3", "phase-4"});
  return others;
}

Words phases(const Battle& battle) {
  Words all = uses_cards(battle) ? card_phases_and({"initiative", "cards"})
                                 : Words{"initiative",       "acting-charges",   "acting-actions",
                                         "reacting-charges", "reacting-actions", "melee"};
  all.insert(all.end(), {"reserve", "rally"});
  return all;
}

bool uses_cards(const Battle& battle) { return battle.option("sequence") == "cards"; }

bool is_active(const Battle& battle, const Unit& unit) {
  if (uses_cards(battle)) return unit.memory.word(kActive) == battle.phase;
  return battle.phase.ends_with("-actions") && owns_phase(battle, unit).value_or(false);
}

Effects keep_order(const Battle& battle, const Unit& unit, Stage stage, Table& table) {
  if (!in_card_phase(battle)) return {};
  const std::string reached = "reached-in-" + battle.phase;
  const int place = 2 * static_cast<int>(stage) + (goes_second(battle, unit, stage) ? 1 : 0);
  if (place < battle.memory.number(reached)) {
    table.warn("WW-8", unit, "should have gone earlier in the phase");
    return {};
  }
  // A wildcard may also be played while its side is naming units, so it closes nothing.
  if (stage == Stage::wildcards) return {};
  Effects effects{Remembers{{}, reached, place}};
  if (stage == Stage::actions && !battle.memory.has(goes_first_key(battle))) {
    effects += Remembers{{}, goes_first_key(battle), unit.side.text};
  }
  return effects;
}

Effects take_action(const Battle& battle, const Unit& unit, const std::string& deed, Table& table) {
  check_whose_go(battle, unit, deed, table);
  Words deeds = split(unit.memory.word(kDeeds), ",");
  if (deeds.size() > 2) deeds.resize(2);  // already too many
  deeds.push_back(deed);
  if (!is_one_action(battle, deeds)) {
    table.warn("WW-12", unit, "do more than one action allows: " + join(deeds, ", "));
  }
  Effects effects =
      keep_order(battle, unit, deed == "charge" ? Stage::charges : Stage::actions, table);
  effects += Remembers{unit.id, kDeeds, join(deeds, ",")};
  return effects;
}

ActionTypes sequence_actions() {
  return {
      Describe<Initiative>("initiative", "Initiative", "The commanders roll for initiative",
                           initiative)
          .cites({"WW-5", "WW-6"})
          .in_phases({"initiative"})
          .calculates(field::number("dice", "Dice for each side", 1, 10))
          .calculates(field::number("score", "A side's score", -100, 200).for_each())
          .rolls({.name = "roll", .label = "Initiative", .rolled_for = "", .family = true})
          .asks(rating_decision())
          .asks(field::side("tie", "Who wins the tie"))
          .asks(field::choice(kChoice, "The winner's choice", {"act", "react"}))
          .outcome(field::side("winner", "Winner"))
          .never_secret()
          .done(),
      Describe<GoFirst>("go-first", "Who goes first", "{side} go first in this phase", go_first)
          .cites({"WW-8"})
          .in_phases(card_phases_and({}))
          .fact(&GoFirst::side, field::side("side", "Side whose units act first"))
          .never_secret()
          .done(),
  };
}

}  // namespace adjutant::rules::washingtons_wars
