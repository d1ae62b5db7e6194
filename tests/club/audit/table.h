// A club with one small game, for the audit tests to play and then to tamper with.
#pragma once

#include <gmock/gmock.h>

#include "club/commands.h"
#include "journal/proofs.h"
#include "replay/lines.h"
#include "support/scratch.h"

namespace adjutant::club {

using namespace replay;

// Actions a1 to a5. The 33rd fire four dice, and hit on 5 or less.
inline constexpr const char* kField = R"(
  game system=fife-and-drum title=Camden
  side id=british
  side id=american
  unit id=33rd side=british name="33rd Foot" type=regulars figures=16
  unit id=1md side=american name="1st Maryland" type=continentals figures=24
  turn
  )";
inline constexpr const char* kServerVolley = "fire unit=33rd target=1md hit.source=server";

inline Reader player_of(const std::string& side) {
  return {.audiences = {rules::read_audience(side)}};
}

struct Server {
  test_support::Scratch scratch;
  std::unique_ptr<journal::Journal> journal = journal::Journal::open(scratch / "data");
  Club club{*journal};
};

struct Tabletop : Server {
  explicit Tabletop(const std::string& battle = kField)
      : key(club.open_game(read_battle_file(battle), {Membership::owner("Uma")}).branch) {}

  void change(const Command& command, const std::string& author = "Uma") {
    club.apply(key, {Membership::owner(author)}, command);
  }

  ActionId act(const std::string& notation, const std::string& author = "Ann",
               const Where& where = {}) {
    return enter(club, key, notation, {Membership::owner(author)}, where).action;
  }

  void undo(ActionId id, const std::string& why = "") { change(command::Retract{id, why}, "Bob"); }

  void amend(ActionId id, const std::string& changes, const std::string& why = "") {
    change(command::Amend{id, fields(changes), why});
  }

  // Bob makes it: as an umpire, or as a player if he is given a side.
  BranchKey fork(const std::string& name, const WhatIf& what_if, const std::string& side = "") {
    const Membership bob{key.game, side.empty() ? Role::umpire : Role::player, side, "Bob"};
    return club.apply(key, {bob}, Fork{what_if, name, "A title"}).branch;
  }

  // Later changes go to that branch too.
  void adopt(const BranchKey& branch) {
    club.apply(branch, {Membership::owner("Uma")}, UpdateBranch{.adopt = true});
    key = branch;
  }

  [[nodiscard]] Position head() const { return journal->head(key); }
  [[nodiscard]] std::string receipt() const { return journal->proofs().checkpoint(key, head()); }

  BranchKey key;  // the branch that changes go to
};

}  // namespace adjutant::club
