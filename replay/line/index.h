// What a line knows of its actions without looking at them: labels, loose ends and chart cells.
// Copies share it until one of them is changed.
#pragma once

#include <map>
#include <set>
#include <string>

#include "replay/line.h"
#include "replay/line/hash_tree.h"

namespace adjutant::replay {

struct Index {
  // The actions that have a label, each with whether it is struck.
  using Holders = std::map<ActionId, bool>;

  void add(const Play& play);
  void remove(const Play& play);
  void add_label(const std::string& label, ActionId id, bool struck);
  void add_reader(std::uint64_t cell, ActionId id);

  // A struck action answers to its label while no other does, so that an undo can be repeated.
  [[nodiscard]] ActionId labelled(const std::string& lower_case_label) const;

  // How many entries are copied when a copy is changed.
  [[nodiscard]] std::size_t copying_cost() const;

  HashTree<std::string, Holders> labels;  // in lower case
  rules::Shared<std::set<ActionId>> waiting;
  rules::Shared<std::set<ActionId>> flagged;
  rules::Shared<std::set<ActionId>> disputed;
  rules::Shared<std::map<rules::Cell, std::map<ActionId, rules::CellValue>>> entries;
  rules::Shared<rules::Charts> first_cells;
  // By `cell_hash`. Two cells that share one only make a re-run start earlier than it need.
  HashTree<std::uint64_t, ActionId> first_readers;
};

}  // namespace adjutant::replay
