// The write-up's story: what it tells, in what order, and that its figures agree.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <map>

#include "replay/history/battle_file.h"
#include "replay/report/html.h"
#include "replay/report/report.h"
#include "rules/generator.h"
#include "rules/text.h"
#include "support/scratch.h"

namespace adjutant::replay::report {
namespace {

using test_support::contents;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string kFord = R"(game system=free-play title="The ford" date=2026-03-14
side id=red name=Raiders player=Ann
side id=blue name=French
unit id=riders side=red name=Riders figures=8
unit id=bows side=red name=Archers figures=12
unit id=pikes side=blue name=Pikemen figures=16
turn
)";

Document story_of(const std::string& notation, const ReportContext& context = {}) {
  Document story = report_of(read_battle(notation), {}, context);
  story.appendix.clear();
  return story;
}

template <class Kind>
std::vector<Kind> blocks_in(const Document& document) {
  std::vector<Kind> found;
  for (const Block& block : document.blocks) {
    if (const auto* one = std::get_if<Kind>(&block)) found.push_back(*one);
  }
  return found;
}

// Without its pictures.
std::string text_of(Document story) {
  std::erase_if(story.blocks,
                [](const Block& block) { return std::holds_alternative<Map>(block); });
  return as_markdown(story);
}

std::map<std::string, std::string> every_battle() {
  std::map<std::string, std::string> battles;
  for (const auto& file : std::filesystem::directory_iterator("examples")) {
    if (file.path().extension() == ".battle") battles[file.path()] = contents(file.path());
  }
  for (const rules::System& system : rules::systems()) {
    battles[system.name] = rules::generate_battle(system, {.units = 4, .turns = 2});
  }
  return battles;
}

int cell(const Table& table, const std::vector<std::string>& row, const std::string& title) {
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (table.columns[i].title == title) return std::stoi(row.at(i));
  }
  return 0;
}

void expect_figures_agree(const Document& story) {
  const std::vector<Table> forces = blocks_in<Table>(story);
  const Table strength = blocks_in<Chart>(story).at(0).table;
  const std::vector<Map> maps = blocks_in<Map>(story);
  const std::string cost = blocks_in<Paragraph>(story).at(1).text;
  for (std::size_t side = 0; side < forces.size(); ++side) {
    const Table& table = forces[side];
    const std::vector<std::string>& all = table.rows.back();
    for (const std::vector<std::string>& row : table.rows) {
      EXPECT_EQ(cell(table, row, "Fielded"),
                cell(table, row, "Lost") + cell(table, row, "Left") +
                    (row.back().ends_with(" withdrew") ? std::stoi(row.back()) : 0));
    }
    const int left = cell(table, all, "Left");
    EXPECT_EQ(std::stoi(strength.rows.back().at(side + 1)), left);

    const int lost = cell(table, all, "Lost");
    EXPECT_THAT(cost, testing::ContainsRegex(fmt::format(" {} of (their )?{}[ .,]",
                                                         lost > 0 ? std::to_string(lost) : "none",
                                                         cell(table, all, "Fielded"))));

    // The maps and the rows of the chart are of the same turns, counting back from the last.
    auto row = strength.rows.rbegin();
    for (auto map = maps.rbegin(); map != maps.rend(); ++map, ++row) {
      int drawn = 0;
      for (const Map::Piece& piece : map->pieces) {
        if (piece.side == side && piece.state != Map::Piece::State::gone) drawn += piece.figures;
      }
      EXPECT_EQ(drawn, std::stoi(row->at(side + 1))) << map->caption;
      EXPECT_THAT(map->caption,
                  HasSubstr(fmt::format("{} {}", strength.columns.at(side + 1).title, drawn)));
    }
  }
}

TEST(Story, InEveryBattleItsFiguresAgreeAndItCitesNoRule) {
  for (const auto& [name, notation] : every_battle()) {
    SCOPED_TRACE(name);
    const Document story = story_of(notation);
    expect_figures_agree(story);
    EXPECT_THAT(text_of(story),
                Not(testing::ContainsRegex("[A-Z]{2}-[0-9]|worth|spread|Grade|needing")));
  }
}

TEST(Story, AUnitThatWithdrewIsNeitherLostNorLeft) {
  const std::string battle = kFord + "adjust unit=bows losses=2\nwithdraw unit=bows";
  EXPECT_THAT(text_of(story_of(battle)),
              AllOf(HasSubstr("| In all |  | 20 | 2 | 8 | 10 withdrew |"),
                    HasSubstr("Archers leave the table.")));
  expect_figures_agree(story_of(battle));
}

TEST(Story, TheSurvivorsOfADestroyedUnitAreLost) {
  const std::string battle = kFord + "adjust unit=bows status=destroyed";
  EXPECT_THAT(text_of(story_of(battle)), HasSubstr("The Raiders have lost 12 of their 20 figures"));
  expect_figures_agree(story_of(battle));
}

TEST(Story, OfAClubNightIsShortAndHasAMapOfEachTurn) {
  const Document story = story_of(contents("examples/fife-and-drum-club-night.battle"));
  EXPECT_EQ(blocks_in<Map>(story).size(), 1 + 8);
  EXPECT_LT(rules::split(text_of(story), " \n|").size(), 1'200);
}

TEST(Story, RunsFromTheResultToTheAfterwordWithTheLogAfterIt) {
  const std::string text = as_markdown(
      report_of(read_battle(contents("examples/fife-and-drum-dispute.battle") +
                            "end winner=british\nafterword text=Pub\nintroduction text=Draft\n"
                            R"(introduction text="Dawn.\nMist.")")));
  std::size_t at = 0;
  for (const char* part :
       {"Victory to the British.", "\nDawn.\n\nMist.\n", "## The forces", "### Turn 1", "![Map]",
        "## Turning points", "The dice favoured the British", "## Disputes and rulings",
        "1st Maryland hold instead of routing", "## Afterword\n\nPub", "# Appendix",
        "8 dice needing"}) {
    at = text.find(part, at);
    ASSERT_NE(at, std::string::npos) << part;
  }
  EXPECT_THAT(text, Not(HasSubstr("Draft")));
}

TEST(Story, TellsATurnByWhatCameOfIt) {
  EXPECT_THAT(
      text_of(story_of(kFord + "unit id=guard side=blue name=Guard figures=5 casualties=4\n"
                               "attack unit=bows target=pikes dice=3 need=4 hit=6,5,1\n"
                               "attack unit=riders target=pikes dice=1 need=4 hit=6\n"
                               "attack unit=pikes target=riders dice=1 need=4 hit=4\n"
                               "adjust unit=pikes status=routed\nnote text=Rain")),
      AllOf(HasSubstr("on 14 March 2026"),
            HasSubstr("\nGuard arrive for the French. Archers and Riders attack Pikemen, who lose "
                      "three figures and end the turn routed. In reply, Pikemen attack Riders, who "
                      "lose one figure.\n\n> Rain\n")));
}

TEST(Story, GivesAChanceInPlainWords) {
  // Two sixes from two dice come once in 36 throws.
  EXPECT_THAT(text_of(story_of(kFord + "attack unit=bows target=pikes dice=2 need=6 hit=6,6")),
              AllOf(HasSubstr("Luck was with the Raiders"), HasSubstr("about one time in 36.")));
}

TEST(Story, PutsEachPhotoWithItsTurnAndSaysWhenOneIsMissing) {
  const std::string one(64, '1');
  const Document story = story_of(kFord + "turn\nphoto image=" + one +
                                      " caption=\"<Dusk>\"\nphoto image=" + std::string(64, '2'),
                                  {.images = {{one, "foobar!"}}});
  const std::string html = as_html(story);
  EXPECT_THAT(html.substr(html.find("<h3>Turn 2</h3>")),
              AllOf(HasSubstr(R"(src="data:image/jpeg;base64,Zm9vYmFyIQ==" alt="&lt;Dusk&gt;")"),
                    HasSubstr("A photo is missing here.")));
}

TEST(Story, DrawsTerrainAndPlacedUnitsOnEveryMap) {
  const std::vector<Map> maps = blocks_in<Map>(
      story_of(kFord + "place unit=pikes x=80 y=10\nturn\n"
                       "terrain kind=wood name=\"<Copse>\" x=0 y=0 to-x=12 to-y=12"));
  ASSERT_EQ(maps.size(), 3);
  EXPECT_EQ(maps[1].width, 84);
  EXPECT_EQ(maps[1].pieces.back().x, 80);
  EXPECT_THAT(as_svg(maps[0], false), AllOf(HasSubstr("&lt;Copse&gt;"), Not(HasSubstr("<Copse>"))));
}

TEST(Story, SaysWhenATurnHasMoreNotesThanItQuotes) {
  const std::string four = kFord + "note text=A\nnote text=B\nnote text=C\nnote text=D\n";
  EXPECT_THAT(text_of(story_of(four)), Not(HasSubstr("The full log")));
  EXPECT_THAT(text_of(story_of(four + "note text=E")), HasSubstr("5 notes"));
}

TEST(Story, StopsAtItsLimitAndSaysSo) {
  std::string battle = kFord;
  for (std::size_t turn = 0; turn < kMaxToldTurns; ++turn) battle += "turn\n";
  const Document story = story_of(battle);
  EXPECT_EQ(blocks_in<Map>(story).size(), kMaxToldTurns);
  EXPECT_THAT(text_of(story), HasSubstr("The story stops at 100 turns."));
}

}  // namespace
}  // namespace adjutant::replay::report
