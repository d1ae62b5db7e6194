#include <fmt/core.h>

#include <functional>

#include "club/audit/checks.h"
#include "club/audit/restate.h"
#include "club/server_dice.h"
#include "rules/error.h"

namespace adjutant::club {
namespace {

using rules::Source;

// A face, as the rules used it, with the pool from which it came.
struct Used {
  rules::Pool pool;
  std::vector<int> drawn_before;  // from the same bag, in the same throw
};

std::vector<Used> dice_of(const std::string& step, const rules::Working& working) {
  std::vector<Used> dice;
  for (const rules::Throw& thrown : working.throws) {
    if (thrown.step != step) continue;
    Used used{thrown.pool};
    for (const rules::Face& face : thrown.faces) {
      dice.push_back(used);
      if (thrown.reading == rules::Throw::Reading::drawn) used.drawn_before.push_back(face.value);
    }
  }
  return dice;
}

// What the draw should show, or nothing if the bag was empty.
std::string face_due(const Used& used, const std::function<int(int sides)>& draw) {
  const rules::Pool& pool = used.pool;
  if (!pool.marks) return std::to_string(pool.die.face(draw(pool.die.sides)));
  rules::Marks left = *pool.marks;
  for (const int face : used.drawn_before) left.take(face);
  return left.sides() > 0 ? pool.name_of(left.face(draw(left.sides()))) : "nothing";
}

// What a roll says that the server rolled: its faces, or else its count or total.
std::vector<std::string> claimed(const rules::Roll& roll) {
  std::vector<rules::Face> faces = roll.faces;
  std::erase_if(faces, [](const rules::Face& face) { return face.source != Source::server; });
  std::vector<std::string> values = rules::shown(faces);
  if (roll.source != Source::server) return values;
  if (roll.count) values.push_back(std::to_string(*roll.count));
  if (roll.total) values.push_back(std::to_string(*roll.total));
  if (!roll.parts.empty()) values.push_back(format_parts(roll));
  return values;
}

}  // namespace

void DiceCheck::take(const std::string& branch, const replay::Logged& logged,
                     const rules::Action& before) {
  const replay::Event& event = logged.event;
  const auto* rolled = std::get_if<replay::Rolled>(&event.body);
  const auto* resolved = std::get_if<replay::Resolved>(&event.body);
  const bool follows = !waiting_.empty() && waiting_.back().action == event.action &&
                       (rolled != nullptr || resolved != nullptr);
  if (!follows) check_waiting({});
  branch_ = branch;

  if (const auto* opened = std::get_if<replay::Opened>(&event.body)) {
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
void DiceCheck::fault(journal::Position position, std::string text) {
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
  const std::vector<Used> dice = dice_of(step, working);
  if (roll.summary() || roll.faces.empty() || drawn.first + roll.faces.size() > dice.size()) {
    fault(drawn.position, fmt::format("the server drew dice for {} that the rules did not ask for",
                                      rules::in_quotes(step)));
    return;
  }
  if (!archive_.dice_seed) {
    unverifiable_ += roll.faces.size();
    return;
  }
  const rules::Draw draw = server_dice(*archive_.dice_seed, branch_)(drawn.action);
  std::size_t index = drawn.first;
  for (const std::string& face : rules::shown(roll.faces)) {
    const std::string due = face_due(
        dice[index], [&](int sides) { return draw(step, static_cast<int>(index), sides); });
    ++index;
    if (face != due) {
      fault(drawn.position,
            fmt::format("die {} of {} in {} shows {}, but the committed seed gives {}", index,
                        rules::in_quotes(step), to_string(drawn.action), face, due));
      return;
    }
    ++result_.dice_checked;
  }
}

// A restated action may keep the server's dice or drop them, but not change them.
void DiceCheck::check_claims(const replay::Logged& logged, const rules::Action& before,
                             const rules::Action& now) {
  for (const auto& [step, roll] : now.rolls) {
    const std::vector<std::string> values = claimed(roll);
    const rules::Roll* earlier = rules::find(before.rolls, step);
    if (earlier != nullptr && claimed(*earlier) == values) continue;
    if (before.verb.empty() && std::holds_alternative<replay::Revealed>(logged.event.body)) {
      unverifiable_ += values.size();  // they were drawn in an event that is withheld
    } else {
      claim(logged, step, values.size());
    }
  }
}

// A game that is opened from notation may hold another server's dice, in its first batch alone.
void DiceCheck::claim(const replay::Logged& logged, const std::string& step, std::size_t faces) {
  if (faces > 0 && logged.time != opened_) {
    fault(logged.position,
          fmt::format("{} gives {} as the server's dice, but the server did not draw them",
                      to_string(logged.event.action), rules::in_quotes(step)));
  }
  imported_ += faces;
}

void DiceCheck::report() {
  check_waiting({});
  if (unverifiable_ > 0) {
    result_.unchecked.push_back(fmt::format(
        "Server dice ({}): {}.", unverifiable_,
        archive_.dice_seed ? "they were rolled in secret"
                           : "the seed is not in the archive, and is revealed only by the server "
                             "that rolled them, when the game ends"));
  }
  if (imported_ > 0) {
    result_.unchecked.push_back(
        fmt::format("Dice said to be a server's ({}): they came with the notation that opened the "
                    "game, and were not drawn from its seed.",
                    imported_));
  }
}

}  // namespace adjutant::club
