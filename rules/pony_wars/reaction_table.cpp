#include "rules/pony_wars/reaction_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "rules/error.h"
#include "rules/pony_wars/pony_wars.h"
#include "rules/text.h"

namespace adjutant::rules::pony_wars {
namespace {

constexpr int kLowestTotal = 2;
constexpr int kHighestTotal = 12;

struct Row {
  const char* situation;
  const char* cells;  // "~" follows a probable cell
};

// clang-format off
constexpr std::array<Row, 26> kRows{{
    //                        2   3   4   5   6   7   8   9   10  11  12
    {"no-enemy",             "J   FE  E   H   H   FE  I   I   E   G   G"},
    {"open-quarter",         "B   B   B   B   A   A   A   A   A   A   G"},
    {"open-half",            "G   B   B   B   A   A   A   A   B   B   G"},
    {"open-equal",           "L   L   G   A   B   B   FL  E   FL  G   A"},
    {"open-above",           "L   L   L   B   FL  B   G   A   E   J   A"},
    {"open-double",          "A   B   J   L   G   FL  E   L   L   B   A"},
    {"cover-quarter",        "G   B   B   B   L   A   A   B   B   B   G"},
    {"cover-half",           "G   B   B   B   L   A   B   B   B   B   G"},
    {"cover-equal",          "G   L   L   B   B   B   L   A   B   G   J"},
    {"cover-above",          "G   L   L   L   B   B   L   J   B   B   A"},
    {"cover-double",         "G   B   L   B   B   L   L   J   L   A   J"},
    {"friends-winning",      "G   E   D   C   A   A   A   C   H   I   G"},
    {"friends-losing",       "G   L   C   C   C   A   C   C   D   G   G"},
    {"losing-melee",         "J   J   L   L   M   M   M   E   FL  FJ  J"},
    {"losing-badly",         "J   J   J   L   L   M   E   FL  FJ  J   J"},
    {"unknown-enemy",        "D   E   FD  G   FD  D   E   H   I   D   G"},
    {"enemy-reinforcements", "J   FJ  T   KO~ L   T~  L   KN~ T   FJ  J~"},
    {"allies-hostiles",      "J   W~  J~  W~  W~  G~  W~  W~  F~  G   F"},
    {"allies-dust",          "F   G~  G~  J~  X~  X~  X~  W~  EN~ E   F"},
    {"allies-firing",        "J   G~  W~  W~  X~  X~  XW~ EN~ N~  E   F"},
    {"allies-orders",        "G   E~  V~  W~  U~  U~  U~  U~  V   W   W"},
    {"wagons-nothing",       "J   I~  J~  F~  I~  F~  H~  F~  J   H   J"},
    {"wagons-hostiles",      "J   S~  F~  S~  J~  S~  J~  S~  F   J   J"},
    {"wagons-dust",          "S   F~  J~  E~  X~  X~  V~  E~  J   F   V"},
    {"wagons-firing",        "F   V~  J~  S~  E~  X~  E~  S~  J   G   F"},
    {"wagons-orders",        "F   S~  V~  U~  U~  U~  U~  U~  V   S   E"},
}};
// clang-format on

constexpr bool kLeaves = true;
constexpr std::array<Response, 24> kResponses{{
    {"A", "charge", kCharging},
    {"B", "skirmish or copy"},
    {"C", "join their friends and follow suit"},
    {"D", "head for the sound of firing", kGood, kLeaves},
    {"E", "head for high ground", kGood, kLeaves},
    {"F", "head for their friends", kGood, kLeaves},
    {"G", "stay where they are", kHalted},
    {"H", "go straight across the table", kGood, kLeaves},
    {"I", "cross the table by way of its centre", kGood, kLeaves},
    {"J", "run off the table", kRunning, kLeaves},
    {"KO", "attack their old enemy", kCharging},
    {"KN", "attack the new enemy", kCharging},
    {"L", "fall back out of range", kWithdrawing, kLeaves},
    {"M", "keep fighting"},
    {"N", "blow up the wagon and run", kRunning, kLeaves},
    {"P", "run", kRunning, kLeaves},
    {"Q", "surrender", kSurrendered, kLeaves},
    {"R", "halt and shoot", kHalted},
    {"S", "draw into a laager", kLaagered},
    {"T", "attack, unless outnumbered", kCharging},
    {"U", "obey their orders"},
    {"V", "carry on as they did last turn"},
    {"W", "fortify their position", kFortified},
    {"X", "send out scouts, and see twice as far", kScouting},
}};

std::string tidy_reaction(std::string_view text) {
  std::string codes;
  for (const Response& response : responses(text)) codes += response.code;
  return codes;
}

std::vector<ChartType::Published> published_cells() {
  std::vector<ChartType::Published> cells;
  for (const Row& row : kRows) {
    int total = kLowestTotal;
    for (std::string codes : split(row.cells, " ")) {
      const std::string column = std::to_string(total++);
      const bool probable = codes.ends_with('~');
      if (probable) codes.pop_back();
      cells.push_back({row.situation, column, codes, probable ? "probable-cells" : ""});
    }
  }
  return cells;
}

}  // namespace

std::vector<Response> responses(std::string_view cell) {
  std::vector<Response> found;
  std::string_view rest = cell;
  while (!rest.empty() && found.size() < 2) {
    const auto next = std::find_if(kResponses.begin(), kResponses.end(), [&](const Response& one) {
      return same_word(rest.substr(0, one.code.size()), one.code);
    });
    if (next == kResponses.end()) break;
    found.push_back(*next);
    rest.remove_prefix(next->code.size());
  }
  if (found.empty() || !rest.empty()) {
    throw Error("",
                fmt::format("{} is not a reaction, such as A, KO or the pair FL", in_quotes(cell)));
  }
  return found;
}

std::vector<std::string> situations() {
  std::vector<std::string> names;
  for (const Row& row : kRows) names.emplace_back(row.situation);
  return names;
}

FieldType reaction_field(std::string_view name, std::string_view label) {
  return field::text(name, label).shaped_by(tidy_reaction).such_as({"A", "B", "G", "FL"});
}

ChartType reaction_chart() {
  return {"reaction",
          "Reactions",
          "PW-7",
          field::choice("situation", "Situation", situations()),
          field::number("total", "Total of two dice", kLowestTotal, kHighestTotal),
          reaction_field("reaction", "its letter, or pair of letters"),
          published_cells()};
}

bool is_probable(const Cell& cell) {
  const int total = whole_number(cell.column).value_or(kLowestTotal);
  return std::any_of(kRows.begin(), kRows.end(), [&](const Row& row) {
    return cell.row == row.situation &&
           split(row.cells, " ").at(total - kLowestTotal).ends_with('~');
  });
}

}  // namespace adjutant::rules::pony_wars
