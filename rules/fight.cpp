#include "rules/fight.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "rules/among.h"
#include "rules/error.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::rules {
namespace {

// A longer run of possible shares is asked for as a number, not offered as choices.
constexpr int kMostShareChoices = 20;

std::vector<const Unit*> party_led_by(const Battle& battle, const UnitId& first,
                                      const std::vector<UnitId>& others) {
  std::vector<const Unit*> party{&battle[first]};
  for (const UnitId& id : others) {
    if (!among(&battle[id], party)) party.push_back(&battle[id]);
  }
  return party;
}

std::string share_decision(const Unit& unit) { return "losses-" + unit.id.text; }

int ask_share(const Unit& unit, Bounds possible, std::string_view question, RuleId rule,
              Table& table) {
  std::vector<std::string> choices;
  if (possible.high - possible.low < kMostShareChoices) {
    for (int share = possible.low; share <= possible.high; ++share) {
      choices.push_back(std::to_string(share));
    }
  }
  return whole_number(table.choose(share_decision(unit), rule, std::move(choices), question))
      .value_or(0);
}

}  // namespace

namespace field {

FieldType allies(Text label) { return units("with", label, FieldType::Role::ally); }
FieldType enemies(Text label) { return units("against", label, FieldType::Role::enemy); }
FieldType share(Text label) { return number("losses", label, 0, kMaxFigures).for_each(); }

}  // namespace field

Parties parties_in(const Battle& battle, const UnitId& unit, const std::vector<UnitId>& with,
                   const UnitId& target, const std::vector<UnitId>& against) {
  Parties parties{party_led_by(battle, unit, with), party_led_by(battle, target, against)};
  for (const Unit* own : parties.own) {
    if (!among(own, parties.enemy)) continue;
    const char* named_twice = own->id != target ? "against" : own->id != unit ? "with" : "target";
    throw Error(named_twice, "a unit cannot fight itself");
  }
  return parties;
}

std::string names_of(const std::vector<const Unit*>& units) {
  std::vector<std::string> all;
  all.reserve(units.size());
  for (const Unit* unit : units) all.push_back(unit->name);
  return in_a_list(std::move(all));
}

std::vector<int> share_out(const std::vector<Sharer>& sharers, int total, RuleId rule, Table& table,
                           std::string_view one, std::string_view many) {
  if (sharers.size() == 1) return {std::min(total, sharers.front().most)};

  // Stated shares are taken first, so that the owner may state any unit's and leave the last.
  const auto is_stated = [&](std::size_t i) {
    return table.stated(share_decision(*sharers[i].unit));
  };
  std::vector<std::size_t> order(sharers.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(), is_stated);

  int room = 0;
  for (const Sharer& sharer : sharers) room += sharer.most;
  int left = std::min(total, room);
  std::vector<int> shares(sharers.size());
  for (const std::size_t i : order) {
    const Unit& unit = *sharers[i].unit;
    room -= sharers[i].most;
    const Bounds possible{std::max(left - room, 0), std::min(left, sharers[i].most)};
    int wanted = possible.low;
    if (possible.low < possible.high || is_stated(i)) {
      const std::string question = fmt::format("With {} to share out, how many do {} take?",
                                               counted_in_words(left, one, many), unit.name);
      wanted = ask_share(unit, possible, question, rule, table);
    }
    shares[i] = std::clamp(wanted, possible.low, possible.high);
    if (shares[i] != wanted) {
      table.warn(rule, unit, "take {}, not {}, so that the shares add up",
                 counted_in_words(shares[i], one, many), wanted);
    }
    left -= shares[i];
  }
  return shares;
}

}  // namespace adjutant::rules
