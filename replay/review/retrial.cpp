#include "replay/review/retrial.h"

#include <map>
#include <tuple>

#include "replay/rerun.h"
#include "rules/table/sampled_table.h"

namespace adjutant::replay {
namespace {

constexpr int kDicePerAction = 25;
constexpr int kUnitsPerAction = 100;
// With secrets about, each action is worked out on a copy of the battle.
constexpr int kUnitsPerActionWithSecrets = 10;

Rerun rerun(const rules::Scene& scene, const rules::Action& action, const Play& play,
            const rules::Draw& draw) {
  rules::SampledTable table(draw, rules::Source::simulated);
  return try_in_what_if(scene, action, play.working(), table);
}

// States the throw's result as if it had been counted from the pool that it now has.
void settle(rules::Action& action, const rules::Throw& thrown, int result) {
  rules::Roll& roll = action.rolls[thrown.step];
  roll.of = thrown.pool.dice;
  if (roll.count) roll.on = thrown.pool.hits;
  (roll.count ? roll.count : roll.total) = result;
}

// Every sequence of picks in turn, where each pick may decide what is picked after it.
class Odometer {
 public:
  int pick(int low, int high) {
    if (used_ == wheels_.size()) wheels_.push_back({low, high});
    return wheels_[used_++].at;
  }

  // Says false once it has been all the way round.
  bool turn() {
    used_ = 0;
    while (!wheels_.empty() && wheels_.back().at == wheels_.back().high) wheels_.pop_back();
    if (!wheels_.empty()) ++wheels_.back().at;
    return !wheels_.empty();
  }

 private:
  struct Wheel {
    int at = 0;
    int high = 0;
  };
  std::vector<Wheel> wheels_;
  std::size_t used_ = 0;
};

}  // namespace

std::int64_t cost_of(const Stretch& stretch, ActionId first) {
  const std::int64_t units = std::ssize(stretch.line.battle().units);
  const std::int64_t each =
      1 + units / (stretch.line.has_secrets() ? kUnitsPerActionWithSecrets : kUnitsPerAction);
  std::int64_t cost = 1 + units / kUnitsPerActionWithSecrets;
  for (ActionId id = first; id <= stretch.end; id = id.next()) {
    const Play& play = stretch.line[id];
    if (play.struck()) continue;
    int dice = play.waiting() ? play.resolution().prompt->pool.dice : 0;
    for (const rules::Throw& thrown : play.working().throws) dice += thrown.pool.dice;
    cost += each + dice / kDicePerAction;
  }
  return cost;
}

Retrial::Retrial(const Stretch& stretch, ActionId first, std::set<ActionId> left_waiting)
    : stretch_(stretch),
      first_(first ? first : stretch.end.next()),
      left_waiting_(std::move(left_waiting)),
      start_(stretch.line.before(first_)),
      cost_(cost_of(stretch, first_)) {}

Ending Retrial::run(const Rework& rework) const {
  const Line& line = stretch_.line;
  Ending ending{start_};
  for (ActionId id = first_; id <= stretch_.end; id = id.next()) {
    const Play& play = line[id];
    const bool stands = !play.seen || play.struck() ||
                        play.resolved.standing == Standing::stranded || left_waiting_.contains(id);
    if (stands) {
      rules::apply(ending.battle, play.effects());
      continue;
    }
    const rules::Resolution now = rework({line.system(), ending.battle, line.first_cells()}, play);
    if (!ending.lacked && now.prompt != play.resolution().prompt) ending.lacked = now.prompt;
    rules::apply(ending.battle, now.effects);
  }
  return ending;
}

Ending Retrial::with_seed(std::uint64_t seed) const {
  return run([&](const rules::Scene& scene, const Play& play) {
    const rules::Draw draw = rules::seeded_draw(rules::seed_for(seed, play.id.number));
    return rerun(scene, without_filled_in_dice(play), play, draw).resolved.resolution;
  });
}

Ending Retrial::with_picks(const Pick& pick) const {
  return run([&](const rules::Scene& scene, const Play& play) {
    // The action is run once more for each unknown count, and must meet the same dice each time.
    std::map<std::tuple<std::string, int, int>, int> sides_picked;
    const rules::Draw draw = [&](std::string_view step, int index, int sides) {
      const auto [side, fresh] = sides_picked.try_emplace({std::string(step), index, sides});
      if (fresh) side->second = pick(0, sides - 1);
      return side->second;
    };
    rules::Action action = without_filled_in_dice(play);
    for (;;) {
      Rerun again = rerun(scene, action, play, draw);
      const rules::Resolution& now = again.resolved.resolution;
      const rules::Throw* unknown = first_unknown_throw(now.working);
      if (unknown == nullptr || again.resolved.standing != Standing::played) return now;
      settle(action, *unknown, pick(unknown->bounds->low, unknown->bounds->high));
    }
  });
}

bool each_ending(const Retrial& retrial, int most,
                 const std::function<void(const Ending&)>& visit) {
  Odometer odometer;
  int runs = 0;
  do {
    visit(retrial.with_picks([&](int low, int high) { return odometer.pick(low, high); }));
    if (!odometer.turn()) return true;
  } while (++runs < most / 2);

  visit(retrial.with_picks([](int, int high) { return high; }));
  for (++runs; runs < most; ++runs) {
    const rules::Draw draw = rules::seeded_draw(runs);
    int picks = 0;
    visit(retrial.with_picks(
        [&](int low, int high) { return low + draw("", picks++, high - low + 1); }));
  }
  return false;
}

}  // namespace adjutant::replay
