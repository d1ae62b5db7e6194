#include "replay/analysis/verdict_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "rules/among.h"
#include "rules/text.h"
#include "rules/victory.h"
#include "rules/words.h"

namespace adjutant::replay {
namespace {

// For fates, and again for figures.
constexpr std::size_t kUnitsNamed = 3;
// What happens in fewer than one run of this many goes unsaid.
constexpr int kRare = 20;

std::string figures_in_words(int figures) {
  return rules::counted_in_words(figures, "figure", "figures");
}

// "two figures", "two or three figures", "up to four figures", "two to five figures".
std::string range_in_words(int low, int high) {
  if (low == high) return figures_in_words(low);
  if (low == 0) return "up to " + figures_in_words(high);
  return fmt::format("{} {} {}", rules::trim(rules::counted_in_words(low, "", "")),
                     high == low + 1 ? "or" : "to", figures_in_words(high));
}

// " in 3 runs of 10", or nothing if it was so in every run.
std::string how_often(int times, const VerdictTally& tally) {
  if (times == tally.runs) return "";
  if (!tally.rolled_dice) return " with some of the values tried";
  const int tenths = (10 * times + tally.runs / 2) / tally.runs;
  if (tenths == 10) return " in nearly every run";
  if (tenths == 0) return fmt::format(" in fewer than 1 run of {}", kRare);
  return fmt::format(" in {} of 10", rules::counted(tenths, "run", "runs"));
}

template <class Key>
int runs_in(const std::map<Key, int>& counts) {
  int runs = 0;
  for (const auto& entry : counts) runs += entry.second;
  return runs;
}

template <class Key>
const Key& commonest_in(const std::map<Key, int>& counts) {
  return std::max_element(counts.begin(), counts.end(),
                          [](const auto& x, const auto& y) { return x.second < y.second; })
      ->first;
}

// "20 figures where there were 19", or failing that the same for each counter that differs.
std::string numbers_changed(const rules::System& system, const UnitOutcome& a,
                            const UnitOutcome& b) {
  const std::vector<std::string> changes = number_changes(system, a, b);
  return a.figures != b.figures ? changes.front() : rules::join(changes, ", and ");
}

// For a unit that ends withdrawn, the status that took it out of the fight, if there was one.
std::string status_on_leaving(const rules::System& system, const Course& course,
                              const rules::Unit& unit) {
  std::string status = unit.status;
  if (const auto found = course.states.find(unit.id); found != course.states.end()) {
    for (auto state = found->second.rbegin(); state != found->second.rend(); ++state) {
      if (!state->out_of_fight) return status;
      status = state->outcome.status;
    }
  }
  const rules::Unit* at_start = course.start.find(unit.id);
  return at_start != nullptr && system.out_of_fight(*at_start) ? at_start->status : status;
}

// A name that a person typed keeps its own case.
std::string starting_a_sentence(std::string text) {
  if (text.starts_with("the ")) text[0] = 'T';
  return text;
}

// Who is ahead in one line: the winner that the umpire named, unless the terms say otherwise.
struct Lead {
  explicit Lead(const rules::Battle& of, bool by_terms)
      : battle(of),
        side(by_terms || !of.result ? rules::leading(of) : of.result->winner),
        decided(of.result && of.result->winner == side) {}

  [[nodiscard]] std::string name() const { return with_article(battle[side]); }

  // " 3 to 1", where two sides play for points.
  [[nodiscard]] std::string margin() const {
    const std::vector<rules::Side>& sides = battle.sides;
    if (!battle.terms || side != rules::leading(battle)) return "";
    if (battle.terms->by == rules::Terms::By::losses) return side ? " on losses" : "";
    if (battle.terms->by != rules::Terms::By::score || sides.size() != 2 || !side) return "";
    return fmt::format(" {} to {}", std::max(sides[0].score, sides[1].score),
                       std::min(sides[0].score, sides[1].score));
  }

  [[nodiscard]] std::string present() const {
    if (!side) return decided ? "It is a draw" : "Neither side leads";
    return starting_a_sentence(name()) + (decided ? " win" : " lead");
  }

  [[nodiscard]] std::string past() const {
    if (!side) return decided ? "it was a draw" : "neither side led";
    return name() + (decided ? " won" : " led") + margin();
  }

  [[nodiscard]] std::string unchanged() const {
    if (!side) return decided ? "It is still a draw" : "Neither side leads either way";
    return starting_a_sentence(name()) + (decided ? " still win" : " still lead");
  }

  const rules::Battle& battle;
  rules::SideId side;
  bool decided;
};

class VerdictWriter {
 public:
  explicit VerdictWriter(const VerdictFacts& facts)
      : facts_(facts), tally_(facts.tally), grade_(facts.comparison.grade) {
    const std::vector<Link>& links = facts.comparison.chain.links;
    for (const Link& link : links) {
      const bool edited = link.kind == Link::Kind::changed || link.kind == Link::Kind::only_a ||
                          link.kind == Link::Kind::only_b;
      if (!edited && &link != &links.front()) continue;
      for (const std::optional<Version>* version : {&link.a, &link.b}) {
        if (*version) note_concerned((*version)->narration.units);
      }
      if (concerned_.size() >= kUnitsNamed) break;
    }
  }

  std::string text() && {
    if (tally_.grades[Grade::nothing] == tally_.runs) {
      say_nothing_changes();
    } else {
      say_result();
      if (grade_ == Grade::nothing) {
        say("It changes nothing" + how_often(tally_.grades[Grade::nothing], tally_));
      }
      say_fates();
      say_figures();
      say_scores();
      say_what_stays();
    }
    say_unknowns();
    say_caveats();
    return rules::join(sentences_, ". ");
  }

 private:
  void say(std::string sentence) { sentences_.push_back(std::move(sentence)); }

  [[nodiscard]] bool worth_saying(int times) const {
    return times > 0 && (!tally_.rolled_dice || times * kRare >= tally_.runs);
  }

  // For something that could not be guessed, or because it waits in both lines.
  [[nodiscard]] bool leaves_an_action_waiting() const {
    const Chain& chain = facts_.comparison.chain;
    const auto in_both = [&](const Doubt& doubt) {
      const Gaps& gaps = doubt.in_a ? chain.gaps_in_a : chain.gaps_in_b;
      return doubt.kind == Doubt::Kind::waiting &&
             (doubt.action ? !gaps.waiting.contains(doubt.action) : !facts_.comparison.guessed);
    };
    return tally_.lacked || std::any_of(chain.doubts.begin(), chain.doubts.end(), in_both);
  }

  // "rout either way", of a unit that ends with this status in both lines.
  [[nodiscard]] std::string either_way(const rules::UnitId& id, std::string status) const {
    const rules::Unit* a = facts_.a.end.find(id);
    const rules::Unit* b = facts_.b.end.find(id);
    if (status == rules::kWithdrawn && a != nullptr && b != nullptr) {
      const std::string left = status_on_leaving(facts_.system, facts_.a, *a);
      if (left == status_on_leaving(facts_.system, facts_.b, *b)) status = left;
    }
    return ending_in(status) + " either way";
  }

  void note_concerned(const std::vector<rules::UnitId>& units) {
    for (const rules::UnitId& id : units) {
      if (concerned_.size() < kUnitsNamed && !rules::among(id, concerned_))
        concerned_.push_back(id);
    }
  }

  void say_nothing_changes() {
    std::vector<std::string> same;
    std::vector<std::string> clauses;
    for (const rules::UnitId& id : concerned_) {
      const rules::Unit* unit = facts_.b.end.find(id);
      if (unit == nullptr) continue;
      if (unit->status == rules::kGood) {
        same.push_back(unit->name);
      } else {
        clauses.push_back(unit->name + " " + either_way(id, unit->status));
      }
    }
    if (!same.empty()) clauses.push_back(rules::in_a_list(same) + " fare the same either way");
    say(fmt::format("It changes nothing{}{}{}",
                    leaves_an_action_waiting()              ? " so far"
                    : tally_.rolled_dice && tally_.runs > 1 ? " in any run"
                                                            : "",
                    clauses.empty() ? "" : ": ", rules::join(clauses, ", and ")));
  }

  void say_result() {
    if (grade_ == Grade::result) return say_changed_result();
    if (!facts_.b.end.terms) return;
    const Lead now(facts_.b.end, true);
    say(now.unchanged() + how_often(tally_.runs - tally_.grades[Grade::result], tally_));
    say_if_overruled(now);
  }

  void say_changed_result() {
    const bool by_terms = rules::leading(facts_.a.end) != rules::leading(facts_.b.end);
    const Lead was(facts_.a.end, by_terms);
    const Lead now(facts_.b.end, by_terms);
    const int times = tally_.grades[Grade::result];
    if (tally_.runs == 1) {
      say(fmt::format("{}{}, where {}", now.present(), now.margin(), was.past()));
    } else if (times == tally_.runs || tally_.rolled_dice) {
      say(fmt::format(
          "The result changes{}. In a typical run, {}{}, where {}",
          times == tally_.runs ? " in every run" : how_often(times, tally_),
          now.side ? now.name() + (now.decided ? " win" : " lead") : "neither side leads",
          now.margin(), was.past()));
    } else {
      say(fmt::format("{}{}, where {}", now.present(), how_often(times, tally_), was.past()));
    }
    say_if_overruled(now);
  }

  void say_if_overruled(const Lead& now) {
    const std::optional<rules::Result>& named = facts_.b.end.result;
    if (named && named->winner && !now.decided) {
      say(fmt::format("That is by the terms: the umpire gave the game to {}",
                      with_article(facts_.b.end[named->winner])));
    }
  }

  // Those that the edits were about come first.
  template <class Weight>
  [[nodiscard]] std::vector<const UnitTally*> ranked(Weight weight) const {
    std::vector<const UnitTally*> units;
    for (const UnitTally& unit : tally_.units) {
      if (weight(unit) > 0) units.push_back(&unit);
    }
    const auto rank = [&](const UnitTally* unit) {
      return std::pair(rules::among(unit->first.end.id, concerned_), weight(*unit));
    };
    std::stable_sort(units.begin(), units.end(),
                     [&](const UnitTally* x, const UnitTally* y) { return rank(x) > rank(y); });
    return units;
  }

  [[nodiscard]] std::string in_turn(rules::Turn turn) const {
    return turn == facts_.b.end.turn ? "" : fmt::format(" in turn {}", turn);
  }

  // "1st Maryland hold instead of routing in turn 3, and end with 20 figures where there were 19"
  [[nodiscard]] std::string status_sentence(const UnitTally& unit,
                                            const StatusDifference& change) const {
    const UnitDifference& end = unit.first.end;
    if (!end.a || !end.b) return to_string(end, facts_.system);
    const std::string when = in_turn(change.turn);
    std::string text = fmt::format("{} {}{}", end.name, status_change(change.a, change.b), when);
    const std::string numbers = numbers_changed(facts_.system, *end.a, *end.b);
    if (!numbers.empty()) text += (when.empty() ? ", with " : ", and end with ") + numbers;
    if (end.a->status != end.b->status) return text;
    if (end.b->status != rules::kGood) {
      return text + ", but " + either_way(end.id, end.b->status);
    }
    return numbers.empty() ? text + ", but end the same" : text;
  }

  void say_fates() {
    const auto units = ranked([&](const UnitTally& unit) {
      return worth_saying(runs_in(unit.fates)) ? runs_in(unit.fates) : 0;
    });
    for (std::size_t i = 0; i < std::min(units.size(), kUnitsNamed); ++i) {
      const UnitTally& unit = *units[i];
      const StatusDifference& fate = commonest_in(unit.fates);
      if (!unit.varies && unit.fates.at(fate) == tally_.runs) {
        say(status_sentence(unit, fate));
        fully_told_.insert(&unit);
        continue;
      }
      // Whatever the turn, and whatever becomes of them in the line in which they stay.
      const bool saved = facts_.system.condition(fate.a).out_of_fight;
      int times = 0;
      for (const auto& [other, runs] : unit.fates) {
        if (facts_.system.condition(other.a).out_of_fight == saved) times += runs;
      }
      const std::string often = how_often(times, tally_);
      std::string change =
          saved ? "stay in the fight instead of " + coming_into(fate.a) : ending_in(fate.b);
      if (fate.a.empty() || fate.b.empty()) change = status_change(fate.a, fate.b);
      const auto in_that_turn = [&](const auto& other) { return other.first.turn == fate.turn; };
      const bool one_turn = std::all_of(unit.fates.begin(), unit.fates.end(), in_that_turn);
      std::string when = in_turn(fate.turn);
      if (!when.empty()) when = (one_turn ? (often.empty() ? "" : ",") : ", most often") + when;
      say(fmt::format("{} {}{}{}", unit.first.end.name, change, often, when));
      if (usual_range(unit.saved, tally_) == rules::Bounds{}) fully_told_.insert(&unit);
    }
    if (units.size() > kUnitsNamed) {
      say(fmt::format("The fate of {} {}",
                      rules::counted_in_words(static_cast<int>(units.size() - kUnitsNamed),
                                              "more unit", "more units"),
                      tally_.runs == 1 ? "changes too" : "may change too"));
      fully_told_.insert(units.begin() + kUnitsNamed, units.end());
    }
    std::size_t named = 0;
    for (const LeaderTally& fallen : tally_.leaders) {
      if (!worth_saying(fallen.runs) || ++named > kUnitsNamed) continue;
      say(fmt::format(
          "{} {}{}", fallen.leader.name,
          fallen.leader.killed ? "falls instead of surviving" : "survives instead of falling",
          how_often(fallen.runs, tally_)));
    }
  }

  // For a unit that ends the same in every run.
  [[nodiscard]] std::string exact_sentence(const UnitTally& unit) const {
    const UnitDifference& end = unit.first.end;
    if (!end.a || !end.b) return to_string(end, facts_.system);
    if (end.a->status != end.b->status) {
      return status_sentence(unit, {facts_.b.end.turn, end.a->status, end.b->status});
    }
    const std::string numbers = numbers_changed(facts_.system, *end.a, *end.b);
    if (numbers.empty()) {
      if (unit.first.status && tally_.runs == 1) return status_sentence(unit, *unit.first.status);
      return fmt::format(
          "{} fare otherwise for a time, but {}", end.name,
          end.b->status == rules::kGood ? "end the same" : either_way(end.id, end.b->status));
    }
    return fmt::format("{} end with {}{}", end.name, numbers, same_status_clause(unit, ", and "));
  }

  // ", and pass either way", if their status is one of the things that stay the same.
  [[nodiscard]] std::string same_status_clause(const UnitTally& unit, std::string_view link) const {
    const std::optional<UnitOutcome>& a = unit.first.end.a;
    if (!a || !unit.end_statuses.empty()) return "";
    if (a->status != rules::kGood)
      return std::string(link) + either_way(unit.first.end.id, a->status);
    return unit.passed_either_way == unit.differed ? fmt::format("{}pass either way", link) : "";
  }

  [[nodiscard]] std::string varying_sentence(const UnitTally& unit) const {
    const std::string& name = unit.first.end.name;
    const auto [low, high] = usual_range(unit.saved, tally_);
    std::string status;
    if (!unit.end_statuses.empty() && !worth_saying(runs_in(unit.fates))) {
      const StatusDifference& end = commonest_in(unit.end_statuses);
      if (const int times = unit.end_statuses.at(end); worth_saying(times)) {
        status = status_change(end.a, end.b) + how_often(times, tally_);
      }
    }
    if (low == 0 && high == 0) {
      return name + " " + (status.empty() ? "usually fare the same" : status);
    }
    const std::string rest =
        status.empty() ? same_status_clause(unit, ", and they ") : ", and they " + status;
    if (high - low == 1 && low * high == 0) {
      return fmt::format("It {} {} one figure{}{}", high > 0 ? "saves" : "costs", name,
                         how_often(unit.saved.runs.at(low + high), tally_), rest);
    }
    if (low >= 0) return fmt::format("It saves {} {}{}", name, range_in_words(low, high), rest);
    if (high <= 0) return fmt::format("It costs {} {}{}", name, range_in_words(-high, -low), rest);
    return fmt::format("It leaves {} between {} worse off and {} better off{}", name,
                       figures_in_words(-low), figures_in_words(high), rest);
  }

  void say_figures() {
    const auto units = ranked([&](const UnitTally& unit) {
      if (fully_told_.contains(&unit)) return 0;
      const auto [low, high] = usual_range(unit.saved, tally_);
      const int figures = std::max(std::abs(low), std::abs(high));
      const bool status_differs = worth_saying(runs_in(unit.end_statuses));
      const bool shows = figures > 0 || status_differs || !unit.varies ||
                         rules::among(unit.first.end.id, concerned_);
      // A change of status tells more than any number of figures.
      return shows ? 1 + figures + (status_differs ? rules::kMaxFigures : 0) : 0;
    });
    for (std::size_t i = 0; i < std::min(units.size(), kUnitsNamed); ++i) {
      say(units[i]->varies ? varying_sentence(*units[i]) : exact_sentence(*units[i]));
    }
    if (units.size() > kUnitsNamed) {
      say(fmt::format("It {} {}", tally_.runs == 1 ? "also touches" : "may also touch",
                      rules::counted_in_words(static_cast<int>(units.size() - kUnitsNamed),
                                              "more unit", "more units")));
    }
  }

  void say_scores() {
    if (tally_.runs > 1 || (grade_ == Grade::result && !Lead(facts_.b.end, true).margin().empty()))
      return;
    for (const SideComparison& side : facts_.comparison.sides) {
      if (side.a.score == side.b.score || facts_.b.end.find(side.id) == nullptr) continue;
      say(fmt::format("{} score {} where they scored {}",
                      starting_a_sentence(with_article(facts_.b.end[side.id])), side.b.score,
                      side.a.score));
    }
  }

  void say_what_stays() {
    if (grade_ == Grade::result) return;
    if (grade_ < Grade::fate) {
      const int same = tally_.grades[Grade::nothing] + tally_.grades[Grade::figures];
      const bool rarely = same < tally_.runs && !worth_saying(tally_.runs - same);
      say(rarely ? "A unit's fate hardly ever changes"
                 : "No unit's fate changes" + how_often(same, tally_));
    }
    if (facts_.b.end.terms) return;
    say(fmt::format("{}, and {}",
                    facts_.b.end.result ? "The winner was the umpire's call"
                                        : "With no victory terms the winner is the umpire's call",
                    swing()));
  }

  [[nodiscard]] std::string swing() const {
    const auto lower = [](const auto& x, const auto& y) {
      return x.second.median() < y.second.median();
    };
    const auto best = std::max_element(tally_.swings.begin(), tally_.swings.end(), lower);
    const bool steady = best == tally_.swings.end() || best->second.runs.size() == 1;
    if (best == tally_.swings.end() || best->second.median() <= 0) {
      return steady ? "there is no swing in losses" : "there is typically no swing in losses";
    }
    return fmt::format("the swing in losses is {}{} to {}", steady ? "" : "about ",
                       figures_in_words(best->second.median()),
                       with_article(facts_.b.end[best->first]));
  }

  void say_unknowns() {
    const std::vector<Unknown>& unknowns = tally_.unknowns;
    if (unknowns.empty()) return;
    const auto name = [](const Unknown& unknown) {
      return unknown.prompt.kind == rules::Prompt::Kind::cell
                 ? fmt::format("the missing cell ({})", rules::cell_in_words(unknown.prompt.cell))
                 : fmt::format("the missing decision ({})",
                               rules::mid_sentence(unknown.prompt.text));
    };
    const auto deciding = std::find_if(unknowns.begin(), unknowns.end(),
                                       [](const Unknown& one) { return one.decides; });
    if (deciding != unknowns.end() || tally_.runs == 1) {
      return say("To settle it, enter " +
                 name(deciding != unknowns.end() ? *deciding : unknowns.front()));
    }
    const std::vector<rules::Value>& values = unknowns.front().values;
    const std::string range = std::holds_alternative<int>(values.front())
                                  ? fmt::format("from {} to {}", rules::to_string(values.front()),
                                                rules::to_string(values.back()))
                                  : "tried";
    const int others = static_cast<int>(unknowns.size()) - 1;
    say(fmt::format(
        "The grade is the same with every value {} for {}{}", range, name(unknowns.front()),
        others == 0 ? "" : " and for " + rules::counted_in_words(others, "other", "others")));
  }

  void say_caveats() {
    const Comparison& comparison = facts_.comparison;
    const auto doubts = [&](Doubt::Kind kind) {
      const std::vector<Doubt>& all = comparison.chain.doubts;
      return static_cast<int>(std::count_if(
          all.begin(), all.end(), [&](const Doubt& doubt) { return doubt.kind == kind; }));
    };
    const bool guessed = comparison.guessed;
    const int about_dice = doubts(Doubt::Kind::simulated_dice) + doubts(Doubt::Kind::recounted);
    if (tally_.runs == 1 && (tally_.rolled_dice || (!guessed && about_dice > 0))) {
      say("That is from one run of the missing dice, since the battle is too long for more");
    } else if (!guessed && doubts(Doubt::Kind::owed_check) > 0) {
      say("That leaves out a check that nobody has rolled");
    }
    if (leaves_an_action_waiting()) {
      say("That leaves out an action that waits for an answer");
    }
    if (const int kept = doubts(Doubt::Kind::dependent) + doubts(Doubt::Kind::stated_outcome)) {
      say(fmt::format("It keeps {} that might have gone otherwise",
                      rules::counted_in_words(kept, "entry", "entries")));
    }
    if (doubts(Doubt::Kind::older_rules) > 0) {
      say("Both lines are run under today's rules, which do not give what was recorded");
    }
    if (!comparison.moments.whole) say("That is as things stand " + comparison.moments.text);
  }

  const VerdictFacts& facts_;
  const VerdictTally& tally_;
  Grade grade_;
  std::vector<rules::UnitId> concerned_;  // named by the actions that were edited
  std::set<const UnitTally*> fully_told_;
  std::vector<std::string> sentences_;
};

}  // namespace

std::string verdict_text(const VerdictFacts& facts) { return VerdictWriter(facts).text(); }

rules::Bounds usual_range(const Spread& spread, const VerdictTally& tally) {
  if (tally.rolled_dice) return {spread.low(), spread.high()};
  return {spread.runs.begin()->first, spread.runs.rbegin()->first};
}

std::string spread_text(const UnitTally& unit, const VerdictTally& tally) {
  const rules::Bounds figures = usual_range(unit.figures, tally);
  const std::string text =
      fmt::format("{} {}", format_range(figures), figures.high == 1 ? "figure" : "figures");
  if (unit.out_of_fight == 0) return text + ", still in the fight";
  return text + ", out of the fight" + how_often(unit.out_of_fight, tally);
}

}  // namespace adjutant::replay
