#include "club/campaigns/army.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/history/error.h"
#include "rules/presets.h"
#include "rules/table/table.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

std::optional<GameSummary> summary_if_kept(Club& club, const std::string& game) {
  try {
    GameSummary summary = club.summary(game);
    return summary.binned ? std::nullopt : std::optional(std::move(summary));
  } catch (const replay::Error& error) {
    if (error.kind() != replay::Error::Kind::not_found) throw;
    return std::nullopt;
  }
}

// The item with this id, which is added if it is not there.
template <class Item, class IdOf>
Item& entry_with(std::vector<Item>& items, const std::string& id, IdOf id_of) {
  const auto found = std::find_if(items.begin(), items.end(), [&](const Item& item) {
    return rules::same_word(id_of(item), id);
  });
  return found != items.end() ? *found : items.emplace_back();
}

// In the order of the roster. Formations and the like are taken from these, not from the battle's
// end.
std::vector<rules::Unit> units_as_they_joined(const replay::History& history) {
  std::vector<rules::Unit> units;
  const auto note_new = [&](replay::Place, const rules::Battle& battle) {
    while (units.size() < battle.units.size()) units.push_back(battle.units[units.size()]);
    return units.size() < history.battle().units.size();
  };
  history.walk_battle(replay::kFirstPlace, note_new);
  note_new({}, history.battle());
  return units;
}

// A destroyed unit has lost whatever figures it still shows. The rules are asked to take them off,
// so that a trait such as a mix of qualities follows.
rules::Unit as_it_ended(const replay::History& history, const rules::UnitId& id) {
  const rules::Battle& battle = history.battle();
  const rules::Unit& unit = battle[id];
  if (unit.status != rules::kDestroyed || unit.figures == 0) return unit;
  const rules::Action lose_all{.verb = std::string(name_of(rules::Verb::adjust)),
                               .facts = {{"unit", id.text}, {"losses", unit.figures}}};
  const rules::Scene scene{history.system(), battle, history.first_cells()};
  rules::Effects effects = rules::if_valid(rules::TapedTable().resolve(scene, lose_all))
                               .value_or(rules::Resolution{})
                               .effects;
  effects += rules::Losses{id, unit.figures};  // in case the rules wait for a decision
  return rules::after(battle, effects)[id];
}

// If a correction has taken casualties away, the last dice are left over.
Service service_of(const rules::Unit& unit, const CampaignGame& game, bool may_roll) {
  Service service{.game = game.id,
                  .began = unit.full_strength(),
                  .lost = unit.casualties,
                  .status = unit.status};
  for (const RecoveryRoll& roll : game.rolls) {
    if (!rules::same_word(roll.unit, unit.id.text)) continue;
    for (const int face : roll.faces) {
      if (std::ssize(service.faces) >= service.lost) break;
      service.faces.push_back(face);
      if (face >= roll.rule.need) ++service.recovered;
    }
  }
  if (may_roll) service.unrolled = service.lost - static_cast<int>(service.faces.size());
  for (const Honour& honour : game.honours) {
    if (rules::same_word(honour.unit, unit.id.text)) service.honours.push_back(honour.text);
  }
  return service;
}

void take_in(Army& army, const CampaignGame& game, const replay::History& history, bool may_roll) {
  const rules::Battle& battle = history.battle();
  const auto own_id = [](const auto& item) { return item.id.text; };
  for (const rules::Side& side : battle.sides) entry_with(army.sides, side.id.text, own_id) = side;
  for (const rules::Brigade& brigade : battle.brigades) {
    entry_with(army.brigades, brigade.id.text, own_id) = brigade;
  }
  for (const rules::Leader& leader : battle.leaders) {
    entry_with(army.leaders, leader.id.text,
               [](const Officer& one) { return one.leader.id.text; }) = {leader, game.id};
  }
  for (const rules::Unit& joined : units_as_they_joined(history)) {
    const rules::Unit ended = as_it_ended(history, joined.id);
    Veteran& veteran =
        entry_with(army.units, ended.id.text, [](const Veteran& one) { return one.ended.id.text; });
    veteran.joined = joined;
    veteran.ended = ended;
    veteran.service.push_back(service_of(ended, game, may_roll));
  }
  army.options = *battle.options;
  army.presets = rules::presets_in(battle);
}

// Calls `differs` with each member whose count differs, and both counts.
template <class Differs>
void compare_members(const std::vector<Carried::Member>& then,
                     const std::vector<Carried::Member>& now, Differs differs) {
  const auto figures_in = [](const std::vector<Carried::Member>& members, const std::string& id) {
    const auto found =
        std::find_if(members.begin(), members.end(), [&](const auto& one) { return one.id == id; });
    return found != members.end() ? found->figures : 0;
  };
  for (const Carried::Member& member : then) {
    const int figures = figures_in(now, member.id);
    if (figures != member.figures) differs(member, member.figures, figures);
  }
  for (const Carried::Member& member : now) {
    if (figures_in(then, member.id) == 0) differs(member, 0, member.figures);
  }
}

std::vector<std::string> notices_of(const Carried& then, const Carried& now,
                                    const rules::Battle& in_sight) {
  std::vector<std::string> notices;
  compare_members(then.units, now.units, [&](const Carried::Member& unit, int given, int due) {
    // It has been taken out of the set-up or hidden, and nobody may learn which.
    if (given > 0 && in_sight.find(rules::UnitId{unit.id}) == nullptr) return;
    notices.push_back(
        fmt::format("{} came to this game with {}, but the earlier games now leave them {}.",
                    unit.name, rules::counted(given, "figure", "figures"), due));
  });
  compare_members(then.leaders, now.leaders, [&](const Carried::Member& leader, int given, int) {
    notices.push_back(leader.name +
                      (given > 0
                           ? " came to this game, but no longer survives the earlier ones."
                           : " did not come to this game, but now survives the earlier ones."));
  });
  return notices;
}

}  // namespace

Carried Army::carried() const {
  Carried all;
  for (const Veteran& unit : units) {
    if (unit.figures() > 0)
      all.units.push_back({unit.ended.id.text, unit.ended.name, unit.figures()});
  }
  for (const Officer& officer : leaders) {
    if (!officer.leader.killed)
      all.leaders.push_back({officer.leader.id.text, officer.leader.name});
  }
  return all;
}

Army army_of(Club& club, const Campaign& campaign, const std::string& before) {
  Army army;
  std::string first_in_doubt;
  for (const CampaignGame& game : campaign.games) {
    if (game.id == before) break;
    const std::optional<GameSummary> summary = summary_if_kept(club, game.id);
    if (!summary) continue;
    const HistoryPtr history = club.history({game.id, summary->line}, replay::Reader{});
    Engagement engagement{.game = *summary, .doubted_since = first_in_doubt};
    // With no earlier game left, there is nothing that its set-up could disagree with.
    if (game.carried && !army.games.empty())
      engagement.notices = notices_of(*game.carried, army.carried(), history->battle());
    if (first_in_doubt.empty() && !engagement.notices.empty()) first_in_doubt = game.id;
    army.games.push_back(std::move(engagement));
    take_in(army, game, *history, summary->ended && campaign.recovery.need > 0);
  }
  return army;
}

std::string recovery_in_words(const RecoveryRule& rule) {
  if (rule.need == 0) return "";
  return fmt::format("on {}{} on a d{}", rule.need, rule.need < rule.die ? " or more" : "",
                     rule.die);
}

}  // namespace adjutant::club
