// The description of free play: how it reads a roll, and the club's own sequence.
#include <fmt/core.h>

#include "rules/among.h"
#include "rules/error.h"
#include "rules/free_play/free_play.h"
#include "rules/presets.h"
#include "rules/text.h"

namespace adjutant::rules::free_play {
namespace {

constexpr std::size_t kMaxPhases = 32;

std::vector<RuleText> rule_texts() {
  return {
      {"FP-1", "The club names its own phases, and any action may come in any of them."},
      {"FP-2", "A roll uses the game's usual die, unless it names another."},
      {"FP-3", "A roll, with its modifier, must be at least the number needed, or at most."},
      {"FP-4", "The top face may earn another die: just once, or every time."},
      {"FP-5", "Hits remove figures or add to a counter, and may leave a status."},
      {"FP-6", "The target may roll a die for each hit, and each success cancels one."},
      {"FP-7", "A test is passed on its total, or by enough of its dice."},
      {"FP-8", "An attack may leave its target owing a morale test."},
      {"FP-9", "In an opposed roll the lower total loses, and a draw does nothing."},
      {"FP-10", "Any other roll gives a total or a count, which may be added to a counter."},
      {"FP-11", "A decision is recorded with the choices that there were."},
      {"FP-12", "A move is recorded, and never measured."},
      {"FP-13", "Ones, failures or successes may be rolled again, but no die a third time."},
      {"FP-14", "A total may be of only the highest dice, or the lowest."},
      {"FP-15", "Dice, damage and losses may be given as dice, such as 2d6 or d3+1."},
      {"FP-16", "Each hit may have to roll to wound before it is saved."},
      {"FP-17", "A hit may do several points of damage, to figures with several wounds."},
      {"FP-18", "A preset supplies whatever an action does not state."},
      {"FP-19",
       "A weapon's profile and its target's give an attack the numbers that it does not state."},
  };
}

std::string tidy_phases(std::string_view text) {
  std::vector<std::string> names;
  for (const std::string& piece : split(text, ",;")) {
    const std::string name = lower(join(split(piece, " "), "-"));
    read_value(field::word("", ""), "", name);
    if (name == kSetupPhase || name == kStartPhase) {
      throw Error("", fmt::format("every game has a {} phase: use another name", in_quotes(name)));
    }
    if (among(name, names)) {
      throw Error("", fmt::format("{} is listed twice", in_quotes(name)));
    }
    names.push_back(name);
    if (names.size() > kMaxPhases) {
      throw Error("", fmt::format("over the limit of {} phases a turn", kMaxPhases));
    }
  }
  if (names.empty()) throw Error("", "name at least one phase");
  return join(names, ",");
}

std::vector<OptionType> options() {
  return {
      {field::text("phases", "The phases of a turn, with commas between")
           .shaped_by(tidy_phases)
           .or_else("move,shoot,melee,morale")
           .such_as({"orders,move,combat", "first-player,second-player"}),
       "FP-1"},
      {die_field("The usual die").or_else("d6"), "FP-2"},
      {success_field("Rolls usually succeed on the number needed").or_else("at-least"), "FP-3"},
  };
}

std::vector<std::string> phases(const Battle& battle) {
  return list_in<std::string>(battle.option("phases"));
}

FieldType suggested_counter(std::string_view name, std::string_view label) {
  return field::number(name, label, -kMaxNumber, kMaxNumber);
}

}  // namespace

System system() {
  System described{
      .name = "free-play",
      .label = "Free play",
      .credit = "Any other game: the club brings the rules",
      .rules = rule_texts(),
      .unit_type = field::words("type", "Kind of unit")
                       .or_else("troops")
                       .such_as({"infantry", "cavalry", "artillery"}),
      .counters =
          {suggested_counter("wounds", "Wounds").counted_as("wound", "wounds"),
           suggested_counter("fatigue", "Fatigue").counted_as("fatigue point", "fatigue points"),
           suggested_counter("ammunition", "Ammunition")
               .counted_as("round of ammunition", "rounds of ammunition")},
      .statuses = {{"pinned", kUnsteady}, {"shaken", kUnsteady}, {"routed", kFleeing}},
      .open_names = true,
      .phases = phases,
      .options = options(),
      .actions = {attack_action()},
  };
  for (ActionType& action : test_actions()) described.actions.push_back(std::move(action));
  described.actions.push_back(roll_action());
  described.actions.push_back(decide_action());
  described.actions.push_back(move_action());
  add_presets(described, {{"attack", {"attack"}},
                          {"test", {"test", "morale"}},
                          {"contest", {"contest"}},
                          {"roll", {"roll"}}});
  described.actions.back().rules = {"FP-18"};
  add_weapons(described);
  add_shared_verbs(described);
  return described;
}

}  // namespace adjutant::rules::free_play
