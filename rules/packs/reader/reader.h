// Reads the plain values of a pack's file. Nothing here throws: a mistake is noted, and something
// harmless is given in its place, so that the reading can go on to find the others.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/packs/limits.h"
#include "rules/packs/mistakes.h"
#include "rules/packs/model.h"
#include "rules/packs/toml/document.h"

namespace adjutant::rules::packs {

using Nodes = std::span<const Node>;
using Reserved = std::initializer_list<std::string_view>;

class Reader {
 public:
  void mistake(const Node& node, std::string_view problem) {
    mistakes.add(node.line, node.key, problem);
  }

  // These two give none for null.
  Nodes entries(const Node* table, std::size_t most = kMaxItems);
  Nodes items(const Node* list, std::size_t most = kMaxItems);

  // On one line.
  std::string text(const Node& node);
  std::string lines(const Node& node);
  std::optional<int> number(const Node& node, int least = -kMaxNumber, int most = kMaxNumber);
  bool flag(const Node& node);
  std::string word(const Node& node);
  // From a list, or from one word alone. No two are alike.
  std::vector<std::string> words(const Node* node);
  std::optional<std::string> one_of(const Node& node, std::string_view what,
                                    const std::vector<std::string>& choices);
  std::optional<Value> value(const Node& node, const FieldType& type);
  // Checks a name that formulas and notation will use.
  bool is_name(const Node& node, const std::string& name, Reserved reserved = {});
  Formula formula(const Node& node, const Scope& scope, const std::optional<Type>& wanted);
  Formula formula(const Node& node, std::string_view written, const Scope& scope,
                  const std::optional<Type>& wanted);

  Mistakes mistakes;
  Pack pack;
  System system;
};

// A table of the file, whose keys are taken one by one.
class Section {
 public:
  Section(Reader& reader, const Node& node);

  const Node* take(std::string_view key);
  // The same, but it is a mistake if the key is not there. `what` says what it is for.
  const Node* need(std::string_view key, std::string_view what);
  std::string text(std::string_view key, std::string otherwise = {});
  std::optional<int> number(std::string_view key, int least = -kMaxNumber, int most = kMaxNumber);
  bool flag(std::string_view key);
  // The first choice unless another is given.
  std::string choice(std::string_view key, const std::vector<std::string>& choices);
  // The id of one of the pack's rules.
  std::string rule(std::string otherwise = {});
  // Any key that has not been asked for is a mistake.
  void finish();

  [[nodiscard]] const Node& node() const { return node_; }

 private:
  Reader& reader_;
  const Node& node_;
  Nodes entries_;
  std::vector<std::string> asked_;
};

// "wound-need" gives "Wound need".
std::string label_from(std::string_view name);

}  // namespace adjutant::rules::packs
