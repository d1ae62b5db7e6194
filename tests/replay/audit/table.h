// A club with one small game, for the audit tests to play and then to tamper with.
#pragma once

#include <gmock/gmock.h>

#include "journal/proofs.h"
#include "replay/club/club.h"
#include "replay/lines.h"
#include "support/scratch.h"

namespace adjutant::replay {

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
      : key(club.open_game(read_battle_file(battle), {.author = "Uma"}).branch) {}

  void change(const std::function<void(Draft&)>& how, const std::string& author = "Uma") {
    club.write(key, {.author = author}, [&](Draft& draft) {
      how(draft);
      return ActionId{};
    });
  }

  ActionId act(const std::string& notation, const std::string& author = "Ann") {
    ActionId id;
    change([&](Draft& draft) { id = enter(draft, notation); }, author);
    return id;
  }

  void undo(ActionId id, const std::string& why = "") {
    change([&](Draft& draft) { draft.retract(id, why); }, "Bob");
  }

  void amend(ActionId id, const std::string& changes, const std::string& why = "") {
    change([&](Draft& draft) { draft.amend(id, fields(changes), why); });
  }

  BranchKey fork(const std::string& name, const WhatIf& what_if,
                 const Reader& reader = Reader::umpire()) {
    const Request request{.author = "Bob", .reader = reader};
    return club.fork(key, name, "A title", request, [&](const Line&) { return what_if; }).branch;
  }

  // Later changes go to that branch too.
  void adopt(const BranchKey& branch) {
    club.update_branch(branch, {.adopt = true}, "Uma");
    key = branch;
  }

  [[nodiscard]] Position head() const { return journal->head(key); }
  [[nodiscard]] std::string receipt() const { return journal->proofs().checkpoint(key, head()); }

  BranchKey key;  // the branch that changes go to
};

}  // namespace adjutant::replay
