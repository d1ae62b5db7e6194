#include <capnp/serialize.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "club/audit/import_limits.h"
#include "club/audit/table.h"
#include "club/audit/trail.h"
#include "club/codec/codec.h"
#include "club/server_dice.h"
#include "journal/checkpoint.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/generator.h"
#include "schemas/archive.capnp.h"
#include "support/whole_archive.h"

namespace adjutant::club {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;
using testing::ThrowsMessage;

Archive archive_of(Tabletop& table, const Reader& reader = Reader::umpire()) {
  return read_archive(write_archive(archive_of(table.club, table.key.game, reader)));
}

std::string first_fault(const Archive& archive, const Evidence& evidence = {}) {
  const Verification verified = verify(archive, evidence);
  return verified.sound() ? "sound" : to_string(verified.faults.front());
}

auto at_event(Position position, const std::string& text) {
  return AllOf(HasSubstr(", event " + std::to_string(position) + ": "), HasSubstr(text));
}

void rehash(ArchivedBranch& branch) {
  for (Position at = branch.shared + 1; at <= branch.head(); ++at) {
    branch.events.at(at - branch.shared - 1).leaf_hash = journal::leaf_hash(branch.leaf(at));
  }
}

// What a dishonest server can do: make every hash and signature agree with its lies. Any fork is
// taken to be of `main`.
void sign_all_afresh(Archive& archive) {
  const journal::Signer signer = journal::Signer::generate();
  archive.verifier_key = signer.verifier_key();
  for (ArchivedBranch& branch : archive.branches) {
    rehash(branch);
    journal::merkle::Frontier tree;
    for (Position at = 1; at <= branch.head(); ++at) {
      tree.add((at <= branch.shared ? archive.branches.front() : branch).at(at).leaf_hash);
    }
    branch.checkpoint =
        signer.sign({journal::origin_of({archive.game, branch.name}), tree.size(), tree.root()});
  }
}

void sign_afresh(Archive& archive) {
  archive.branches.resize(1);
  sign_all_afresh(archive);
}

// Adds an event to `main`, signs afresh, and gives its position.
Position append(Archive& archive, const Event& event) {
  archive.branches.front().events.push_back({.entry = encode(event, "Mallory")});
  sign_all_afresh(archive);
  return archive.branches.front().head();
}

// Rewrites the first event of a kind about an action, signs afresh, and gives its position.
template <class Body>
Position forge(Archive& archive, ActionId id, const std::function<void(Event&, Body&)>& lie) {
  ArchivedBranch& main = archive.branches.front();
  for (Position position = 1; position <= main.head(); ++position) {
    Logged logged = decode(main.record(position));
    Body* body = std::get_if<Body>(&logged.event.body);
    const auto* rolled = std::get_if<Rolled>(&logged.event.body);
    const bool only_asks = rolled != nullptr && rolled->roll.faces.empty();
    if (body == nullptr || logged.event.action != id || only_asks) continue;
    lie(logged.event, *body);
    ArchivedEvent& event = main.events.at(position - 1);
    event.entry = encode(logged.event, logged.author);
    if (position > 1) event.time += std::chrono::seconds(1);  // clear of the opening batch
    sign_afresh(archive);
    return position;
  }
  throw std::logic_error("no such event");
}

// A finished game with table dice, server dice, a correction, an undo and two forks.
class Played : public testing::Test, protected Tabletop {
 protected:
  static constexpr ActionId kByHand{6};
  static constexpr ActionId kByServer{7};

  Played() {
    act("fire unit=33rd target=1md hit=1,2,8,9");
    act(kServerVolley);
    const BranchKey main = key;
    key = fork("short", {kByHand, fields("rule.dice=6"), false, 1});
    act(kServerVolley);
    fork("shorter", {kByServer, fields("rule.dice=1"), true});
    key = main;
    amend(kByServer, "rule.dice=6 source=server", "Two more came up");
    undo(act("note text=Lunch"));
    act("end");
    archive = archive_of(*this);
  }

  std::vector<ArchivedEvent>& events() { return archive.branches.front().events; }

  Archive archive;
};

TEST_F(Played, VerifiesWithNothingLeftUnchecked) {
  const Verification verified = verify(archive, {journal->proofs().verifier_key(), {receipt()}});
  EXPECT_EQ(first_fault(archive), "sound");
  EXPECT_THAT(verified.unchecked, IsEmpty());
  EXPECT_EQ(verified.dice_checked, 4 + 4 + 2);
  EXPECT_EQ(verified.receipts_held, 1);
  EXPECT_EQ(archive.branches.at(1).shared + archive.branches.at(1).events.size(),
            journal->head({key.game, "short"}));
}

TEST_F(Played, AChangedEventIsNamed) {
  const std::vector<std::function<void(ArchivedEvent&)>> changes{
      [](ArchivedEvent& event) { event.entry.payload.back() ^= 1; },
      [](ArchivedEvent& event) { event.entry.author = "Mallory"; },
      [](ArchivedEvent& event) { event.entry.audience = "umpire"; },
      [](ArchivedEvent& event) { event.time += std::chrono::milliseconds(1); },
      [](ArchivedEvent& event) { event.salt[0] ^= 1; }};
  for (const auto& change : changes) {
    Archive changed = archive;
    change(changed.branches.front().events.at(12));
    EXPECT_THAT(first_fault(changed), StartsWith("branch main, event 13: it does not match"));
  }
}

TEST_F(Played, ASwappedOrMissingEventIsNamed) {
  events().pop_back();
  EXPECT_THAT(first_fault(archive), at_event(head(), "were signed"));
  events().erase(events().begin() + 18);
  EXPECT_THAT(first_fault(archive), at_event(19, "changed or moved"));
  std::swap(events().at(3), events().at(4));
  EXPECT_THAT(first_fault(archive), at_event(4, "changed or moved"));
}

TEST_F(Played, MendedLeafHashesDoNotMatchTheSignedRoots) {
  events().at(12).entry.author = "Mallory";
  rehash(archive.branches.front());
  EXPECT_EQ(first_fault(archive), "branch main: its events are not the ones that were signed");
}

TEST_F(Played, AForkMustShareItsParentsTrueHistory) {
  const std::vector<ArchivedBranch> honest = archive.branches;
  events().at(12).entry.author = "Mallory";
  rehash(archive.branches.front());
  EXPECT_THAT(to_string(verify(archive).faults.at(1)), HasSubstr("that it shares with main"));

  archive.branches = honest;
  archive.branches.at(1).shared = head() + 1;
  EXPECT_THAT(first_fault(archive), StartsWith("branch short: it claims to share"));
  archive.branches.at(1).parent = "shorter";
  EXPECT_THAT(first_fault(archive), HasSubstr("its parent is not among"));
}

TEST_F(Played, OnlyTheGivenKeysSignatureOnThisBranchWillDo) {
  const Evidence known{journal->proofs().verifier_key()};
  Archive borrowed = archive;
  borrowed.branches.front().checkpoint = archive.branches.at(1).checkpoint;
  EXPECT_THAT(first_fault(borrowed), HasSubstr("its checkpoint is for"));

  sign_afresh(archive);
  EXPECT_THAT(verify(archive).unchecked, ElementsAre(HasSubstr("no verifier key was given")));
  EXPECT_THAT(first_fault(archive, known), HasSubstr("is not signed with the key"));
}

TEST_F(Played, AReceiptShowsHistoryRewrittenOrCutShort) {
  const auto holding = [&](const std::string& branch, Position size) {
    return Evidence{.receipts = {journal->proofs().checkpoint({key.game, branch}, size)}};
  };
  EXPECT_EQ(first_fault(archive, holding("shorter", 3)), "sound");
  const Evidence of_fork = holding("short", archive.branches.at(1).head());
  EXPECT_EQ(first_fault(archive, of_fork), "sound");

  events().resize(head() - 2);  // the `end`, declared and resolved
  events().at(12).entry.author = "Mallory";
  sign_afresh(archive);
  EXPECT_EQ(first_fault(archive), "sound");
  EXPECT_EQ(first_fault(archive, holding("main", 12)), "sound");
  EXPECT_THAT(first_fault(archive, holding("main", 13)), HasSubstr("history was rewritten"));
  EXPECT_THAT(first_fault(archive, holding("main", head())), at_event(head() - 1, "cut short"));
  EXPECT_THAT(first_fault(archive, of_fork), HasSubstr("which is not here"));
  EXPECT_THAT(first_fault(archive, {.receipts = {"hello"}}), HasSubstr("not a signed checkpoint"));
}

TEST_F(Played, AServerDieMustComeFromTheSeed) {
  const Position position = forge<Rolled>(archive, kByServer, [](Event&, Rolled& rolled) {
    rolled.roll.faces.at(2).value = rolled.roll.faces.at(2).value % 10 + 1;
  });
  EXPECT_THAT(first_fault(archive), at_event(position, "die 3 of \"hit\" in a7"));
  archive.dice_seed = new_dice_seed();
  EXPECT_THAT(first_fault(archive), at_event(1, "not the one that was committed to"));
}

TEST_F(Played, AServerCannotDrawDiceOfItsOwnChoosing) {
  constexpr rules::Die kOneSided{1};
  const Position position = forge<Rolled>(archive, kByServer, [&](Event&, Rolled& rolled) {
    rolled.die = kOneSided;
    rolled.roll.faces.resize(40);
    for (rules::Face& face : rolled.roll.faces) face = {1, rules::Source::server};
  });
  EXPECT_THAT(first_fault(archive), at_event(position, "that the rules did not ask for"));
}

TEST_F(Played, AFaceCannotClaimToBeTheServers) {
  Archive amended = archive;
  const Position rolled_at = forge<Rolled>(archive, kByHand, [](Event&, Rolled& rolled) {
    rolled.roll.faces.at(0).source = rules::Source::server;
  });
  EXPECT_THAT(first_fault(archive), at_event(rolled_at, "the server did not draw them"));

  const Position amended_at = forge<Amended>(amended, kByServer, [](Event&, Amended& change) {
    int& face = change.revised.rolls.at("hit").faces.at(0).value;
    face = face % 10 + 1;
  });
  EXPECT_THAT(first_fault(amended), at_event(amended_at, "the server did not draw them"));
}

TEST_F(Played, AResultMustFollowFromItsDice) {
  Archive other_dice = archive;
  const Position position = forge<Resolved>(archive, kByHand, [](Event&, Resolved& resolved) {
    resolved.resolution.effects += rules::Losses{{"1md"}, 1};
  });
  EXPECT_THAT(first_fault(archive), at_event(position, "a6 does not come out as recorded"));

  forge<Rolled>(other_dice, kByHand, [](Event&, Rolled& one) { one.roll.faces.at(3).value = 10; });
  EXPECT_THAT(first_fault(other_dice), at_event(position, "a6 does not come out as recorded"));
}

TEST_F(Played, AnActionCannotBeQuietlySetAside) {
  for (const Standing standing : {Standing::set_aside, Standing::stranded}) {
    Archive changed = archive;
    const Position position = forge<Resolved>(changed, kByHand, [&](Event&, Resolved& resolved) {
      resolved.standing = standing;
      resolved.resolution.effects = {};
    });
    EXPECT_THAT(first_fault(changed), at_event(position, "but the rules allow it"));
  }
}

TEST_F(Played, AResultCannotBeQuietlyKept) {
  sign_afresh(archive);
  Archive openly = archive;
  const Resolved lie{.resolution = {.effects = {rules::Losses{{"1md"}, 9}}}, .fixed = true};
  const Position position = append(archive, {kByHand, {}, lie});
  EXPECT_THAT(first_fault(archive), at_event(position, "nobody kept as played"));

  const rules::Action action = club.history(key, {})->load(kByHand).action;
  const ActionId last = club.history(key, {})->newest();
  for (ActionId id = kByHand.next(); id <= last; id = id.next())
    append(openly, {id, {}, Retracted{}});
  append(openly, {kByHand, {}, Amended{action, Amended::Cause::kept_as_played}});
  append(openly, {kByHand, {}, lie});
  EXPECT_EQ(first_fault(openly), "sound");
  EXPECT_THAT(verify(openly).unchecked, Contains(HasSubstr("Results kept as played (1)")));
}

TEST_F(Played, AnUndoCannotBeQuietlyTakenBack) {
  const Position position = append(archive, {kByServer.next(), {}, Resolved{}});
  EXPECT_THAT(first_fault(archive), at_event(position, "was not restored"));
}

TEST_F(Played, TheOrderOfPlayIsHeldToTheRules) {
  sign_afresh(archive);
  Archive nowhere = archive;
  const Position position = append(archive, {kByHand, {}, Placed{{2}, Placed::Cause::moved}});
  EXPECT_THAT(first_fault(archive), HasSubstr("33rd"));  // the volley now comes before its unit
  append(nowhere, {kByHand, {}, Placed{{20}, Placed::Cause::moved}});
  EXPECT_THAT(first_fault(nowhere), at_event(position, "has not been declared"));
}

TEST(Archive, WithActionsInsertedMovedAndRestoredVerifies) {
  Tabletop table;
  const ActionId volley = table.act(kServerVolley);
  const ActionId cheers = table.act("note text=Cheers because=" + to_string(volley));
  const ActionId loss = table.act("adjust unit=33rd losses=4", "Ann", Before{volley});
  table.act(kServerVolley, "Ann", EndOfTurn{0});
  table.change(command::Move{loss, After{cheers}, "Later"});
  table.undo(volley);
  table.change(command::Restore{volley});
  table.fork("dropped", {.edits = {command::Retract{volley}}});
  const rules::Action added = read_actions(*table.club.system(table.key), "turn").at(0).action;
  table.fork("added", {.seed = 1,
                       .edits = {command::Enter{added, Before{volley}},
                                 command::Move{loss, Before{volley}}}});
  table.act("end");

  const Verification verified = verify(archive_of(table));
  EXPECT_THAT(verified.faults, IsEmpty());
  EXPECT_EQ(verified.dice_checked, 4 + 4);
  EXPECT_EQ(verified.history.battle(), table.club.history(table.key, {})->battle());
  EXPECT_EQ(table.club.history({table.key.game, "dropped"}, {})->load(cheers).resolved.standing,
            Standing::set_aside);
}

TEST_F(Played, AnotherVersionOfTheRulesIsSaidToBeUnchecked) {
  forge<Resolved>(archive, kByHand, [](Event&, Resolved& one) { one.resolution.effects = {}; });
  forge<Opened>(archive, {}, [](Event&, Opened& opened) { opened.rules_version = 0; });
  EXPECT_EQ(first_fault(archive), "sound");
  EXPECT_THAT(verify(archive).unchecked, AllOf(Contains(HasSubstr("under version 0")),
                                               Contains(HasSubstr("a6 does not come out"))));

  forge<Opened>(archive, {}, [](Event&, Opened& opened) { opened.rules_version = 99; });
  Server other;
  EXPECT_THAT([&] { import_archive(other.club, write_archive(archive), {kOwner}); },
              ThrowsMessage<Error>(HasSubstr("version 99")));
}

TEST_F(Played, ImportsWholeOnAnotherServerWhereOldReceiptsStillHold) {
  club.apply({key.game, "shorter"}, {kOwner}, UpdateBranch{.archived = true});
  const std::string bytes = write_archive(archive_of(*this));
  Server other;
  const Request request{.caller = kOwner, .idempotency_key = "k", .fingerprint = "f"};
  EXPECT_EQ(import_archive(other.club, bytes, request).branch.game, key.game);
  EXPECT_EQ(import_archive(other.club, bytes, request).branch.game, key.game);
  EXPECT_THROW(import_archive(other.club, bytes, {kOwner}), journal::Error);

  for (const Branch& branch : club.branches(key.game)) {
    const BranchKey here{key.game, branch.info.name};
    EXPECT_EQ(other.club.history(here, {})->battle(), club.history(here, {})->battle());
    EXPECT_EQ(other.club.metadata().branch(here).archived, branch.summary.archived);
    EXPECT_EQ(other.club.metadata().branch(here).title, branch.summary.title);
  }
  EXPECT_TRUE(other.club.metadata().game(key.game).ended);
  const Verification again = verify(archive_of(other.club, key.game, {}), {{}, {receipt()}});
  EXPECT_TRUE(again.sound());
  EXPECT_EQ(again.receipts_held, 1);
  EXPECT_EQ(again.dice_checked, 10);
  EXPECT_THAT([&] { enter(other.club, key, kServerVolley); },
              ThrowsMessage<Error>(HasSubstr("has been revealed")));
}

TEST_F(Played, EventsThatMakeNoSenseAreNeverImported) {
  const std::vector<std::function<void(Event&, Declared&)>> lies{
      [](Event&, Declared& declared) { declared.action.verb = "teleport"; },
      [](Event&, Declared& declared) { declared.action.facts["colour"] = 3; },
      [](Event&, Declared& declared) { declared.action.rulings["dice"] = 99'000'000; },
      [](Event& event, Declared&) { event.action = {4'000'000'000}; },
      [](Event& event, Declared&) { event.action = {9}; },
      [](Event& event, Declared&) { event.action = {}; },
      [](Event& event, Declared&) { event.body = Opened{{"fife-and-drum"}}; },
      [](Event& event, Declared&) { event.body = Forked{}; },
      [](Event& event, Declared&) {
        event = {{5}, {}, Resolved{.flagged_by = {77}}};
      },
      [](Event& event, Declared&) {
        Resolved horde;
        for (int i = 0; i < 8001; ++i) {
          horde.resolution.effects += rules::Joins{{.id = {std::to_string(i)}}};
        }
        event = {{5}, {}, horde};
      }};
  Server other;
  for (const auto& lie : lies) {
    Archive changed = archive;
    const Position position = forge<Declared>(changed, kByHand, lie);
    EXPECT_THAT([&] { import_archive(other.club, write_archive(changed), {kOwner}); },
                ThrowsMessage<Error>(at_event(position, "")));
  }
  EXPECT_THROW(static_cast<void>(other.club.metadata().game(key.game)), Error);
  EXPECT_THROW(static_cast<void>(other.journal->head(key)), journal::Error);

  archive.game = "../other";
  EXPECT_EQ(first_fault(archive), "the game's id is not a word");
  EXPECT_THAT(first_fault({.game = "empty"}), HasSubstr("is not here"));
}

TEST_F(Played, ADamagedFileIsRefusedOrIsStillTheSameHistory) {
  const std::string bytes = write_archive(archive);
  const rules::Battle truth = club.history(key, {})->battle();
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 150; ++round) {
    SCOPED_TRACE("seed 1, round " + std::to_string(round));
    std::string damaged = bytes;
    const std::size_t place = random() % bytes.size();
    damaged[place] = static_cast<char>(damaged[place] ^ (1 << random() % 8));
    EXPECT_THROW(read_archive(bytes.substr(0, place)), Error);
    try {
      const Verification verified = verify(read_archive(damaged));
      EXPECT_TRUE(!verified.sound() || verified.history.battle() == truth);
      refused += verified.sound() ? 0 : 1;
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);  // the rest fell on padding or on a title
}

TEST(Progress, RunsForwardToTheEndOfAnExportAVerificationAndAnImport) {
  std::string battle = kField;
  for (int i = 0; i < 1100; ++i) battle += "note text=Tea\n";
  Tabletop table(battle);
  std::vector<double> shares;
  const Progress note = [&](std::size_t done, std::size_t total) {
    shares.push_back(static_cast<double>(done) / static_cast<double>(total));
  };
  const auto expect_progress = [&] {
    ASSERT_GT(shares.size(), 2);
    EXPECT_TRUE(std::is_sorted(shares.begin(), shares.end()));
    EXPECT_LT(shares.front(), 0.5);
    EXPECT_EQ(shares.back(), 1);
    shares.clear();
  };
  const Archive archive = archive_of(table.club, table.key.game, {}, note);
  expect_progress();
  verify(archive, {}, note);
  expect_progress();
  Server other;
  import_archive(other.club, write_archive(archive), {kOwner}, note);
  expect_progress();
}

// Play has moved from `main` to the fork `other`, past the fork `idle`.
class Moved : public testing::Test, protected Tabletop {
 protected:
  Moved() : main(key) {
    fork("idle", {});
    adopt(fork("other", {}));
    archive = archive_of(*this);
  }

  BranchKey main;
  Archive archive;
};

TEST_F(Moved, VerifiesAndImportsHoweverOftenPlayMoves) {
  EXPECT_EQ(first_fault(archive), "sound");
  Server other;
  import_archive(other.club, write_archive(archive), {kOwner});
  EXPECT_EQ(other.club.metadata().game(key.game).line, "other");

  for (const BranchKey& next : {main, key, fork("heir", {}), main}) {
    adopt(next);
    EXPECT_EQ(first_fault(archive_of(*this)), "sound") << next.branch;
  }
}

TEST_F(Moved, TheLineMustBeWhereTheAdoptionsLead) {
  for (const char* line : {"main", "idle"}) {
    archive.line = line;
    EXPECT_THAT(first_fault(archive), HasSubstr("but the signed events leave it on other"));
  }
  append(archive, {.body = Adopted{"idle", "main"}});
  EXPECT_THAT(first_fault(archive), HasSubstr("do not lead from main to any one branch"));
}

TEST_F(Moved, AnAdoptionCannotBeLeftOut) {
  const Position departure = archive.branches.front().head();
  archive.line = "main";
  archive.branches.back().events.pop_back();
  sign_all_afresh(archive);
  EXPECT_THAT(first_fault(archive), at_event(departure, "other, which has no record of it"));
  archive.branches.pop_back();
  EXPECT_THAT(first_fault(archive), at_event(departure, "\"other\", which is not here"));
}

TEST_F(Moved, ACrashBetweenItsTwoRecordsLeavesTheGameSound) {
  archive.branches.front().events.pop_back();
  sign_all_afresh(archive);
  EXPECT_EQ(first_fault(archive), "sound");
}

TEST_F(Moved, AnAdoptionIsOpenAndAboutItsOwnBranch) {
  const Adopted back{"other", "main"};
  for (const Event& lie :
       {Event{.body = Adopted{"idle", "other"}}, Event{.body = Adopted{"main", "main"}},
        Event{.action = {1}, .body = back},
        Event{.audience = rules::read_audience("umpire"), .body = back}}) {
    Archive changed = archive;
    const Position position = append(changed, lie);
    EXPECT_THAT(first_fault(changed), at_event(position, "an adoption must"));
  }
}

// A resolution is counted even if no rule could be run to compare with it.
class ArchiveLimits : public testing::Test, protected Tabletop {
 protected:
  static constexpr int kHorde = 3'000;

  // What `verify` says of a game in which a5 is resolved again for each list of effects.
  std::string verdict_on(const std::vector<rules::Effects>& resolutions) {
    Archive archive = archive_of(*this);
    forge<Opened>(archive, {}, [](Event&, Opened& opened) { opened.rules_version = 0; });
    for (const rules::Effects& effects : resolutions) {
      append(archive, {{5}, {}, Resolved{{.effects = effects}}});
    }
    return first_fault(archive);
  }

  static rules::Effects many(int count, const std::function<rules::Effect(std::string)>& make) {
    rules::Effects effects;
    for (int i = 0; i < count; ++i) effects += make("n" + std::to_string(i));
    return effects;
  }
};

TEST_F(ArchiveLimits, RefusesMoreMarksOfAnyKindThanTheActionsCouldHaveMade) {
  using Name = const std::string&;
  const rules::UnitId unit{"33rd"};
  const auto person = [](Name name) { return rules::read_audience("person:" + name); };
  const std::vector<std::function<rules::Effect(std::string)>> marks{
      [&](Name name) {
        return rules::Remembers{unit, name};
      },
      [&](Name name) {
        return rules::Remembers{{}, name};
      },
      [&](Name name) { return rules::Remembers{.name = "x", .audience = person(name)}; },
      [&](Name name) { return rules::Forgets{.name = "x", .audience = person(name)}; },
      [&](Name name) {
        return rules::CounterSet{unit, name, 1};
      },
      [&](Name name) {
        return rules::TraitSet{unit, name, 1};
      },
      [&](Name name) {
        return rules::Owes{{unit, "morale", name}};
      },
      [&](Name name) {
        return rules::Owes{{unit, "melee", "charge", "", {name}}};
      },
      [&](Name name) {
        return rules::OptionSet{name, 1};
      },
      [&](Name name) {
        return rules::CellSet{{"fire", name}, {1}};
      },
      [&](Name name) {
        return rules::Joins{{.id = unit, .counters = {{name, 1}}}};
      }};
  for (const auto& mark : marks) {
    EXPECT_EQ(verdict_on({many(10, mark)}), "sound");
    EXPECT_THAT(verdict_on({many(kHorde, mark)}), HasSubstr("than its actions could have made"));
  }
}

TEST_F(ArchiveLimits, CountsMarksAcrossResolutionsAndAcrossUnits) {
  const auto checks = [](const std::string& verb, const std::string& unit) {
    return many(600, [&](const std::string& cause) { return rules::Owes{{{unit}, verb, cause}}; });
  };
  const auto refused = HasSubstr("than its actions could have made");
  EXPECT_EQ(verdict_on({checks("morale", "33rd"), checks("morale", "1md")}), "sound");
  EXPECT_THAT(verdict_on({checks("morale", "33rd"), checks("melee", "33rd")}), refused);
  EXPECT_THAT(verdict_on({checks("morale", "33rd") += checks("morale", "1md")}), refused);
}

TEST_F(ArchiveLimits, GivesBackThePlacesOfUnitsThatNoLongerStand) {
  const auto horde = [](const std::string& tribe) {
    return many(kHorde,
                [&](const std::string& name) { return rules::Joins{{.id = {tribe + name}}}; });
  };
  const rules::Effects all = (horde("a") += horde("b")) += horde("c");
  EXPECT_EQ(verdict_on({horde("a"), horde("b"), horde("c"), {}}), "sound");
  EXPECT_THAT(verdict_on({all, {}}), HasSubstr("more units"));

  for (const Event& strike : {Event{{5}, {}, Retracted{}}, Event{{4}, {}, Forked{.stop = true}}}) {
    PieceCount pieces;
    pieces.take({{4}, {}, Resolved{{.effects = horde("a")}}});
    pieces.take({{5}, {}, Resolved{{.effects = horde("a") += horde("b")}}});
    EXPECT_EQ(pieces.units(), 2 * kHorde);
    pieces.take(strike);
    EXPECT_EQ(pieces.units(), kHorde);
  }
}

TEST(LegalGame, IsImportedHoweverManyMarksItMakes) {
  std::string battle = "game system=free-play\nside id=red\nunit id=foot side=red figures=9\n";
  for (int i = 0; i < 1'500; ++i)
    battle += "adjust unit=foot by=1 counter=c" + std::to_string(i) + '\n';
  Server other;
  Tabletop counters(battle);
  EXPECT_NO_THROW(import_archive(other.club, write_archive(archive_of(counters)), {kOwner}));

  // Each detachment takes on all 200 of the charges that its parent owes.
  battle = std::string(kField) + "unit id=host side=british type=regulars figures=100\n";
  for (int i = 0; i < 200; ++i) {
    const std::string foe = "foe" + std::to_string(i);
    battle += "unit side=american type=militia figures=8 id=" + foe + '\n';
    battle += "charge unit=host target=" + foe + '\n';
  }
  for (int i = 0; i < 10; ++i)
    battle += "split unit=host figures=1 id=part" + std::to_string(i) + '\n';
  Tabletop charges(battle);
  EXPECT_EQ(charges.club.history(charges.key, {})->battle().owed.size(), 200 * 11);
  EXPECT_NO_THROW(import_archive(other.club, write_archive(archive_of(charges)), {kOwner}));
}

TEST(Archive, ANewerFormatIsRefused) {
  capnp::MallocMessageBuilder message;
  message.initRoot<schemas::Archive>().setFormat(7);
  const auto words = capnp::messageToFlatArray(message);
  std::string bytes = write_archive({}).substr(0, 8);
  bytes.append(words.asChars().begin(), words.asChars().size());
  EXPECT_THAT([&] { read_archive(bytes); },
              ThrowsMessage<Error>(AllOf(HasSubstr("version 7"), HasSubstr("version 2"))));
}

TEST(Archive, WithSecretsWithheldVerifiesButCannotBeImported) {
  Tabletop table;
  table.act("unit id=ambush side=american type=riflemen figures=3 secret=american");
  table.act("fire unit=ambush target=33rd hit.source=server");
  const ActionId volley = table.act("fire unit=33rd target=1md hit=1,2,3,4\nturn");
  table.fork("blind", {{volley.number - 1}, fields("rule.dice=1")}, "british");
  table.act("reveal unit=ambush\nnote text=zanzibar secret=umpire");

  Server other;
  for (const Reader& reader : {player_of("british"), player_of("american"), Reader{}}) {
    const Archive partial = archive_of(table, reader);
    EXPECT_EQ(first_fault(partial, {.receipts = {table.receipt()}}), "sound");
    EXPECT_THAT(verify(partial).unchecked, Contains(HasSubstr("withheld secret events")));
    for (const ArchivedEvent& event : partial.branches.front().events) {
      const bool seen = reader.sees(rules::read_audience(event.entry.audience));
      EXPECT_EQ(event.entry.payload.empty(), !seen);
      EXPECT_EQ(event.salt == journal::Salt{}, !seen);
    }
    EXPECT_THAT([&] { import_archive(other.club, write_archive(partial), {kOwner}); },
                ThrowsMessage<Error>(HasSubstr("secrets withheld")));
  }
  Archive whole = archive_of(table);
  EXPECT_EQ(first_fault(whole), "sound");
  ArchivedBranch& main = whole.branches.front();
  main.events.at(5).withheld = main.leaf(6).commitment;
  EXPECT_THAT(first_fault(whole), at_event(6, "though it is no secret"));
}

TEST(Archive, OfEverySystemsBattleVerifiesAfterUndoingAndForking) {
  for (const rules::System& system : rules::systems()) {
    SCOPED_TRACE(system.name);
    Tabletop table(rules::generate_battle(system, {.units = 6, .turns = 3}));
    const HistoryPtr line = table.club.history(table.key, {});
    std::vector<ActionId> rolled;
    for (ActionId id{1}; id <= line->newest(); id = id.next()) {
      if (!line->load(id).working().throws.empty()) rolled.push_back(id);
    }
    ASSERT_THAT(rolled, Not(IsEmpty()));
    for (const ActionId id : rolled) {
      rules::Action again = line->load(id).action;
      again.rolls.clear();
      again.server_rolls = true;
      try {
        table.change(command::Enter{again});
      } catch (const rules::Error&) {
        continue;  // it makes no sense at the end of the battle
      }
    }
    const std::string step = line->load(rolled.front()).working().throws.front().step;
    table.fork("afresh", {rolled.front(), {{step, ""}}, false, 7});
    table.undo(rolled.front());
    table.act("end");

    const Archive archive = archive_of(table);
    EXPECT_EQ(first_fault(archive), "sound");
    EXPECT_GT(verify(archive).dice_checked, 0);
    const TrailQuery undoings{.kind = TrailEntry::Kind::undid};
    EXPECT_THAT(AuditTrails().page(table.club, table.key, {}, undoings).entries,
                testing::SizeIs(1));
  }
}

TEST(Archive, OfEveryExampleVerifies) {
  for (const auto& file : std::filesystem::directory_iterator("examples")) {
    if (file.path().extension() != ".battle") continue;
    Tabletop table(contents(file.path()));
    EXPECT_EQ(first_fault(archive_of(table)), "sound") << file.path();
  }
}

TEST(Seed, IsKeptUntilTheEndAndNeverRollsOnceShown) {
  Tabletop table;
  table.act(kServerVolley);
  EXPECT_FALSE(archive_of(table).dice_seed);
  EXPECT_THAT(verify(archive_of(table)).unchecked, Contains(HasSubstr("Server dice (4)")));

  table.undo(table.act("end"));  // nobody looked, so no harm is done
  table.act(kServerVolley);
  const ActionId end = table.act("end");
  EXPECT_TRUE(table.club.reveal_dice_seed(table.key.game));
  table.undo(end);
  const auto refused = ThrowsMessage<Error>(HasSubstr("has been revealed"));
  EXPECT_THAT([&] { table.act(kServerVolley); }, refused);
  table.act("fire unit=33rd target=1md hit=1,2,3,4");
  table.key = table.fork("later", {});
  EXPECT_THAT([&] { table.act(kServerVolley); }, refused);
  EXPECT_EQ(verify(archive_of(table)).dice_checked, 8);
}

TEST(Seed, StaysBehindWhenAnUnfinishedGameMoves) {
  Tabletop table;
  Server other;
  import_archive(other.club, write_archive(archive_of(table)), {kOwner});
  const auto act = [&](const std::string& notation) { enter(other.club, table.key, notation); };
  EXPECT_THAT([&] { act(kServerVolley); }, ThrowsMessage<Error>(HasSubstr("stayed on the server")));
  EXPECT_THROW(act(std::string(kServerVolley) + " hit=1,1,1,1"), rules::Error);
  act("fire unit=33rd target=1md hit=1,2,3,4\nend");
  EXPECT_FALSE(other.club.reveal_dice_seed(table.key.game));
}

TEST(Seed, DoesNotVouchForServerDiceThatCameInNotation) {
  Tabletop table(std::string(kField) + kServerVolley + " hit=1,1,1,1\nend");
  EXPECT_EQ(first_fault(archive_of(table)), "sound");
  EXPECT_THAT(verify(archive_of(table)).unchecked, Contains(HasSubstr("came with the notation")));
}

// The expected counts are from the Python in docs/audit.md, with the seed "camden".
TEST(Seed, GivesTheDiceOfAnIndependentComputationAndFavoursNoFace) {
  constexpr int kThrows = 600;
  constexpr int kDiceEach = 10;
  const ServerDice dice = server_dice("camden", "main");
  std::vector<int> counts(10);
  for (std::uint32_t action = 1; action <= kThrows; ++action) {
    for (int index = 0; index < kDiceEach; ++index) ++counts.at(dice({action})("hit", index, 10));
  }
  EXPECT_THAT(counts, ElementsAre(565, 592, 588, 574, 611, 650, 605, 607, 596, 612));
  double chi_squared = 0;
  for (const int count : counts) chi_squared += (count - 600.0) * (count - 600.0) / 600.0;
  EXPECT_LT(chi_squared, 21.67);  // nine degrees of freedom, at 1%
}

}  // namespace
}  // namespace adjutant::club
