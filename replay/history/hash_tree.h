// A map whose copies share their nodes, so that changing a copy costs only the path to one key.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <utility>

#include "rules/copy_on_write.h"

namespace adjutant::replay {

template <class Key, class Value, class Hash = std::hash<Key>>
class HashTree {
 public:
  [[nodiscard]] const Value* find(const Key& key) const {
    const Node* node = &*root_;
    for (std::size_t path = Hash{}(key); node->entry; path /= kWays) {
      if (node->entry->first == key) return &node->entry->second;
      node = &*node->children[path % kWays];
    }
    return nullptr;
  }

  // This copy's own value for the key, made if need be.
  Value& edit(const Key& key) {
    Node* node = &root_.edit();
    for (std::size_t path = Hash{}(key); node->entry && node->entry->first != key; path /= kWays) {
      node = &node->children[path % kWays].edit();
    }
    if (!node->entry) node->entry = {key, Value{}};
    return node->entry->second;
  }

  // In no particular order.
  void visit(const std::function<void(const Key&, const Value&)>& visitor) const {
    visit(*root_, visitor);
  }

 private:
  static constexpr std::size_t kWays = 4;

  struct Node {
    std::optional<std::pair<Key, Value>> entry;
    std::array<rules::CopyOnWrite<Node>, kWays> children;
  };

  static void visit(const Node& node,
                    const std::function<void(const Key&, const Value&)>& visitor) {
    if (!node.entry) return;
    visitor(node.entry->first, node.entry->second);
    for (const rules::CopyOnWrite<Node>& child : node.children) visit(*child, visitor);
  }

  rules::CopyOnWrite<Node> root_;
};

}  // namespace adjutant::replay
