#include "club/people/career.h"

#include <algorithm>
#include <set>

#include "club/fairness.h"
#include "club/people/names.h"
#include "replay/analysis/memo/weight.h"

namespace adjutant::club {
namespace {

Appearance::Result result_for(const GameSummary& game, const std::string& side) {
  if (!game.ended || side.empty()) return Appearance::Result::none;
  if (game.winner.empty()) return Appearance::Result::drawn;
  return game.winner == side ? Appearance::Result::won : Appearance::Result::lost;
}

std::vector<Appearance> appearances_of(Club& club, const Person& person) {
  std::vector<Appearance> all;
  club.metadata().games("", [&](const GameSummary& stored) {
    const auto place = find_credential(club, Credential::Kind::member, stored.id, person.id);
    if (!place || (place->revoked && !place->departed)) return true;
    if (place->membership.role == Role::spectator) return true;
    const GameSummary game = club.completed(stored);
    all.push_back({game, place->membership, result_for(game, place->membership.side)});
    return true;
  });
  return all;
}

struct FinalLuck {
  std::vector<replay::SideLuck> sides;
  [[nodiscard]] std::size_t weight() const { return replay::heap_bytes(sides); }
};

// Only the sum is kept, so that a long career cannot crowd out the games being reviewed.
std::vector<replay::SideLuck> luck_in(Club& club, const GameSummary& game) {
  const BranchKey line{game.id, game.line};
  const auto weigh = [&] { return FinalLuck{replay::luck_of(*club.history(line, {})).sides}; };
  return club.memo(line).value("final luck", club.branch(line).info.head, weigh)->sides;
}

}  // namespace

const char* to_string(Appearance::Result result) {
  switch (result) {
    case Appearance::Result::won: return "won";
    case Appearance::Result::drawn: return "drawn";
    case Appearance::Result::lost: return "lost";
    case Appearance::Result::none: break;
  }
  return "";
}

Career career_of(Club& club, const Person& person) {
  Career career{.games = appearances_of(club, person)};
  std::set<std::string> played;
  for (Appearance& one : career.games) {
    const GameSummary& game = one.game;
    if (game.test || game.opening.generated) continue;
    played.insert(game.id);
    career.won += one.result == Appearance::Result::won ? 1 : 0;
    career.drawn += one.result == Appearance::Result::drawn ? 1 : 0;
    career.lost += one.result == Appearance::Result::lost ? 1 : 0;
    if (!game.ended || one.place.side.empty() || career.games_with_luck == kMaxGamesWithLuck) {
      continue;
    }
    const std::vector<replay::SideLuck> sides = luck_in(club, game);
    for (std::size_t i = 0; i < std::min(sides.size(), game.side_ids.size()); ++i) {
      if (game.side_ids[i] != one.place.side) continue;
      one.luck = sides[i];
      career.luck += sides[i];
      ++career.games_with_luck;
    }
  }
  career.dice =
      club_fairness(club, {}, [&](const GameSummary& game) { return played.contains(game.id); });
  std::erase_if(career.dice.tests, [&](const replay::DiceTest& test) {
    return test.owner != replay::DiceTest::Owner::named || !same_name(test.name, person.name);
  });
  return career;
}

}  // namespace adjutant::club
