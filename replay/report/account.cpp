// The sections that tell the story: turn by turn, and unit by unit.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "replay/report/sections.h"
#include "replay/timeline.h"
#include "rules/text.h"

namespace adjutant::replay::report {
namespace {

bool only_places_units(const Play& play) {
  const rules::Effects& effects = play.effects();
  return !effects.empty() &&
         std::all_of(effects.begin(), effects.end(), [](const rules::Effect& effect) {
           return std::holds_alternative<rules::Placed>(effect);
         });
}

// Setting up is told by the forces, and a bare change of turn or phase by the headings.
bool worth_telling(const Play& play, const Told& told) {
  const std::string& verb = play.action.verb;
  if (play.struck() || verb == "chart" || only_places_units(play)) return false;
  if (verb == "turn" || verb == "phase") return !told.results.empty();
  return told.turn > 0 || verb == "note" || !play.working().throws.empty();
}

Item item_for(const Play& play, const Told& told) {
  if (!play.live()) {
    const char* standing =
        play.resolved.standing == Standing::set_aside ? "Set aside:" : "No longer makes sense:";
    return {standing, told.headline, {play.resolved.reason}};
  }
  Item item{.text = told.text};
  if (used_simulated_dice(play) && item.text.find("(simulated)") == std::string::npos) {
    item.text += " (simulated)";
  }
  if (!told.results.empty()) item.details.push_back(rules::join(told.results, "; "));
  for (const rules::Remark& remark : play.working().remarks) {
    if (remark.kind != rules::Remark::Kind::note)
      item.details.push_back("Warning: " + spell(remark));
  }
  return item;
}

// A run of one kind of uneventful action, such as an advance, is told in one breath.
class Account {
 public:
  void add(const Play& play, const Told& told) {
    Item item = item_for(play, told);
    std::vector<Item>& items = turns_[told.turn].items;
    const bool uneventful = item.details.empty() && play.working().throws.empty();
    if (uneventful && !items.empty() && play.action.verb == running_verb_) {
      items.back().text += "; " + item.text;
    } else {
      items.push_back(std::move(item));
    }
    running_verb_ = uneventful ? play.action.verb : "";
  }

  std::map<rules::Turn, List> turns() && { return std::move(turns_); }

 private:
  std::map<rules::Turn, List> turns_;
  std::string running_verb_;
};

// What befell one unit, turn by turn.
using Story = std::map<rules::Turn, std::vector<std::string>>;

// "lose 5 and are shaken", or nothing if the effects left the unit's figures and status alone.
std::string what_befell(const rules::Unit& unit, const rules::Effects& effects) {
  rules::Figures left = unit.figures;
  std::string status = unit.status;
  for (const rules::Effect& effect : effects) {
    if (rules::subject(effect) != unit.id) continue;
    if (const auto* losses = std::get_if<rules::Losses>(&effect)) {
      left -= std::min(losses->figures, left);
    } else if (const auto* becomes = std::get_if<rules::Becomes>(&effect)) {
      status = becomes->status;
    }
  }
  if (left == 0 && unit.figures > 0) status = rules::kDestroyed;
  std::vector<std::string> parts;
  if (left < unit.figures) parts.push_back(fmt::format("lose {}", unit.figures - left));
  if (left > unit.figures) parts.push_back(fmt::format("regain {}", left - unit.figures));
  if (status != unit.status) {
    parts.push_back(status == rules::kGood ? "are in good order again" : "are " + status);
  }
  return rules::join(parts, " and ");
}

bool changes_any_unit(const Play& play) {
  return std::any_of(play.effects().begin(), play.effects().end(), [](const rules::Effect& effect) {
    return std::holds_alternative<rules::Losses>(effect) ||
           std::holds_alternative<rules::Becomes>(effect);
  });
}

std::map<rules::UnitId, Story> stories_of(const Line& line) {
  std::map<rules::UnitId, Story> stories;
  int told_actions = 0;
  line.walk(ActionId{1}, [&](const Play& play, const rules::Battle& before) {
    if (!changes_any_unit(play)) return true;
    const Told told = tell(line.system(), before, play);
    const rules::Value* actor = rules::find(play.action.facts, "unit");
    for (const rules::UnitId& id : told.units) {
      const rules::Unit* unit = before.find(id);
      if (unit == nullptr) continue;
      const std::string befell = what_befell(*unit, play.effects());
      if (!befell.empty()) {
        stories[id][told.turn].push_back(fmt::format("They {} ({})", befell, told.headline));
      } else if (actor != nullptr && rules::same_word(rules::spell(*actor), id.text)) {
        stories[id][told.turn].push_back(told.headline);
      }
    }
    return ++told_actions < kMaxToldActions;
  });
  return stories;
}

std::string fate_of(const rules::Unit& unit) {
  const std::string state = unit.status == rules::kGood ? "in good order" : unit.status;
  if (unit.casualties == 0) return fmt::format("ended {}, without loss.", state);
  return fmt::format("ended {}, having lost {} of {}.", state, unit.casualties,
                     unit.full_strength());
}

}  // namespace

Blocks account_section(const Line& line) {
  Account account;
  int told_actions = 0;
  walk_timeline(line, ActionId{1}, [&](const Play& play, const Told& told) {
    if (!worth_telling(play, told)) return true;
    if (++told_actions > kMaxToldActions) return false;
    account.add(play, told);
    return true;
  });
  std::map<rules::Turn, List> turns = std::move(account).turns();
  if (turns.empty()) return {};

  Blocks blocks{Heading{2, "The account"}};
  for (auto& [turn, list] : turns) {
    blocks.emplace_back(Heading{3, turn_name(turn)});
    blocks.emplace_back(std::move(list));
  }
  if (told_actions > kMaxToldActions) {
    blocks.emplace_back(Paragraph{
        fmt::format("The account and the units' stories stop at {} actions.", kMaxToldActions),
        Paragraph::Tone::notice});
  }
  return blocks;
}

Blocks stories_section(const Line& line) {
  const rules::Battle& battle = line.battle();
  if (battle.units.empty()) return {};
  std::map<rules::UnitId, Story> stories = stories_of(line);
  Blocks blocks{Heading{2, "Each unit's story"}};
  for (const rules::Side& side : battle.sides) {
    List list;
    for (const rules::Unit& unit : battle.units) {
      if (unit.side != side.id) continue;
      Item& item = list.items.emplace_back(Item{unit.name, fate_of(unit)});
      for (const auto& [turn, events] : stories[unit.id]) {
        item.details.push_back(fmt::format("{}: {}.", turn_name(turn), rules::join(events, ". ")));
      }
    }
    if (list.items.empty()) continue;
    blocks.emplace_back(Heading{3, side.name});
    blocks.emplace_back(std::move(list));
  }
  return blocks;
}

}  // namespace adjutant::replay::report
