// The section on rulings and disputes, with what would have come of them the other way.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>

#include "replay/analysis/compare.h"
#include "replay/history/digest.h"
#include "replay/history/draft.h"
#include "replay/history/narration.h"
#include "replay/report/sections.h"
#include "rules/among.h"
#include "rules/words.h"

namespace adjutant::replay::report {
namespace {

// For dice that a what-if lacks, so that a report comes out the same each time.
constexpr std::uint64_t kSeed = 1;
// A report may judge many what-ifs, so each simulates less than it would alone.
constexpr std::int64_t kWorkForEach = kVerdictWork / 4;

Ruling::Overruled overruled(const rules::Calculation& calculation, const rules::Action& action,
                            const rules::System& system, const rules::Battle& battle) {
  const rules::FieldType plain =
      rules::field::text(calculation.name, rules::in_words(calculation.name));
  const rules::FieldType* described =
      rules::find_named(system.action(action.verb).calculations, calculation.name);
  const rules::FieldType& type = described != nullptr ? *described : plain;
  return {
      rules::phrase_for(battle, type, calculation.name),
      rules::value_in_words(battle, type, calculation.value),
      calculation.calculated ? rules::value_in_words(battle, type, *calculation.calculated) : ""};
}

std::string format_overruled(const Ruling::Overruled& value, const std::string& why) {
  return fmt::format("The umpire ruled that {} be {}{}{}", value.what, value.value,
                     value.unlike_the_rules(), why.empty() ? "." : ": " + why);
}

// The changes that would put every overruled value back as calculated.
rules::Fields as_calculated(const ActionRecord& record) {
  rules::Fields changes;
  for (const rules::Calculation& calculation : record.working().calculations) {
    if (!calculation.overruled || !calculation.calculated) continue;
    if (*calculation.calculated == calculation.value) continue;
    const rules::Field change{"rule." + calculation.name, ""};
    if (!rules::among(change, changes)) changes.push_back(change);
  }
  return changes;
}

// An action may be dropped because of its dispute, which the report must then still tell.
bool may_have_a_ruling(const ActionRecord& record) {
  const bool dropped_in_dispute =
      record.action.dispute && record.resolved.standing != Standing::abandoned;
  return record.seen && (record.live() || dropped_in_dispute);
}

struct Contested {
  std::unique_ptr<Narration> narration;  // if the action was overruled or disputed
  [[nodiscard]] std::size_t weight() const {
    return narration ? sizeof(Narration) + narration->weight() : 0;
  }
};

Contested contested(const rules::System& system, const ActionRecord& record,
                    const rules::Battle& before) {
  const std::vector<rules::Calculation>& all = record.working().calculations;
  const bool any_overruled =
      std::any_of(all.begin(), all.end(), [](const auto& one) { return one.overruled; });
  if (!may_have_a_ruling(record) || !(any_overruled || record.action.dispute)) return {};
  return {std::make_unique<Narration>(narrate(system, before, record))};
}

struct Judgement {
  std::string verdict;
  Grade grade = Grade::nothing;
  Blocks chart;  // if one was asked for, and the lines part

  [[nodiscard]] std::size_t weight() const {
    constexpr std::size_t kBytesForAChart = 20'000;
    return verdict.size() + (chart.empty() ? 0 : kBytesForAChart);
  }
};

class RulingsWriter {
 public:
  RulingsWriter(const MemoizedHistory& history, const std::vector<Alternative>& alternatives,
                const rules::Charts& charts)
      : memoized_(history), history_(*history), alternatives_(alternatives), charts_(charts) {}

  Ruling ruling_on(const ActionRecord& record, const Narration& narration) {
    Ruling ruling{.why = record.action.why, .dispute = record.action.dispute};
    for (const rules::Calculation& calculation : record.working().calculations) {
      if (!calculation.overruled) continue;
      ruling.overruled.push_back(
          overruled(calculation, record.action, history_.system(), history_.battle()));
    }
    for (const Alternative& alternative : alternatives_) {
      if (alternative.at == record.id) ruling.trials.push_back(judge(alternative));
    }
    ruling.turn = narration.turn;
    ruling.headline = narration.headline;
    ruling.text = narration.text;
    const rules::Fields changes = as_calculated(record);
    if (ruling.trials.empty() && !changes.empty() && record.live()) {
      ruling.trials.push_back(try_as_calculated(record.id, changes, narration.headline));
    }
    return ruling;
  }

  Blocks charts() && { return std::move(what_if_charts_); }

 private:
  // All that a verdict takes from a stored history, as the memo knows it.
  [[nodiscard]] std::uint64_t version_of(const History& history) const {
    const std::uint64_t actions =
        MemoizedHistory(history, memoized_.memo()).digest(history.last_place());
    return Digest().add(actions).add(history.head()).value();
  }

  std::uint64_t version_of_charts() {
    if (charts_version_) return *charts_version_;
    Digest digest;
    for (const auto& [cell, entered] : charts_) {
      digest.add(cell.chart).add(cell.row).add(cell.column).add(rules::to_string(entered.value));
      digest.add(entered.made_up ? 1U : 0U);
    }
    return charts_version_.emplace(digest.value());
  }

  // The first few that change how a turn ends are charted too, under this title. `what` names the
  // line that `supposed` gives, together with `played`.
  template <class Suppose>
  Ruling::Trial judged(Ruling::Trial trial, const History& played, const std::string& what,
                       const Suppose& supposed, const std::string& title) {
    const bool charted = charted_ < kMaxChartedWhatIfs;
    const std::string name = fmt::format("verdict {} {}", version_of(played), what);
    const Digest version = Digest().add(version_of_charts()).add(title).add(charted ? 1U : 0U);
    const auto judgement = memoized_.memo().value(name, version.value(), [&] {
      const Comparison comparison = compare(played, supposed().with_spare_cells(charts_),
                                            {.work = kWorkForEach, .earlier_turns = charted});
      return Judgement{comparison.verdict, comparison.grade,
                       charted && comparison.parts ? what_if_chart(title, comparison) : Blocks{}};
    });
    if (!judgement->chart.empty()) ++charted_;
    what_if_charts_.insert(what_if_charts_.end(), judgement->chart.begin(), judgement->chart.end());
    trial.verdict = judgement->verdict;
    trial.grade = judgement->grade;
    return trial;
  }

  // A photo or an afterword is no play.
  [[nodiscard]] bool play_went_on_after(const History& played) const {
    for (ActionId id = history_.newest(); id > played.newest(); --id.number) {
      if (!only_presents(history_.system(), history_.load(id).action)) return true;
    }
    return false;
  }

  Ruling::Trial judge(const Alternative& alternative) {
    const std::string& name = alternative.title.empty() ? alternative.name : alternative.title;
    const History& played = alternative.played_then ? *alternative.played_then : history_;
    const char* when = play_went_on_after(played) ? ", tried before play went on" : "";
    const std::string question = alternative.question.empty() ? "A what-if" : alternative.question;
    return judged(
        {.question = question,
         .branch = name + (alternative.adopted ? ", adopted" : when),
         .adopted = alternative.adopted},
        played, fmt::format("{} {}", version_of(*alternative.line), alternative.name),
        [&] { return *alternative.line; }, fmt::format("{} ({})", question, name));
  }

  Ruling::Trial try_as_calculated(ActionId at, const rules::Fields& changes,
                                  const std::string& headline) {
    if (++tried_ > kMaxReportedWhatIfs) {
      return {.verdict = fmt::format("Not tried the other way: a report tries {} rulings at most.",
                                     kMaxReportedWhatIfs)};
    }
    try {
      const auto supposed = [&] {
        return suppose(history_.with_spare_cells(charts_),
                       {.at = at, .changes = changes, .seed = kSeed});
      };
      return judged({"What if the rules had stood?"}, history_, to_string(at), supposed,
                    headline + ": what if the rules had stood?");
    } catch (const std::runtime_error& error) {  // nonsense, or too much to run again
      return {.verdict = fmt::format("It cannot be tried the other way: {}", error.what())};
    }
  }

  const MemoizedHistory& memoized_;
  const History& history_;
  const std::vector<Alternative>& alternatives_;
  const rules::Charts& charts_;
  std::optional<std::uint64_t> charts_version_;
  std::size_t tried_ = 0;
  std::size_t charted_ = 0;
  Blocks what_if_charts_;
};

std::string format_trial(const Ruling::Trial& trial) {
  if (!trial.grade) return trial.verdict;
  return fmt::format("{}{} {}. Grade: {}.", trial.question,
                     trial.branch.empty() ? "" : " (" + trial.branch + ")", trial.verdict,
                     to_string(*trial.grade));
}

}  // namespace

std::string decision_of(const rules::Dispute& dispute) {
  return dispute.decision.empty() ? "The umpire has yet to decide."
                                  : "The umpire decided: " + dispute.decision;
}

Rulings rulings_of(const MemoizedHistory& history, const std::vector<Alternative>& alternatives,
                   const rules::Charts& charts) {
  std::map<Place, Narration> told;
  history.walk(
      "contested",
      [&](const ActionRecord& record, const rules::Battle& before) {
        return contested(history->system(), record, before);
      },
      [&](Place place, const Contested& action) {
        if (action.narration) told.emplace(place, *action.narration);
        return std::ssize(told) < kMaxNarratedActions;
      });
  for (const Alternative& alternative : alternatives) {
    if (!alternative.at || alternative.at > history->newest()) continue;
    const Place place = history->place_of(alternative.at);
    if (told.contains(place) || !may_have_a_ruling(history->load(place))) continue;
    told.emplace(place, *narration_at(history, place));
  }

  RulingsWriter writer(history, alternatives, charts);
  std::vector<Ruling> all;
  for (const auto& [place, narration] : told) {
    all.push_back(writer.ruling_on(history->load(place), narration));
  }
  return {std::move(all), std::move(writer).charts()};
}

Blocks rulings_section(const Rulings& rulings) {
  if (rulings.all.empty()) return {};
  List list;
  for (const Ruling& ruling : rulings.all) {
    Item& item = list.items.emplace_back(Item{turn_name(ruling.turn) + ".", ruling.text});
    for (const Ruling::Overruled& value : ruling.overruled) {
      item.details.push_back(format_overruled(value, ruling.why));
    }
    if (ruling.dispute) item.details.push_back("Disputed: " + ruling.dispute->claim);
    for (const Ruling::Trial& trial : ruling.trials) item.details.push_back(format_trial(trial));
    if (ruling.dispute) item.details.push_back(decision_of(*ruling.dispute));
  }
  Blocks blocks{Heading{2, "Every ruling and what-if"}, std::move(list)};
  blocks.insert(blocks.end(), rulings.charts.begin(), rulings.charts.end());
  return blocks;
}

}  // namespace adjutant::replay::report
