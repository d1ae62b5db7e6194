#include "replay/analysis/compare.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "replay/analysis/verdict_text.h"
#include "rules/error.h"
#include "rules/victory.h"
#include "rules/words.h"

namespace adjutant::replay {
namespace {

// With fewer, a share would say next to nothing.
constexpr int kFewestRuns = 20;

std::vector<rules::Check> owed_only_in(const rules::Battle& one, const rules::Battle& other) {
  std::set<std::tuple<rules::UnitId, std::string, std::string>> in_other;
  for (const rules::Check& check : other.owed) {
    in_other.insert({check.unit, check.verb, check.cause});
  }
  std::vector<rules::Check> owed = one.owed;
  std::erase_if(owed, [&](const rules::Check& check) {
    return in_other.contains({check.unit, check.verb, check.cause});
  });
  return owed;
}

History under_todays_rules(const History& history, Place first) {
  Draft draft(history);
  draft.run_again_from(first);
  return std::move(draft).into_history();
}

// Both lines as one run has them.
struct CoursePair {
  Course a;
  Course b;
  Contrast contrast;
};

class Judge {
 public:
  Judge(const ActionRange& a, const ActionRange& b, const CompareOptions& options)
      : a_(a), b_(b), system_(a.history.system()), options_(options) {
    LinkedLines lines = link_lines(a, b);
    result_.chain = std::move(lines.chain);
    result_.seed = b.history.seed().value_or(a.history.seed().value_or(1));
    typical_ = {std::move(lines.a), std::move(lines.b)};
  }

  // `moments` and `doubt` are what the caller has found out about the two ranges.
  Comparison judge(ComparedMoments moments, std::optional<Doubt> doubt) && {
    result_.moments = std::move(moments);
    result_.units = differences(typical_.a.end, typical_.b.end);
    result_.mattered = !result_.units.empty();
    result_.newly_owed = owed_only_in(typical_.b.end, typical_.a.end);
    result_.no_longer_owed = owed_only_in(typical_.a.end, typical_.b.end);
    doubt_new_checks();
    if (doubt) result_.chain.doubts.push_back(*std::move(doubt));

    result_.guessed = guess_what_is_missing();
    if (!result_.guessed) {
      typical_.contrast = contrast_of(system_, typical_.a, typical_.b);
      tally_.add(system_, typical_.a, typical_.b, typical_.contrast);
    }
    tally_.finish(system_, typical_.a.end);
    result_.grade = tally_.grades.commonest();
    if (tally_.rolled_dice) result_.grades = tally_.grades;
    if (result_.guessed) describe_spread();
    describe_sides();
    result_.verdict = verdict_text({result_, tally_, typical_.a, typical_.b, system_});
    result_.unknowns = std::move(tally_.unknowns);
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool has_doubt(Doubt::Kind kind, std::optional<bool> in_a = std::nullopt) const {
    const std::vector<Doubt>& doubts = result_.chain.doubts;
    return std::any_of(doubts.begin(), doubts.end(), [&](const Doubt& doubt) {
      return doubt.kind == kind && doubt.in_a == in_a.value_or(doubt.in_a);
    });
  }

  [[nodiscard]] int runs_within_budget(std::int64_t cost) const {
    return static_cast<int>(std::min<std::int64_t>(kVerdictRuns, options_.work / cost));
  }

  // Where players went on by hand, whatever they left unrolled was their own choice.
  [[nodiscard]] bool rolls_new_checks() const { return !has_doubt(Doubt::Kind::played_on); }

  void doubt_new_checks() {
    if (!rolls_new_checks()) return;
    const NewChecks checks{typical_.a, result_.chain.dropped_checks};
    for (const Course::TurnEnd& end : typical_.b.turns) {
      for (const rules::Check& check : end.owed) {
        if (!checks.include(check, end.turn) || result_.chain.doubts.size() >= kMaxLinks) continue;
        result_.chain.gaps_in_b.first = result_.chain.first;
        result_.chain.doubts.push_back(
            {.kind = Doubt::Kind::owed_check,
             .text =
                 fmt::format("{} now owe {}, which nobody has rolled",
                             name_of(typical_.b.end, check.unit), owed_in_words(system_, check))});
      }
    }
  }

  // Says whether the tally has runs.
  bool guess_what_is_missing() {
    const Chain& chain = result_.chain;
    if (!chain.gaps_in_a.first && !chain.gaps_in_b.first) return false;
    const SensitivityRun a(a_, chain.first, chain.gaps_in_a);
    const SensitivityRun b(b_, chain.first, chain.gaps_in_b);
    const bool recounted = has_doubt(Doubt::Kind::recounted);
    const bool only_dice =
        !recounted && !has_doubt(Doubt::Kind::waiting) &&
        (has_doubt(Doubt::Kind::missing_dice) || has_doubt(Doubt::Kind::simulated_dice));
    if (has_doubt(Doubt::Kind::recounted, false)) {
      bound(b, typical_.a.end);
    } else if (recounted) {
      bound(a, typical_.b.end);
    }

    int runs = runs_within_budget(a.cost() + b.cost());
    if (runs < kFewestRuns) {
      // A line in which nothing waits is itself one run.
      if (chain.gaps_in_a.waiting.empty() && chain.gaps_in_b.waiting.empty()) return false;
      runs = 1;
    }
    simulate(a, b, runs);
    if (only_dice && runs >= kFewestRuns) {
      result_.likelihood = share_of(tally_.mattered, tally_.runs);
    }
    return true;
  }

  void bound(const SensitivityRun& line, const rules::Battle& other) {
    BoundsFound found = find_bounds(line, other, std::max(2, runs_within_budget(line.cost())));
    result_.bounds = std::move(found.units);
    result_.mattered = found.any_differs;
    result_.every_count_tried = found.every_count_tried;
    if (found.lacked) doubt_what_is_lacked(*found.lacked);
  }

  // The first is enough to say that the runs are not the whole story.
  void doubt_what_is_lacked(const rules::Prompt& prompt) {
    if (has_doubt(Doubt::Kind::waiting)) return;
    result_.chain.doubts.push_back(
        {.kind = Doubt::Kind::waiting,
         .text = "With some dice, an action would wait. " + prompt.text});
  }

  CoursePair run_once(const SensitivityRun& a, const SensitivityRun& b, SampledGuesses& guesses) {
    Ending first = a.run(guesses);
    const NewChecks checks{first.course, result_.chain.dropped_checks};
    Ending second = b.run(guesses, rolls_new_checks() ? &checks : nullptr);
    if (!tally_.lacked) tally_.lacked = second.lacked ? second.lacked : first.lacked;
    Contrast contrast = contrast_of(system_, first.course, second.course);
    return {std::move(first.course), std::move(second.course), std::move(contrast)};
  }

  void simulate(const SensitivityRun& a, const SensitivityRun& b, int most) {
    const auto guesses_for = [&](int run) {
      return SampledGuesses(b_.history, tally_.unknowns, result_.seed, run);
    };
    // By grade: each run, after the figures that it leaves on the table.
    std::map<Grade, std::vector<std::pair<int, int>>> runs;
    for (int run = 0; run < most && !has_tried_everything(); ++run) {
      SampledGuesses guesses = guesses_for(run);
      typical_ = run_once(a, b, guesses);
      tally_.add(system_, typical_.a, typical_.b, typical_.contrast);
      tally_.rolled_dice = tally_.rolled_dice || guesses.rolled_dice();
      guesses.count(typical_.contrast.grade);
      int figures = 0;
      for (const rules::Unit& unit : typical_.b.end.units) figures += unit.figures;
      runs[typical_.contrast.grade].emplace_back(figures, run);
    }
    if (tally_.runs > 1) {
      // The typical run is the median of those with the commonest grade.
      std::vector<std::pair<int, int>>& usual = runs[tally_.grades.commonest()];
      std::sort(usual.begin(), usual.end());
      SampledGuesses guesses = guesses_for(usual[usual.size() / 2].second);
      typical_ = run_once(a, b, guesses);
    }
    if (!tally_.unknowns.empty()) doubt_what_is_lacked(tally_.unknowns.front().prompt);
    if (tally_.lacked) doubt_what_is_lacked(*tally_.lacked);
  }

  // With no dice and at most one unknown, further runs would only repeat these.
  [[nodiscard]] bool has_tried_everything() const {
    const std::vector<Unknown>& unknowns = tally_.unknowns;
    if (tally_.runs == 0 || tally_.rolled_dice || unknowns.size() > 1) return false;
    return unknowns.empty() || tally_.runs >= std::ssize(unknowns.front().values);
  }

  void describe_spread() {
    for (const UnitTally& unit : tally_.units) {
      const UnitDifference& end = unit.first.end;
      result_.spread.push_back(
          {end.id, end.name, end.side, end.a, usual_range(unit.figures, tally_),
           static_cast<double>(unit.out_of_fight) / tally_.runs, spread_text(unit, tally_)});
    }
  }

  void describe_sides() {
    const rules::Battle& a = typical_.a.end;
    const rules::Battle& b = typical_.b.end;
    result_.leading_in_a = rules::leading(a);
    result_.leading_in_b = rules::leading(b);
    for (const rules::Side& side : (a.sides.size() > b.sides.size() ? a : b).sides) {
      const auto in = [&](const Course& course) {
        return SideComparison::InLine{course.turns.back().side(side.id).score,
                                      casualties_of(course.end, side.id)};
      };
      result_.sides.push_back({side.id, side.name, in(typical_.a), in(typical_.b)});
    }

    const std::vector<rules::Turn> turns = turns_of(typical_.a, typical_.b);
    if (options_.earlier_turns) {
      for (const Course::TurnEnd& end :
           turn_ends(a_.history, turns.front() - kEarlierTurns, turns.front())) {
        add_strength(end.turn, end, end);
      }
    }
    for (const rules::Turn turn : turns) {
      add_strength(turn, typical_.a.end_of(turn), typical_.b.end_of(turn));
    }
    const std::set<rules::Turn>& differing = typical_.contrast.turns;
    if (differing.empty()) return;
    result_.parts = *differing.begin();
    const auto after = std::upper_bound(turns.begin(), turns.end(), *differing.rbegin());
    if (after != turns.end()) result_.rejoins = *after;
  }

  void add_strength(rules::Turn turn, const Course::TurnEnd& a, const Course::TurnEnd& b) {
    TurnStrength strength{.turn = turn, .differs = typical_.contrast.turns.contains(turn)};
    for (const SideComparison& side : result_.sides) {
      strength.a.push_back(a.side(side.id).in_the_fight);
      strength.b.push_back(b.side(side.id).in_the_fight);
    }
    result_.strength.push_back(std::move(strength));
  }

  ActionRange a_;
  ActionRange b_;
  const rules::System& system_;
  const CompareOptions& options_;
  Comparison result_;
  CoursePair typical_;  // as recorded, until something has been guessed
  VerdictTally tally_;
};

// None if today's rules leave the units as they were recorded.
std::optional<Doubt> doubt_older_rules(const ActionRange& recorded, const History& today,
                                       Place first) {
  const Contrast contrast = contrast_of(today.system(), course_of(recorded, first),
                                        course_of({today, recorded.end}, first));
  if (contrast.grade == Grade::nothing) return std::nullopt;
  const std::vector<UnitDifference> units =
      differences(recorded.history.after(recorded.end), today.after(recorded.end));
  return Doubt{
      .kind = Doubt::Kind::older_rules,
      .in_a = true,
      .text = "The game was recorded under older rules. With no change but today's rules, " +
              (units.empty() ? "it runs otherwise for a time" : to_string(units, today.system()))};
}

}  // namespace

Comparison compare(const History& a, const History& b, const CompareOptions& options) {
  if (a.system().name != b.system().name) {
    throw rules::Error("system", fmt::format("a {} battle cannot be compared with a {} one",
                                             a.system().name, b.system().name));
  }
  const ComparedMoments moments = same_moment(a, b, options.turn);
  const ActionRange first{a, moments.a.end};
  const ActionRange second{b, moments.b.end};
  const bool older_rules = a.opened().rules_version != a.system().version;
  const Place parting = older_rules ? first_difference(first, second) : Place{};
  if (!older_rules || parting > first.end) {
    return Judge(first, second, options).judge(moments, std::nullopt);
  }
  // What the lines share stands as recorded. After that, a fix to the rules must touch both alike.
  const History a_today = under_todays_rules(a, parting);
  const History b_today = under_todays_rules(b, parting);
  return Judge({a_today, first.end}, {b_today, second.end}, options)
      .judge(moments, doubt_older_rules(first, a_today, parting));
}

}  // namespace adjutant::replay
