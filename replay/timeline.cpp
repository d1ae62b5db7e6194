#include "replay/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "rules/among.h"
#include "rules/named_units.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using rules::Battle;
using Kind = rules::FieldType::Kind;

template <class T>
std::string name_of(const Battle& battle, const rules::Id<T>& id) {
  const T* found = battle.find(id);
  return found != nullptr ? found->name : id.text;
}

std::string cited(const std::string& text, const std::string& rule) {
  return rule.empty() ? text : fmt::format("{} ({})", text, rule);
}

class Teller {
 public:
  Teller(const rules::System& system, const Battle& battle, const Play& play)
      : battle_(battle),
        play_(play),
        type_(rules::find_named(system.actions, play.action.verb)),
        told_{.turn = battle.turn, .phase = battle.phase} {}

  Told tell() {
    told_.headline = type_ != nullptr ? fill(type_->headline) : "Something unseen";
    if (type_ != nullptr) note_named_units();
    for (const rules::Effect& effect : play_.effects()) {
      involve(rules::subject(effect));
      std::visit([&](const auto& one) { report(one); }, effect);
    }
    for (const rules::Remark& remark : play_.working().remarks) {
      if (play_.live() && remark.kind == rules::Remark::Kind::note)
        told_.results.push_back(spell(remark));
    }
    const std::string details = rules::join(dice_and_outcomes(), "; ");
    told_.text = details.empty() ? told_.headline : fmt::format("{}: {}", told_.headline, details);
    return std::move(told_);
  }

 private:
  void involve(const rules::UnitId& id) {
    std::vector<rules::UnitId>& units = told_.units;
    if (id && !rules::among(id, units)) units.push_back(id);
  }

  void note_named_units() {
    for (const rules::NamedUnit& named : rules::named_units(play_.action, *type_, battle_)) {
      involve(named.unit.id);
    }
  }

  [[nodiscard]] std::optional<std::string> shown(std::string_view field) const {
    const rules::FieldType* type = rules::find_named(type_->facts, field);
    if (type == nullptr) type = rules::find_named(type_->decisions, field);
    const rules::Value* value = rules::find(play_.action.facts, field);
    if (value == nullptr) value = rules::find(play_.action.decisions, field);
    if (value == nullptr && type != nullptr && type->fallback) value = &*type->fallback;
    if (value == nullptr || type == nullptr) return std::nullopt;

    const std::string text = rules::spell(*value);
    if (type->kind == Kind::side) return name_of(battle_, rules::SideId{text});
    if (type->kind == Kind::leader) return name_of(battle_, rules::LeaderId{text});
    if (type->kind == Kind::brigade) return name_of(battle_, rules::BrigadeId{text});
    if (type->kind != Kind::unit && type->kind != Kind::units) return text;
    std::vector<std::string> names = rules::split(text, ",");
    for (std::string& name : names) name = name_of(battle_, rules::UnitId{name});
    return rules::join(names, ", ");
  }

  [[nodiscard]] std::string fill(std::string_view pattern) const {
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
        const auto value = shown(pattern.substr(i + 1, end - i - 1));
        text += value.value_or("");
        complete = complete && value;
        i = end;
      } else {
        text += pattern[i];
      }
    }
    return text;
  }

  [[nodiscard]] std::vector<std::string> dice_and_outcomes() const {
    std::vector<std::string> details;
    if (type_ == nullptr) return details;
    for (const rules::Throw& thrown : play_.working().throws) {
      const std::string text = spell(thrown, *type_);
      const bool alone = play_.working().throws.size() == 1;
      details.push_back(alone ? text : fmt::format("{} {}", thrown.step, text));
    }
    for (const std::string& name : play_.working().outcomes) {
      if (const rules::Value* value = rules::find(play_.action.outcomes, name)) {
        details.push_back(fmt::format("{} given as {}", name, rules::spell(*value)));
      }
    }
    if (play_.waiting()) details.push_back("waiting. " + play_.resolution().prompt->text);
    return details;
  }

  void say(const rules::UnitId& unit, const std::string& text) {
    const auto name = joined_.find(unit);
    told_.results.push_back(
        fmt::format("{} {}", name != joined_.end() ? name->second : name_of(battle_, unit), text));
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
    say(becomes.unit,
        becomes.status == rules::kGood ? "are in good order" : "are " + becomes.status);
  }

  void report(const rules::Joins& joins) {
    const rules::Unit& unit = joins.unit;
    figures(unit.id) = unit.figures;
    joined_[unit.id] = unit.name;
    const std::string what = fmt::format("{}, {} {}", unit.name, unit.figures, unit.type);
    if (play_.action.verb == "unit") {
      told_.headline += ": " + what;
    } else {
      told_.results.push_back(what);
    }
  }

  void report(const rules::Owes& owes) {
    const rules::Check& check = owes.check;
    if (figures(check.unit) == 0) return;
    say(check.unit, cited(fmt::format("owe {}: {}", check.verb, check.cause), check.rule));
  }

  void report(const rules::CounterSet& set) {
    const rules::Unit* unit = battle_.find(set.unit);
    if (unit == nullptr || unit->counter(set.name) == set.value) return;
    say(set.unit, fmt::format("now have {} at {}", set.name, set.value));
  }

  void report(const rules::TraitSet& set) {
    say(set.unit, fmt::format("change {} to {}", set.name, rules::spell(set.value)));
  }

  void report(const rules::LeaderSet& set) {
    const rules::Leader& leader = set.leader;
    if (play_.action.verb == "leader") told_.headline += " " + leader.name;
    if (leader.killed) {
      told_.results.push_back(leader.name + " is killed");
    } else if (leader.attached) {
      told_.results.push_back(
          fmt::format("{} is with {}", leader.name, name_of(battle_, leader.attached)));
    }
  }

  void report(const rules::Assigned& assigned) {
    say(assigned.unit, "join " + name_of(battle_, assigned.brigade));
  }

  void report(const rules::TurnBegins&) {
    told_.headline = fmt::format("Turn {}", ++told_.turn);
    told_.phase = rules::kStartPhase;
  }

  void report(const rules::PhaseBegins& begins) {
    told_.phase = begins.phase;
    if (play_.action.verb == "phase") told_.headline = "Phase: " + begins.phase;
  }

  void report(const rules::OptionSet& set) {
    if (play_.action.verb == "option") return;
    told_.results.push_back(fmt::format("House rule: {} is {}", set.name, rules::spell(set.value)));
  }

  void report(const rules::CellSet& set) {
    if (play_.action.verb != "chart") {
      told_.results.push_back(
          fmt::format("The {} is {}", spell(set.cell), rules::spell(set.value.value)));
    } else if (set.value.made_up) {
      told_.headline += " (made up)";
    }
  }

  // The rest is bookkeeping, or is said by the headline.
  template <class Effect>
  void report(const Effect&) {}

  const Battle& battle_;
  const Play& play_;
  const rules::ActionType* type_;
  Told told_;
  std::map<rules::UnitId, rules::Figures> figures_;
  std::map<rules::UnitId, std::string> joined_;
};

}  // namespace

std::string spell(const rules::Throw& thrown, const rules::ActionType& type) {
  const rules::Pool& pool = thrown.pool;
  const std::string dice = rules::counted(pool.dice, "die", "dice");
  std::string text;
  if (thrown.reading == rules::Throw::Reading::successes) {
    const rules::StepType* found = rules::find_named(type.steps, thrown.step);
    const rules::StepType step = found != nullptr ? *found : rules::StepType{};
    text = fmt::format("{} needing {}, {}", dice, rules::spell_need(pool),
                       rules::counted(thrown.result, step.one, step.many));
  } else if (pool.dice == 1) {
    text = fmt::format("rolls {}", thrown.result);
  } else if (thrown.reading == rules::Throw::Reading::total) {
    text = fmt::format("{} total {}", dice, thrown.result);
  } else {
    text = fmt::format("rolls {}", rules::join(rules::values(thrown.faces), ", "));
  }
  if (thrown.bounds && thrown.bounds->low != thrown.bounds->high) {
    text += fmt::format(" (or anything from {} to {})", thrown.bounds->low, thrown.bounds->high);
  }
  const auto simulated = [](const rules::Face& face) {
    return face.source == rules::Source::simulated;
  };
  if (std::any_of(thrown.faces.begin(), thrown.faces.end(), simulated)) text += " (simulated)";
  return text;
}

std::string spell(const rules::Calculation& calculation) {
  std::string text = fmt::format("{} {}", calculation.name, rules::spell(calculation.value));
  if (calculation.overruled) {
    text += ", overruled";
    if (!calculation.calculated) return text;
    text += " from " + rules::spell(*calculation.calculated);
  }
  const std::vector<rules::Term>& terms = calculation.terms;
  if (terms.empty()) return cited(text, calculation.rule);
  if (terms.size() == 1) return fmt::format("{}: {}", text, cited(terms[0].reason, terms[0].rule));
  std::vector<std::string> parts;
  parts.reserve(terms.size());
  for (const rules::Term& term : terms) {
    parts.push_back(cited(fmt::format("{:+} {}", term.value, term.reason), term.rule));
  }
  return fmt::format("{}: {}", text, rules::join(parts, ", "));
}

std::string spell(const rules::Remark& remark) { return cited(remark.text, remark.rule); }

Told tell(const rules::System& system, const Battle& before, const Play& play) {
  return Teller(system, before, play).tell();
}

void walk_timeline(const Line& line, ActionId first,
                   const std::function<bool(const Play&, const Told&)>& visit) {
  line.walk(first, [&](const Play& play, const Battle& before) {
    if (play.resolved.standing == Standing::abandoned) return true;
    const Told told = tell(line.system(), before, play);
    return (!play.seen && told.results.empty()) || visit(play, told);
  });
}

}  // namespace adjutant::replay
