// What is estimated by counting runs: a chance with its interval, and the spread of a number.
#pragma once

#include <map>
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

// How many runs gave each value of a number.
struct Spread {
  std::map<int, int> runs;

  [[nodiscard]] double mean() const;
  // The least value that at least this share of the runs did not exceed.
  [[nodiscard]] int percentile(int percent) const;
  [[nodiscard]] int median() const { return percentile(50); }
  // Nine runs in ten lie between these two.
  [[nodiscard]] int low() const { return percentile(5); }
  [[nodiscard]] int high() const { return percentile(95); }
  bool operator==(const Spread&) const = default;
};

// "62%", "0.4%". Only an impossibility is "0%", and only a certainty "100%".
std::string format_percent(double p);

}  // namespace adjutant::replay
