// Who may come to a game, and what each may change.
#include "club/members.h"

#include <gmock/gmock.h>

#include "club/club_on_disk.h"
#include "club/games/permissions.h"
#include "replay/history/error.h"
#include "replay/lines.h"
#include "rules/error.h"

namespace adjutant::club {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::ThrowsMessage;

const std::string kField = kTwoRegiments + R"(
  unit id=23rd side=british type=regulars figures=16
  unit id=2md side=american type=continentals figures=24
  leader id=greene side=american
  turn
  )";

class MembersTest : public ClubOnDisk {
 protected:
  void restart() {
    ClubOnDisk::restart();
    members_.emplace(club());
  }

  Members& members() { return members_.value(); }
  [[nodiscard]] const BranchKey& main() const { return main_; }
  [[nodiscard]] const std::string& game() const { return main_.game; }

  BranchKey open(const std::string& text) {
    return club().open_game(read_battle_file(text), {Membership::owner(kOwnerName)}).branch;
  }
  Issued invite(Role role, const std::string& side = "", const std::string& name = "") {
    return members().invite({game(), role, side, name}, kOwnerName);
  }
  Issued join(const Issued& invitation, const std::string& name) {
    return members().join(invitation.secret, name).value();
  }

 private:
  std::optional<Members> members_{club()};
  BranchKey main_ = open(kField);
};

TEST_F(MembersTest, OneInvitationSeatsSeveralPeopleWhoseTokensOutliveARestart) {
  const Issued invitation = invite(Role::player, "British");
  const Issued ann = join(invitation, "  Ann   O\u2019Neil ");
  const Issued bob = join(invitation, "Bob");
  restart();
  EXPECT_EQ(members().member_with(ann.secret).value().membership,
            (Membership{game(), Role::player, "british", "Ann O'Neil"}));
  EXPECT_EQ(members().member_with(bob.secret).value().membership.name, "Bob");
  EXPECT_THAT(members().members(game()), SizeIs(2));
}

TEST_F(MembersTest, ACodeIsNotATokenNorATokenACode) {
  const Issued invitation = invite(Role::umpire);
  const Issued ann = join(invitation, "Ann");
  EXPECT_FALSE(members().member_with(invitation.secret));
  EXPECT_FALSE(members().join(ann.secret, "Bob"));
  EXPECT_FALSE(members().member_with(""));
  EXPECT_FALSE(members().member_with(ann.credential.secret_hash));
}

TEST_F(MembersTest, NoCodeOrTokenIsStored) {
  const Issued invitation = invite(Role::spectator);
  const Issued ann = join(invitation, "Ann");
  std::string shelf;
  club().journal().browse("", "", [&](std::string_view key, std::string_view value) {
    shelf.append(key).append(value);
    return true;
  });
  // Packing puts a tag byte before each eight, so a short run is looked for at every offset.
  constexpr std::size_t kRun = 8;
  EXPECT_THAT(shelf, HasSubstr(ann.credential.id));
  for (const std::string& secret : {invitation.secret, ann.secret}) {
    for (std::size_t at = 0; at < kRun; ++at) {
      EXPECT_EQ(shelf.find(secret.substr(at, kRun)), std::string::npos);
    }
  }
}

TEST_F(MembersTest, ANameIsNeverGivenOutTwice) {
  members().revoke_member(game(), join(invite(Role::spectator), "Zo\u00eb").credential.id);
  const Issued invitation = invite(Role::spectator);
  join(invitation, "Ann");
  for (const char* name : {"ann", "ANN ", "\uff21nn", "Owner", "Zoe\u0308", "ZO\u00cb"}) {
    EXPECT_THAT([&] { join(invitation, name); }, ThrowsMessage<Error>(HasSubstr("is taken")))
        << name;
  }
}

TEST_F(MembersTest, AnInvitationInAMembersNameMovesThemToANewPhone) {
  Issued old_phone = join(invite(Role::player, "british"), "Ann");
  for (int phones = 0; phones < 2; ++phones) {
    const Issued invitation = invite(Role::player, "british", "ann");
    EXPECT_TRUE(members().member_with(old_phone.secret));
    const Issued new_phone = join(invitation, "");
    EXPECT_FALSE(members().member_with(old_phone.secret));
    EXPECT_EQ(members().member_with(new_phone.secret).value().membership,
              old_phone.credential.membership);
    old_phone = new_phone;
  }
}

TEST_F(MembersTest, ARevokedMemberComesBackOnlyByANewInvitationInTheirName) {
  const Issued british = invite(Role::player, "british");
  const Issued american = invite(Role::player, "american");
  const Issued ann = join(british, "Ann");
  const Issued spare = invite(Role::player, "british", "Ann");
  members().revoke_member(game(), ann.credential.id);
  EXPECT_FALSE(members().join(spare.secret, ""));
  EXPECT_FALSE(members().join(british.secret, "Not Ann"));
  ASSERT_THAT(members().invitations(game()), SizeIs(1));
  EXPECT_THAT([&] { join(american, "Ann"); }, ThrowsMessage<Error>(HasSubstr("is taken")));
  EXPECT_EQ(join(invite(Role::player, "british", "ann"), "").credential.membership.name, "Ann");
  EXPECT_FALSE(members().member_with(ann.secret));
}

TEST_F(MembersTest, ANameIsVisibleAndShort) {
  const Issued invitation = invite(Role::spectator);
  for (const std::string& name : std::vector<std::string>{
           "", " . ", "A\u200bnn", "Ann\nBob", "Ann\tBob", "\xff", "<b>", std::string(65, 'a')}) {
    EXPECT_THROW(join(invitation, name), rules::Error) << name;
  }
  EXPECT_THAT(members().members(game()), IsEmpty());
}

TEST_F(MembersTest, ANameWithSecretsOrEntriesNeedsAnInvitationOfItsOwn) {
  enter(club(), main(), "note text=psst secret=person:Cat", {Membership::owner("Dee")});
  const Issued anyone = invite(Role::player, "american");
  const Issued eve = invite(Role::umpire, "", "Eve");
  for (const char* name : {"cat", "Dee", "eve"}) {
    EXPECT_THAT([&] { join(anyone, name); }, ThrowsMessage<Error>(HasSubstr("spoken for")));
  }
  const Issued personal = invite(Role::player, "british", "Cat");
  EXPECT_THROW(join(personal, "Bob"), rules::Error);
  const HistoryPtr line =
      club().history(main(), reader_for(join(personal, "").credential.membership));
  EXPECT_TRUE(line->load(line->newest()).action.audience.secret());
  EXPECT_FALSE(members().join(personal.secret, "Cat"));
}

TEST_F(MembersTest, RevokingAnInvitationKeepsThoseWhoCameByIt) {
  const Issued invitation = invite(Role::spectator);
  const Issued ann = join(invitation, "Ann");
  members().revoke_invitation(game(), invitation.credential.id);
  EXPECT_FALSE(members().join(invitation.secret, "Bob"));
  EXPECT_TRUE(members().member_with(ann.secret));
  EXPECT_THAT(members().invitations(game()), IsEmpty());
}

TEST_F(MembersTest, ARevokedUmpireCannotComeBackByTheirOwnInvitation) {
  const Issued ann = join(invite(Role::umpire, "", "Ann"), "");
  const Issued spare = members().invite({game(), Role::umpire}, "Ann");
  members().revoke_member(game(), ann.credential.id);
  restart();
  EXPECT_FALSE(members().member_with(ann.secret));
  EXPECT_FALSE(members().join(spare.secret, "Ann again"));
}

TEST_F(MembersTest, APassIsRevokedOnlyThroughItsOwnGame) {
  const Issued invitation = invite(Role::spectator);
  const Issued ann = join(invitation, "Ann");
  const std::string other = open(kField).game;
  EXPECT_THROW(members().revoke_member(other, ann.credential.id), Error);
  EXPECT_THROW(members().revoke_invitation(other, invitation.credential.id), Error);
  EXPECT_TRUE(members().member_with(ann.secret));
}

TEST_F(MembersTest, AnInvitationMustMakeSenseAndThereIsALimit) {
  EXPECT_THAT([&] { invite(Role::player, "britsh"); },
              ThrowsMessage<rules::Error>(HasSubstr("did you mean \"british\"")));
  EXPECT_THROW(invite(Role::player), rules::Error);
  EXPECT_THROW(invite(Role::spectator, "british"), rules::Error);
  EXPECT_THROW(invite(Role::owner), rules::Error);
  for (std::size_t i = 0; i < kMaxOpenInvitations; ++i) invite(Role::spectator);
  EXPECT_THAT([&] { invite(Role::spectator); }, ThrowsMessage<Error>(HasSubstr("limit of 100")));
}

class PermissionsTest : public MembersTest {
 protected:
  Membership ann() { return {game(), Role::player, "british", "Ann"}; }
  Membership bob() { return {game(), Role::player, "american", "Bob"}; }
  Membership umpire() { return {game(), Role::umpire, "", "Uma"}; }

  // Why the command is refused, or nothing.
  std::string refusal(const Membership& member, const Command& command,
                      const std::string& branch = "main") {
    const BranchKey key{member.game, branch};
    try {
      Permissions(club(), member, key, *club().history(key, Reader::umpire())).check(command);
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  }

  std::string refusal(const Membership& member, const char* notation,
                      const std::string& branch = "main") {
    const StatedActions stated = read_actions(*club().system({member.game, branch}), notation);
    return refusal(member, command::Enter{stated.at(0).action}, branch);
  }

  ActionId act(const Membership& member, const std::string& notation) {
    return enter(club(), {member.game, kMainBranch}, notation, {member}).action;
  }

  void fork(const Membership& member, const std::string& name) {
    club().apply(main(), {member}, Fork{.name = name});
  }
};

TEST_F(PermissionsTest, ASpectatorWritesNothingAndAnUmpireAnything) {
  const Membership spectator{game(), Role::spectator, "", "Sam"};
  EXPECT_THAT(refusal(spectator, "note text=hello"), HasSubstr("only watch"));
  EXPECT_THAT(refusal(spectator, Fork{{}}), HasSubstr("only watch"));
  EXPECT_THAT(refusal(spectator, command::Dispute{}), HasSubstr("only watch"));
  EXPECT_EQ(refusal(umpire(), "end"), "");
  EXPECT_EQ(refusal(umpire(), UpdateBranch{.adopt = true}), "");
}

TEST_F(PermissionsTest, AnUmpireOfOneGameIsNobodyInAnother) {
  const BranchKey other = open(kField);
  EXPECT_THROW(club().apply(other, {umpire()}, command::Accept{"a1"}), Error);
  EXPECT_NO_THROW(club().apply(other, {kOwner}, command::Accept{"a1"}));
}

TEST_F(PermissionsTest, APlayerActsForTheirOwnSide) {
  for (const char* line :
       {"move unit=33rd", "charge unit=33RD target=1md", "adjust unit=33rd losses=1", "turn",
        "phase", "initiative", "note text=hm unit=1md", "merge unit=33rd into=23rd",
        "leader id=tarleton side=british", "note text=hm secret=british",
        "note text=hm secret=person:ANN"}) {
    EXPECT_EQ(refusal(ann(), line), "") << line;
  }
  for (const char* line :
       {"move unit=1md", "move unit=1MD", "charge unit=1md target=33rd", "adjust unit=1md losses=1",
        "place unit=1md x=1 y=1", "reinforce unit=1md figures=1", "withdraw unit=1md",
        "merge unit=33rd into=1md", "leader id=greene killed=yes", "leader id=greene side=british",
        "leader id=spy side=american", "leader id=spy side=british attach=1md"}) {
    EXPECT_THAT(refusal(ann(), line), HasSubstr("cannot act for")) << line;
  }
}

TEST_F(PermissionsTest, RulingsHouseRulesAndOthersSecretsAreTheUmpires) {
  const std::string option = rules::system_named("fife-and-drum").options.front().field.name;
  const std::string value =
      rules::to_string(rules::system_named("fife-and-drum").options.front().field.fallback.value());
  for (const std::string& line : std::vector<std::string>{
           "end", "waive unit=33rd", "unit id=x side=british type=regulars figures=1",
           "adjust unit=33rd losses=1 rule.losses=0", "option name=" + option + " value=" + value,
           "move unit=33rd option." + option + "=" + value}) {
    EXPECT_THAT(refusal(ann(), line.c_str()), HasSubstr("only the umpire")) << line;
  }
  for (const char* line : {"note text=x secret=american", "note text=x secret=umpire",
                           "note text=x secret=person:bob"}) {
    EXPECT_THAT(refusal(ann(), line), HasSubstr("you may keep a secret for")) << line;
  }
}

TEST_F(PermissionsTest, APlayerFillsAGapInAChartButChangesNoCell) {
  const char* const cell = "chart name=fire row=continentals column=C value=4";
  EXPECT_EQ(refusal(ann(), cell), "");
  act(umpire(), cell);
  EXPECT_THAT(refusal(ann(), cell), HasSubstr("has a value"));
  // Nor from another game, which has yet to borrow the club's value.
  const Membership elsewhere{open(kField).game, Role::player, "british", "Ann"};
  EXPECT_THAT(refusal(elsewhere, cell), HasSubstr("has a value"));
}

TEST_F(PermissionsTest, APlayerCannotRestoreACellThatHasSinceBeenGivenAValue) {
  const ActionId guess = act(ann(), "chart name=fire row=continentals column=C value=1");
  club().apply(main(), {ann()}, command::Retract{guess});
  EXPECT_EQ(refusal(ann(), command::Restore{guess}), "");
  act(umpire(), "chart name=fire row=continentals column=C value=4");
  EXPECT_THAT(refusal(ann(), command::Restore{guess}), HasSubstr("has a value"));
}

TEST_F(PermissionsTest, EachEditOfAPlayersWhatIfIsJudged) {
  const ActionId move = act(bob(), "move unit=1md");
  const ActionId reveal = act(bob(), "reveal unit=2md");
  const auto adding = [&](const std::string& notation) {
    return command::Enter{read_actions(*club().system(main()), notation).at(0).action,
                          Before{move}};
  };
  const auto refusal_of = [&](const Edit& edit) {
    return refusal(ann(), Fork{{.edits = {adding("note text=Rain as=rain"), edit}}});
  };
  EXPECT_EQ(refusal_of(adding("morale unit=1md")), "");
  EXPECT_EQ(refusal_of(command::Retract{move}), "");
  EXPECT_EQ(refusal_of(command::Amend{"rain", fields("text=Snow")}), "");
  EXPECT_THAT(refusal_of(adding("end")), HasSubstr("only the umpire"));
  EXPECT_THAT(refusal_of(adding("reveal unit=1md")), HasSubstr("only the umpire"));
  EXPECT_THAT(refusal_of(command::Move{reveal, Before{move}}), HasSubstr("move a reveal"));
  EXPECT_THAT(refusal_of(command::Amend{"rain", fields("dispute.decision=Mine")}),
              HasSubstr("decide a dispute"));
}

TEST_F(PermissionsTest, AUnitCannotBeHiddenFromItsOwnSide) {
  EXPECT_THAT(
      [&] { act(umpire(), "unit id=x side=british type=regulars figures=8 secret=person:ann"); },
      ThrowsMessage<rules::Error>(HasSubstr("not to one person")));
}

TEST_F(PermissionsTest, APlayerAnswersPromptsThatInvolveTheirSide) {
  const ActionId melee = act(bob(), "melee unit=1md target=33rd");
  const ActionId morale = act(bob(), "morale unit=1md");
  const ActionId initiative = act(bob(), "initiative");
  EXPECT_EQ(refusal(ann(), command::Answer{melee, fields("why=seen")}), "");
  EXPECT_EQ(refusal(ann(), command::Answer{initiative, fields("outcome.winner=british")}), "");
  EXPECT_EQ(refusal(bob(), command::Answer{morale, fields("test=1,1")}), "");
  EXPECT_THAT(refusal(ann(), command::Answer{morale, fields("test=9,9")}),
              HasSubstr("not involve"));
  EXPECT_THAT(refusal(bob(), command::Answer{morale, fields("rule.need=9")}),
              HasSubstr("overrule"));
}

TEST_F(PermissionsTest, APlayerUndoesTheirOwnEntriesAndDisputesAnyButCorrectsNone) {
  const ActionId move = act(ann(), "move unit=33rd");
  EXPECT_EQ(refusal(ann(), command::Retract{move}), "");
  EXPECT_THAT(refusal(bob(), command::Retract{move}), HasSubstr("entered by Ann"));
  EXPECT_EQ(refusal(bob(), command::Dispute{move, {.claim = "Too far"}}), "");
  EXPECT_THAT(refusal(bob(), command::Dispute{move, {.decision = "I win"}}),
              HasSubstr("only the umpire"));
  EXPECT_THAT(refusal(ann(), command::Amend{move, fields("distance=2")}),
              HasSubstr("only the ump"));
  EXPECT_THAT(refusal(ann(), command::Accept{move}), HasSubstr("only the umpire"));
}

TEST_F(PermissionsTest, APlayerRevealsOnlyTheirOwnSecretsAndNeverInAWhatIf) {
  act(umpire(), "unit id=ambush side=american type=continentals figures=8 secret=american");
  const ActionId note = act(bob(), "note text=psst secret=american");
  const ActionId reveal = act(bob(), "reveal unit=2md");
  fork(bob(), "trial");
  EXPECT_EQ(refusal(bob(), "reveal unit=ambush"), "");
  EXPECT_EQ(refusal(bob(), command::Reveal{note}), "");
  EXPECT_THAT(refusal(ann(), "reveal unit=ambush"), HasSubstr("cannot act for"));
  EXPECT_THAT(refusal(bob(), "reveal unit=ambush", "trial"), HasSubstr("given away"));
  EXPECT_THAT(refusal(bob(), command::Reveal{note}, "trial"), HasSubstr("given away"));
  EXPECT_THAT(refusal(bob(), Fork{{reveal, fields("unit=ambush")}}), HasSubstr("only the"));
}

TEST_F(PermissionsTest, AWhatIfCannotProbeAHiddenUnitByRunningItsVolleyAgain) {
  const ActionId cell = act(umpire(), "chart name=fire row=continentals column=C value=2");
  act(umpire(), "unit id=ambush side=american type=continentals figures=24 secret=american");
  act(bob(), "fire unit=ambush target=33rd hit=1,2,3,4,5,6");
  const auto left_if_five_hit = [&](const Membership& member) {
    fork(member, member.name);
    const Receipt receipt =
        club().apply({game(), member.name}, {member}, command::Amend{cell, fields("value=5")});
    return receipt.history->battle()[rules::UnitId{"33rd"}].figures;
  };
  EXPECT_EQ(left_if_five_hit(ann()), 16 - 2);
  EXPECT_EQ(left_if_five_hit(bob()), 16 - 5);
}

TEST_F(PermissionsTest, APlayersWhatIfDoesNotReuseTheIdOfASecretAction) {
  const ActionId move = act(ann(), "move unit=33rd");
  act(umpire(), "chart name=fire row=continentals column=C value=2");
  const ActionId note = act(bob(), "note text=psst secret=american");
  // Stopping leaves the cell behind, so the what-if enters it again as a new action.
  club().apply(main(), {ann()}, Fork{{.at = move, .stop = true}, "mine"});
  const HistoryPtr whole = club().history({game(), "mine"}, Reader::umpire());
  EXPECT_EQ(whole->load(note).action.verb, "note");
  EXPECT_EQ(whole->newest(), note.next());
}

TEST_F(PermissionsTest, APlayerPlaysBothSidesOfTheirOwnWhatIfUntilItIsAdopted) {
  const ActionId move = act(bob(), "move unit=1md");
  fork(ann(), "mine");
  EXPECT_EQ(refusal(ann(), "adjust unit=1md losses=1 rule.losses=2", "mine"), "");
  EXPECT_EQ(refusal(ann(), command::Amend{move, fields("distance=2")}, "mine"), "");
  EXPECT_EQ(refusal(ann(), UpdateBranch{.title = "Mine"}, "mine"), "");
  EXPECT_THAT(refusal(ann(), "end", "mine"), HasSubstr("only the umpire"));
  EXPECT_THAT(refusal(ann(), Fork{{move, fields("ID=ambush")}}), HasSubstr("only the ump"));
  EXPECT_THAT(refusal(ann(), UpdateBranch{.adopt = true}, "mine"), HasSubstr("adopt"));
  EXPECT_THAT(refusal(ann(), UpdateBranch{.archived = true}, "mine"), HasSubstr("archive"));
  EXPECT_THAT(refusal(bob(), "move unit=1md", "mine"), HasSubstr("not your what-if"));

  club().apply({game(), "mine"}, {kOwner}, UpdateBranch{.adopt = true});
  EXPECT_THAT(refusal(ann(), "move unit=1md", "mine"), HasSubstr("cannot act for"));
  EXPECT_EQ(refusal(bob(), "move unit=1md", "mine"), "");
  EXPECT_THAT(refusal(ann(), "move unit=33rd"), HasSubstr("not your what-if"));
}

}  // namespace
}  // namespace adjutant::club
