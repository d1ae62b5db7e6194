#include "replay/analysis/luck/statistics.h"

#include <algorithm>
#include <boost/math/distributions/chi_squared.hpp>
#include <cmath>
#include <numeric>

namespace adjutant::replay {
namespace {

constexpr std::int64_t kLeastSample = 30;
constexpr double kLeastExpected = 5 - 1e-9;  // 30 sixths must not fall short by a rounding
constexpr double kLeastVariance = 7.5;       // that of 30 even chances
constexpr double kContinuity = 0.5;

struct Cell {
  double observed = 0;
  double expected = 0;
};

Fit fit(double chi_squared, int degrees_of_freedom) {
  const boost::math::chi_squared distribution(degrees_of_freedom);
  return {chi_squared, degrees_of_freedom, cdf(complement(distribution, chi_squared))};
}

}  // namespace

std::optional<Fit> goodness_of_fit(const std::vector<std::int64_t>& observed,
                                   const std::vector<double>& chances) {
  const std::int64_t sample = std::accumulate(observed.begin(), observed.end(), std::int64_t{0});
  if (sample < kLeastSample) return std::nullopt;

  std::vector<Cell> cells;
  Cell pooled;
  for (std::size_t i = 0; i < observed.size(); ++i) {
    pooled.observed += static_cast<double>(observed[i]);
    pooled.expected += static_cast<double>(sample) * chances.at(i);
    if (pooled.expected < kLeastExpected) continue;
    cells.push_back(pooled);
    pooled = {};
  }
  if (cells.size() < 2) return std::nullopt;
  cells.back().observed += pooled.observed;
  cells.back().expected += pooled.expected;

  double chi_squared = 0;
  for (const Cell& cell : cells) {
    chi_squared += std::pow(cell.observed - cell.expected, 2) / cell.expected;
  }
  return fit(chi_squared, static_cast<int>(cells.size()) - 1);
}

std::optional<Fit> fit_of_count(std::int64_t observed, double expected, double variance) {
  if (variance < kLeastVariance) return std::nullopt;
  const double gap = std::abs(static_cast<double>(observed) - expected);
  return fit(std::pow(std::max(gap - kContinuity, 0.0), 2) / variance, 1);
}

std::vector<double> holm_adjusted(const std::vector<double>& p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return p_values[a] < p_values[b]; });

  std::vector<double> adjusted(p_values.size());
  auto remaining = static_cast<double>(p_values.size());
  double highest = 0;
  for (const std::size_t test : order) {
    highest = std::clamp(p_values[test] * remaining, highest, 1.0);
    adjusted[test] = highest;
    --remaining;
  }
  return adjusted;
}

}  // namespace adjutant::replay
