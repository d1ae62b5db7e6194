// The section on rulings and disputes, with what would have come of them the other way.
#include <fmt/core.h>

#include <stdexcept>

#include "replay/report/sections.h"
#include "replay/review/compare.h"
#include "replay/timeline.h"
#include "rules/among.h"

namespace adjutant::replay::report {
namespace {

// For dice that a what-if lacks, so that a report comes out the same each time.
constexpr std::uint64_t kSeed = 1;

std::string spell_what_if(const Line& line, const Alternative& alternative) {
  const std::string& name = alternative.title.empty() ? alternative.name : alternative.title;
  const Line& played = alternative.played_then ? *alternative.played_then : line;
  const char* when = played.last() < line.last() ? ", tried before play went on" : "";
  return fmt::format("What if {}? ({}{}) {}", alternative.change, name, when,
                     compare(played, *alternative.line).verdict);
}

std::string spell_ruling(const rules::Calculation& calculation, const std::string& why) {
  std::string text = fmt::format("The umpire ruled that {} be {}", calculation.name,
                                 rules::spell(calculation.value));
  if (calculation.calculated)
    text += ", where the rules give " + rules::spell(*calculation.calculated);
  return why.empty() ? text + "." : fmt::format("{}: {}", text, why);
}

// The changes that would put every overruled value back as calculated.
rules::Fields as_calculated(const Play& play) {
  rules::Fields changes;
  for (const rules::Calculation& calculation : play.working().calculations) {
    if (!calculation.overruled || !calculation.calculated) continue;
    if (*calculation.calculated == calculation.value) continue;
    const rules::Field change{"rule." + calculation.name, ""};
    if (!rules::among(change, changes)) changes.push_back(change);
  }
  return changes;
}

class Review {
 public:
  Review(const Line& line, const std::vector<Alternative>& alternatives)
      : line_(line), alternatives_(alternatives) {}

  std::vector<std::string> details_of(const Play& play) {
    std::vector<std::string> details;
    for (const rules::Calculation& calculation : play.working().calculations) {
      if (calculation.overruled) details.push_back(spell_ruling(calculation, play.action.why));
    }
    const std::optional<rules::Dispute>& dispute = play.action.dispute;
    if (dispute) details.push_back("Disputed: " + dispute->claim);

    const std::size_t before_what_ifs = details.size();
    for (const Alternative& alternative : alternatives_) {
      if (alternative.at == play.id) details.push_back(spell_what_if(line_, alternative));
    }
    const rules::Fields changes = as_calculated(play);
    if (details.size() == before_what_ifs && !changes.empty()) {
      details.push_back(try_as_calculated(play.id, changes));
    }

    if (dispute) {
      details.push_back(dispute->decision.empty() ? "The umpire has yet to decide."
                                                  : "The umpire decided: " + dispute->decision);
    }
    return details;
  }

 private:
  std::string try_as_calculated(ActionId at, const rules::Fields& changes) {
    if (++tried_ > kMaxReportedWhatIfs) {
      return fmt::format("Not tried the other way: a report tries {} rulings at most.",
                         kMaxReportedWhatIfs);
    }
    try {
      const Line supposed = suppose(line_, {.at = at, .changes = changes, .seed = kSeed});
      return "What if the rules had stood? " + compare(line_, supposed).verdict;
    } catch (const std::runtime_error& error) {  // nonsense, or too much to run again
      return fmt::format("It cannot be tried the other way: {}", error.what());
    }
  }

  const Line& line_;
  const std::vector<Alternative>& alternatives_;
  std::size_t tried_ = 0;
};

}  // namespace

Blocks rulings_section(const Line& line, const std::vector<Alternative>& alternatives) {
  Review review(line, alternatives);
  List list;
  line.walk(ActionId{1}, [&](const Play& play, const rules::Battle& before) {
    if (!play.seen || !play.live()) return true;
    std::vector<std::string> details = review.details_of(play);
    if (details.empty()) return true;
    const Told told = tell(line.system(), before, play);
    list.items.push_back({turn_name(told.turn) + ".", told.text, std::move(details)});
    return std::ssize(list.items) < kMaxToldActions;
  });
  if (list.items.empty()) return {};
  return {Heading{2, "Rulings and disputes"}, std::move(list)};
}

}  // namespace adjutant::replay::report
