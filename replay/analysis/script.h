// A history's recorded decisions without their dice, ready to be played many times over.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "replay/history/history.h"
#include "replay/history/premise.h"
#include "rules/table/table.h"

namespace adjutant::replay {

// How one run of a script went.
struct Playout {
  rules::Battle battle;
  int set_aside = 0;
  int checks_rolled = 0;
  // What lacked a chart cell, a decision or a fact, in words.
  std::set<std::string> unresolved;
};

// A recorded action is set aside where a what-if would set it aside. An owed check that no recorded
// action is about to settle is rolled before its unit next acts, or else at the end of the turn.
class Script {
 public:
  // From `from`, or with none from the start. Dice and outcomes that `changes` suppose for that
  // action are kept. Throws as a what-if would.
  Script(const History& history, ActionId from, const rules::Fields& changes);

  // The first action that is run, or none.
  [[nodiscard]] ActionId first() const;
  // Of one run: see cost_of.
  [[nodiscard]] std::int64_t cost() const { return cost_; }

  // Plays the script again and again, on one thread. Any number may be at work at once.
  class Player {
   public:
    // The working is never read, so `detail` changes nothing but the speed.
    explicit Player(const Script& script, rules::Table::Detail detail = rules::Table::Detail::bars);
    ~Player();
    Playout play(std::uint64_t seed);

   private:
    class Policy;
    std::unique_ptr<Policy> policy_;
  };

 private:
  // The steps that settle one unit's checks, by verb.
  using Settlers = rules::NameMap<std::vector<std::size_t>>;
  struct Step {
    rules::Action action;  // without its dice
    rules::UnitId actor;   // none for the verbs that only keep the record
    int turn = 0;          // turns begun since the first step, up to this one
    bool begins_turn = false;
    bool was_barred = false;
    bool idle = false;   // it only enters a cell that holds for the whole game anyway
    bool plain = false;  // it needs no restating, and no premise rests on how it comes out
    std::vector<rules::Check> carried;  // if so: the checks that the players carried over
  };

  void add_step(const ActionRecord& record, const rules::Battle& before);
  void keep_supposed(const ActionRecord& played, const rules::Fields& changes);
  void leave_out_idle_cells();
  // The turn of the first step from `step` on that settles the check.
  [[nodiscard]] std::optional<int> settled_in(const rules::Check& check, std::size_t step) const;

  History history_;
  Place first_;
  Premises premises_;
  rules::Battle start_;
  std::int64_t cost_ = 0;
  std::vector<Step> steps_;                             // one for each place from `first_` on
  std::unordered_map<std::string, Settlers> settlers_;  // by unit
};

}  // namespace adjutant::replay
