#include "replay/history/narration.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>

#include "rules/among.h"
#include "rules/concat.h"
#include "rules/named_units.h"
#include "rules/text.h"
#include "rules/weapons.h"
#include "rules/words.h"

namespace adjutant::replay {
namespace {

using rules::Battle;
using rules::concat;
using rules::FieldType;
using rules::in_words;
using rules::name_of;
using rules::Verb;

class Narrator {
 public:
  Narrator(const rules::System& system, const Battle& battle, const ActionRecord& record)
      : system_(system),
        battle_(battle),
        record_(record),
        action_(record.action),
        type_(rules::find_named(system.actions, record.action.verb)),
        told_{.turn = battle.turn, .phase = battle.phase} {}

  Narration narrate() {
    told_.headline = type_ != nullptr ? fill(type_->headline) : "Something unseen";
    if (type_ != nullptr) note_named_units();
    for (const rules::Effect& effect : record_.effects()) {
      involve(rules::subject(effect));
      std::visit([&](const auto& one) { report(one); }, effect);
    }
    for (const rules::Remark& remark : record_.working().remarks) {
      if (record_.live() && remark.kind == rules::Remark::Kind::note) {
        told_.results.push_back(to_string(remark));
      }
    }
    const std::string details = rules::join(dice_and_outcomes(), "; ");
    told_.text = details.empty() ? told_.headline : concat({told_.headline, ": ", details});
    return std::move(told_);
  }

 private:
  void involve(const rules::UnitId& id) {
    std::vector<rules::UnitId>& units = told_.units;
    if (id && !rules::among(id, units)) units.push_back(id);
  }

  void note_named_units() {
    for (const rules::NamedUnit& named : rules::named_units(action_, *type_, battle_)) {
      involve(named.unit.id);
    }
  }

  [[nodiscard]] std::optional<std::string> shown(std::string_view field) const {
    const FieldType* type = rules::find_named(type_->facts, field);
    if (type == nullptr) type = rules::find_named(type_->decisions, field);
    const rules::Value* value = rules::find(action_.facts, field);
    if (value == nullptr) value = rules::find(action_.decisions, field);
    if (value == nullptr && type != nullptr && type->fallback) value = &*type->fallback;
    if (value == nullptr || type == nullptr) return std::nullopt;
    if (const auto weapon = field == rules::kWeaponWord ? carried(*value) : std::nullopt) {
      return weapon->name;
    }
    // To those who had not seen it, a revealed unit joins the battle only with this action.
    const auto* joins =
        action_.is(Verb::reveal) ? record_.effects().first<rules::Joins>() : nullptr;
    if (joins != nullptr && field == "unit") return joins->unit.name;
    return rules::value_in_words(battle_, *type, *value);
  }

  [[nodiscard]] std::optional<rules::Weapon> carried(const rules::Value& id) const {
    const rules::Value* actor = rules::find(action_.facts, "unit");
    const rules::Unit* unit =
        actor != nullptr ? battle_.find(rules::UnitId{rules::to_string(*actor)}) : nullptr;
    return unit != nullptr ? rules::find_weapon(*unit, rules::to_string(id)) : std::nullopt;
  }

  [[nodiscard]] std::string fill(std::string_view pattern) const {
    return fill_headline(pattern, [this](std::string_view field) { return shown(field); });
  }

  [[nodiscard]] std::vector<std::string> dice_and_outcomes() const {
    if (type_ == nullptr) return {};
    std::vector<std::string> details =
        throws_in_words(record_.working().throws, action_, *type_, battle_);
    for (const std::string& name : record_.working().outcomes) {
      const rules::Value* value = rules::find(action_.outcomes, name);
      const FieldType* type = rules::find_named(type_->outcomes, name);
      if (value == nullptr || type == nullptr) continue;
      details.push_back(concat({rules::phrase_for(battle_, *type, name), " given as ",
                                rules::value_in_words(battle_, *type, *value)}));
    }
    if (record_.waiting()) details.push_back("waiting. " + record_.resolution().prompt->text);
    return details;
  }

  void say(const rules::UnitId& unit, std::string_view text) {
    const auto name = joined_.find(unit);
    told_.results.push_back(
        concat({name != joined_.end() ? name->second : name_of(battle_, unit), " ", text}));
  }

  // The unit's figures, as this action has left them so far.
  rules::Figures& figures(const rules::UnitId& id) {
    const rules::Unit* unit = battle_.find(id);
    return figures_.try_emplace(id, unit != nullptr ? unit->figures : 0).first->second;
  }

  void report(const rules::Losses& losses) {
    rules::Figures& left = figures(losses.unit);
    const rules::Figures lost = std::min(losses.figures, left);
    left -= lost;
    if (lost < 0) say(losses.unit, fmt::format("regain {}, making {}", -lost, left));
    if (lost > 0 && left > 0) say(losses.unit, fmt::format("lose {}, leaving {}", lost, left));
    if (lost > 0 && left == 0) say(losses.unit, fmt::format("lose {}, and are destroyed", lost));
  }

  void report(const rules::Transfers& transfers) {
    const rules::Figures now = figures(transfers.unit) += transfers.figures;
    if (now > 0 && transfers.figures != 0) say(transfers.unit, fmt::format("now number {}", now));
  }

  void report(const rules::Becomes& becomes) {
    if (figures(becomes.unit) == 0) return;
    say(becomes.unit, "are " + rules::status_in_words(becomes.status));
  }

  void report(const rules::Joins& joins) {
    const rules::Unit& unit = joins.unit;
    figures(unit.id) = unit.figures;
    joined_[unit.id] = unit.name;
    std::string what = fmt::format("{}, {} {}", unit.name, unit.figures, in_words(unit.type));
    if (!action_.is(Verb::unit)) {
      told_.results.push_back(std::move(what));
      return;
    }
    if (unit.status != rules::kGood) what += ", " + in_words(unit.status);
    if (unit.casualties > 0) what += fmt::format(", having lost {}", unit.casualties);
    told_.headline += ": " + what;
  }

  void report(const rules::SideSet& set) {
    if (!action_.is(Verb::side)) return;
    const rules::Side& side = set.side;
    told_.headline =
        concat({"New side: ", side.name, side.player.empty() ? "" : ", played by ", side.player});
  }

  void report(const rules::Owes& owes) {
    const rules::Check& check = owes.check;
    if (figures(check.unit) == 0) return;
    const std::string owed = concat({"owe ", rules::owed_in_words(system_, check), ": ",
                                     rules::cause_in_words(battle_, check)});
    say(check.unit, cited(owed, check.rule));
  }

  void report(const rules::CounterSet& set) {
    const rules::Unit* unit = battle_.find(set.unit);
    if (unit == nullptr || unit->counter(set.name) == set.value) return;
    const std::string count = rules::counter_in_words(system_, set.name, set.value);
    const FieldType* type = rules::find_named(system_.counters, set.name);
    const bool countable = type != nullptr && !type->many.empty();
    const bool fewer = countable && set.value >= 0 && set.value < unit->counter(set.name);
    say(set.unit, fewer ? concat({"have ", count, " left"}) : "now have " + count);
  }

  void report(const rules::Scores& scores) {
    const rules::Side* side = battle_.find(scores.side);
    if (side == nullptr || (scores.counter.empty() && action_.is(Verb::score))) return;
    const FieldType* type = rules::find_named(system_.side_counters, scores.counter);
    const int change = std::abs(scores.points);
    told_.results.push_back(concat(
        {side->name, scores.points < 0 ? " lose " : " gain ",
         type != nullptr ? rules::counted_in_words(change, type->one, type->many)
                         : rules::counted_in_words(change, "victory point", "victory points")}));
  }

  void report(const rules::TraitSet& set) {
    if (rules::is_weapon_trait(set.name)) return;
    const rules::Unit* unit = battle_.find(set.unit);
    const rules::Value* was = unit != nullptr ? rules::find(*unit->traits, set.name) : nullptr;
    const FieldType* type = rules::find_named(system_.traits, set.name);
    const std::string name = in_words(set.name);
    const std::string value = in_words(rules::to_string(set.value));
    // A trait with a shape of its own is notation. Its counters and losses tell the story.
    if ((was != nullptr && *was == set.value) || (type != nullptr && type->tidy != nullptr)) return;
    if (type == nullptr || type->kind != FieldType::Kind::flag) {
      say(set.unit, concat({"change ", name, " to ", value}));
    } else if (value == "yes" || was != nullptr) {
      say(set.unit, concat({value == "yes" ? "now count as " : "no longer count as ", name}));
    }
  }

  void report(const rules::LeaderSet& set) {
    const rules::Leader& leader = set.leader;
    if (action_.is(Verb::leader)) told_.headline += " " + leader.name;
    if (leader.killed) {
      told_.results.push_back(leader.name + " is killed");
    } else if (leader.attached) {
      told_.results.push_back(
          concat({leader.name, " is with ", name_of(battle_, leader.attached)}));
    }
  }

  void report(const rules::Assigned& assigned) {
    const auto* formed = record_.effects().first<rules::BrigadeSet>();
    const bool is_new = formed != nullptr && formed->brigade.id == assigned.brigade;
    say(assigned.unit,
        "join " + (is_new ? formed->brigade.name : name_of(battle_, assigned.brigade)));
  }

  void report(const rules::TurnBegins& begins) {
    told_.turn = begins.number_after(told_.turn);
    told_.headline = fmt::format("Turn {}", told_.turn);
    told_.phase = rules::kStartPhase;
  }

  void report(const rules::PhaseBegins& begins) {
    told_.phase = begins.phase;
    if (action_.is(Verb::phase)) told_.headline = "Phase: " + in_words(begins.phase);
  }

  void report(const rules::OptionSet& set) {
    std::string rule = "House rule: " + rules::option_in_words(system_, set.name, set.value);
    if (action_.is(Verb::option)) {
      told_.headline = std::move(rule);
    } else {
      told_.results.push_back(std::move(rule));
    }
  }

  void report(const rules::CellSet& set) {
    const rules::Cell& cell = set.cell;
    const rules::ChartType* chart = rules::find_named(system_.charts, cell.chart);
    const std::string value = rules::value_in_words(
        battle_, chart != nullptr ? chart->value : FieldType{}, set.value.value);
    if (!action_.is(Verb::chart)) {
      told_.results.push_back(concat({"The ", rules::cell_in_words(cell), " is ", value}));
      return;
    }
    const std::string place =
        concat({cell.chart, ", ", cell.row, cell.column.empty() ? "" : ", ", cell.column});
    told_.headline =
        concat({"Chart ", in_words(place), ": ", value, set.value.made_up ? " (made up)" : ""});
  }

  // The rest is bookkeeping, or is said by the headline.
  template <class Effect>
  void report(const Effect&) {}

  const rules::System& system_;
  const Battle& battle_;
  const ActionRecord& record_;
  const rules::Action& action_;
  const rules::ActionType* type_;
  Narration told_;
  std::map<rules::UnitId, rules::Figures> figures_;
  std::map<rules::UnitId, std::string> joined_;
};

}  // namespace

std::string fill_headline(std::string_view pattern, const FieldText& text_of) {
  std::string text;
  std::size_t part = 0;  // where the part in brackets began
  bool complete = true;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '[') {
      part = text.size();
      complete = true;
    } else if (pattern[i] == ']') {
      if (!complete) text.resize(part);
    } else if (pattern[i] == '{') {
      const std::size_t end = std::min(pattern.find('}', i), pattern.size());
      const auto value = text_of(pattern.substr(i + 1, end - i - 1));
      text += value.value_or("");
      complete = complete && value;
      i = end;
    } else {
      text += pattern[i];
    }
  }
  return text;
}

Narration narrate(const rules::System& system, const Battle& before, const ActionRecord& record) {
  Narration told = Narrator(system, before, record).narrate();
  // One that had been set aside had no result.
  const auto& played = record.as_played;
  if (!played || (played->effects.empty() && played->working.throws.empty())) return told;
  ActionRecord kept = record.unresolved();
  kept.resolved.resolution = *played;
  Narration then = Narrator(system, before, kept).narrate();
  told.as_played = std::move(then.results);
  told.as_played.insert(told.as_played.begin(), std::move(then.text));
  return told;
}

bool in_timeline(const ActionRecord& record, const Narration& narration) {
  return record.seen || record.disclosed || !narration.results.empty();
}

void walk_timeline(const History& line, Place first,
                   const std::function<bool(const ActionRecord&, const Narration&)>& visit,
                   History::Keep keep) {
  const auto tell = [&](const ActionRecord& record, const Battle& before) {
    if (record.resolved.standing == Standing::abandoned) return true;
    const Narration told = narrate(line.system(), before, record);
    return !in_timeline(record, told) || visit(record, told);
  };
  line.walk(first, tell, keep);
}

}  // namespace adjutant::replay
