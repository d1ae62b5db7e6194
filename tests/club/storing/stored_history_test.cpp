// A line that keeps its actions as they were stored, against one that decodes every event.
#include <gtest/gtest.h>

#include <random>

#include "club/codec/codec.h"
#include "club/history_loader.h"
#include "club/threaded_executor.h"
#include "replay/analysis/compare.h"
#include "replay/history/error.h"
#include "replay/history/snapshots.h"
#include "replay/lines.h"
#include "rules/error.h"
#include "rules/generator.h"

namespace adjutant::club {

using namespace replay;
namespace {

using Entries = std::vector<journal::Entry>;

journal::Record record_at(const Entries& log, Position position) {
  const journal::Entry& entry = log[position - 1];
  return {.position = position,
          .time = journal::Time(std::chrono::seconds(position)),
          .audience = entry.audience,
          .author = entry.author,
          .payload = entry.payload};
}

History stored_up_to(History line, const Entries& entries, Position upto) {
  const auto log = [&entries](Position after, Position last, const auto& visit) {
    while (after < last && visit(record_at(entries, after + 1))) ++after;
  };
  read_on(line, std::make_shared<const Log>(log), upto);
  return line;
}

History decoded_up_to(const Entries& log, Position upto) {
  History line;
  line.extend([&](const History::Take& take) {
    for (Position next = 1; next <= upto; ++next) take(decode(record_at(log, next)));
  });
  return line;
}

void expect_same_play(const ActionRecord& play, const ActionRecord& model) {
  EXPECT_EQ(play.id, model.id);
  EXPECT_TRUE(play.seen == model.seen && play.action == model.action &&
              play.resolved == model.resolved && play.told == model.told)
      << to_string(model.id);
  EXPECT_TRUE(play.author == model.author && play.time == model.time) << to_string(model.id);
}

std::vector<ActionId> warned_in(const History& history) {
  std::vector<ActionId> ids;
  for (Place place = kFirstPlace; place <= history.last_place(); place = place.next()) {
    const ActionRecord& record = history.load(place);
    const std::vector<rules::Remark>& remarks = record.working().remarks;
    const auto warns = [](const auto& remark) { return remark.kind != rules::Remark::Kind::note; };
    if (record.live() && std::any_of(remarks.begin(), remarks.end(), warns))
      ids.push_back(record.id);
  }
  return ids;
}

// The model's battles come from the reducer alone, with no snapshot.
void expect_same(const History& line, const History& model) {
  ASSERT_EQ(line.head(), model.head());
  ASSERT_EQ(line.newest(), model.newest());
  EXPECT_EQ(line.has_secrets(), model.has_secrets());
  EXPECT_TRUE(line.waiting() == model.waiting() && line.flagged() == model.flagged() &&
              line.disputed() == model.disputed() && line.first_cells() == model.first_cells());
  EXPECT_EQ(line.warned(line.last_place(), 10'000), warned_in(model));
  EXPECT_TRUE(line.dependents() == model.dependents() && line.duplicates() == model.duplicates());

  rules::Battle battle = model.system().empty_battle();
  for (Place place = kFirstPlace; place <= model.last_place(); place = place.next()) {
    const ActionRecord& play = model.load(place);
    const ActionId id = play.id;
    ASSERT_EQ(line.id_at(place), id);
    if (id.number % 61 == 0) {
      ASSERT_TRUE(line.before(id) == battle) << to_string(id);
    }
    rules::apply(battle, play.effects());
    EXPECT_EQ(line.labelled(play.action.label), model.labelled(play.action.label));
    if (play.struck()) continue;
    for (const rules::Cell& cell : play.working().cells) {
      EXPECT_TRUE(line.first_to_read(cell) && line.first_to_read(cell) <= place) << to_string(id);
    }
  }
  EXPECT_TRUE(line.battle() == battle);
  for (ActionId id{1}; id <= model.newest(); id = id.next())
    expect_same_play(line.load(id), model.load(id));
}

// A generated battle, with labels, and with slips, secrets and second thoughts along the way.
Entries eventful_log(const rules::System& system, std::mt19937& random) {
  const BattleFile file = read_battle_file(rules::generate_battle(system, {random(), 8, 8}));
  Draft draft(Opened{file.opening, system.version});
  const auto lately = [&] {
    return ActionId{draft.history().newest().number - static_cast<std::uint32_t>(random() % 3)};
  };
  for (BattleFile::Stated stated : file.actions) {
    if (random() % 9 == 0) stated.action.label = "l" + std::to_string(stated.line);
    draft.declare(stated.action);
    while (random() % 4 != 0) enter(draft, "note text=more");
    if (random() % 20 == 0) draft.retract(enter(draft, "note text=slip as=again"), "");
    if (random() % 40 == 0) enter(draft, "note text=aside secret=umpire");
    if (const ActionId id = lately();
        random() % 40 == 0 && id && !draft.history().load(id).struck()) {
      draft.dispute(id, {.claim = "Was it?"});
    }
  }
  while (draft.history().newest().number < 4 * Snapshots::kActionsApart) {
    enter(draft, "note text=more");
  }
  const auto anywhere = [&] {
    return ActionId{static_cast<std::uint32_t>(1 + random() % draft.history().newest().number)};
  };
  for (int late = 0; late < 4; ++late) {
    const ActionId id =
        draft.declare({.verb = "note", .facts = {{"text", "late"}}}, After{anywhere()});
    enter(draft, "note text=more");
    if (const ActionId other = anywhere(); late % 2 == 0 && other != id)
      draft.move(id, Before{other}, "");
  }
  const std::string first_unit = draft.history().battle().units.front().id.text;
  enter(draft, "adjust unit=" + first_unit + " losses=1");
  // The first unit's muster, from far back: all that it did is flagged.
  ActionId muster{1};
  while (draft.history().load(muster).action.verb != "unit") muster = muster.next();
  draft.retract(muster, "");
  for (int more = 0; more < 600; ++more) enter(draft, "note text=after");

  Entries log;
  for (const Event& event : draft.events()) {
    log.push_back(encode(event, "scribe " + std::to_string(log.size() % 7)));
  }
  return log;
}

class StoredLine : public testing::TestWithParam<std::string> {};

TEST_P(StoredLine, IsTheSameReadWholeInPiecesOrFromAMilestone) {
  constexpr unsigned kSeed = 7;
  SCOPED_TRACE("seed " + std::to_string(kSeed));
  std::mt19937 random(kSeed);  // NOLINT(cert-msc32-c,cert-msc51-cpp): to be repeatable
  const Entries log = eventful_log(rules::system_named(GetParam()), random);
  const History model = decoded_up_to(log, log.size());
  ASSERT_FALSE(model.flagged().empty());

  const History whole = stored_up_to({}, log, log.size());
  expect_same(whole, model);

  History pieces;
  while (pieces.head() < log.size()) {
    pieces = stored_up_to(pieces, log, std::min(log.size(), pieces.head() + 1 + random() % 9));
    if (pieces.newest()) static_cast<void>(pieces.load(pieces.newest()));
  }
  expect_same(pieces, model);

  for (int round = 0; round < 3; ++round) {
    const Position position = 1 + random() % log.size();
    SCOPED_TRACE("as of " + std::to_string(position));
    const History then = decoded_up_to(log, position);
    expect_same(stored_up_to(whole.milestone(position), log, position), then);
    expect_same(stored_up_to(pieces.milestone(position), log, position), then);
  }
}

INSTANTIATE_TEST_SUITE_P(EverySystem, StoredLine,
                         testing::ValuesIn(rules::names_of(rules::systems())));

// A side and a unit, and then the same action until there are so many.
Entries repeated(const std::string& action, std::uint32_t count) {
  Draft draft(Opened{{"free-play"}});
  enter(draft, "side id=red\nunit id=horde side=red figures=10000");
  while (draft.history().newest().number < count) enter(draft, action);
  Entries log;
  for (const Event& event : draft.events()) log.push_back(encode(event, ""));
  return log;
}

TEST(LongLine, AnEarlierPositionIsAShortReadFromAMilestone) {
  const Entries log = repeated("note text=more", 9'000);
  const History line = stored_up_to({}, log, log.size());
  for (const Position position : {Position{2'000}, Position{9'999}, log.size()}) {
    const Position milestone = line.milestone(position).head();
    EXPECT_LE(milestone, position);
    EXPECT_LT(position - milestone, 1'100);
  }
}

TEST(LongLine, AChangeLeavesItsCopyAloneAndSharesAllBeforeIt) {
  const Entries log = repeated("note text=more", 9'000);
  const History line = stored_up_to({}, log, log.size());
  EXPECT_EQ(line.shared_with(History(line)), Place{9'000});
  for (const std::uint32_t changed : {1, 32, 33, 8'192, 8'193, 9'000}) {
    Draft draft(line);
    draft.dispute({changed}, {});
    EXPECT_EQ(draft.history().shared_with(line), Place{changed - 1});
    EXPECT_TRUE(line.disputed().empty() && !line.load(ActionId{changed}).action.dispute);
  }
}

TEST(LongLine, AWhatIfOnTwoThreadsCarriesThroughEveryLaterAction) {
  const Entries log = repeated("adjust unit=horde losses=2", 2'002);
  const History line = stored_up_to({}, log, log.size());
  const History supposed =
      suppose(line, {.at = {3}, .changes = fields("losses=7")}, ThreadedExecutor());
  EXPECT_EQ(standing_of(supposed.battle(), "horde"), "5995 good");
  EXPECT_EQ(standing_of(supposed.after(Place{1'002}), "horde"), "7995 good");
  EXPECT_EQ(standing_of(line.battle(), "horde"), "6000 good");
}

TEST(LongLine, AReRunStopsAsSoonAsItsCheckFails) {
  const Entries log = repeated("adjust unit=horde losses=2", 100);
  Draft draft(stored_up_to({}, log, log.size()));
  int checks = 0;
  draft.check_reruns([&] {
    if (++checks == 5) throw std::length_error("enough");
  });
  EXPECT_THROW(draft.fork({.at = {3}, .changes = fields("losses=7")}), std::length_error);
  EXPECT_EQ(checks, 5);
}

// A roll of 1,000 dice counts as 41 actions, and the limit is 200,000.
TEST(LongLine, AWhatIfOnTwoThreadsIsRefusedPastTheLimit) {
  const Entries log = repeated("roll dice=1000 roll.total=3500", 5'000);
  const History line = stored_up_to({}, log, log.size());
  const rules::Fields change = fields("roll.total=3000");
  try {
    suppose(line, {.at = {3}, .changes = change}, ThreadedExecutor());
    ADD_FAILURE() << "4,998 such rolls were run again";
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), Error::Kind::over_limit);
  }
  EXPECT_EQ(suppose(line, {.at = {201}, .changes = change}, ThreadedExecutor()).newest(),
            line.newest());
}

}  // namespace
}  // namespace adjutant::club
