// What each reader makes of a game with secrets. Every chart value here is made up.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>
#include <set>

#include "replay/history/error.h"
#include "replay/history/narration.h"
#include "replay/lines.h"
#include "rules/error.h"
#include "rules/generator.h"

namespace adjutant::replay {
namespace {

using testing::HasSubstr;
using testing::Not;

Reader side_reader(const std::string& side) {
  return {.audiences = {{rules::Audience::Kind::side, side}}};
}

// A game and its whole log, from which each reader's history is folded.
class SecretsLog {
 public:
  explicit SecretsLog(const rules::System& system) {
    keep(Draft(Opened{{.system = system.name}, system.version}));
  }

  void change(const std::function<void(Draft&)>& make, const std::string& author = "Umpire") {
    Draft draft(history_);
    draft.sign(author, Time(std::chrono::seconds(log_.size())));
    make(draft);
    keep(draft, author);
  }

  ActionId add(const std::string& notation, const std::string& author = "Umpire") {
    ActionId id;
    change([&](Draft& draft) { id = enter(draft, notation); }, author);
    return id;
  }

  [[nodiscard]] History seen_by(const Reader& reader) const {
    History seen;
    seen.extend([&](const History::Take& take) {
      for (const Logged& logged : log_) {
        if (reader.sees(logged.event.audience)) take(logged);
      }
    });
    return seen;
  }

  [[nodiscard]] const History& history() const { return history_; }

 private:
  void keep(const Draft& draft, const std::string& author = "") {
    const Time time{std::chrono::seconds(log_.size())};
    for (const Event& event : draft.events())
      log_.push_back({log_.size() + 1, time, author, event});
    history_ = draft.history();
  }

  History history_;
  std::vector<Logged> log_;
};

std::string story_in(const History& history) {
  std::string story;
  walk_timeline(history, kFirstPlace, [&](const ActionRecord&, const Narration& told) {
    story += told.text + ". " + rules::join(told.results, ". ") + '\n';
    return true;
  });
  return story;
}

// All that the table shows.
std::string table_of(const rules::Battle& battle) {
  std::string text = fmt::format("turn {} {}\n", battle.turn, battle.phase);
  for (const rules::Unit& unit : battle.units) {
    text += fmt::format("{} {}+{} {} {} {}", unit.id.text, unit.figures, unit.casualties,
                        unit.status, unit.brigade.text, to_string(unit.audience));
    if (unit.position) text += fmt::format(" at {},{}", unit.position->x, unit.position->y);
    for (const auto& [name, count] : unit.counters) text += fmt::format(" {}:{}", name, count);
    for (const auto& [name, value] : *unit.traits)
      text += " " + name + "=" + rules::to_string(value);
    text += '\n';
  }
  std::set<std::string> owed;
  for (const rules::Check& check : battle.owed) {
    owed.insert(fmt::format("{} owes {} {} {}\n", check.unit.text, check.verb, check.cause,
                            check.target.text));
  }
  for (const std::string& check : owed) text += check;
  for (const rules::Leader& leader : battle.leaders) {
    text += fmt::format("{} {} {}\n", leader.id.text, leader.killed, leader.attached.text);
  }
  for (const rules::Side& side : battle.sides)
    text += fmt::format("{} {}\n", side.id.text, side.score);
  return text;
}

void expect_export_replays(const History& seen) {
  const std::string notation = write_battle(seen);
  try {
    EXPECT_EQ(table_of(read_battle(notation).battle()), table_of(seen.battle())) << notation;
  } catch (const rules::Error& error) {
    ADD_FAILURE() << "line " << error.line() << ": " << error.what() << '\n' << notation;
  }
}

SecretsLog skirmish() {
  SecretsLog game(rules::system_named("fife-and-drum"));
  game.add(R"(side id=british
              side id=american
              unit id=foot side=british type=regulars figures=28
              unit id=line side=american type=continentals figures=24)");
  return game;
}

TEST(Secrets, AUnitHiddenDuringTheSetUpLeavesNoTraceForTheEnemy) {
  SecretsLog game = skirmish();
  const ActionId muster = game.add("unit id=ambush side=british type=regulars figures=12");
  game.add(R"(place unit=ambush x=3 y=4 as=woods
              leader id=webster side=british attach=ambush
              brigade id=wing side=british units=foot,ambush)");
  game.change([&](Draft& draft) { draft.amend(muster, fields("secret=british"), ""); });

  const History enemy = game.seen_by(side_reader("american"));
  EXPECT_EQ(enemy.battle().units.size(), 2U);
  EXPECT_THAT(story_in(enemy) + write_battle(enemy) + table_of(enemy.battle()),
              Not(HasSubstr("ambush")));
  EXPECT_THAT(table_of(enemy.battle()), HasSubstr("foot 28+0 good wing"));
  EXPECT_THAT(table_of(game.seen_by(side_reader("british")).battle()),
              HasSubstr("ambush 12+0 good  side:british at 3,4"));
  EXPECT_TRUE(game.history().flagged().empty());

  game.change([&](Draft& draft) { draft.amend(muster, {{"secret", ""}}, ""); });
  EXPECT_THAT(table_of(game.seen_by({}).battle()), HasSubstr("at 3,4"));
  game.add("turn");
  EXPECT_THROW(
      game.change([&](Draft& draft) { draft.amend(muster, fields("secret=british"), ""); }),
      rules::Error);
}

TEST(Secrets, AUnitThatIsRemovedAndComesBackHiddenLeavesNoTraceEither) {
  SecretsLog game = skirmish();
  const ActionId muster = game.add("unit id=ambush side=british type=regulars figures=12");
  game.change([&](Draft& draft) { draft.retract(muster, ""); });
  game.add("unit id=ambush side=british type=regulars figures=12 secret=british");

  EXPECT_THAT(story_in(game.seen_by(side_reader("american"))), Not(HasSubstr("ambush")));
  EXPECT_EQ(game.history().load(muster).resolved.standing, Standing::retracted);
  EXPECT_EQ(game.history().battle().units.size(), 3U);
}

TEST(Secrets, AHiddenUnitsChartCellIsAskedOnceAndStaysSecret) {
  SecretsLog game = skirmish();
  game.add("unit id=horse side=british type=cavalry figures=12 secret=british\nturn");
  const ActionId test = game.add("morale unit=horse test=3,4");
  const rules::Prompt prompt = game.history().load(test).resolution().prompt.value();
  ASSERT_EQ(prompt.kind, rules::Prompt::Kind::cell);
  game.change([&](Draft& draft) { draft.answer(test, {{prompt.field, "8"}}); });

  EXPECT_FALSE(game.history().load(test).waiting());
  EXPECT_FALSE(game.history().load(game.add("morale unit=horse test=2,4")).waiting());
  const History enemy = game.seen_by(side_reader("american"));
  EXPECT_THAT(story_in(enemy) + write_battle(enemy), Not(HasSubstr("cavalry")));
  EXPECT_TRUE(enemy.battle().charts->empty());
}

TEST(Secrets, AHiddenUnitsRollCanBeRevealedOnceTheUnitIsAndKeepsItsAuthor) {
  SecretsLog game = skirmish();
  game.add("unit id=ambush side=british type=regulars figures=12 secret=british\nturn");
  const ActionId volley = game.add("fire unit=ambush target=line hit=1,2,9", "Ann");
  const ActionId note = game.add("note text=Mined secret=british", "Ann");
  EXPECT_FALSE(can_reveal(game.history(), game.history().load(volley)));
  EXPECT_THROW(game.change([&](Draft& draft) { draft.reveal(volley); }), Error);

  game.add("reveal unit=ambush");
  game.change([&](Draft& draft) { draft.reveal(volley); }, "Bob");
  game.change([&](Draft& draft) { draft.reveal(note); }, "Bob");
  const History enemy = game.seen_by(side_reader("american"));
  EXPECT_THAT(story_in(enemy), HasSubstr("3 dice needing 5 or less, 2 hits"));
  EXPECT_THAT(rules::values(enemy.load(volley).action.rolls.at("hit").faces),
              testing::ElementsAre(1, 2, 9));
  EXPECT_EQ(enemy.load(volley).author, "Ann");
  EXPECT_EQ(enemy.load(note).author, "Ann");
  EXPECT_EQ(enemy.load(note).time, game.history().load(note).time);
  EXPECT_EQ(standing_of(enemy.battle(), "line"), "22 good");
  expect_export_replays(enemy);
}

TEST(Secrets, AnExportKeepsWhatWasDoneToAUnitInSecret) {
  SecretsLog game = skirmish();
  game.add(R"(turn
              unit id=ambush side=british type=regulars figures=12 secret=british
              adjust unit=ambush losses=4 status=shaken
              reveal unit=ambush
              reinforce unit=foot figures=10 secret=british
              split unit=foot id=wing figures=30)");
  const History enemy = game.seen_by(side_reader("american"));
  const std::string imported = table_of(read_battle(write_battle(enemy)).battle());
  EXPECT_THAT(imported, HasSubstr("ambush 8+4 shaken"));
  EXPECT_THAT(imported, HasSubstr("foot 8+0 good"));
  EXPECT_THAT(imported, HasSubstr("wing 30+0 good"));
}

TEST(Secrets, AnExportKeepsTheWeaponsOfAUnitThatWasHurtWhileHidden) {
  SecretsLog game(rules::system_named("free-play"));
  game.add(R"(side id=red
              side id=blue
              unit id=ambush side=red figures=20 secret=red
              weapon unit=ambush id=gun attacks=1
              turn
              adjust unit=ambush losses=10
              reveal unit=ambush)");
  expect_export_replays(game.seen_by(side_reader("blue")));
}

// A generated battle, in which some units and actions are secret. Whatever is then refused is left
// out.
SecretsLog with_secrets(const rules::System& system, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  SecretsLog game(system);
  const auto attempt = [&](const std::function<void(Draft&)>& make) {
    try {
      game.change(make);
      return true;
    } catch (const std::runtime_error&) {
      return false;
    }
  };
  const std::string notation = rules::generate_battle(system, {seed, 6, 2});
  for (StatedAction& stated : read_battle_file(notation).actions) {
    const rules::Battle battle = game.history().battle();
    const auto any_side = [&] { return battle.sides.at(random() % battle.sides.size()).id.text; };
    rules::Action& action = stated.action;
    if (battle.sides.size() > 1 && system.action(action.verb).may_be_secret && random() % 4 == 0) {
      action.audience = rules::read_audience(random() % 4 == 0 ? "umpire" : "side:" + any_side());
    }
    attempt([&](Draft& draft) { draft.declare(action); });
    if (battle.turn == 0 || battle.units.empty() || random() % 5 != 0) continue;

    const std::string unit = battle.units[random() % battle.units.size()].id.text;
    const std::string secret = " secret=" + any_side();
    const std::string fresh = " id=part-" + std::to_string(random() % 1000);
    const std::vector<std::string> asides{
        "reveal unit=" + unit, "reinforce figures=3 unit=" + unit + secret,
        "adjust losses=2 unit=" + unit + secret, "split figures=2 unit=" + unit + fresh + secret,
        "split figures=3 unit=" + unit + fresh};
    const std::string& aside = asides[random() % asides.size()];
    attempt([&](Draft& draft) { enter(draft, aside); });
    const ActionId earlier{
        static_cast<std::uint32_t>(1 + random() % game.history().newest().number)};
    attempt([&](Draft& draft) { draft.reveal(earlier); });
  }
  return game;
}

TEST(Secrets, EveryReadersExportReplaysToThatReadersOwnTable) {
  constexpr std::uint64_t kSeeds = 12;
  for (const rules::System& system : rules::systems()) {
    for (std::uint64_t seed = 1; seed <= kSeeds && !HasFailure(); ++seed) {
      SCOPED_TRACE(fmt::format("{}, seed {}", system.name, seed));
      const SecretsLog game = with_secrets(system, seed);
      std::vector<Reader> readers{Reader{}, Reader::umpire()};
      for (const rules::Side& side : game.history().battle().sides)
        readers.push_back(side_reader(side.id.text));
      for (const Reader& reader : readers) expect_export_replays(game.seen_by(reader));
    }
  }
}

}  // namespace
}  // namespace adjutant::replay
