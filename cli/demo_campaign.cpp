#include "cli/demo_campaign.h"

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "club/campaigns/campaigning.h"
#include "club/games/action_lists.h"

namespace adjutant::cli {
namespace {

// Every name and number is made up.
constexpr std::string_view kFirstMuster = R"(
game system=free-play title="Border raids: the ford" generated=yes
side id=march name=Marchers
side id=hill name="Hill clans"
unit id=spears side=march name=Spears type=foot figures=20
unit id=bows side=march name=Bows type=foot figures=16
unit id=riders side=march name=Riders type=horse figures=10
unit id=axes side=hill name=Axemen type=foot figures=20
unit id=slings side=hill name=Slingers type=foot figures=14
unit id=hounds side=hill name=Hounds type=horse figures=12
leader id=warden side=march name="The Warden" attach=spears
leader id=chief side=hill name="The Chief" attach=axes
)";

club::Membership demo_umpire() { return club::Membership::owner("demo"); }

void enter_lines(club::Club& club, const club::BranchKey& key, const std::string& notation) {
  club.apply(key, {demo_umpire()},
             club::EnterBatch{.actions = club::stream_actions(*club.system(key), notation)});
}

// Each unit attacks the one opposite with a die for every four figures, and the server rolls them.
void fight(club::Club& club, const club::BranchKey& key, int turns) {
  constexpr int kFiguresForADie = 4;
  enter_lines(club, key, "victory by=losses");
  for (int turn = 0; turn < turns; ++turn) {
    const rules::Battle battle = club.history(key, {})->battle();
    const std::size_t units = battle.units.size();
    std::string lines = "turn\n";
    for (std::size_t place = 0; place < units; ++place) {
      const rules::Unit& unit = battle.units[place];
      const rules::Unit& target = battle.units[(place + units / 2) % units];
      if (unit.figures < kFiguresForADie || target.gone() || target.side == unit.side) continue;
      lines += fmt::format("attack unit={} target={} dice={} need=5 source=server\n", unit.id.text,
                           target.id.text, unit.figures / kFiguresForADie);
    }
    enter_lines(club, key, lines);
  }
}

}  // namespace

void load_demo_campaign(club::Club& club) {
  const club::Membership umpire = demo_umpire();
  const club::Receipt first =
      club.open_game(replay::read_battle_file(kFirstMuster),
                     {.caller = umpire, .idempotency_key = "demo/campaign"});
  if (club.in_bin(first.branch.game) || club.summary(first.branch.game).turn > 0) return;

  const std::string id =
      club::start_campaign(club, umpire, "Border raids", {6, 4}, /*generated=*/true).id;
  club::link_game(club, umpire, id, first.branch.game);
  fight(club, first.branch, 3);
  enter_lines(club, first.branch, "end");
  club::set_honours(club, umpire, id, first.branch.game, {{"spears", "Held the ford"}});

  const auto next_game = [&](const char* title) {
    return club::BranchKey{club::start_next_game(club, umpire, id, title, "").games.back().id,
                           club::kMainBranch};
  };
  const club::BranchKey second = next_game("Border raids: the mill");
  fight(club, second, 3);
  enter_lines(club, second, "leader id=chief killed=yes\nend");
  fight(club, next_game("Border raids: the pass"), 1);
}

}  // namespace adjutant::cli
