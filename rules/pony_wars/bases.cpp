#include "rules/pony_wars/bases.h"

#include <algorithm>

#include "rules/concat.h"
#include "rules/error.h"
#include "rules/fight.h"
#include "rules/pony_wars/troops.h"
#include "rules/text.h"

namespace adjutant::rules::pony_wars {
namespace {

// The hits that a unit has taken this turn, before its cover cancelled any.
constexpr MemoKey<int> kHitsInLightCover{"hits-in-light-cover"};
constexpr MemoKey<int> kHitsInHeavyCover{"hits-in-heavy-cover"};

// The figures that go when hits, too few to kill them all, are dealt in turn to a rank's bases.
// A short base is dealt to last.
Figures dealt_round(int hits, Figures rank, Figures base) {
  const int full_bases = rank / base;
  const Figures short_base = rank % base;
  const int on_short_base = std::min(short_base, hits / (full_bases + 1));
  const int full_bases_gone = std::max(0, hits - on_short_base - (base - 1) * full_bases);
  return full_bases_gone * base + (on_short_base == short_base ? short_base : 0);
}

// Hits reach a rank only when the one before it is gone.
Figures lost_when_spread(const Unit& unit, int hits, Figures base) {
  const auto whole_bases = [&](Figures figures) { return bases_for(figures, base) * base; };
  const Figures width = whole_bases(unit.get(trait::kFront).value_or(unit.figures));
  Figures lost = 0;
  Figures rank = std::min(whole_bases(front_rank(unit)), unit.figures);
  while (hits - lost >= rank) {
    lost += rank;
    rank = std::min(width, unit.figures - lost);
  }
  return lost + dealt_round(hits - lost, rank, base);
}

// PW-17
Sum figures_lost(const Battle& battle, const Unit& unit, const Party& targets, int hits,
                 Table& table) {
  if (hits >= unit.figures) return {unit.figures, "every figure is hit", "PW-17"};
  const Figures base = base_size(unit, name_for("target-base", unit, targets), table);
  const bool spread = battle.option_is("hits", "spread");
  return {spread ? lost_when_spread(unit, hits, base) : hits / base * base,
          table.words("whole bases of {}, from {} {} this turn", base, hits,
                      hits == 1 ? "kill" : "kills"),
          "PW-17"};
}

void remove_figures(const Unit& unit, Figures lost, int hits, Casualties& taken) {
  const bool wiped_out = lost >= unit.figures;
  const int hits_left = wiped_out ? 0 : std::max(0, hits - lost);
  if (lost > 0) {
    taken.effects += Losses{unit.id, lost};
    taken.effects += remember(unit.id, kGaps, std::min(unit.memory[kGaps] + lost, kMaxNumber));
  }
  if (hits_left != unit[kHits]) taken.effects += set_counter(unit.id, kHits, hits_left);
  taken.wipes_out = taken.wipes_out || wiped_out;
}

Figures unhurt(const Unit& unit) { return unit.figures - figures_hit(unit); }

void take_kills(const Battle& battle, const Unit& unit, const Party& targets, int kills,
                Casualties& taken, Table& table) {
  if (kills == 0) return;
  const int hits = figures_hit(unit) + kills;
  const Figures lost = table.rule(name_for("losses", unit, targets),
                                  [&] { return figures_lost(battle, unit, targets, hits, table); });
  taken.kills += std::min(kills, unhurt(unit));
  remove_figures(unit, lost, hits, taken);
}

// A lone target takes every hit, even those beyond its figures.
std::vector<int> shares_of(const Party& targets, int total, int (*most)(const Unit&),
                           Table& table) {
  if (targets.size() == 1) return {total};
  std::vector<Sharer> sharers;
  for (const Unit* unit : targets) sharers.push_back({unit, most(*unit)});
  return share_out(sharers, total, "PW-17", table);
}

int cancelled_by(const std::string& cover, int hits, const Battle& battle) {  // PW-12
  const int one_in = cover == "heavy" ? 2 : 3;
  return (battle.option_is("cover-rounding", "up") ? hits + one_in - 1 : hits) / one_in;
}

// The hits that were scored on one unit, less those that its cover cancels.
Sum kills_in_cover(const Battle& battle, const Unit& target, int hits, const std::string& cover,
                   Casualties& taken, Table& table) {
  Sum kills{hits, "hits", "PW-10"};
  if (cover == "none") return kills;
  const MemoKey<int> tally = cover == "heavy" ? kHitsInHeavyCover : kHitsInLightCover;
  const int earlier = battle.option_is("cover-count", "turn") ? target.memory[tally] : 0;
  const int cancelled =
      cancelled_by(cover, earlier + hits, battle) - cancelled_by(cover, earlier, battle);
  kills.add(-cancelled, table.words("{} cover", cover), "PW-12");
  if (cancelled > 0 && table.wants_working()) {
    table.note("PW-12", target, "are spared {} by {} cover", counted(cancelled, "hit", "hits"),
               cover);
  }
  // Extra dice have no limit, so the odds are exact only if every way of wiping the target out
  // has the same effects.
  if (kills.total() < unhurt(target)) {
    taken.effects += remember(target.id, tally, std::min(target.memory[tally] + hits, kMaxNumber));
  }
  return kills;
}

}  // namespace

ChartType base_chart() {
  return {"base",       "Figures on a base, for units that do not say", "PW-17", type_field(),
          std::nullopt, base_field("figures", "figures on a base")};
}

FieldType base_field(std::string_view name, std::string_view label) {
  return field::number(name, label, 1, kMaxFigures).such_as({2, 3, 4});
}

FieldType figures_field(std::string_view name, std::string_view label) {
  return field::number(name, label, 0, kMaxFigures).such_as({3, 4, 6});
}

FieldType cover_field() {
  return field::choice("cover", "Target's cover", {"none", "light", "heavy"}).or_else("none");
}

Figures base_size(const Unit& unit, std::string_view name, Table& table) {
  return table.rule(name, [&] {
    if (unit.has(trait::kBase)) return Sum{unit[trait::kBase], "figures a base", "PW-17"};
    if (unit.figures <= 1) return Sum{1, "a lone figure", "PW-17"};
    return table.term(Cell{"base", unit.type});
  });
}

int bases_for(Figures figures, Figures base) { return (figures + base - 1) / base; }

// An adjustment may have left any number on the counter.
Figures figures_hit(const Unit& unit) { return std::clamp(unit[kHits], 0, unit.figures); }

Figures front_rank(const Unit& unit) {
  if (!unit.has(trait::kFront)) return unit.figures;
  return std::clamp(unit[trait::kFront] - unit.memory[kGaps], 0, unit.figures);
}

std::string name_for(std::string_view declared, const Unit& unit, const Party& party) {
  return &unit == party.front() ? std::string(declared) : concat({declared, "-", unit.id.text});
}

Casualties take_hits(const Battle& battle, const Party& targets, int hits, const std::string& cover,
                     Table& table) {
  // In cover it may take twice as many hits, and one more, to kill a unit's last figure.
  const auto most_in_cover = [](const Unit& unit) { return 2 * unhurt(unit) + 1; };
  const std::vector<int> shares =
      shares_of(targets, hits, cover == "none" ? unhurt : +most_in_cover, table);
  Casualties taken;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Unit& target = *targets[i];
    const Sum kills = kills_in_cover(battle, target, shares[i], cover, taken, table);
    const int ruled = table.rule(name_for("kills", target, targets), kills);
    take_kills(battle, target, targets, ruled, taken, table);
  }
  return taken;
}

std::optional<Casualties> take_outcome(const Battle& battle, const Party& targets, Table& table) {
  const auto kills = table.outcome("kills");
  const auto losses = table.outcome("losses");
  if (kills && losses) throw Error("outcome.losses", "give kills or losses, not both");
  if (!kills && !losses) return std::nullopt;
  const auto on_the_table = [](const Unit& unit) { return unit.figures; };
  const std::vector<int> shares = kills ? shares_of(targets, *kills, unhurt, table)
                                        : shares_of(targets, *losses, on_the_table, table);
  Casualties taken;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Unit& target = *targets[i];
    if (kills) {
      take_kills(battle, target, targets, shares[i], taken, table);
    } else {
      taken.kills += std::min(shares[i], target.figures);
      remove_figures(target, shares[i], figures_hit(target), taken);
    }
  }
  return taken;
}

ActionType with_casualties(ActionType type) {
  const FieldType kills = figures_field("kills", "Figures killed, after cover");
  const FieldType losses = figures_field("losses", "Figures taken off the table");
  const bool several_targets = find_named(type.facts, "against") != nullptr;
  for (const FieldType& value :
       {base_field("target-base", "Figures on the target's bases"), kills, losses}) {
    type.calculations.push_back(several_targets ? value.for_each() : value);
  }
  type.outcomes.insert(type.outcomes.end(), {losses, kills});
  return type;
}

}  // namespace adjutant::rules::pony_wars
