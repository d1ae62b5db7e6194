// The part of a generated battle that is the same in every system: the muster, the units' places
// on the table, and the housekeeping between turns.
#pragma once

#include <functional>

#include "rules/generator/scribe.h"

namespace adjutant::rules::generator {

class Umpire {
 public:
  Umpire(const System& system, Scribe& scribe, SeededChoices& choices)
      : system_(system), scribe_(scribe), choices_(choices) {}

  // House rules, then two sides in facing lines, each with its leaders and a brigade.
  void muster(int units);
  // Restores beaten units, so that a long battle does not peter out, and moves the lines.
  void tend_table();
  // Lets off the checks that nobody could answer.
  void waive_checks();
  // Logs what the battle cannot go on without. Throws Error if no proposal will do.
  void insist(const std::function<Entry()>& propose);

 private:
  void muster_side(const std::string& side, const std::string& name, int units);
  Entry new_unit(const std::string& side, const std::string& name, int place, int x);
  void change_option(const OptionType& option);
  void restore(const Unit& unit);
  void advance(const Unit& unit);
  void intervene();

  const System& system_;
  Scribe& scribe_;
  SeededChoices& choices_;
};

}  // namespace adjutant::rules::generator
