#include "replay/analysis/share.h"

#include <fmt/core.h>

#include <boost/math/distributions/binomial.hpp>
#include <cstdint>

namespace adjutant::replay {

Share share_of(int times, int of) {
  if (of == 0) return {};
  constexpr double kEachTail = 0.025;
  using Binomial = boost::math::binomial_distribution<double>;
  return {times, of, Binomial::find_lower_bound_on_p(of, times, kEachTail),
          Binomial::find_upper_bound_on_p(of, times, kEachTail)};
}

double Spread::mean() const {
  std::int64_t sum = 0;
  std::int64_t all = 0;
  for (const auto& [value, count] : runs) {
    sum += std::int64_t{value} * count;
    all += count;
  }
  return all == 0 ? 0 : static_cast<double>(sum) / static_cast<double>(all);
}

int Spread::percentile(int percent) const {
  std::int64_t all = 0;
  for (const auto& entry : runs) all += entry.second;
  std::int64_t so_far = 0;
  for (const auto& [value, count] : runs) {
    so_far += count;
    if (so_far * 100 >= all * percent) return value;
  }
  return 0;
}

std::string format_percent(double p) {
  if (p <= 0 || p >= 1) return p <= 0 ? "0%" : "100%";
  const double percent = 100 * p;
  if (percent < 0.1) return "<0.1%";
  if (percent > 99.9) return ">99.9%";
  return fmt::format("{:.{}f}%", percent, percent < 1 || percent > 99 ? 1 : 0);
}

}  // namespace adjutant::replay
