// The description of free play: how it reads a roll, and the club's own sequence.
#include <fmt/core.h>

#include "rules/among.h"
#include "rules/error.h"
#include "rules/free_play/free_play.h"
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
  return split(battle.option("phases"), ",");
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
      .unit_type = field::word("type", "Kind of unit")
                       .or_else("troops")
                       .such_as({"infantry", "cavalry", "artillery"}),
      .counters = {suggested_counter("wounds", "Wounds"), suggested_counter("fatigue", "Fatigue"),
                   suggested_counter("ammunition", "Ammunition")},
      .statuses = {"pinned", "shaken", "routed"},
      .open_names = true,
      .phases = phases,
      .options = options(),
      .actions = {attack_action()},
  };
  for (ActionType& action : test_actions()) described.actions.push_back(std::move(action));
  described.actions.push_back(roll_action());
  described.actions.push_back(decide_action());
  add_shared_verbs(described);
  return described;
}

}  // namespace adjutant::rules::free_play
