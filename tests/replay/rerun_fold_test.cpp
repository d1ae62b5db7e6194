// A draft takes its battle and snapshots from the run that carried a change through, and a what-if
// that is not stored keeps no events. Both must give the history that the events themselves give.
#include <gtest/gtest.h>

#include <random>

#include "replay/analysis/compare.h"
#include "replay/history/battle_file.h"
#include "replay/history/snapshots.h"
#include "rules/generator.h"

namespace adjutant::replay {
namespace {

constexpr std::uint32_t kApart = Snapshots::kActionsApart;

// It applies every effect from the start, and so rests on no snapshot.
void expect_battles_follow_from_effects(const History& history) {
  rules::Battle battle = history.before(kFirstPlace);
  for (Place place = kFirstPlace; place <= history.last_place(); place = place.next()) {
    if (Snapshots::due_at(place) || place == history.last_place()) {
      ASSERT_TRUE(*history.shared_before(history.id_at(place)) == battle) << place.number;
    }
    rules::apply(battle, history.load(place).effects());
  }
  EXPECT_TRUE(history.battle() == battle);
}

void expect_same_actions(const History& one, const History& other) {
  ASSERT_EQ(one.newest(), other.newest());
  EXPECT_EQ(one.head(), other.head());
  EXPECT_EQ(one.waiting(), other.waiting());
  for (Place place = kFirstPlace; place <= one.last_place(); place = place.next()) {
    const ActionRecord& a = one.load(place);
    const ActionRecord& b = other.load(place);
    ASSERT_TRUE(a.id == b.id && a.action == b.action && a.resolved == b.resolved) << place.number;
  }
}

History extended(History history, const std::vector<Event>& events) {
  Position position = history.head();
  history.extend([&](const History::Take& take) {
    for (const Event& event : events) take({.position = ++position, .event = event});
  });
  return history;
}

class RerunFold : public testing::TestWithParam<const char*> {
 public:
  // A little longer than the way to the second snapshot.
  static History long_battle() {
    const rules::SystemPtr system = rules::built_in_system({.system = GetParam()});
    for (int turns = 8;; turns += turns / 2) {
      History history = read_battle(rules::generate_battle(*system, {.units = 20, .turns = turns}));
      if (history.newest().number > kApart + 40) return history;
    }
  }

  // Before the second snapshot or after it, but not far.
  ActionId any_throw(const History& history) {
    for (;;) {
      const ActionRecord& record = history.load(Place{kApart - 100 + below(140)});
      if (record.live() && !record.working().throws.empty()) return record.id;
    }
  }

 private:
  std::uint32_t below(std::uint32_t limit) { return random_() % limit; }

  std::mt19937 random_{7};
};

TEST_P(RerunFold, CorrectionsAndWhatIfsGiveTheHistoryThatTheirEventsDo) {
  History history = long_battle();
  const rules::Action note = action_to_add(history.system(), "note text=Rain");
  const ActionId at_snapshot = history.id_at({kApart + 1});
  int run_again = 0;
  const auto check = [&](const Draft& draft) {
    expect_battles_follow_from_effects(draft.history());
    expect_same_actions(draft.history(), extended(history, draft.events()));
    run_again += draft.events().size() > 4 ? 1 : 0;
  };
  const auto correct = [&](const Command& command) {
    Draft draft(history);
    draft.apply(command);
    check(draft);
    history = draft.history();
  };

  for (std::uint64_t round = 0; round < 4; ++round) {
    const WhatIf what_if{.seed = round % 2 == 0 ? std::optional(round) : std::nullopt,
                         .edits = {command::Retract{any_throw(history)}}};
    Draft fork(history);
    fork.fork(what_if);
    check(fork);
    expect_same_actions(suppose(history, what_if), fork.history());

    correct(command::Retract{any_throw(history)});
    // From now on, the run passes over the place of a snapshot.
    if (round == 0) correct(command::Retract{at_snapshot});
    if (round == 2) correct(command::Enter{note, Before{any_throw(history)}});
  }
  correct(command::Retract{history.id_at(history.last_place())});
  correct(command::Move{history.newest(), After{any_throw(history)}});
  EXPECT_GT(run_again, 0);
}

INSTANTIATE_TEST_SUITE_P(Systems, RerunFold,
                         testing::Values("fife-and-drum", "colonial-wars", "pony-wars",
                                         "washingtons-wars"));

}  // namespace
}  // namespace adjutant::replay
