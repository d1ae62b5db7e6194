// The sections of the log, and what the story shares with it. Each gives no blocks at all if it has
// nothing to say.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/analysis/compare.h"
#include "replay/analysis/luck/luck.h"
#include "replay/analysis/luck/strength.h"
#include "replay/report/report.h"

namespace adjutant::replay::report {

using Blocks = std::vector<Block>;

// An action that was overruled, disputed or supposed otherwise.
struct Ruling {
  struct Overruled {
    std::string what;
    std::string value;
    std::string calculated;  // empty if the charts could not give it

    // What follows the value in a sentence, if the rules give another.
    [[nodiscard]] std::string unlike_the_rules() const {
      return calculated.empty() || calculated == value ? ""
                                                       : ", where the rules give " + calculated;
    }
  };
  struct Trial {
    std::string question;
    std::string branch;   // that asked it, with when; empty if the report asked it itself
    std::string verdict;  // or why there is none
    std::optional<Grade> grade;
    bool adopted = false;
  };
  rules::Turn turn = 0;
  std::string headline;
  std::string text;  // the headline, with the dice
  std::vector<Overruled> overruled;
  std::string why;
  std::optional<rules::Dispute> dispute;
  std::vector<Trial> trials;
};
struct Rulings {
  std::vector<Ruling> all;
  Blocks charts;
};
// Judging what-ifs is the slow part of a report, so the story and the log share one result.
Rulings rulings_of(const MemoizedHistory& history, const std::vector<Alternative>& alternatives,
                   const rules::Charts& charts);
// "The umpire decided: It stands"
std::string decision_of(const rules::Dispute& dispute);

Blocks strength_chart(const rules::Battle& battle, const Strengths& strengths);
Blocks luck_section(const History& history, const Luck& luck);
Blocks simulated_luck_section(const MemoizedHistory& history);
Blocks luckiest_rolls_section(const History& history, const Luck& luck);
// The account, turn by turn, and then each unit's story.
Blocks log_sections(const MemoizedHistory& history);
Blocks rulings_section(const Rulings& rulings);

// Both lines' strength by turn, under a heading. The lines must part.
Blocks what_if_chart(const std::string& title, const Comparison& comparison);

// "Turn 3", or "Before the first turn".
std::string turn_name(rules::Turn turn);

}  // namespace adjutant::replay::report
