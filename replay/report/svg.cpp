// A chart, drawn.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "replay/report/html.h"

namespace adjutant::replay::report {
namespace {

constexpr double kWidth = 672;
constexpr double kHeight = 270;
constexpr double kLeft = 56;
constexpr double kRight = kWidth - 10;
constexpr double kTop = 14;
constexpr double kBottom = kHeight - 30;
constexpr double kLabelGap = 8;
constexpr int kMostValueMarks = 6;
constexpr int kMostTurnMarks = 14;

// The least of 1, 2, 5, 10, 20 and so on that covers the span in so many steps.
int round_step(double span, int steps) {
  for (int power = 1;; power *= 10) {
    for (const int digit : {1, 2, 5}) {
      if (span / steps <= digit * power) return digit * power;
    }
  }
}

class Plot {
 public:
  explicit Plot(const Chart& chart) {
    double least = 0;
    double most = 1;
    const auto cover = [&](double turn, double value) {
      start_ = std::min(start_, static_cast<int>(std::floor(turn)));
      turns_ = std::max(turns_, static_cast<int>(std::ceil(turn)));
      least = std::min(least, value);
      most = std::max(most, value);
    };
    for (const Chart::Series& series : chart.series) {
      for (const Chart::Point& point : series.points) cover(point.turn, point.value);
    }
    for (const Chart::Point& point : chart.band) {
      cover(point.turn, point.value);
      cover(point.turn, -point.value);
    }
    start_ = std::min(start_, turns_ - 1);
    step_ = round_step(most - least, kMostValueMarks);
    low_ = step_ * static_cast<int>(std::floor(least / step_));
    high_ = step_ * static_cast<int>(std::ceil(most / step_));
  }

  [[nodiscard]] std::string value_marks() const {
    std::string svg;
    for (int value = low_; value <= high_; value += step_) {
      svg += rule(value == 0 ? "axis" : "grid", kLeft, y(value), kRight, y(value));
      svg += fmt::format(R"(<text x="{}" y="{:.1f}" dy=".3em" text-anchor="end">{}</text>)",
                         kLeft - kLabelGap, y(value), value);
    }
    return svg;
  }

  [[nodiscard]] std::string turn_marks() const {
    const auto label = [](double x, std::string_view anchor, const std::string& text) {
      return fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="{}">{}</text>)", x,
                         kHeight - kLabelGap, anchor, text);
    };
    std::string svg = label(kLeft - kLabelGap, "end", "Turn");
    const int step = round_step(turns_ - start_, kMostTurnMarks);
    for (int turn = start_ + step; turn <= turns_; turn += step) {
      svg += rule("grid", x(turn), kTop, x(turn), kBottom);
      svg += label((x(turn - 1) + x(turn)) / 2, "middle", std::to_string(turn));
    }
    return svg;
  }

  [[nodiscard]] std::string mark(const Chart::Mark& mark) const {
    return rule("axis", x(mark.turn), kTop, x(mark.turn), kBottom) +
           fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="{}">{}</text>)", x(mark.turn),
                       kTop - kLabelGap / 2, mark.turn < turns_ ? "middle" : "end",
                       html_text(mark.label));
  }

  [[nodiscard]] std::string band(const std::vector<Chart::Point>& band) const {
    if (band.empty()) return "";
    std::string points;
    for (const Chart::Point& point : band) points += at(point.turn, point.value);
    for (auto point = band.rbegin(); point != band.rend(); ++point) {
      points += at(point->turn, -point->value);
    }
    return fmt::format(R"(<polygon class="band" points="{}"/>)", points);
  }

  [[nodiscard]] std::string line(const Chart::Series& series, std::size_t ink, bool stepped) const {
    std::string points;
    const Chart::Point* previous = nullptr;
    for (const Chart::Point& point : series.points) {
      if (stepped && previous != nullptr) points += at(point.turn, previous->value);
      points += at(point.turn, point.value);
      previous = &point;
    }
    return fmt::format(R"(<polyline class="ink{}" points="{}"/>)", ink, points);
  }

 private:
  static std::string rule(std::string_view style, double x1, double y1, double x2, double y2) {
    return fmt::format(R"(<path class="{}" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>)", style, x1, y1, x2,
                       y2);
  }

  [[nodiscard]] double x(double turn) const {
    return std::lerp(kLeft, kRight, (turn - start_) / (turns_ - start_));
  }
  [[nodiscard]] double y(double value) const {
    return std::lerp(kBottom, kTop, (value - low_) / (high_ - low_));
  }
  [[nodiscard]] std::string at(double turn, double value) const {
    return fmt::format("{:.1f},{:.1f} ", x(turn), y(value));
  }

  int start_ = std::numeric_limits<int>::max();  // logging may have begun in mid-battle
  int turns_ = 1;
  int step_ = 1;
  int low_ = 0;
  int high_ = 1;
};

}  // namespace

std::string as_svg(const Chart& chart) {
  const Plot plot(chart);
  std::string svg = fmt::format(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="{}">)", kWidth,
                                kHeight, html_text(chart.caption));
  svg += plot.band(chart.band) + plot.turn_marks() + plot.value_marks();
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    svg += plot.line(chart.series[i], i % kInks, chart.stepped);
  }
  for (const Chart::Mark& mark : chart.marks) svg += plot.mark(mark);
  return svg + "</svg>";
}

}  // namespace adjutant::replay::report
