#include "rules/pony_wars/bases.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/error.h"
#include "rules/pony_wars/troops.h"
#include "rules/text.h"

namespace adjutant::rules::pony_wars {
namespace {

bool hit_figures_roll(const Battle& battle, const Unit& unit) {  // PW-3
  if (battle.option("hit-figures") == "never-roll") return false;
  return camp(unit) == Camp::hostiles || battle.phase == kContinuingMeleePhase;
}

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
  const Figures width = whole_bases(unit.number("front", unit.figures));
  Figures lost = 0;
  Figures rank = std::min(whole_bases(front_rank(unit)), unit.figures);
  while (hits - lost >= rank) {
    lost += rank;
    rank = std::min(width, unit.figures - lost);
  }
  return lost + dealt_round(hits - lost, rank, base);
}

Sum figures_lost(const Battle& battle, const Unit& unit, int hits, Table& table) {  // PW-17
  if (hits >= unit.figures) return {unit.figures, "every figure is hit", "PW-17"};
  const Figures base = base_size(unit, "target-base", table);
  const bool spread = battle.option("hits") == "spread";
  return {spread ? lost_when_spread(unit, hits, base) : hits / base * base,
          fmt::format("whole bases of {}, from {} this turn", base, counted(hits, "kill", "kills")),
          "PW-17"};
}

Effects remove_figures(const Battle& battle, const Unit& unit, Figures lost, int hits,
                       Table& table) {
  const bool wiped_out = lost >= unit.figures;
  const int hits_left = wiped_out ? 0 : std::max(0, hits - lost);
  Effects effects;
  if (lost > 0) {
    effects += Losses{unit.id, lost};
    effects += Remembers{unit.id, kGaps, std::min(unit.memory.number(kGaps) + lost, kMaxNumber)};
  }
  if (hits_left != unit.counter(kHits)) effects += CounterSet{unit.id, kHits, hits_left};
  if (wiped_out) effects += release_opponents(battle, unit, table);
  return effects;
}

Effects take_kills(const Battle& battle, const Unit& unit, int kills, Table& table) {
  if (kills == 0) return {};
  const int hits = figures_hit(unit) + kills;
  const Figures lost =
      table.rule("losses", [&] { return figures_lost(battle, unit, hits, table); });
  return remove_figures(battle, unit, lost, hits, table);
}

int cancelled_by(const std::string& cover, int hits, const Battle& battle) {  // PW-12
  const int one_in = cover == "heavy" ? 2 : 3;
  return (battle.option("cover-rounding") == "up" ? hits + one_in - 1 : hits) / one_in;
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
    if (unit.traits->contains("base")) return Sum{unit.number("base"), "figures a base", "PW-17"};
    if (unit.figures <= 1) return Sum{1, "a lone figure", "PW-17"};
    return table.term(Cell{"base", unit.type});
  });
}

int bases_for(Figures figures, Figures base) { return (figures + base - 1) / base; }

// An adjustment may have left any number on the counter.
Figures figures_hit(const Unit& unit) { return std::clamp(unit.counter(kHits), 0, unit.figures); }

Figures front_rank(const Unit& unit) {
  if (!unit.traits->contains("front")) return unit.figures;
  return std::clamp(unit.number("front") - unit.memory.number(kGaps), 0, unit.figures);
}

Sum figures_rolling(const Battle& battle, const Unit& unit, std::optional<Figures> declared_front,
                    bool to_flank) {
  const Figures front = std::min(declared_front.value_or(front_rank(unit)), unit.figures);
  const Figures hit = hit_figures_roll(battle, unit) ? 0 : std::min(figures_hit(unit), front);
  const Figures able = front - hit;
  return Sum{front, "in the front rank", "PW-10"}
      .add_if(hit > 0, -hit, "already hit", "PW-3")
      .add_if(to_flank && able > 1, 1 - able, "only one fights to a flank", "PW-10");
}

Effects take_hits(const Battle& battle, const Unit& target, int hits, const std::string& cover,
                  Table& table) {
  Effects effects;
  Sum kills{hits, "hits", "PW-10"};
  if (cover != "none") {
    const std::string tally = "hits-in-" + cover + "-cover";
    const int earlier = battle.option("cover-count") == "turn" ? target.memory.number(tally) : 0;
    const int cancelled =
        cancelled_by(cover, earlier + hits, battle) - cancelled_by(cover, earlier, battle);
    kills.add(-cancelled, cover + " cover", "PW-12");
    if (cancelled > 0) {
      table.note(
          "PW-12", target,
          fmt::format("are spared {} by {} cover", counted(cancelled, "hit", "hits"), cover));
    }
    effects +=
        Remembers{target.id, tally, std::min(target.memory.number(tally) + hits, kMaxNumber)};
  }
  effects += take_kills(battle, target, table.rule("kills", kills), table);
  return effects;
}

std::optional<Effects> take_outcome(const Battle& battle, const Unit& target, Table& table) {
  const auto kills = table.outcome("kills");
  const auto losses = table.outcome("losses");
  if (kills && losses) throw Error("outcome.losses", "give kills or losses, not both");
  if (kills) return take_kills(battle, target, *kills, table);
  if (losses) return remove_figures(battle, target, *losses, figures_hit(target), table);
  return std::nullopt;
}

ActionType with_casualties(ActionType type) {
  const FieldType kills = figures_field("kills", "Figures killed, after cover");
  const FieldType losses = figures_field("losses", "Figures taken off the table");
  type.calculations.push_back(base_field("target-base", "Figures on the target's bases"));
  type.calculations.insert(type.calculations.end(), {kills, losses});
  type.outcomes.insert(type.outcomes.end(), {losses, kills});
  return type;
}

}  // namespace adjutant::rules::pony_wars
