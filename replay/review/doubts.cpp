#include "replay/review/doubts.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/review/fate.h"
#include "replay/timeline.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

Doubt doubt_of(Doubt::Kind kind, const InPlay& about, bool in_a, const std::string& why) {
  const Told told = tell(about.system, about.before, about.play);
  return {kind, about.play.id, in_a,
          fmt::format("{} ({}): {}", told.headline, spell(about.play.id), why)};
}

bool same_unit(const rules::Unit* a, const rules::Unit* b) {
  if (a == nullptr || b == nullptr) return a == b;
  return fate_of(*a) == fate_of(*b) && a->type == b->type && a->traits == b->traits;
}

// Whether the action was taken by and against the same troops, on the same terms.
bool same_circumstances(const InPlay& a, const InPlay& b) {
  const rules::Action& x = a.play.action;
  const rules::Action& y = b.play.action;
  if (x.facts != y.facts || x.rulings != y.rulings || x.decisions != y.decisions ||
      x.options != y.options || x.cells != y.cells || a.before.options != b.before.options ||
      a.before.charts != b.before.charts) {
    return false;
  }
  const std::vector<rules::UnitId> units = tell(b.system, b.before, b.play).units;
  return std::all_of(units.begin(), units.end(), [&](const rules::UnitId& id) {
    return same_unit(a.before.find(id), b.before.find(id));
  });
}

// The doubts about the action as `one` has it, which `other` has otherwise.
void add_own_doubts(const InPlay& one, const InPlay& other, bool in_a, std::vector<Doubt>& doubts) {
  const Play& play = one.play;
  if (!play.live()) return;
  if (const rules::Throw* thrown = first_unknown_throw(play.working())) {
    const bool count = thrown->reading == rules::Throw::Reading::successes;
    doubts.push_back(doubt_of(
        Doubt::Kind::recounted, one, in_a,
        fmt::format("only the {} was recorded, and it could now be anything from {} to {}",
                    count ? "count" : "total", thrown->bounds->low, thrown->bounds->high)));
  }
  if (!play.filled_in.empty()) {
    int dice = 0;
    for (const auto& step : play.filled_in) dice += step.second;
    doubts.push_back(doubt_of(Doubt::Kind::simulated_dice, one, in_a,
                              rules::counted(dice, "die", "dice") + " had to be simulated"));
  }
  if (play.waiting() && !other.play.waiting()) {
    const rules::Prompt& prompt = play.resolution().prompt.value();
    const bool dice = prompt.kind == rules::Prompt::Kind::dice;
    doubts.push_back(doubt_of(dice ? Doubt::Kind::missing_dice : Doubt::Kind::waiting, one, in_a,
                              "waiting. " + prompt.text));
  }
}

}  // namespace

std::string spell(Doubt::Kind kind) {
  switch (kind) {
    case Doubt::Kind::missing_dice: return "missing-dice";
    case Doubt::Kind::simulated_dice: return "simulated-dice";
    case Doubt::Kind::waiting: return "waiting";
    case Doubt::Kind::stated_outcome: return "stated-outcome";
    case Doubt::Kind::owed_check: return "owed-check";
    case Doubt::Kind::played_on: return "played-on";
    case Doubt::Kind::recounted: break;
  }
  return "recounted";
}

std::vector<Doubt> doubts_about(const InPlay& a, const InPlay& b, bool differs) {
  std::vector<Doubt> doubts;
  if (differs) {
    add_own_doubts(a, b, true, doubts);
    add_own_doubts(b, a, false, doubts);
  }
  if (a.play.waiting() && b.play.waiting() && (differs || !same_circumstances(a, b))) {
    doubts.push_back(doubt_of(Doubt::Kind::waiting, b, false,
                              "waiting. " + b.play.resolution().prompt.value().text));
  }
  const bool outcome_kept = a.play.live() && b.play.live() && !b.play.working().outcomes.empty() &&
                            a.play.action.outcomes == b.play.action.outcomes;
  if (outcome_kept && !same_circumstances(a, b)) {
    doubts.push_back(doubt_of(Doubt::Kind::stated_outcome, b, false,
                              "only the outcome was recorded, and it is kept although the "
                              "circumstances have changed"));
  }
  return doubts;
}

Doubt played_on(int own_in_a, int own_in_b) {
  return {.kind = Doubt::Kind::played_on,
          .text = fmt::format("The lines were played on differently: the first has {} of its own "
                              "and the second {}, so a difference may come from those",
                              rules::counted(own_in_a, "action", "actions"), own_in_b)};
}

rules::Action without_filled_in_dice(const Play& play) {
  rules::Action action = play.action;
  for (const auto& [step, dice] : play.filled_in) {
    std::vector<rules::Face>& faces = action.rolls[step].faces;
    faces.resize(faces.size() - std::min<std::size_t>(dice, faces.size()));
    if (faces.empty()) action.rolls.erase(step);
  }
  return action;
}

const rules::Throw* first_unknown_throw(const rules::Working& working) {
  for (const rules::Throw& thrown : working.throws) {
    if (thrown.bounds && thrown.bounds->low != thrown.bounds->high) return &thrown;
  }
  return nullptr;
}

}  // namespace adjutant::replay
