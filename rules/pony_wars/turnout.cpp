#include "rules/pony_wars/turnout.h"

#include <algorithm>
#include <array>

#include "rules/carry_over.h"
#include "rules/pony_wars/bases.h"
#include "rules/pony_wars/troops.h"
#include "rules/words.h"

namespace adjutant::rules::pony_wars {
namespace {

struct UsedFigures {
  MemoKey<Figures> front;
  MemoKey<Figures> flank;
};
// In the order of Bout.
constexpr std::array<UsedFigures, 3> kUsed{{
    {{"volley-front"}, {"volley-flank"}},
    {{"continuing-front"}, {"continuing-flank"}},
    {{"melee-front"}, {"melee-flank"}},
}};
const UsedFigures& used_in(Bout bout) { return kUsed.at(static_cast<std::size_t>(bout)); }

// The strength with which a unit began the continuing melee, once it has been struck there.
constexpr MemoKey<Figures> kOpeningFigures{"opening-figures"};
constexpr MemoKey<Figures> kOpeningFront{"opening-front"};

bool hit_figures_never_roll(const Battle& battle) {
  return battle.option_is("hit-figures", "never-roll");
}

// PW-3: the deduction is made in steps 4, 5 and 7.
bool hit_figures_roll(const Battle& battle, const Unit& unit, Bout bout) {
  if (hit_figures_never_roll(battle)) return false;
  if (bout == Bout::volley) return camp(unit) == Camp::hostiles;
  return bout == Bout::continuing_melee ||
         striking_phase(battle, unit) == std::string_view(kClosingPhase);
}

}  // namespace

Figures Rank::unused(Figures width) const {
  return std::max(std::min(width, figures - flank_used) - front_used, 0);
}

Rank rank_for(const Battle& battle, const Unit& unit, Bout bout) {
  Rank rank{.figures = unit.figures,
            .front = front_rank(unit),
            .front_used = unit.memory[used_in(bout).front],
            .flank_used = unit.memory[used_in(bout).flank]};
  if (!hit_figures_roll(battle, unit, bout)) {
    rank.hit = figures_hit(unit);
  } else if (bout == Bout::continuing_melee && unit.memory.has(kOpeningFigures)) {
    rank.figures = unit.memory[kOpeningFigures];
    rank.front = unit.memory[kOpeningFront];
  }
  return rank;
}

bool strikes_as_it_falls(const Battle& battle, const Unit& unit) {
  const bool in_step = battle.phase == kContinuingMeleePhase || battle.phase == kStartPhase;
  return in_step && unit.status == kDestroyed && unit.memory.has(kOpeningFigures);
}

Effects keep_opening_strength(const Battle& battle, const Unit& unit) {
  if (hit_figures_never_roll(battle) || unit.gone() || unit.memory.has(kOpeningFigures)) return {};
  return {remember(unit.id, kOpeningFigures, unit.figures),
          remember(unit.id, kOpeningFront, front_rank(unit))};
}

const char* striking_phase(const Battle& battle, const Unit& unit) {
  const bool early = camp(unit) == Camp::hostiles && battle.option_is("hostile-melee", "closing");
  return early ? kClosingPhase : kMeleePhase;
}

Turnout turn_out(const Rank& rank, const Facing& facing, Figures fewest) {
  const Figures front = std::min(facing.front.value_or(rank.front), rank.figures);
  const Figures in_reach = front - (facing.front ? 0 : rank.left_behind);
  // Those that were hit are deducted once, from the first figures to roll.
  const Figures hit_among_unused = std::max(rank.hit - rank.front_used, 0);
  const Figures unused = rank.unused(in_reach);
  const bool the_rest =
      !facing.front && !facing.flank && unused > 0 && unused - hit_among_unused >= fewest;
  const Figures taking_part = the_rest ? unused : in_reach;
  const Figures hit = std::min(the_rest || facing.front ? hit_among_unused : rank.hit, taking_part);
  const Figures able = taking_part - hit;
  return {
      Sum{front, "in the front rank", "PW-10"}
          .add_if(hit > 0, -hit, "already hit", "PW-3")
          .add_if(in_reach < front, in_reach - front, "on stands that did not close", "PW-15")
          .add_if(taking_part < in_reach, taking_part - in_reach, "have rolled already", "PW-10")
          .add_if(facing.flank && able > 1, 1 - able, "only one fights to a flank", "PW-10"),
      facing.flank ? 0 : hit};
}

Effects use_figures(const Unit& unit, Bout bout, const Rank& rank, const Facing& facing,
                    Figures taking_part, Table& table) {
  const Figures used = rank.front_used + rank.flank_used;
  const Figures left =
      facing.flank ? std::max(rank.figures - used, 0)
                   : rank.unused(std::max(rank.front - rank.left_behind, facing.front.value_or(0)));
  if (used > 0 && taking_part > left && table.wants_working()) {
    table.warn("PW-10", unit, "have {} left to {}", counted_in_words(left, "figure", "figures"),
               bout == Bout::volley ? "fire in this volley" : "strike in this round");
  }
  const Figures front = rank.front_used + (facing.flank ? 0 : taking_part);
  const Figures flank = rank.flank_used + (facing.flank ? taking_part : 0);
  Effects effects;
  const auto keep = [&](const MemoKey<Figures>& key, Figures count) {
    if (count != unit.memory[key]) effects += remember(unit.id, key, std::min(count, kMaxNumber));
  };
  keep(used_in(bout).front, front);
  keep(used_in(bout).flank, flank);
  return effects;
}

Effects merge_used_figures(const Unit& from, const Unit& into) {
  Effects effects;
  for (const UsedFigures& used : kUsed) {
    for (const auto& key : {used.front, used.flank}) effects += carry_sum(from, into, key);
  }
  if (from.memory.has(kOpeningFigures) || into.memory.has(kOpeningFigures)) {
    const auto figures = [](const Unit& unit) {
      return unit.memory.get(kOpeningFigures).value_or(unit.figures);
    };
    const auto front = [](const Unit& unit) {
      return unit.memory.get(kOpeningFront).value_or(front_rank(unit));
    };
    effects += {remember(into.id, kOpeningFigures, figures(from) + figures(into)),
                remember(into.id, kOpeningFront, front(from) + front(into))};
  }
  return effects;
}

Effects split_used_figures(const Unit& parent, const Unit& detachment) {
  Effects effects;
  for (const UsedFigures& used : kUsed) {
    for (const auto& key : {used.front, used.flank}) {
      effects += divide_count(parent, detachment, key);
    }
  }
  for (const auto& key : {kOpeningFigures, kOpeningFront}) {
    effects += divide_count(parent, detachment, key);
  }
  return effects;
}

}  // namespace adjutant::rules::pony_wars
