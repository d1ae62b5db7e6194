// A chance that was estimated by counting, with the doubt that goes with that.
#pragma once

#include <string>

namespace adjutant::replay {

struct Share {
  int times = 0;
  int of = 0;
  // The 95% Clopper-Pearson interval.
  double low = 0;
  double high = 1;

  [[nodiscard]] double p() const { return of == 0 ? 0 : static_cast<double>(times) / of; }
};
Share share_of(int times, int of);

// "62%", "0.4%". Only an impossibility is "0%", and only a certainty "100%".
std::string spell_percent(double p);

}  // namespace adjutant::replay
