#include "rules/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "rules/limits.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

constexpr std::size_t kMostListedBesideASuggestion = 6;
constexpr std::size_t kMostListed = 40;

// Nothing unless the word is near: a slip in about four letters, or one name inside the other.
std::optional<std::size_t> distance_if_near(const std::string& typed, const std::string& word) {
  constexpr std::size_t kShortestPart = 3;
  if (typed.size() >= kShortestPart && word.find(typed) != std::string::npos) return 1;
  const std::size_t length = std::max(typed.size(), word.size());
  const std::size_t slips = slips_between(typed, word);
  const bool misspelt = slips <= (length + 2) / 4 && slips < length;
  const bool extended =
      word.size() > kShortestPart && (typed.starts_with(word) || typed.ends_with(word));
  if (misspelt || extended) return slips;
  return std::nullopt;
}

const std::string* nearest(std::string_view name, const std::vector<std::string>& known) {
  const std::string typed = lower(name.substr(0, kMaxWordBytes));
  const std::string* best = nullptr;
  std::size_t least = 0;
  for (const std::string& candidate : known) {
    const std::optional<std::size_t> distance = distance_if_near(typed, lower(candidate));
    if (!distance || (best != nullptr && *distance >= least)) continue;
    best = &candidate;
    least = *distance;
  }
  return best;
}

// A message is one line, and holds nothing that a terminal would obey.
std::string printable(std::string_view text) {
  std::string shown = shortened(text, kMaxWordBytes);
  const bool well_formed = is_utf8(shown);
  for (char& byte : shown) {
    const auto code = static_cast<unsigned char>(byte);
    if (code < ' ' || code == 0x7F || (code > 0x7F && !well_formed)) byte = '?';
  }
  return shown;
}

std::string message(std::string_view field, std::string_view problem) {
  if (field.empty()) return std::string(problem);
  return fmt::format("{}: {}", printable(field), problem);
}

}  // namespace

std::size_t slips_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

Error::Error(std::string_view field, std::string_view problem, int line)
    : std::runtime_error(message(field, problem)),
      field_(printable(field)),
      problem_(problem),
      line_(line) {}

Errors::Errors(std::vector<Error> all, bool complete)
    : Error(all.at(0)), all_(std::move(all)), complete_(complete) {}

std::string unknown(std::string_view what, std::string_view name,
                    const std::vector<std::string>& known) {
  std::string text = fmt::format("unknown {} {}", what, in_quotes(name));
  if (known.empty()) return text + "; there are none";
  const std::string* near = nearest(name, known);
  if (near != nullptr) text += fmt::format("; did you mean {}?", in_quotes(*near));
  if (near != nullptr ? known.size() > 1 && known.size() <= kMostListedBesideASuggestion
                      : known.size() <= kMostListed) {
    text += fmt::format(" (one of: {})", join(known, ", "));
  }
  return text;
}

std::string in_quotes(std::string_view text) { return fmt::format("\"{}\"", printable(text)); }

}  // namespace adjutant::rules
