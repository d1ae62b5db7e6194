#include "replay/review/share.h"

#include <fmt/core.h>

#include <boost/math/distributions/binomial.hpp>

namespace adjutant::replay {

Share share_of(int times, int of) {
  if (of == 0) return {};
  constexpr double kEachTail = 0.025;
  using Binomial = boost::math::binomial_distribution<double>;
  return {times, of, Binomial::find_lower_bound_on_p(of, times, kEachTail),
          Binomial::find_upper_bound_on_p(of, times, kEachTail)};
}

std::string spell_percent(double p) {
  if (p <= 0 || p >= 1) return p <= 0 ? "0%" : "100%";
  const double percent = 100 * p;
  if (percent < 0.1) return "<0.1%";
  if (percent > 99.9) return ">99.9%";
  return fmt::format("{:.{}f}%", percent, percent < 1 || percent > 99 ? 1 : 0);
}

}  // namespace adjutant::replay
