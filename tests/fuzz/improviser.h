// Makes up actions that are well formed but reckless: any verb at any time, with values at the ends
// of their ranges. Changing bytes at random seldom gets past the reader to the rules; these do.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "rules/notation/notation.h"
#include "rules/system.h"

namespace adjutant::fuzz {

class Improviser {
 public:
  // It names the units, sides, leaders and brigades that `entries` muster.
  Improviser(const rules::System& system, const std::vector<rules::Entry>& entries, unsigned seed);

  rules::Entry entry();
  // Any field that the verb takes.
  rules::Field field(const rules::ActionType& type);
  // Sets one field, whether or not the entry had it.
  void vary(rules::Entry& entry);

  std::size_t below(std::size_t count) { return random_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  template <class T>
  T pick(const std::vector<T>& all) {
    return all.empty() ? T{} : all[below(all.size())];
  }

 private:
  int number(int min, int max);
  std::string id(const std::string& verb);
  std::string list(const std::function<std::string()>& item);
  std::string value(const rules::FieldType& type);
  rules::Field stated(const std::string& prefix, const rules::FieldType& type);
  rules::Field roll(const rules::StepType& step);
  rules::Field cell(const rules::ChartType& chart);
  rules::Field aside();
  std::string name_of(const std::string& name, bool family);

  const rules::System& system_;
  rules::Named<std::vector<std::string>> ids_;  // by the verb that musters them
  std::minstd_rand random_;
};

// The entries of a file, up to any line that cannot be read.
std::vector<rules::Entry> entries_of(std::string_view notation);

}  // namespace adjutant::fuzz
