// The tests of significance by which dice are judged.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace adjutant::replay {

struct Fit {
  double chi_squared = 0;
  int degrees_of_freedom = 0;
  double p = 1;
};

// Pearson's test of counts against their chances. Neighbouring cells are pooled until each expects
// five. None, if the sample is too small for the test to be trusted.
std::optional<Fit> goodness_of_fit(const std::vector<std::int64_t>& observed,
                                   const std::vector<double>& chances);

// The two-sided test of a sum of many independent counts, with Yates's correction. None, likewise.
std::optional<Fit> fit_of_count(std::int64_t observed, double expected, double variance);

// Holm's adjustment of each p-value for all the others having been looked at too.
std::vector<double> holm_adjusted(const std::vector<double>& p_values);

}  // namespace adjutant::replay
