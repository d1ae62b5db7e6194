#include "cli/demo.h"

namespace adjutant::cli {
namespace {

constexpr std::string_view kDispute =
#include "demo/dispute.inc"
    ;
constexpr std::string_view kClubNight =
#include "demo/club-night.inc"
    ;

// An idempotency key is permanent, so each step is taken once however often the demo is started.
replay::Request once(const std::string& step) {
  return {.author = "demo", .idempotency_key = "demo/" + step};
}

replay::BranchKey load(replay::Club& club, const std::string& name, std::string_view notation) {
  replay::BattleFile battle = replay::read_battle_file(notation);
  battle.opening.generated = true;
  return club.open_game(std::move(battle), once(name)).branch;
}

}  // namespace

void load_demo(replay::Club& club) {
  const replay::BranchKey dispute = load(club, "dispute", kDispute);
  club.fork(dispute, "seven-dice", "Seven dice, not eight", once("seven-dice"),
            [](const replay::Line& line) {
              return replay::WhatIf{line.find("volley").id, {{"rule.dice", "7"}}};
            });
  load(club, "club-night", kClubNight);
}

}  // namespace adjutant::cli
