#include "cli/demo.h"

#include "cli/demo_campaign.h"

namespace adjutant::cli {
namespace {

constexpr std::string_view kDispute =
#include "demo/dispute.inc"
    ;
constexpr std::string_view kClubNight =
#include "demo/club-night.inc"
    ;

// An idempotency key is permanent, so each step is taken once however often the demo is started.
club::Request once(const std::string& step) {
  return {.caller = club::Membership::owner("demo"), .idempotency_key = "demo/" + step};
}

club::BranchKey load(club::Club& club, const std::string& name, std::string_view notation) {
  replay::BattleFile battle = replay::read_battle_file(notation);
  battle.opening.generated = true;
  return club.open_game(std::move(battle), once(name)).branch;
}

}  // namespace

void load_demo(club::Club& club) {
  const club::BranchKey dispute = load(club, "dispute", kDispute);
  const replay::ActionId volley = club.history(dispute, {})->find("volley").id;
  club.apply(dispute, once("seven-dice"),
             club::Fork{{volley, {{"rule.dice", "7"}}}, "seven-dice", "Seven dice, not eight"});
  load(club, "club-night", kClubNight);
  load_demo_campaign(club);
}

}  // namespace adjutant::cli
