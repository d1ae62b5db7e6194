// The chart of what a failed morale check costs, and how a club writes its cells.
#include <fmt/core.h>

#include <algorithm>

#include "rules/error.h"
#include "rules/text.h"
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

constexpr const char* kRetreat = "retreat";

bool read_failure_word(const std::string& word, Failure& failure) {
  const bool is_distance = word.ends_with("in");
  if (const auto number = whole_number(word.substr(0, word.size() - (is_distance ? 2 : 0)))) {
    (is_distance ? failure.inches : failure.markers) = *number;
    return *number >= 0 && *number <= (is_distance ? 200 : kMostMarkers);
  }
  if (among(word, {kShaken, kBroken})) failure.status = word;
  if (among(word, {kDisordered, "disorder"}) && failure.status.empty())
    failure.status = kDisordered;
  if (word == kRetreat) failure.retreats = true;
  return among(word,
               {kShaken, kBroken, kDisordered, "disorder", kRetreat, "and", "marker", "markers"});
}

std::string tidy_failure(std::string_view text) {
  const Failure failure = read_failure(text);
  Words words{failure.status};
  if (failure.markers > 0) words.push_back(std::to_string(failure.markers));
  if (failure.retreats) words.emplace_back(kRetreat);
  if (failure.inches > 0) words.push_back(fmt::format("{}in", failure.inches));
  return join(words, " ");
}

}  // namespace

Failure read_failure(std::string_view text) {
  Failure failure;
  bool understood = true;
  for (const std::string& word : split(lower(text), ",; ")) {
    understood = understood && read_failure_word(word, failure);
  }
  if (!understood || failure.status.empty()) {
    throw Error("", fmt::format("{} is not disordered, shaken or broken with any markers and "
                                "retreat, such as \"disordered 2 retreat 6in\"",
                                in_quotes(text)));
  }
  if (failure.status == kDisordered) failure.markers = std::max(failure.markers, 1);
  failure.retreats = failure.retreats || failure.inches > 0;
  return failure;
}

ChartType failure_chart() {
  return {"failure",
          "Morale failure",
          "WW-25",
          field::number("die", "Die", 1, 12).such_as({1, 2, 3, 4, 5, 6}),
          field::choice("chart", "Chart", {"melee", "charge", "other"}),
          field::text("result", "the result, such as \"disordered 2 retreat\" or \"shaken\"")
              .shaped_by(tidy_failure)
              .such_as({"disordered 1", "disordered 2 retreat", "shaken retreat", "broken"}),
          {{"6", "other", "disordered 2 retreat"}}};
}

}  // namespace adjutant::rules::washingtons_wars
