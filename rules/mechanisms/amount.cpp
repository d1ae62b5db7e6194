#include "rules/mechanisms/amount.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>

#include "rules/error.h"
#include "rules/table/table.h"
#include "rules/text.h"

namespace adjutant::rules {

Amount Amount::times(int count) const {
  const auto scaled = [&](int number) {
    return static_cast<int>(
        std::clamp<std::int64_t>(std::int64_t{number} * count, -kMaxNumber, kMaxNumber));
  };
  return {scaled(dice), die, scaled(plus)};
}

Amount read_amount(const Value& value) {
  if (const int* number = std::get_if<int>(&value)) return {.plus = *number};
  const std::string& typed = std::get<std::string>(value);
  std::string text = lower(typed);
  std::erase(text, ' ');
  const auto part = [&](std::size_t from, std::size_t to, int least, int most) {
    const std::optional<int> number = whole_number(text.substr(from, to - from));
    if (number && *number >= least && *number <= most) return *number;
    throw Error("",
                fmt::format("{} is not a number, or dice such as 2d6 or d3+1: up to {} dice, of "
                            "2 to {} sides",
                            in_quotes(typed), kMaxDice, kMaxPoolDieSides));
  };
  const std::size_t d = text.find('d');
  if (d == std::string::npos) return {.plus = part(0, text.size(), -kMaxNumber, kMaxNumber)};
  const std::size_t sign = std::min(text.find_first_of("+-", d), text.size());
  Amount amount{d == 0 ? 1 : part(0, d, 1, kMaxDice), {part(d + 1, sign, 2, kMaxPoolDieSides)}};
  if (sign < text.size()) {
    amount.plus = part(sign + 1, text.size(), 0, kMaxFigures) * (text[sign] == '-' ? -1 : 1);
  }
  return amount;
}

std::string to_string(const Amount& amount) {
  if (amount.dice == 0) return std::to_string(amount.plus);
  return fmt::format("{}d{}{}", amount.dice == 1 ? "" : std::to_string(amount.dice),
                     amount.die.sides, amount.plus == 0 ? "" : fmt::format("{:+}", amount.plus));
}

int roll(Table& table, std::string_view step, const Amount& amount) {
  return amount.plus + (amount.dice > 0 ? table.total(step, amount.dice, amount.die) : 0);
}

}  // namespace adjutant::rules
