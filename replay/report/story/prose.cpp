#include "replay/report/story/prose.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "replay/history/narration.h"
#include "rules/among.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::replay::report {
namespace {

using rules::Battle;
using rules::UnitId;
using Units = std::vector<UnitId>;
using Words = std::vector<std::string>;

constexpr std::size_t kMostFightsTold = 3;
constexpr std::size_t kMostUnitsNamed = 3;
constexpr std::size_t kMostAsides = 2;
// A side advances if its units come this many inches nearer to the enemy, on average.
constexpr double kLeastAdvance = 2;

// "A, B, C and two other units"
std::string units_in_words(const Units& units, const Battle& battle) {
  const std::size_t named = units.size() > kMostUnitsNamed + 1 ? kMostUnitsNamed : units.size();
  Words names;
  for (std::size_t i = 0; i < named; ++i) names.push_back(rules::name_of(battle, units[i]));
  if (named < units.size()) {
    names.push_back(rules::counted_in_words(static_cast<int>(units.size() - named), "other unit",
                                            "other units"));
  }
  return rules::in_a_list(std::move(names));
}

// "A", "A, and B" or "A, B, and C".
std::string clauses(Words parts) {
  if (parts.size() > 1) parts.back().insert(0, "and ");
  return rules::join(parts, ", ");
}

std::string becoming(const std::string& status) {
  if (status == rules::kWithdrawn) return "leave the table";
  if (status == rules::kGood) return "recover";
  return "are " + rules::in_words(status);
}

std::string figures_in_words(rules::Figures figures) {
  return rules::counted_in_words(figures, "figure", "figures");
}

// "lose five figures and are routed". `later` is a status that the unit comes to afterwards.
std::string change_in_words(const UnitChange& change, const std::string& later = "") {
  Words parts;
  if (change.lost > 0) parts.push_back("lose " + figures_in_words(change.lost));
  if (change.lost < 0) parts.push_back("regain " + figures_in_words(-change.lost));
  if (!later.empty()) {
    parts.push_back("end the turn " + rules::status_in_words(later));
  } else if (!change.status.empty()) {
    parts.push_back(becoming(change.status));
  }
  return rules::join(parts, " and ");
}

std::string incident_in_words(const Incident& incident, const Battle& battle,
                              const std::map<UnitId, std::string>& later) {
  const std::string headline = headline_of(incident, battle);
  const auto change_to = [&](const UnitChange& change) {
    const auto status = later.find(change.unit);
    return change_in_words(change, status != later.end() ? status->second : "");
  };
  std::string text = headline;
  Words results;
  for (const UnitChange& change : incident.changes) {
    const std::string name = rules::name_of(battle, change.unit);
    const std::string what = change_to(change);
    if (text == headline && headline.ends_with(" " + name)) {
      text += ", who " + what;
    } else if (incident.changes.size() == 1 && incident.actors == Units{change.unit} &&
               headline.starts_with(name + " ")) {
      const bool two_verbs = what.find(" and ") != std::string::npos;
      text += (incident.target ? ", but " : two_verbs ? ", " : " and ") + what;
    } else {
      results.push_back(name + " " + what);
    }
  }
  for (const std::string& leader : incident.leaders_killed)
    results.push_back(leader + " is killed");
  if (results.empty()) return text;
  return text + (text.empty() ? "" : text == headline ? ": " : "; ") + clauses(std::move(results));
}

bool hurts_only_its_target(const Incident& incident) {
  return incident.leaders_killed.empty() && incident.changes.size() == 1 &&
         incident.changes.front().unit == incident.target;
}

// Those that cost figures, with the fire of several units on one target as one.
std::vector<Incident> fights_in(const TurnCourse& turn) {
  std::vector<Incident> fights;
  for (const Incident& incident : turn.incidents) {
    const auto loses = [](const UnitChange& change) { return change.lost > 0; };
    const bool costly = std::any_of(incident.changes.begin(), incident.changes.end(), loses);
    if (!costly && (!incident.target || incident.weight <= 0)) continue;
    const auto alike = std::find_if(fights.begin(), fights.end(), [&](const Incident& other) {
      return other.type == incident.type && other.target == incident.target &&
             hurts_only_its_target(other) && hurts_only_its_target(incident);
    });
    if (alike == fights.end()) {
      fights.push_back(incident);
      continue;
    }
    for (const UnitId& actor : incident.actors) {
      if (!rules::among(actor, alike->actors)) alike->actors.push_back(actor);
    }
    const UnitChange& more = incident.changes.front();
    alike->changes.front().lost += more.lost;
    if (!more.status.empty()) alike->changes.front().status = more.status;
    alike->weight += incident.weight;
  }
  return fights;
}

// How far the side's placed units have come towards where the enemy stood, on average.
double advance_of(const TurnCourse& turn, const rules::SideId& side) {
  double x = 0;
  double y = 0;
  int enemies = 0;
  for (const rules::Unit& unit : turn.start.units) {
    if (unit.side == side || !unit.position || unit.gone()) continue;
    x += unit.position->x;
    y += unit.position->y;
    ++enemies;
  }
  if (enemies == 0) return 0;
  const auto distance = [&](const rules::Position& at) {
    return std::hypot(at.x - x / enemies, at.y - y / enemies);
  };
  double nearer = 0;
  int placed = 0;
  for (const rules::Unit& was : turn.start.units) {
    const rules::Unit* now = turn.end.find(was.id);
    if (was.side != side || !was.position || now == nullptr || !now->position) continue;
    nearer += distance(*was.position) - distance(*now->position);
    ++placed;
  }
  return placed > 0 ? nearer / placed : 0;
}

class TurnWriter {
 public:
  TurnWriter(const rules::System& system, const TurnCourse& turn)
      : system_(system), turn_(turn), battle_(turn.end) {
    for (const rules::Unit& unit : battle_.units) {
      const rules::Unit* was = turn.start.find(unit.id);
      const std::string before = was != nullptr ? was->status : rules::kGood;
      if (system.condition(before) != system.condition(unit.status) && unit.full_strength() > 0) {
        untold_[unit.id] = unit.status;
      }
    }
  }

  std::string write() && {
    const std::vector<Incident> fights = heaviest(fights_in(turn_));
    tell_arrivals();
    tell_movement(fights.size() < 2);
    tell_statuses(true);
    tell_fights(fights);
    if (fights.empty()) tell_bloodless();
    tell_statuses(false);
    tell_leaders();
    tell_toll();
    tell_standing();
    return sentences_.empty() ? "Nothing of note is recorded." : rules::join(sentences_, " ");
  }

 private:
  void say(std::string text) { sentences_.push_back(as_sentence(std::move(text))); }

  [[nodiscard]] bool has_recovered(const rules::Unit& unit) const {
    const rules::Unit* was = turn_.start.find(unit.id);
    return was != nullptr &&
           system_.condition(unit.status).worth > system_.condition(was->status).worth;
  }

  // In play order. What a unit suffers later in the turn counts towards the fight that hurt it.
  [[nodiscard]] std::vector<Incident> heaviest(std::vector<Incident> fights) const {
    if (fights.size() <= kMostFightsTold) return fights;
    std::vector<std::pair<double, std::size_t>> ranks;
    for (std::size_t i = 0; i < fights.size(); ++i) {
      double weight = fights[i].weight;
      for (const UnitChange& change : fights[i].changes) {
        if (!untold_.contains(change.unit)) continue;
        weight += (system_.out_of_fight(battle_[change.unit]) ? 2 : 0.5) * change.lost;
      }
      ranks.emplace_back(-weight, i);
    }
    std::sort(ranks.begin(), ranks.end());
    ranks.resize(kMostFightsTold);
    std::sort(ranks.begin(), ranks.end(), [](auto a, auto b) { return a.second < b.second; });
    std::vector<Incident> told;
    for (const auto& rank : ranks) told.push_back(std::move(fights[rank.second]));
    return told;
  }

  void tell_arrivals() {
    for (const rules::Side& side : battle_.sides) {
      Units units;
      for (const UnitId& id : turn_.arrivals) {
        if (battle_[id].side == side.id) units.push_back(id);
      }
      if (units.empty()) continue;
      say(fmt::format("{} arrive for {}", units_in_words(units, battle_), side_in_words(side)));
    }
    if (!turn_.revealed.empty()) say(units_in_words(turn_.revealed, battle_) + " are revealed");
    for (std::size_t i = 0; i < std::min(turn_.regroupings.size(), kMostAsides); ++i) {
      say(turn_.regroupings[i]);
    }
  }

  void tell_movement(bool quiet) {
    Words advancing;
    Words retiring;
    for (const rules::Side& side : battle_.sides) {
      const double advance = advance_of(turn_, side.id);
      if (advance >= kLeastAdvance) advancing.push_back(side_in_words(side));
      if (advance <= -kLeastAdvance) retiring.push_back(side_in_words(side));
    }
    Words parts;
    if (advancing.size() == 2 && battle_.sides.size() == 2) advancing = {"both sides"};
    if (!advancing.empty()) parts.push_back(rules::in_a_list(advancing) + " advance");
    if (!retiring.empty()) parts.push_back(rules::in_a_list(retiring) + " fall back");
    if (parts.empty() && quiet && !turn_.movers.empty()) {
      parts.push_back(units_in_words(turn_.movers, battle_) + " are on the move");
    }
    if (!parts.empty()) say(clauses(std::move(parts)));
  }

  [[nodiscard]] std::string link_between(const Incident& last, const Incident& next) const {
    if (last.actors.empty() || next.actors.empty() || !last.target || !next.target) return "";
    if (rules::among(last.target, next.actors)) {
      return rules::among(next.target, last.actors) ? "in reply, " : "in their turn, ";
    }
    if (next.target == last.target || rules::among(next.actors.front(), last.actors))
      return "then ";
    const bool same_side = battle_[last.actors.front()].side == battle_[next.actors.front()].side;
    return same_side ? "elsewhere, " : "meanwhile, ";
  }

  void tell_fights(const std::vector<Incident>& fights) {
    std::map<UnitId, std::size_t> last_hurt_in;
    for (std::size_t i = 0; i < fights.size(); ++i) {
      for (const UnitChange& change : fights[i].changes) last_hurt_in[change.unit] = i;
    }
    std::string last_link;
    for (std::size_t i = 0; i < fights.size(); ++i) {
      std::map<UnitId, std::string> later;
      for (const UnitChange& change : fights[i].changes) {
        losses_told_ += change.lost;
        const auto status = untold_.find(change.unit);
        if (status == untold_.end() || last_hurt_in[change.unit] != i) continue;
        if (status->second != change.status && battle_[change.unit].gone()) continue;
        if (status->second != change.status) later.insert(*status);
        untold_.erase(status);
      }
      for (const std::string& leader : fights[i].leaders_killed) leaders_told_.push_back(leader);
      std::string link = i > 0 ? link_between(fights[i - 1], fights[i]) : "";
      if (link == last_link) link.clear();
      last_link = link;
      say(link + incident_in_words(fights[i], battle_, later));
    }
  }

  // With no blood drawn, what was tried is the news: first against the enemy, or else anything.
  void tell_bloodless() {
    const auto hostile = [](const Incident& incident) { return bool(incident.target); };
    const bool any_hostile = std::any_of(turn_.incidents.begin(), turn_.incidents.end(), hostile);
    if (!any_hostile && !(sentences_.empty() && untold_.empty())) return;
    Words tried;
    for (const Incident& incident : turn_.incidents) {
      if (incident.type == nullptr || hostile(incident) != any_hostile) continue;
      std::string headline = headline_of(incident, battle_);
      if (tried.size() < kMostAsides && !rules::among(headline, tried)) tried.push_back(headline);
    }
    if (!tried.empty()) say(clauses(std::move(tried)) + (any_hostile ? ", but nobody falls" : ""));
  }

  // Units that recover are told first, as they mostly rally before they fight.
  void tell_statuses(bool recoveries) {
    std::map<std::pair<int, std::string>, Units> by_status;
    for (const rules::Unit& unit : battle_.units) {
      const auto status = untold_.find(unit.id);
      if (status == untold_.end() || has_recovered(unit) != recoveries) continue;
      by_status[{-system_.condition(unit.status).worth, unit.status}].push_back(unit.id);
      untold_.erase(status);
    }
    Words parts;
    for (const auto& [status, units] : by_status) {
      const bool partly = recoveries && status.second != rules::kGood;
      parts.push_back(fmt::format("{} {}{}", units_in_words(units, battle_),
                                  partly ? "rally but " : "", becoming(status.second)));
    }
    if (!parts.empty()) say(clauses(std::move(parts)));
  }

  void tell_leaders() {
    Words killed;
    for (const Incident& incident : turn_.incidents) {
      for (const std::string& leader : incident.leaders_killed) {
        if (!rules::among(leader, leaders_told_)) killed.push_back(leader);
      }
    }
    if (killed.empty()) return;
    say(rules::in_a_list(killed) + (killed.size() == 1 ? " is killed" : " are killed"));
  }

  void tell_toll() {
    Words parts;
    rules::Figures all = 0;
    for (const rules::Side& side : battle_.sides) {
      const rules::Figures lost = turn_.lost(side.id);
      if (lost <= 0) continue;
      all += lost;
      parts.push_back(fmt::format(
          "{} {}", side_in_words(side),
          parts.empty() ? rules::counted(lost, "figure", "figures") : std::to_string(lost)));
    }
    if (all > losses_told_) say("in all, the turn costs " + rules::in_a_list(std::move(parts)));
  }

  void tell_standing() {
    Words scores;
    for (const rules::Side& side : battle_.sides) {
      const rules::Side* was = turn_.start.find(side.id);
      if (was == nullptr) continue;
      if (side.broken && !was->broken) say(side_in_words(side) + " reach their break point");
      if (side.score <= was->score) continue;
      scores.push_back(fmt::format("{} score {}", side_in_words(side),
                                   rules::counted(side.score - was->score, "point", "points")));
    }
    if (!scores.empty()) say(clauses(std::move(scores)));
  }

  const rules::System& system_;
  const TurnCourse& turn_;
  const Battle& battle_;
  std::map<UnitId, std::string> untold_;  // the new statuses that no sentence has given yet
  Words leaders_told_;
  rules::Figures losses_told_ = 0;
  Words sentences_;
};

}  // namespace

std::string side_in_words(const rules::Side& side) {
  std::string name = rules::with_article(side);
  if (name.starts_with("The ")) name.front() = 't';
  return name;
}

std::string as_sentence(std::string text) {
  text = std::string(rules::trim(text));
  if (text.empty()) return text;
  if (text.front() >= 'a' && text.front() <= 'z') text.front() += 'A' - 'a';
  const bool closed = std::string_view(".!?\"").find(text.back()) != std::string_view::npos ||
                      text.ends_with("”") || text.ends_with("…");
  return closed ? text : text + ".";
}

std::string headline_of(const Incident& incident, const Battle& battle) {
  if (incident.type == nullptr) return "";
  using Kind = rules::FieldType::Kind;
  const std::string& pattern = incident.type->headline;
  return fill_headline(pattern, [&](std::string_view field) -> std::optional<std::string> {
    if (field == "unit" && !incident.actors.empty()) return units_in_words(incident.actors, battle);
    const rules::FieldType* type = rules::find_named(incident.type->facts, field);
    if (type == nullptr) return std::nullopt;
    const rules::Value* value = rules::find(incident.facts, field);
    if (value == nullptr && type->fallback) value = &*type->fallback;
    const std::size_t at = pattern.find(fmt::format("{{{}}}", field));
    const std::size_t bracket = pattern.find_last_of("[]", at);
    const bool optional = bracket != std::string::npos && pattern[bracket] == '[';
    // What an attack was "for" is a detail, but a roll with no target has nothing else to say.
    const bool telling = type->kind == Kind::unit || type->kind == Kind::units ||
                         (type->kind == Kind::text && !incident.target);
    if (value == nullptr || (optional && !telling)) return std::nullopt;
    return rules::value_in_words(battle, *type, *value);
  });
}

std::string to_string(const Incident& incident, const Battle& battle) {
  return incident_in_words(incident, battle, {});
}

std::string paragraph_for(const rules::System& system, const TurnCourse& turn) {
  return TurnWriter(system, turn).write();
}

}  // namespace adjutant::replay::report
