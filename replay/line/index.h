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
  struct Holder {
    ActionId id;  // none once the label has been given up
    bool struck = true;
  };

  void add(const Play& play);
  void remove(const Play& play);
  // A retracted action answers to its label until a later one takes it, so an undo can be repeated.
  void add_label(const std::string& label, ActionId id, bool struck);
  void add_reader(std::uint64_t cell, ActionId id);

  // How many entries are copied when a copy is changed.
  [[nodiscard]] std::size_t copying_cost() const;

  HashTree<std::string, Holder> labels;  // in lower case
  rules::Shared<std::set<ActionId>> waiting;
  rules::Shared<std::set<ActionId>> flagged;
  rules::Shared<std::set<ActionId>> disputed;
  rules::Shared<std::map<rules::Cell, std::map<ActionId, rules::CellValue>>> entries;
  rules::Shared<rules::Charts> first_cells;
  // By `cell_hash`. Two cells that share one only make a re-run start earlier than it need.
  HashTree<std::uint64_t, ActionId> first_readers;
};

}  // namespace adjutant::replay
