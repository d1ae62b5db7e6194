// What a history knows of its actions without looking at them: labels, loose ends and chart cells.
// Copies share it until one of them is changed.
#pragma once

#include <map>
#include <set>
#include <string>

#include "replay/history/action_record.h"
#include "replay/history/hash_tree.h"
#include "replay/history/play_order.h"

namespace adjutant::replay {

struct Index {
  // The actions that have a label, each with whether it is struck.
  using Holders = std::map<ActionId, bool>;

  struct CellHash {
    std::size_t operator()(const rules::Cell& cell) const;
  };

  void add(const ActionRecord& record, const PlayOrder& order);
  void remove(const ActionRecord& record, const PlayOrder& order);
  void add_label(const std::string& label, ActionId id, bool struck);
  void add_reader(std::uint64_t cell, ActionId id);
  void add_dependent(ActionId id);

  // A struck action answers to its label while no other does, so that an undo can be repeated.
  [[nodiscard]] ActionId labelled(const std::string& lower_case_label) const;

  // How many entries are copied when a copy is changed.
  [[nodiscard]] std::size_t copying_cost() const;

  HashTree<std::string, Holders> labels;  // in lower case
  rules::CopyOnWrite<std::set<ActionId>> waiting;
  rules::CopyOnWrite<std::set<ActionId>> flagged;
  rules::CopyOnWrite<std::set<ActionId>> disputed;
  rules::CopyOnWrite<std::set<ActionId>> duplicates;
  rules::CopyOnWrite<std::set<ActionId>> presenting;
  HashTree<std::uint32_t, bool> dependents;  // the ids of all that ever could have had a premise
  HashTree<rules::Cell, std::map<ActionId, rules::CellValue>, CellHash> entries;
  rules::CopyOnWrite<rules::Charts> first_cells;
  // The oldest action that looks each cell up, by `cell_hash`. A collision only makes a re-run
  // start earlier than it need.
  HashTree<std::uint64_t, ActionId> first_readers;
};

}  // namespace adjutant::replay
