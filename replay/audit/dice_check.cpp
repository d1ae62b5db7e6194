#include <fmt/core.h>

#include "replay/audit/checks.h"
#include "replay/audit/restate.h"
#include "replay/server_dice.h"
#include "rules/error.h"

namespace adjutant::replay {
namespace {

using rules::Source;

// The die of each of a step's faces, in order.
std::vector<rules::Die> dice_of(const std::string& step, const rules::Working& working) {
  std::vector<rules::Die> dice;
  for (const rules::Throw& thrown : working.throws) {
    if (thrown.step == step) dice.insert(dice.end(), thrown.faces.size(), thrown.pool.die);
  }
  return dice;
}

// What a roll says that the server rolled: its faces, or else its count or total.
std::vector<int> claimed(const rules::Roll& roll) {
  std::vector<int> values;
  for (const rules::Face& face : roll.faces) {
    if (face.source == Source::server) values.push_back(face.value);
  }
  if (roll.source == Source::server && roll.count) values.push_back(*roll.count);
  if (roll.source == Source::server && roll.total) values.push_back(*roll.total);
  return values;
}

}  // namespace

void DiceCheck::take(const std::string& branch, const Logged& logged, const rules::Action& before) {
  const Event& event = logged.event;
  const auto* rolled = std::get_if<Rolled>(&event.body);
  const auto* resolved = std::get_if<Resolved>(&event.body);
  const bool follows = !waiting_.empty() && waiting_.back().action == event.action &&
                       (rolled != nullptr || resolved != nullptr);
  if (!follows) check_waiting({});
  branch_ = branch;

  if (const auto* opened = std::get_if<Opened>(&event.body)) {
    opened_ = logged.time;
    if (archive_.dice_seed && commitment_to(*archive_.dice_seed) != opened->dice_commitment) {
      fault(logged.position, "the dice seed is not the one that was committed to before play");
    }
  } else if (rolled != nullptr && rolled->drawn) {
    const rules::Roll* earlier = rules::find(before.rolls, rolled->step);
    waiting_.push_back(
        {logged.position, event.action, *rolled, earlier != nullptr ? earlier->faces.size() : 0});
  } else if (rolled != nullptr) {
    claim(logged, rolled->step, claimed(rolled->roll).size());
  } else if (resolved != nullptr && !resolved->resolution.working.throws.empty()) {
    check_waiting(resolved->resolution.working);
  } else if (const rules::Action* stated = whole_action(event)) {
    check_claims(logged, before, *stated);
  }
}

// One bad die is proof enough, and with the wrong seed every die would be bad.
void DiceCheck::fault(Position position, std::string text) {
  if (!failed_) result_.faults.push_back({branch_, position, std::move(text)});
  failed_ = true;
}

void DiceCheck::check_waiting(const rules::Working& working) {
  for (const Drawn& drawn : waiting_) {
    if (!failed_) check_drawn(drawn, working);
  }
  waiting_.clear();
}

// The die is the one that the rules used, or a server could choose the size that suits it.
void DiceCheck::check_drawn(const Drawn& drawn, const rules::Working& working) {
  const std::string& step = drawn.rolled.step;
  const rules::Roll& roll = drawn.rolled.roll;
  const std::vector<rules::Die> dice = dice_of(step, working);
  if (roll.count || roll.total || roll.faces.empty() ||
      drawn.first + roll.faces.size() > dice.size()) {
    fault(drawn.position, fmt::format("the server drew dice for {} that the rules did not ask for",
                                      rules::in_quotes(step)));
    return;
  }
  if (!archive_.dice_seed) {
    sealed_ += roll.faces.size();
    return;
  }
  const rules::Draw draw = server_dice(*archive_.dice_seed, branch_)(drawn.action);
  std::size_t index = drawn.first;
  for (const rules::Face& face : roll.faces) {
    const rules::Die die = dice[index];
    const int due = die.face(draw(step, static_cast<int>(index), die.sides));
    ++index;
    if (face.value != due) {
      fault(drawn.position,
            fmt::format("die {} of {} in {} shows {}, but the committed seed gives {}", index,
                        rules::in_quotes(step), spell(drawn.action), face.value, due));
      return;
    }
    ++result_.dice_checked;
  }
}

// A restated action may keep the server's dice or drop them, but not change them.
void DiceCheck::check_claims(const Logged& logged, const rules::Action& before,
                             const rules::Action& now) {
  for (const auto& [step, roll] : now.rolls) {
    const std::vector<int> values = claimed(roll);
    const rules::Roll* earlier = rules::find(before.rolls, step);
    if (earlier != nullptr && claimed(*earlier) == values) continue;
    if (before.verb.empty() && std::holds_alternative<Revealed>(logged.event.body)) {
      sealed_ += values.size();  // they were drawn in an event that is withheld
    } else {
      claim(logged, step, values.size());
    }
  }
}

// A game that is opened from notation may hold another server's dice, in its first batch alone.
void DiceCheck::claim(const Logged& logged, const std::string& step, std::size_t faces) {
  if (faces > 0 && logged.time != opened_) {
    fault(logged.position,
          fmt::format("{} gives {} as the server's dice, but the server did not draw them",
                      spell(logged.event.action), rules::in_quotes(step)));
  }
  brought_in_ += faces;
}

void DiceCheck::report() {
  check_waiting({});
  if (sealed_ > 0) {
    result_.unchecked.push_back(fmt::format(
        "Server dice ({}): {}.", sealed_,
        archive_.dice_seed ? "they were rolled in secret"
                           : "the seed is not in the archive, and is revealed only by the server "
                             "that rolled them, when the game ends"));
  }
  if (brought_in_ > 0) {
    result_.unchecked.push_back(
        fmt::format("Dice said to be a server's ({}): they came with the notation that opened the "
                    "game, and were not drawn from its seed.",
                    brought_in_));
  }
}

}  // namespace adjutant::replay
