// The two turn sequences: initiative, whose go it is, and the one action that a unit takes.
#include <fmt/core.h>

#include "rules/error.h"
#include "rules/text.h"
#include "rules/washingtons_wars/washingtons_wars.h"
#include "rules/words.h"

namespace adjutant::rules::washingtons_wars {
namespace {

// What the battle remembers for the turn.
constexpr MemoKey<SideId> kWinner{"initiative"};
constexpr MemoKey<std::string> kChoice{"choice"};
// For each card phase: the side that acts first, and how far the order of play has got.
constexpr MemoFamily<SideId> kFirstIn{"first-in"};
constexpr MemoFamily<int> kReachedIn{"reached-in"};

bool in_card_phase(const Battle& battle) { return battle.phase.starts_with("phase-"); }

bool has_initiative(const Battle& battle, const Unit& unit) {
  return battle.memory[kWinner] == unit.side;
}

// WW-6: whether this phase is the unit's side's, where that is known.
std::optional<bool> owns_phase(const Battle& battle, const Unit& unit) {
  const bool acting_phase = battle.phase.starts_with("acting-");
  if (!acting_phase && !battle.phase.starts_with("reacting-")) return std::nullopt;
  if (!battle.memory.has(kChoice)) return std::nullopt;
  const bool acting = has_initiative(battle, unit) == (battle.memory[kChoice] == "act");
  return acting == acting_phase;
}

// WW-8: whether the unit's side has the second half of a stage.
bool goes_second(const Battle& battle, const Unit& unit, Stage stage) {
  if (stage == Stage::actions) {
    const SideId first = battle.memory[kFirstIn.of(battle.phase)];
    return first && first != unit.side;
  }
  if (!battle.memory.has(kWinner)) return false;
  if (stage == Stage::naming) return has_initiative(battle, unit);
  return stage == Stage::charges && !has_initiative(battle, unit);
}

// WW-12: any one part is an action, and so are these pairs.
bool is_one_action(const Battle& battle, Words parts) {
  if (parts.size() == 1) return true;
  const bool limbering = among(parts.front(), {"limber", "unlimber"});
  if (limbering && battle.option_is("limbering", "formation-change")) parts.front() = "form";
  return among(parts, std::vector<Words>{Words{"move", "fire"}, Words{"fire", "move"},
                                         Words{"form", "move"}, Words{"form", "fire"}});
}

std::optional<Objection> out_of_turn(const Battle& battle, const Unit& unit,
                                     const std::string& part) {
  if (uses_cards(battle)) {
    const bool fleeing = unit.status == kBroken && part == "move";
    if (!is_active(battle, unit) && !fleeing) return Objection{"WW-9", "have not been activated"};
  } else if (!owns_phase(battle, unit).value_or(true)) {
    return Objection{"WW-6", "act in the other side's phase"};
  } else if (part == "fire" && battle.phase.ends_with("-charges")) {
    return Objection{"WW-6", "may fire during charges only as a response"};
  }
  return std::nullopt;
}

Words parts_with(const Unit& unit, const std::string& part) {
  Words parts = unit.memory[kActionParts];
  if (parts.size() > 2) parts.resize(2);  // already too many
  parts.push_back(part);
  return parts;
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
  if (highest.size() == 1) return highest.front();
  return table.choose("tie", "WW-5", highest, "Umpire: the roll is tied. Who has the initiative?");
}

struct Initiative {};

Effects initiative(const Battle& battle, const Initiative&, Table& table) {
  if (battle.sides.size() < 2) throw Error("", "initiative needs two sides");
  if (battle.memory.has(kWinner)) table.warn("WW-5", "Initiative has been rolled this turn");

  Effects effects;
  const auto stated = table.outcome_word("winner");
  const Side& winner = battle[SideId{stated ? *stated : roll_off(battle, effects, table)}];
  effects += remember({}, kWinner, winner.id);
  if (uses_cards(battle)) {
    table.note("WW-5", winner.name + " have the initiative");
    return effects;
  }
  const std::string choice =
      table.choose("choice", "WW-6", {},
                   fmt::format("The roll goes to {}. Do they act or react?", with_article(winner)));
  table.note("WW-6", fmt::format("{} win, and choose to {}", winner.name, choice));
  effects += remember({}, kChoice, choice);
  return effects;
}

struct GoFirst {
  SideId side;
};

Effects go_first(const Battle& battle, const GoFirst& order, Table& table) {
  if (!uses_cards(battle)) table.warn("WW-8", "This game does not use the card sequence");
  if (in_card_phase(battle) && battle.memory.has(kFirstIn.of(battle.phase))) {
    table.warn("WW-8", "It is already settled who goes first in this phase");
  }
  return remember({}, kFirstIn.of(battle.phase), order.side);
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

bool uses_cards(const Battle& battle) { return battle.option_is("sequence", "cards"); }

bool is_active(const Battle& battle, const Unit& unit) {
  if (uses_cards(battle)) return unit.memory[kActive] == battle.phase;
  return battle.phase.ends_with("-actions") && owns_phase(battle, unit).value_or(false);
}

Effects keep_order(const Battle& battle, const Unit& unit, Stage stage, Table& table) {
  if (!in_card_phase(battle)) return {};
  const auto reached = kReachedIn.of(battle.phase);
  const int place = 2 * static_cast<int>(stage) + (goes_second(battle, unit, stage) ? 1 : 0);
  if (place < battle.memory[reached]) {
    table.warn("WW-8", unit, "should have gone earlier in the phase");
    return {};
  }
  // A wildcard may also be played while its side is naming units, so it closes nothing.
  if (stage == Stage::wildcards) return {};
  Effects effects{remember({}, reached, place)};
  if (stage == Stage::actions && !battle.memory.has(kFirstIn.of(battle.phase))) {
    effects += remember({}, kFirstIn.of(battle.phase), unit.side);
  }
  return effects;
}

Effects take_action(const Battle& battle, const Unit& unit, const std::string& part, Table& table) {
  const Words parts = parts_with(unit, part);
  if (table.wants_working()) {
    if (const auto objection = out_of_turn(battle, unit, part)) {
      table.warn(objection->rule, unit, objection->text);
    }
    if (!is_one_action(battle, parts)) {
      table.warn("WW-12", unit, "do more than one action allows: " + in_words(join(parts, ", ")));
    }
  }
  Effects effects =
      keep_order(battle, unit, part == "charge" ? Stage::charges : Stage::actions, table);
  effects += remember(unit.id, kActionParts, parts);
  return effects;
}

bool may_take(const Battle& battle, const Unit& unit, const std::string& part) {
  return !out_of_turn(battle, unit, part) && is_one_action(battle, parts_with(unit, part));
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
          .asks(field::choice("choice", "The winner's choice", {"act", "react"}))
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
