#include "replay/analysis/doubts.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/analysis/unit_outcome.h"
#include "replay/history/narration.h"
#include "replay/history/working_text.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

Doubt doubt_of(Doubt::Kind kind, const InPlay& about, bool in_a, const std::string& why) {
  const Narration narration = narrate(about.system, about.before, about.record);
  return {kind, about.record.id, in_a,
          fmt::format("{} (turn {}): {}", narration.headline, narration.turn, why)};
}

bool same_unit(const rules::Unit* a, const rules::Unit* b) {
  if (a == nullptr || b == nullptr) return a == b;
  return outcome_of(*a) == outcome_of(*b) && a->type == b->type && a->traits == b->traits;
}

// Whether the action was taken by and against the same troops, on the same terms.
bool same_circumstances(const InPlay& a, const InPlay& b) {
  const rules::Action& x = a.record.action;
  const rules::Action& y = b.record.action;
  if (x.facts != y.facts || x.rulings != y.rulings || x.decisions != y.decisions ||
      x.options != y.options || x.cells != y.cells || a.before.options != b.before.options ||
      a.before.charts != b.before.charts) {
    return false;
  }
  const std::vector<rules::UnitId> units = narrate(b.system, b.before, b.record).units;
  return std::all_of(units.begin(), units.end(), [&](const rules::UnitId& id) {
    return same_unit(a.before.find(id), b.before.find(id));
  });
}

// The players enter some things by hand because of how a unit stands. This is the unit whose
// standing may have prompted the entry, if that differs between the lines.
const rules::Unit* changed_prompter(const InPlay& a, const InPlay& b) {
  using rules::Verb;
  const rules::Action& action = b.record.action;
  const auto differing = [&](const rules::Unit* unit, bool by_figures) -> const rules::Unit* {
    const rules::Unit* was = unit != nullptr ? a.before.find(unit->id) : nullptr;
    if (was == nullptr) return nullptr;
    return was->status != unit->status || (by_figures && was->figures != unit->figures) ? unit
                                                                                        : nullptr;
  };
  if (action.is(Verb::adjust) || action.is(Verb::reinforce)) {
    return differing(unit_acting(action, b.before), action.facts.contains("status"));
  }
  if (action.is(Verb::withdraw) || action.is(Verb::merge)) {
    const rules::Unit* unit = unit_acting(action, b.before);
    // One that is out of the fight here would be taken off all the more.
    return unit != nullptr && b.system.out_of_fight(*unit) ? nullptr : differing(unit, true);
  }
  if (const auto* set =
          action.is(Verb::leader) ? b.record.effects().first<rules::LeaderSet>() : nullptr) {
    return set->leader.killed ? differing(b.before.find(set->leader.attached), true) : nullptr;
  }
  if (action.is(Verb::score) && !action.facts.contains("unit")) {
    for (const rules::Unit& unit : b.before.units) {
      const rules::Unit* was = a.before.find(unit.id);
      if (was != nullptr && a.system.out_of_fight(*was) != b.system.out_of_fight(unit))
        return &unit;
    }
  }
  return nullptr;
}

}  // namespace

std::string to_string(Doubt::Kind kind) {
  switch (kind) {
    case Doubt::Kind::missing_dice: return "missing-dice";
    case Doubt::Kind::simulated_dice: return "simulated-dice";
    case Doubt::Kind::waiting: return "waiting";
    case Doubt::Kind::stated_outcome: return "stated-outcome";
    case Doubt::Kind::owed_check: return "owed-check";
    case Doubt::Kind::played_on: return "played-on";
    case Doubt::Kind::dependent: return "dependent";
    case Doubt::Kind::older_rules: return "older-rules";
    case Doubt::Kind::recounted: break;
  }
  return "recounted";
}

std::vector<Doubt> doubts_about_gaps(const InPlay& action, bool waits, bool in_a) {
  const ActionRecord& record = action.record;
  std::vector<Doubt> doubts;
  if (const rules::Throw* thrown = first_unknown_throw(record.working())) {
    using Reading = rules::Throw::Reading;
    const char* what = thrown->reading == Reading::total    ? "total"
                       : thrown->reading == Reading::chosen ? "face kept"
                                                            : "count";
    doubts.push_back(doubt_of(Doubt::Kind::recounted, action, in_a,
                              fmt::format("only the {} was recorded, and it could now be {}", what,
                                          what_else_it_could_be(*thrown))));
  }
  if (!record.filled_in.empty()) {
    int dice = 0;
    for (const auto& step : record.filled_in) dice += step.second;
    doubts.push_back(doubt_of(Doubt::Kind::simulated_dice, action, in_a,
                              rules::counted(dice, "die", "dice") + " had to be simulated"));
  }
  if (waits) {
    const rules::Prompt& prompt = record.resolution().prompt.value();
    const bool dice = prompt.kind == rules::Prompt::Kind::dice;
    doubts.push_back(doubt_of(dice ? Doubt::Kind::missing_dice : Doubt::Kind::waiting, action, in_a,
                              "waiting. " + prompt.text));
  }
  return doubts;
}

std::vector<Doubt> doubts_about(const InPlay& a, const InPlay& b, bool differs) {
  if (!a.record.live() || !b.record.live()) return {};
  std::vector<Doubt> doubts;
  if (a.record.waiting() && b.record.waiting() && (differs || !same_circumstances(a, b))) {
    doubts.push_back(doubt_of(Doubt::Kind::waiting, b, false,
                              "waiting. " + b.record.resolution().prompt.value().text));
  }
  const bool outcome_kept =
      !b.record.working().outcomes.empty() && a.record.action.outcomes == b.record.action.outcomes;
  if (outcome_kept && !same_circumstances(a, b)) {
    doubts.push_back(doubt_of(Doubt::Kind::stated_outcome, b, false,
                              "only the outcome was recorded, and it is kept although the "
                              "circumstances have changed"));
  }
  const rules::Unit* prompter = b.record.action.because.empty() ? changed_prompter(a, b) : nullptr;
  if (prompter != nullptr) {
    doubts.push_back(
        doubt_of(Doubt::Kind::dependent, b, false,
                 fmt::format("it is kept, although {} no longer stand as they did when it was "
                             "entered",
                             prompter->name)));
  }
  return doubts;
}

Doubt may_have_followed(const InPlay& action) {
  return doubt_of(
      Doubt::Kind::dependent, action, false,
      "it is kept, although it followed from something that no longer comes out as it did");
}

Doubt played_on(int own_in_a, int own_in_b) {
  return {.kind = Doubt::Kind::played_on,
          .text = fmt::format("The lines were played on differently: the first has {} of its own "
                              "and the second {}, so a difference may come from those",
                              rules::counted(own_in_a, "action", "actions"), own_in_b)};
}

const rules::Unit* unit_acting(const rules::Action& action, const rules::Battle& battle) {
  const rules::Value* named = rules::find(action.facts, "unit");
  return named != nullptr ? battle.find(rules::UnitId{rules::to_string(*named)}) : nullptr;
}

rules::Action without_filled_in_dice(const ActionRecord& record) {
  rules::Action action = record.action;
  for (const auto& [step, dice] : record.filled_in) {
    std::vector<rules::Face>& faces = action.rolls[step].faces;
    faces.resize(faces.size() - std::min<std::size_t>(dice, faces.size()));
    if (faces.empty()) action.rolls.erase(step);
  }
  return action;
}

const rules::Throw* first_unknown_throw(const rules::Working& working) {
  for (const rules::Throw& thrown : working.throws) {
    if (thrown.in_doubt()) return &thrown;
  }
  return nullptr;
}

}  // namespace adjutant::replay
