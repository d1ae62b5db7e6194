// Rifles, guns and machine guns.
#include <algorithm>
#include <array>

#include "rules/among.h"
#include "rules/error.h"
#include "rules/pony_wars/bases.h"
#include "rules/pony_wars/contact.h"
#include "rules/pony_wars/troops.h"
#include "rules/pony_wars/turnout.h"
#include "rules/words.h"

namespace adjutant::rules::pony_wars {
namespace {

constexpr std::array kBandNames{"short", "medium", "long"};
constexpr const char* kOutOfRange = "out-of-range";
constexpr int kMostSupported = 3;  // PW-14
constexpr int kJamTurns = 2;       // PW-13: the rest of this turn, and the next
constexpr int kOnlySixes = 1;      // as the top of a run of faces that starts at 2
// Endless extra dice have odds in fractions only if the hits that wipe the target out can be
// listed. For a larger target they need a chain, which gives them to nine places.
constexpr Figures kMostForFractions = 100;

// The stands that have had support in the unit's latest volley.
constexpr MemoKey<int> kSupported{"volley-supported"};

struct Fire {
  UnitId unit;
  UnitId target;
  std::optional<Distance> range;
  std::string cover;
  std::optional<Figures> front;
  std::optional<int> supported;
  bool flank = false;
  bool same_volley = false;
};

struct Volley {
  int hits = 0;
  bool jams = false;
  std::optional<Figures> taking_part;  // if they came to roll
};

std::string band_at(const Troops& row, Distance range) {
  for (std::size_t i = 0; i < kBandNames.size(); ++i) {
    const Band& band = row.bands.at(i);
    const bool reach_unknown = band.inches == kNone && band.hits_up_to != kNone;
    if (reach_unknown || (band.inches != kNone && range.within(band.inches))) {
      return kBandNames.at(i);
    }
  }
  return kOutOfRange;
}

// PW-9: a band with a range and no number, or a number and no range, is the umpire's to settle.
bool can_fire_in(const Battle& battle, const Unit& firer, const Band& band, Table& table) {
  if ((band.inches == kNone) == (band.hits_up_to == kNone)) return band.inches != kNone;
  const std::string ruling = battle.option("doubtful-range");
  if (ruling != "ask") return ruling == "fire";
  table.warn("PW-9", firer,
             band.inches == kNone ? "have a number for long range, but no long range"
                                  : "have a medium range, but no number for it besides a 6");
  return table.choose("may-fire", "PW-9", {}, "Umpire: may {} fire at this range?", firer.name) ==
         "yes";
}

// The band's place in the troops' row, or none if they cannot fire so far.
std::optional<std::size_t> range_band(const Battle& battle, const Fire& order, Table& table) {
  const Unit& firer = battle[order.unit];
  const bool measured = order.range && !table.stated("band");
  const std::string name = table.rule_word("band", "PW-9", [&] {
    return measured ? band_at(troops(firer), *order.range) : table.choose("band", "PW-9");
  });
  const std::size_t band =
      std::find(kBandNames.begin(), kBandNames.end(), name) - kBandNames.begin();
  if (band == kBandNames.size()) return std::nullopt;
  if (!can_fire_in(battle, firer, troops(firer).bands.at(band), table)) return std::nullopt;
  return band;
}

int supported_earlier(const Unit& firer, const Fire& order) {
  return order.same_volley ? firer.memory[kSupported] : 0;
}

// PW-14: how many of the figures fire as if a band nearer.
Figures figures_supported(const Unit& firer, const Fire& order, Figures firing, Table& table) {
  const int stands = order.supported.value_or(0);
  if (stands == 0) return 0;
  if (firer.type != "regular-foot") {
    table.warn("PW-14", firer, "are not regular foot, and gain nothing from support");
    return 0;
  }
  if (stands + supported_earlier(firer, order) > kMostSupported) {
    table.warn("PW-14", firer, "gain support for three stands at most");
  }
  const Figures base = base_size(firer, "base", table);
  const Figures figures = std::min(firing, std::min(stands, kMostSupported) * base);
  return std::min(firing, table.rule("supported", Sum{figures, "on supported stands", "PW-14"}));
}

// PW-9, PW-11. `prefix` tells the calculations of a volley's two pools apart.
Pool pool_for(const Battle& battle, const Unit& firer, const std::string& prefix, Figures figures,
              const Sum& need, Table& table) {
  const Troops& row = troops(firer);
  Pool pool;
  pool.dice = table.rule(prefix + "dice",
                         Sum{figures * row.fire_dice,
                             table.words("{} for each of {}", row.fire_dice, figures), "PW-9"});
  pool.hits = between(2, table.rule(prefix + "need", need));
  if (row.extra_die || battle.option_is("six-hits", "always")) pool.hits |= exactly(6);
  if (row.extra_die) {
    pool.extra = battle.option_is("extra-dice", "once") ? Pool::Extra::once : Pool::Extra::chain;
  }
  if (firer.type == "machine-gun") pool.fumbles = exactly(1);
  return pool;
}

Sum need_in(const Unit& firer, std::size_t band, const Table& table) {
  return {std::max(troops(firer).bands.at(band).hits_up_to, kOnlySixes),
          table.words("{} at {} range hit from 2 up to this", in_words(firer.type),
                      kBandNames.at(band)),
          "PW-9"};
}

Sum need_with_support(const Unit& firer, std::size_t band, const Table& table) {
  Sum need = need_in(firer, band, table);
  return need.add(need_in(firer, band - 1, table).total() - need.total(), "supported", "PW-14");
}

bool all_ones(const Pool& pool, const Score& score, Table& table) {  // PW-13
  if (pool.fumbles.none() || pool.dice == 0 || score.hits > 0) return false;
  if (score.fumbles) return *score.fumbles == pool.dice;
  const bool only_ones_miss = pool.hits == between(2, 6);
  return only_ones_miss || table.choose("all-ones", "PW-13") == "yes";
}

Volley roll_to_hit(const Battle& battle, const Fire& order, const Rank& rank, Table& table) {
  const Unit& firer = battle[order.unit];
  if (troops(firer).fire_dice == kNone) {
    table.bar("PW-9", firer, "have nothing to fire");
    return {};
  }
  const auto band = range_band(battle, order, table);
  if (!band) {
    table.bar("PW-9", firer, "cannot fire at that range");
    return {};
  }
  const Figures fewest = troops(firer).extra_die ? 0 : table.stated_count("hit");
  const Turnout turnout = turn_out(rank, {order.front, order.flank}, fewest);
  const Figures firing = table.rule("figures", turnout.rolling);
  if (firing == 0) table.note("PW-3", firer, "have nobody in front to fire");
  const Figures supported = *band == 0 ? 0 : figures_supported(firer, order, firing, table);

  // A volley that is all of one kind is one throw, so that a what-if on support reuses its dice.
  const bool all_supported = supported > 0 && supported == firing;
  const Pool pool =
      all_supported
          ? pool_for(battle, firer, "", firing, need_with_support(firer, *band, table), table)
          : pool_for(battle, firer, "", firing - supported, need_in(firer, *band, table), table);
  const auto roll_first = [&] {
    const Score score = pool.dice == 0 ? Score{} : table.score("hit", pool);
    return Volley{score.hits, all_ones(pool, score, table), firing + turnout.hit};
  };
  const bool two_pools = supported > 0 && !all_supported;
  if (!two_pools && battle[order.target].figures <= kMostForFractions) return roll_first();

  enum Slot { hits, jams };
  const auto first = [&](State& state, int) {
    const Volley volley = roll_first();
    state = {volley.hits, volley.jams ? 1 : 0};
  };
  const auto second = [&](State& state, int) {
    if (!two_pools) return;
    const Pool nearer = pool_for(battle, firer, "supported-", supported,
                                 need_with_support(firer, *band, table), table);
    state[hits] += table.successes("supported-hit", nearer);
  };
  const State end = table.chain({0, 0}, {{first}, {second}});
  return {end[hits], end[jams] != 0, firing + turnout.hit};
}

Effects jam(const Unit& gun, Table& table) {
  table.note("PW-13", gun, "jam, and cannot fire next turn");
  return {set_counter(gun.id, kJammed, kJamTurns)};
}

// A new volley has the whole front rank again.
Rank rank_for_volley(const Battle& battle, const Fire& order) {
  Rank rank = rank_for(battle, battle[order.unit], Bout::volley);
  if (!order.same_volley) rank.front_used = rank.flank_used = 0;
  return rank;
}

Effects spend_volley(const Unit& firer, const Fire& order, const Rank& rank,
                     std::optional<Figures> taking_part, Table& table) {
  const Facing facing{order.front, order.flank};
  if (!taking_part) {
    const Turnout turnout = turn_out(rank, facing);
    taking_part = turnout.rolling.total() + turnout.hit;
  }
  Effects effects = use_figures(firer, Bout::volley, rank, facing, *taking_part, table);
  const int supported =
      std::min(supported_earlier(firer, order) + order.supported.value_or(0), kMostSupported);
  if (supported != firer.memory[kSupported]) effects += remember(firer.id, kSupported, supported);
  return effects;
}

Effects fire(const Battle& battle, const Fire& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot fire on itself");
  const Unit& firer = battle[order.unit];
  const Unit& target = battle[order.target];
  check_will_to_fight(firer, table);
  if (firer[kJammed] > 0) table.bar("PW-13", firer, "are jammed");
  if (table.abandoned()) return {};
  const int seen_at = sight(firer, order.cover != "none").total();
  if (order.range && !order.range->within(seen_at)) {
    table.note("PW-6", target, "are seen only within {} inches", seen_at);
  }
  Effects effects{remember(firer.id, kFired)};
  if (!order.same_volley) effects += take_action(battle, firer, Activity::fire, table);

  const Rank rank = rank_for_volley(battle, order);
  Volley volley;
  std::optional<Casualties> casualties = take_outcome(battle, {&target}, table);
  if (casualties) {
    const bool told = firer.type == "machine-gun" && table.stated("all-ones");
    volley.jams = told && table.choose("all-ones", "PW-13") == "yes";
  } else {
    volley = roll_to_hit(battle, order, rank, table);
    casualties = take_hits(battle, {&target}, volley.hits, order.cover, table);
  }
  effects += std::move(casualties->effects);
  if (volley.jams) effects += jam(firer, table);
  effects += spend_volley(firer, order, rank, volley.taking_part, table);
  effects += set_in_cover(target, order.cover != "none");
  if (casualties->wipes_out) effects += release_opponents(after(battle, effects), table);
  return effects;
}

Offer offer_to_fire(const Battle& battle, const Unit& unit, const Unit* target) {
  const bool able =
      troops(unit).fire_dice != kNone && unit[kJammed] == 0 && has_will_to_fight(unit);
  if (!able || (target != nullptr && target->side == unit.side)) return {Fit::never};
  const bool mid_volley = unit.memory.has(kFired) && !rank_for(battle, unit, Bout::volley).spent();
  const bool free = may_act(battle, unit, Activity::fire) && foes_of(battle, unit).empty();
  Offer offer{free || mid_volley ? Fit::usual : Fit::seldom};
  const auto omit_unless = [&](bool applies, const char* field) {
    if (!applies) offer.omit.emplace_back(field);
  };
  omit_unless(unit.type == "regular-foot", "supported");
  omit_unless(mid_volley, "same-volley");
  omit_unless(among(unit.type, {"hostile-horse", "allied-foot"}), "may-fire");
  omit_unless(unit.type == "machine-gun", "all-ones");
  return offer;
}

}  // namespace

Effects clear_jams(const Battle& battle, Table& table) {
  Effects effects;
  for (const Unit& unit : battle.units) {
    const int turns = unit[kJammed];
    if (turns <= 0) continue;
    effects += set_counter(unit.id, kJammed, turns - 1);
    if (turns == 1 && !unit.gone()) table.note("PW-13", unit, "have cleared the jam");
  }
  return effects;
}

ActionType fire_action() {
  const std::vector<std::string> bands{kBandNames.begin(), kBandNames.end()};
  std::vector<std::string> bands_or_none = bands;
  bands_or_none.emplace_back(kOutOfRange);
  return with_casualties(
      Describe<Fire>("fire", "Fire", "{unit} fire on {target}[ at {range} inches]", fire)
          .cites({"PW-3", "PW-9", "PW-10", "PW-11", "PW-12", "PW-13", "PW-14", "PW-17"})
          .in_phases({kHostileFirePhase, kFirstActionPhase, kSecondActionPhase})
          .fact(&Fire::unit, field::actor("Firing unit"))
          .fact(&Fire::target, field::target("Target"))
          .fact(&Fire::range, field::distance("range", "Range in inches").such_as({1, 2, 3, 4, 6}))
          .fact(&Fire::cover, cover_field())
          .fact(&Fire::front, figures_field("front", "Figures in the front rank"))
          .fact(&Fire::supported,
                field::number("supported", "Stands supported", 0, kMaxFigures).such_as({0, 1, 3}))
          .fact(&Fire::flank, field::flag("flank", "Firing to a flank"))
          .fact(&Fire::same_volley, field::flag("same-volley", "Same volley, another target"))
          .asks(field::choice("band", "Range band", bands))
          .asks(field::flag("may-fire", "Umpire: may they fire at this range?"))
          .asks(field::flag("all-ones", "Was every die a 1?"))
          .calculates(field::choice("band", "Range band", bands_or_none))
          .calculates(figures_field("figures", "Figures firing"))
          .calculates(field::number("dice", "Dice", 0, kMaxDice))
          .calculates(field::number("need", "Hits from 2 up to", kOnlySixes, 6))
          .calculates(base_field("base", "Figures on the firer's bases"))
          .calculates(figures_field("supported", "Figures supported"))
          .calculates(field::number("supported-dice", "Supported dice", 0, kMaxDice))
          .calculates(field::number("supported-need", "Supported hits from 2 up to", kOnlySixes, 6))
          .rolls({"hit", "To hit", kD6})
          .rolls({"supported-hit", "Supported stands, if only some are", kD6})
          .offered(offer_to_fire)
          .done());
}

}  // namespace adjutant::rules::pony_wars
