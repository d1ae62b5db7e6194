#include "replay/history/put_right.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "rules/notation/actions.h"
#include "rules/weapons.h"

namespace adjutant::replay {
namespace {

using rules::Unit;

// The names whose counts differ, with the wanted count of each.
rules::Named<int> counts_to_set(const rules::Named<int>& now, rules::Named<int> wanted) {
  for (const auto& counter : now) wanted.try_emplace(counter.first, 0);
  std::erase_if(wanted, [&](const auto& counter) {
    const int* count = rules::find(now, counter.first);
    return (count != nullptr ? *count : 0) == counter.second;
  });
  return wanted;
}

bool same_check(rules::Check a, const rules::Check& b) {
  a.turn = b.turn;
  return a == b;
}

// Each step reads the battle afresh, since a line can do more than it says.
class Matcher {
 public:
  Matcher(const rules::System& system, const rules::Battle& now, const rules::Battle& wanted,
          const std::function<void(rules::Entry)>& enter)
      : system_(system), now_(now), wanted_(wanted), enter_(enter) {}

  void match() {
    for (std::size_t place = 0; place < wanted_.units.size(); ++place) {
      const Unit& unit = wanted_.units[place];
      if (place < now_.units.size() && &now_.units[place] == &unit) continue;
      if (now_.find(unit.id) == nullptr) muster(unit);
      if (now_.find(unit.id) != nullptr) match_unit(unit);
    }
    match_checks();
    for (const rules::Leader& leader : wanted_.leaders) match_leader(leader);
    for (const rules::Side& side : wanted_.sides) match_side(side);
  }

 private:
  void about(const char* verb, const rules::UnitId& unit, rules::Fields fields) {
    std::erase_if(fields, [](const rules::Field& field) { return field.value.empty(); });
    fields.insert(fields.begin(), {"unit", unit.text});
    enter_({verb, std::move(fields)});
  }

  void muster(const Unit& unit) {
    rules::Action action{.verb = std::string(name_of(rules::Verb::unit)),
                         .facts = *unit.traits,
                         .audience = unit.audience};
    std::erase_if(action.facts,
                  [](const auto& fact) { return rules::is_weapon_trait(fact.first); });
    action.facts.insert({{"id", unit.id.text},
                         {"side", unit.side.text},
                         {"name", unit.name},
                         {"type", unit.type},
                         {"figures", std::max(unit.figures, 1)}});
    if (unit.casualties > 0)
      action.facts["casualties"] = std::min(unit.casualties, rules::kMaxFigures);
    if (unit.status != rules::kGood && !unit.gone()) action.facts["status"] = unit.status;
    if (unit.brigade) action.facts["brigade"] = unit.brigade.text;
    enter_(rules::entry_of(system_, action));
    for (const rules::Weapon& weapon : rules::weapons_of(unit)) {
      enter_(rules::entry_of(system_, rules::arming(unit.id, weapon)));
    }
  }

  void match_unit(const Unit& unit) {
    const auto now = [&]() -> const Unit& { return now_[unit.id]; };
    if (now().figures != unit.figures) {
      about("adjust", unit.id, {{"losses", std::to_string(now().figures - unit.figures)}});
    }
    rules::Fields fields;
    if (now().casualties != unit.casualties) {
      fields.push_back({"casualties", std::to_string(unit.casualties)});
    }
    if (now().status != unit.status) fields.push_back({"status", unit.status});
    for (const auto& [name, value] : *unit.traits) {
      const rules::Value* has = rules::find(*now().traits, name);
      if (rules::is_weapon_trait(name) || (has != nullptr && *has == value)) continue;
      fields.push_back({name, rules::to_string(value)});
    }
    if (!fields.empty()) about("adjust", unit.id, std::move(fields));
    for (const auto& [name, count] : counts_to_set(now().counters, unit.counters)) {
      about("adjust", unit.id, {{"counter", name}, {"value", std::to_string(count)}});
    }
    if (unit.position && now().position != unit.position) {
      about("place", unit.id,
            {{"x", std::to_string(unit.position->x)},
             {"y", std::to_string(unit.position->y)},
             {"facing", std::to_string(unit.position->facing)}});
    }
  }

  void match_checks() {
    const auto owed_in = [](const rules::Battle& battle, const rules::Check& check) {
      return std::any_of(battle.owed.begin(), battle.owed.end(),
                         [&](const rules::Check& other) { return same_check(other, check); });
    };
    for (const rules::Check& check : rules::SharedList(now_.owed)) {
      if (owed_in(wanted_, check) || !owed_in(now_, check)) continue;
      about("waive", check.unit, {{"check", check.verb}});
    }
    for (const rules::Check& check : wanted_.owed) {
      if (owed_in(now_, check)) continue;
      about("owe", check.unit,
            {{"check", check.verb},
             {"cause", check.cause},
             {"against", check.target.text},
             {"under", check.rule}});
    }
  }

  void match_leader(const rules::Leader& leader) {
    const rules::Leader* now = now_.find(leader.id);
    if (now == nullptr || *now == leader) return;
    rules::Fields fields{{"id", leader.id.text}, {"killed", leader.killed ? "yes" : "no"}};
    if (leader.rating) fields.push_back({"rating", std::to_string(*leader.rating)});
    if (leader.commander != now->commander) {
      fields.push_back({"commander", leader.commander ? "yes" : "no"});
    }
    fields.push_back(leader.attached ? rules::Field{"attach", leader.attached.text}
                                     : rules::Field{"detach", "yes"});
    enter_({"leader", std::move(fields)});
  }

  void match_side(const rules::Side& side) {
    if (now_.find(side.id) == nullptr) return;
    const auto score = [&](int points, rules::Fields fields) {
      fields.insert(fields.begin(), {{"side", side.id.text}, {"points", std::to_string(points)}});
      enter_({"score", std::move(fields)});
    };
    if (now_[side.id].score != side.score) score(side.score - now_[side.id].score, {});
    for (const auto& [name, count] : counts_to_set(now_[side.id].counters, side.counters)) {
      score(count - now_[side.id].counter(name), {{"counter", name}});
    }
  }

  const rules::System& system_;
  const rules::Battle& now_;
  const rules::Battle& wanted_;
  const std::function<void(rules::Entry)>& enter_;
};

}  // namespace

void put_right(const rules::System& system, const rules::Battle& now, const rules::Battle& wanted,
               const std::function<void(rules::Entry)>& enter) {
  Matcher(system, now, wanted, enter).match();
}

}  // namespace adjutant::replay
