// Who may come to a game, and what each may change.
#include "replay/club/members.h"

#include <gmock/gmock.h>

#include "replay/club/permissions.h"
#include "replay/clubhouse.h"
#include "replay/error.h"
#include "replay/lines.h"
#include "rules/error.h"

namespace adjutant::replay {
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

class MembersTest : public Clubhouse {
 protected:
  void restart() {
    Clubhouse::restart();
    members_.emplace(club());
  }

  Members& members() { return members_.value(); }
  [[nodiscard]] const BranchKey& main() const { return main_; }
  [[nodiscard]] const std::string& game() const { return main_.game; }

  BranchKey open(const std::string& text) {
    return club().open_game(read_battle_file(text), {.author = kOwnerName}).branch;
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
  EXPECT_EQ(members().member_with(ann.secret).value().seat,
            (Seat{game(), Role::player, "british", "Ann O'Neil"}));
  EXPECT_EQ(members().member_with(bob.secret).value().seat.name, "Bob");
  EXPECT_THAT(members().members(game()), SizeIs(2));
}

TEST_F(MembersTest, ACodeIsNotATokenNorATokenACode) {
  const Issued invitation = invite(Role::umpire);
  const Issued ann = join(invitation, "Ann");
  EXPECT_FALSE(members().member_with(invitation.secret));
  EXPECT_FALSE(members().join(ann.secret, "Bob"));
  EXPECT_FALSE(members().member_with(""));
  EXPECT_FALSE(members().member_with(ann.pass.secret_hash));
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
  EXPECT_THAT(shelf, HasSubstr(ann.pass.id));
  for (const std::string& secret : {invitation.secret, ann.secret}) {
    for (std::size_t at = 0; at < kRun; ++at) {
      EXPECT_EQ(shelf.find(secret.substr(at, kRun)), std::string::npos);
    }
  }
}

TEST_F(MembersTest, ANameIsNeverGivenOutTwice) {
  const Issued invitation = invite(Role::spectator);
  members().revoke_member(game(), join(invitation, "Zo\u00eb").pass.id);
  join(invitation, "Ann");
  for (const char* name : {"ann", "ANN ", "\uff21nn", "Owner", "Zoe\u0308"}) {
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
    EXPECT_EQ(members().member_with(new_phone.secret).value().seat, old_phone.pass.seat);
    old_phone = new_phone;
  }
}

TEST_F(MembersTest, ARevokedMemberCannotComeBackOnANewPhone) {
  const Issued ann = join(invite(Role::spectator), "Ann");
  const Issued invitation = invite(Role::spectator, "", "Ann");
  members().revoke_member(game(), ann.pass.id);
  EXPECT_THAT([&] { join(invitation, ""); }, ThrowsMessage<Error>(HasSubstr("is taken")));
  EXPECT_THAT([&] { invite(Role::spectator, "", "Ann"); },
              ThrowsMessage<Error>(HasSubstr("is taken")));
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
  club().write(main(), {.author = "Dee"},
               [](Draft& draft) { return enter(draft, "note text=psst secret=person:Cat"); });
  const Issued anyone = invite(Role::player, "american");
  const Issued eve = invite(Role::umpire, "", "Eve");
  for (const char* name : {"cat", "Dee", "eve"}) {
    EXPECT_THAT([&] { join(anyone, name); }, ThrowsMessage<Error>(HasSubstr("spoken for")));
  }
  const Issued personal = invite(Role::player, "british", "Cat");
  EXPECT_THROW(join(personal, "Bob"), rules::Error);
  const LinePtr line = club().line(main(), reader_in(join(personal, "").pass.seat));
  EXPECT_TRUE((*line)[line->last()].action.audience.secret());
  EXPECT_FALSE(members().join(personal.secret, "Cat"));
}

TEST_F(MembersTest, RevokingAnInvitationKeepsThoseWhoCameByIt) {
  const Issued invitation = invite(Role::spectator);
  const Issued ann = join(invitation, "Ann");
  members().revoke_invitation(game(), invitation.pass.id);
  EXPECT_FALSE(members().join(invitation.secret, "Bob"));
  EXPECT_TRUE(members().member_with(ann.secret));
  EXPECT_THAT(members().invitations(game()), IsEmpty());
}

TEST_F(MembersTest, ARevokedUmpireCannotComeBackByTheirOwnInvitation) {
  const Issued ann = join(invite(Role::umpire, "", "Ann"), "");
  const Issued spare = members().invite({game(), Role::umpire}, "Ann");
  members().revoke_member(game(), ann.pass.id);
  restart();
  EXPECT_FALSE(members().member_with(ann.secret));
  EXPECT_FALSE(members().join(spare.secret, "Ann again"));
}

TEST_F(MembersTest, APassIsRevokedOnlyThroughItsOwnGame) {
  const Issued invitation = invite(Role::spectator);
  const Issued ann = join(invitation, "Ann");
  const std::string other = open(kField).game;
  EXPECT_THROW(members().revoke_member(other, ann.pass.id), Error);
  EXPECT_THROW(members().revoke_invitation(other, invitation.pass.id), Error);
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
  Seat ann() { return {game(), Role::player, "british", "Ann"}; }
  Seat bob() { return {game(), Role::player, "american", "Bob"}; }
  Seat umpire() { return {game(), Role::umpire, "", "Uma"}; }

  // Why the deed is refused, or nothing.
  std::string refusal(const Seat& seat, const Deed& deed, const std::string& branch = "main") {
    const BranchKey key{seat.game, branch};
    try {
      permit(club(), seat, key, *club().line(key, Reader::umpire()), deed);
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  }

  std::string refusal(const Seat& seat, const char* notation, const std::string& branch = "main") {
    const rules::System& system = club().line({seat.game, branch}, {})->system();
    rules::Action action;
    rules::read_notation(
        notation, [&](const rules::Entry& entry) { action = rules::read_action(system, entry); });
    return refusal(seat, deed::Declare{action}, branch);
  }

  ActionId act(const Seat& seat, const std::string& notation) {
    const Change change = [&](Draft& draft) { return enter(draft, notation); };
    return club().write({seat.game, kMainBranch}, {.author = seat.name}, change).action;
  }

  void fork(const Seat& seat, const std::string& name) {
    club().fork(main(), name, "", {.author = seat.name, .reader = reader_in(seat)},
                [](const Line&) { return WhatIf{}; });
  }
};

TEST_F(PermissionsTest, ASpectatorWritesNothingAndAnUmpireAnything) {
  const Seat spectator{game(), Role::spectator, "", "Sam"};
  EXPECT_THAT(refusal(spectator, "note text=hello"), HasSubstr("only watch"));
  EXPECT_THAT(refusal(spectator, deed::Fork{{}}), HasSubstr("only watch"));
  EXPECT_THAT(refusal(spectator, deed::Dispute{{}}), HasSubstr("only watch"));
  EXPECT_EQ(refusal(umpire(), "end"), "");
  EXPECT_EQ(refusal(umpire(), deed::UpdateBranch{{.adopt = true}}), "");
}

TEST_F(PermissionsTest, AnUmpireOfOneGameIsNobodyInAnother) {
  const BranchKey other = open(kField);
  const LinePtr line = club().line(other, {});
  EXPECT_THROW(permit(club(), umpire(), other, *line, deed::ClearFlag{}), Error);
  EXPECT_NO_THROW(permit(club(), Seat::owner(), other, *line, deed::ClearFlag{}));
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
      rules::spell(rules::system_named("fife-and-drum").options.front().field.fallback.value());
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
  const Seat elsewhere{open(kField).game, Role::player, "british", "Ann"};
  EXPECT_THAT(refusal(elsewhere, cell), HasSubstr("has a value"));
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
  EXPECT_EQ(refusal(ann(), deed::Answer{melee, fields("why=seen")}), "");
  EXPECT_EQ(refusal(ann(), deed::Answer{initiative, fields("outcome.winner=british")}), "");
  EXPECT_EQ(refusal(bob(), deed::Answer{morale, fields("test=1,1")}), "");
  EXPECT_THAT(refusal(ann(), deed::Answer{morale, fields("test=9,9")}), HasSubstr("not involve"));
  EXPECT_THAT(refusal(bob(), deed::Answer{morale, fields("rule.need=9")}), HasSubstr("overrule"));
}

TEST_F(PermissionsTest, APlayerUndoesTheirOwnEntriesAndDisputesAnyButCorrectsNone) {
  const ActionId move = act(ann(), "move unit=33rd");
  EXPECT_EQ(refusal(ann(), deed::Retract{move}), "");
  EXPECT_THAT(refusal(bob(), deed::Retract{move}), HasSubstr("entered by Ann"));
  EXPECT_EQ(refusal(bob(), deed::Dispute{{.claim = "Too far"}}), "");
  EXPECT_THAT(refusal(bob(), deed::Dispute{{.decision = "I win"}}), HasSubstr("only the umpire"));
  EXPECT_THAT(refusal(ann(), deed::Amend{move, fields("distance=2")}), HasSubstr("only the ump"));
  EXPECT_THAT(refusal(ann(), deed::ClearFlag{}), HasSubstr("only the umpire"));
}

TEST_F(PermissionsTest, APlayerRevealsOnlyTheirOwnSecretsAndNeverInAWhatIf) {
  act(umpire(), "unit id=ambush side=american type=continentals figures=8 secret=american");
  const ActionId note = act(bob(), "note text=psst secret=american");
  const ActionId reveal = act(bob(), "reveal unit=2md");
  fork(bob(), "trial");
  EXPECT_EQ(refusal(bob(), "reveal unit=ambush"), "");
  EXPECT_EQ(refusal(bob(), deed::Reveal{note}), "");
  EXPECT_THAT(refusal(ann(), "reveal unit=ambush"), HasSubstr("cannot act for"));
  EXPECT_THAT(refusal(bob(), "reveal unit=ambush", "trial"), HasSubstr("given away"));
  EXPECT_THAT(refusal(bob(), deed::Reveal{note}, "trial"), HasSubstr("given away"));
  EXPECT_THAT(refusal(bob(), deed::Fork{{reveal, fields("unit=ambush")}}), HasSubstr("only the"));
}

TEST_F(PermissionsTest, AWhatIfCannotProbeAHiddenUnitByRunningItsVolleyAgain) {
  const ActionId cell = act(umpire(), "chart name=fire row=continentals column=C value=2");
  act(umpire(), "unit id=ambush side=american type=continentals figures=24 secret=american");
  act(bob(), "fire unit=ambush target=33rd hit=1,2,3,4,5,6");
  const auto left_if_five_hit = [&](const Seat& seat) {
    fork(seat, seat.name);
    const Change change = [&](Draft& draft) {
      draft.amend(cell, fields("value=5"), "");
      return cell;
    };
    const Receipt receipt = club().write({game(), seat.name}, {seat.name, reader_in(seat)}, change);
    return receipt.line->battle()[rules::UnitId{"33rd"}].figures;
  };
  EXPECT_EQ(left_if_five_hit(ann()), 16 - 2);
  EXPECT_EQ(left_if_five_hit(bob()), 16 - 5);
}

TEST_F(PermissionsTest, APlayersWhatIfDoesNotReuseTheIdOfASecretAction) {
  const ActionId move = act(ann(), "move unit=33rd");
  act(umpire(), "chart name=fire row=continentals column=C value=2");
  const ActionId note = act(bob(), "note text=psst secret=american");
  // Stopping leaves the cell behind, so the what-if enters it again as a new action.
  club().fork(main(), "mine", "", {"Ann", reader_in(ann())},
              [&](const Line&) { return WhatIf{.at = move, .stop = true}; });
  const LinePtr whole = club().line({game(), "mine"}, Reader::umpire());
  EXPECT_EQ((*whole)[note].action.verb, "note");
  EXPECT_EQ(whole->last(), note.next());
}

TEST_F(PermissionsTest, APlayerPlaysBothSidesOfTheirOwnWhatIfUntilItIsAdopted) {
  const ActionId move = act(bob(), "move unit=1md");
  fork(ann(), "mine");
  EXPECT_EQ(refusal(ann(), "adjust unit=1md losses=1 rule.losses=2", "mine"), "");
  EXPECT_EQ(refusal(ann(), deed::Amend{move, fields("distance=2")}, "mine"), "");
  EXPECT_EQ(refusal(ann(), deed::UpdateBranch{{.title = "Mine"}}, "mine"), "");
  EXPECT_THAT(refusal(ann(), "end", "mine"), HasSubstr("only the umpire"));
  EXPECT_THAT(refusal(ann(), deed::Fork{{move, fields("ID=ambush")}}), HasSubstr("only the ump"));
  EXPECT_THAT(refusal(ann(), deed::UpdateBranch{{.adopt = true}}, "mine"), HasSubstr("adopt"));
  EXPECT_THAT(refusal(ann(), deed::UpdateBranch{{.archived = true}}, "mine"), HasSubstr("archive"));
  EXPECT_THAT(refusal(bob(), "move unit=1md", "mine"), HasSubstr("not your what-if"));

  club().update_branch({game(), "mine"}, {.adopt = true});
  EXPECT_THAT(refusal(ann(), "move unit=1md", "mine"), HasSubstr("cannot act for"));
  EXPECT_EQ(refusal(bob(), "move unit=1md", "mine"), "");
  EXPECT_THAT(refusal(ann(), "move unit=33rd"), HasSubstr("not your what-if"));
}

}  // namespace
}  // namespace adjutant::replay
