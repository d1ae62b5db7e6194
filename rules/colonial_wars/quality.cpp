#include "rules/colonial_wars/quality.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "rules/colonial_wars/colonial_wars.h"
#include "rules/concat.h"
#include "rules/error.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::rules::colonial_wars {
namespace {

// A mix as it is written, before the number of "the rest" is known.
struct Written {
  Mix counted;
  std::optional<Die> rest;
};

// A die's place in kQualityDice, where each has two sides fewer than the last.
constexpr std::size_t rank(Die die) { return static_cast<std::size_t>(kD12.sides - die.sides) / 2; }
static_assert(rank(kQualityDice.back()) == kQualityDice.size() - 1);

std::optional<Die> die_named(std::string_view name) {
  for (std::size_t i = 0; i < kQualityDice.size(); ++i) {
    if (same_name(name, kQualityCounters.at(i).name)) return kQualityDice.at(i);
  }
  return std::nullopt;
}

Written read_mix(std::string_view text) {
  const auto refusal = [&](std::string_view problem) {
    return Error("", fmt::format("{} {}; write d10, or 2d12,6d8, or 1d12,d10 for one d12 and the "
                                 "rest d10",
                                 in_quotes(text), problem));
  };
  Written mix;
  const std::string lowered = lower(text);
  for (std::string_view rest = lowered; !rest.empty();) {
    const std::string_view piece = take_piece(rest, ",;+ ");
    if (piece.empty()) continue;
    const std::size_t d = std::min(piece.find('d'), piece.size());
    const std::optional<Die> die = die_named(piece.substr(d));
    if (!die) throw refusal("is not made of d12, d10, d8 and d6");
    if (mix.counted[*die] > 0 || mix.rest == die) throw refusal("names a die twice");
    if (d == 0) {
      if (mix.rest) throw refusal("has more than one die without a number");
      mix.rest = die;
      continue;
    }
    const int figures = whole_number(piece.substr(0, d)).value_or(0);
    if (figures < 1 || figures > kMaxNumber) throw refusal("has a bad number of figures");
    mix.counted[*die] = figures;
  }
  if (mix.counted.total() == 0 && !mix.rest) throw refusal("names no dice");
  return mix;
}

std::string tidy_mix(std::string_view text) {
  const Written mix = read_mix(text);
  std::vector<std::string> parts;
  if (mix.counted.total() > 0) parts.push_back(to_string(mix.counted));
  if (mix.rest) parts.push_back(rules::to_string(*mix.rest));
  return join(parts, ",");
}

std::string tidy_figures(std::string_view text) {
  const std::optional<int> figures = whole_number(text);
  if (!figures) return tidy_mix(text);
  if (*figures < 1 || *figures > kMaxFigures) {
    throw Error("", fmt::format("{} is not from 1 to {} figures", in_quotes(text), kMaxFigures));
  }
  return std::to_string(*figures);
}

Mix filled(const Written& mix, Figures figures) {
  const Mix named = mix.counted.best(figures);
  return named + Mix(figures - named.total(), mix.rest.value_or(mix.counted.usual_die()));
}

// The figures of `among` that are named. Naming more than there are draws a warning.
Mix named_in(const Unit& unit, const Mix& among, const Written& mix, Table& table) {
  const Mix missing = mix.counted - among;
  if (missing.total() > 0 || (mix.rest && among[*mix.rest] == 0)) {
    table.warn("CW-1", unit, "have only {} to choose from", mix_in_words(among));
  }
  return mix.counted - missing;
}

std::string step_of(std::string_view step, Die die) {
  return concat({step, "-", kQualityCounters.at(rank(die)).name});
}

// Whether `fits` holds for each roll that is stated for `step`, given the die and the number of
// dice that it is for.
template <class Test>
bool each_stated_roll(std::string_view step, const Mix& dice, const Table& table, Test fits) {
  if (!table.states_any_roll()) return true;
  const auto holds = [&](std::string_view name, Die die) {
    const Roll* roll = table.stated_roll(name);
    return roll == nullptr || fits(*roll, die, dice[die]);
  };
  return holds(step, dice.usual_die()) &&
         std::all_of(kQualityDice.begin(), kQualityDice.end(),
                     [&](Die die) { return holds(step_of(step, die), die); });
}

bool roll_is_possible(const Roll& roll, Die die, int dice) {
  const auto on_the_die = [&](const Face& face) {
    return face.value == 0 ? die == kD10 : face.value <= die.highest();
  };
  return roll.count.value_or(0) <= roll.of.value_or(dice) && (dice > 0 || roll.faces.empty()) &&
         std::all_of(roll.faces.begin(), roll.faces.end(), on_the_die);
}

}  // namespace

Figures& Mix::operator[](Die die) { return figures_.at(rank(die)); }
Figures Mix::operator[](Die die) const { return figures_.at(rank(die)); }

Figures Mix::total() const {
  Figures all = 0;
  for (const Figures figures : figures_) all += figures;
  return all;
}

bool Mix::mixed() const { return (*this)[usual_die()] != total(); }

Die Mix::best_die() const { return best(1).usual_die(); }

Die Mix::usual_die() const {
  Die usual = kD10;
  for (const Die die : kQualityDice) {
    if ((*this)[die] > (*this)[usual]) usual = die;
  }
  return usual;
}

Mix Mix::best(Figures figures) const {
  Mix taken;
  for (const Die die : kQualityDice) {
    taken[die] = std::clamp(figures, 0, (*this)[die]);
    figures -= taken[die];
  }
  return taken;
}

Mix Mix::weakest(Figures figures) const { return *this - best(total() - figures); }

Mix Mix::resized(Figures figures) const {
  return best(figures) + Mix(std::max(figures - total(), 0), usual_die());
}

Mix Mix::operator+(const Mix& more) const {
  Mix sum;
  std::transform(figures_.begin(), figures_.end(), more.figures_.begin(), sum.figures_.begin(),
                 std::plus<>{});
  return sum;
}

Mix Mix::operator-(const Mix& fewer) const {
  Mix left;
  std::transform(figures_.begin(), figures_.end(), fewer.figures_.begin(), left.figures_.begin(),
                 [](Figures had, Figures gone) { return std::max(had - gone, 0); });
  return left;
}

Mix Mix::operator&(const Mix& other) const { return *this - (*this - other); }

Mix Mix::operator*(int times) const {
  Mix product = *this;
  for (const Die die : kQualityDice) product[die] *= times;
  return product;
}

std::string to_string(const Mix& mix) {
  std::string text;
  for (const Die die : kQualityDice) {
    if (mix[die] == 0) continue;
    if (!text.empty()) text += ',';
    text += std::to_string(mix[die]);
    text += kQualityCounters.at(rank(die)).name;
  }
  return text.empty() ? "nobody" : text;
}

std::string mix_in_words(const Mix& mix) {
  std::vector<std::string> parts;
  for (const Die die : kQualityDice) {
    const std::string figure = rules::to_string(die) + " figure";
    if (mix[die] > 0) parts.push_back(counted_in_words(mix[die], figure, figure + "s"));
  }
  return parts.empty() ? "nobody" : in_a_list(parts);
}

Value to_value(const Mix& mix) { return to_string(mix); }

bool from_value(const Value& value, Mix& mix) {
  return !any_item(value, [&](std::string_view piece) {
    const std::size_t d = std::min(piece.find('d'), piece.size());
    const std::optional<Die> die = die_named(piece.substr(d));
    if (die) mix[*die] = whole_number(piece.substr(0, d)).value_or(0);
    return !die;
  });
}

FieldType mix_field(std::string_view name, std::string_view label) {
  return field::text(name, label).shaped_by(tidy_mix).such_as({"d10", "d8", "1d12,d10", "1d6,d8"});
}

FieldType figures_field(std::string_view name, std::string_view label) {
  return field::text(name, label).shaped_by(tidy_figures).such_as({"4", "2", "2d10"});
}

FieldType die_field(std::string_view name, std::string_view label) {
  return field::choice(name, label, {"d12", "d10", "d8", "d6"});
}

Mix exact_mix(std::string_view field, std::string_view text, Figures figures) {
  const Written mix = read_mix(text);
  const Figures named = mix.counted.total();
  if (named > figures || (named < figures && !mix.rest)) {
    throw Error(field, fmt::format("{} describes {}, but there should be {}", in_quotes(text),
                                   counted(named, "figure", "figures"), figures));
  }
  return filled(mix, figures);
}

Mix roster(const Unit& unit) {
  const std::string_view quality = unit.choice(trait::kQuality);
  if (quality.empty()) return {unit.figures, kD10};
  // Most units are all of one die, and a rule asks for the roster many times.
  if (const std::optional<Die> die = die_named(quality)) return {unit.figures, *die};
  return filled(read_mix(quality), unit.figures);
}

Die leaders_die(const Unit& unit) {
  const std::optional<Die> own = die_named(unit.choice(trait::kLeader));
  return own ? *own : roster(unit).best_die();
}

Mix picked(const Unit& unit, std::string_view text, Table& table) {
  const Mix all = roster(unit);
  if (const std::optional<int> figures = whole_number(text)) {
    if (*figures > unit.figures) {
      table.warn("CW-1", unit, "have only " + counted(unit.figures, "figure", "figures"));
    }
    return all.best(*figures);
  }
  const Written mix = read_mix(text);
  const Mix named = named_in(unit, all, mix, table);
  return mix.rest ? named + Mix(all[*mix.rest], *mix.rest) : named;
}

Mix chosen(const Unit& unit, const Mix& among, Figures figures, std::string_view decision,
           Table& table) {
  Mix taken;
  if (figures > 0 && table.stated(decision)) {
    const Written mix = read_mix(table.choose(decision, "CW-1"));
    taken = named_in(unit, among, mix, table).weakest(figures);
    if (mix.rest) taken[*mix.rest] = std::min(figures - taken.total(), among[*mix.rest]);
  }
  return taken + (among - taken).weakest(figures - taken.total());
}

Effects set_roster(const Unit& unit, const Mix& now) {
  // A unit that is wiped out keeps its usual die, for any figures that come back.
  const Die usual = (now.total() > 0 ? now : roster(unit)).usual_die();
  const bool mixed = now.mixed();
  const std::string quality = mixed ? to_string(now) : rules::to_string(usual);
  Effects effects;
  if (now.total() + unit.figures > 0 && quality != unit.choice(trait::kQuality)) {
    effects += set_trait(unit.id, trait::kQuality, quality);
  }
  for (const Die die : kQualityDice) {
    const Figures shown = mixed ? now[die] : 0;
    const CounterKey counter = kQualityCounters.at(rank(die));
    if (shown != unit[counter]) effects += set_counter(unit.id, counter, shown);
  }
  return effects;
}

std::string step_for(std::string_view step, const Mix& pool, Die die, const Table& table) {
  if (!pool.mixed() && !table.states_any_roll()) return std::string(step);
  std::string own = step_of(step, die);
  if (table.stated(own)) return own;
  // If a what-if spares a figure of another die, the dice as played stay with the usual one.
  const bool plain = !pool.mixed() || (table.stated(step) && die == pool.usual_die());
  return plain ? std::string(step) : own;
}

bool could_roll(std::string_view step, const Mix& dice, const Table& table) {
  return each_stated_roll(step, dice, table, roll_is_possible);
}

bool rolled_by(std::string_view step, const Mix& dice, const Table& table) {
  return each_stated_roll(step, dice, table, [](const Roll& roll, Die die, int rolling) {
    return roll_is_possible(roll, die, rolling) && std::ssize(roll.faces) <= rolling;
  });
}

std::optional<int> hits_counted(std::string_view step, const Table& table) {
  std::optional<int> hits;
  each_stated_roll(step, {}, table, [&](const Roll& roll, Die, int) {
    if (roll.count) hits = hits.value_or(0) + *roll.count;
    return true;
  });
  return hits;
}

StepType quality_step(std::string name, std::string label, std::string one, std::string many,
                      std::string rolled_for) {
  return {.name = std::move(name),
          .label = std::move(label),
          .one = std::move(one),
          .many = std::move(many),
          .rolled_for = std::move(rolled_for),
          .family = true};
}

}  // namespace adjutant::rules::colonial_wars
