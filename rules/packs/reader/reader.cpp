#include "rules/packs/reader/reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/among.h"
#include "rules/packs/checker.h"
#include "rules/packs/grammar/syntax.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::rules::packs {
namespace {

// Any plain value, as it would be typed in notation.
std::optional<std::string> as_typed(const Node& node) {
  if (node.kind == Node::Kind::text) return node.text;
  if (node.kind == Node::Kind::number) return std::to_string(node.number);
  if (node.kind == Node::Kind::flag) return node.number != 0 ? "yes" : "no";
  return std::nullopt;
}

Nodes at_most(Reader& reader, const Node& node, std::size_t most) {
  if (node.items.size() > most)
    reader.mistake(node, fmt::format("over the limit of {} here", most));
  return Nodes(node.items).first(std::min(node.items.size(), most));
}

// A line that is added at the end of a file falls under the last heading, where it might pass for a
// fact or a line of a profile.
bool is_misplaced(Reader& reader, const Node& node) {
  const bool of_the_game = among(node.key, {"format", "player-turns", "victory", "default-type"});
  const bool of_an_action =
      among(node.key, {"says", "once", "own-turn", "only-when-owed", "owed-as", "needs", "passed"});
  if (!of_the_game && !of_an_action && node.key != "phases") return false;
  reader.mistake(node, of_the_game ? "move this line above the first heading"
                       : of_an_action
                           ? "this belongs just under the [actions.NAME] heading of a unit's action"
                           : "move this line above the first heading, or just under its action's");
  return true;
}

}  // namespace

Nodes Reader::entries(const Node* table, std::size_t most) {
  if (table == nullptr) return {};
  if (table->kind == Node::Kind::table) return at_most(*this, *table, most);
  mistake(*table, "this needs names with values: under a heading in [ ], or inside { }");
  return {};
}

Nodes Reader::items(const Node* list, std::size_t most) {
  if (list == nullptr) return {};
  if (list->kind == Node::Kind::list) return at_most(*this, *list, most);
  mistake(*list, list->kind == Node::Kind::table
                     ? "this is a list, so each heading needs two brackets: [[...]]"
                     : "this needs a list, inside [ ]");
  return {};
}

std::string Reader::lines(const Node& node) {
  if (node.kind == Node::Kind::text)
    return to_string(value(node, field::text("", "")).value_or(""));
  mistake(node, "this needs text, in quotes");
  return "";
}

std::string Reader::text(const Node& node) {
  const std::string line = join(split(lines(node), " \t\n"), " ");
  if (line.size() > kMaxTextBytes)
    mistake(node, fmt::format("over the limit of {} bytes", kMaxTextBytes));
  return shortened(line, kMaxTextBytes);
}

std::optional<int> Reader::number(const Node& node, int least, int most) {
  const std::optional<Value> read = value(node, field::number("", "", least, most));
  return read ? std::optional(std::get<int>(*read)) : std::nullopt;
}

bool Reader::flag(const Node& node) { return value(node, field::flag("", "")) == Value{"yes"}; }

std::string Reader::word(const Node& node) {
  if (node.kind == Node::Kind::text && trim(node.text).find(' ') != std::string_view::npos) {
    std::string joined = join(split(node.text, " "), "-");
    mistake(node, "join the words with hyphens: " + in_quotes(joined));
    return joined;
  }
  return to_string(value(node, field::word("", "")).value_or("?"));
}

std::vector<std::string> Reader::words(const Node* node) {
  if (node != nullptr && node->kind == Node::Kind::text) return {word(*node)};
  std::vector<std::string> all;
  for (const Node& item : items(node)) {
    std::string next = word(item);
    const auto same = [&](const std::string& other) { return same_word(other, next); };
    if (std::any_of(all.begin(), all.end(), same)) {
      mistake(item, in_quotes(next) + " is listed twice");
    } else {
      all.push_back(std::move(next));
    }
  }
  return all;
}

std::optional<std::string> Reader::one_of(const Node& node, std::string_view what,
                                          const std::vector<std::string>& choices) {
  const std::string typed = join(split(composed(as_typed(node).value_or("")), " "), "-");
  for (const std::string& choice : choices) {
    if (same_word(choice, typed)) return choice;
  }
  mistake(node, unknown(what, typed, choices));
  return std::nullopt;
}

std::optional<Value> Reader::value(const Node& node, const FieldType& type) {
  const std::optional<std::string> typed = as_typed(node);
  if (!typed) {
    mistake(node,
            node.kind == Node::Kind::other ? "numbers must be whole" : "this needs just one value");
    return std::nullopt;
  }
  try {
    return read_value(type, "", *typed);
  } catch (const Error& error) {
    mistake(node, error.what());
    return std::nullopt;
  }
}

bool Reader::is_name(const Node& node, const std::string& name, Reserved reserved) {
  if (name == node.key && is_misplaced(*this, node)) return false;
  // These mean something on every line of notation.
  const bool taken = among(name, reserved) || is_formula_word(name) ||
                     among(name, {"as", "because", "why", "secret", "source", "dispute", "do"});
  if (taken || (is_word(name) && !is_plain_name(name))) {
    mistake(node, fmt::format("{} has a meaning of its own: choose another name", in_quotes(name)));
    return false;
  }
  if (is_plain_name(name) && name == lower(name) && name.size() <= kMaxWordBytes / 2) return true;
  mistake(node, fmt::format("{} must be small letters, digits and hyphens, up to {} bytes",
                            in_quotes(name), kMaxWordBytes / 2));
  return false;
}

Formula Reader::formula(const Node& node, const Scope& scope, const std::optional<Type>& wanted) {
  if (node.kind == Node::Kind::text) return formula(node, text(node), scope, wanted);
  const std::optional<Value> plain = value(node, field::text("", ""));
  return plain ? formula(node, to_string(*plain), scope, wanted)
               : constant({Type::Kind::mistaken}, 0);
}

Formula Reader::formula(const Node& node, std::string_view written, const Scope& scope,
                        const std::optional<Type>& wanted) {
  try {
    return check_formula(plain_dashes(composed(written)), wanted, scope, pack);
  } catch (const Error& error) {
    mistake(node, error.what());
    return constant({Type::Kind::mistaken}, 0);
  }
}

Section::Section(Reader& reader, const Node& node)
    : reader_(reader), node_(node), entries_(reader.entries(&node)) {}

const Node* Section::take(std::string_view key) {
  if (!among(key, asked_)) asked_.emplace_back(key);
  for (const Node& entry : entries_) {
    if (entry.key == key) return &entry;
  }
  return nullptr;
}

const Node* Section::need(std::string_view key, std::string_view what) {
  const Node* found = take(key);
  if (found == nullptr && node_.kind == Node::Kind::table) {
    reader_.mistakes.add(node_.line, "",
                         fmt::format("a line \"{} = ...\" is needed here: {}", key, what));
  }
  return found;
}

std::string Section::text(std::string_view key, std::string otherwise) {
  const Node* found = take(key);
  std::string given = found != nullptr ? reader_.text(*found) : "";
  return given.empty() ? otherwise : given;
}

std::optional<int> Section::number(std::string_view key, int least, int most) {
  const Node* found = take(key);
  return found != nullptr ? reader_.number(*found, least, most) : std::nullopt;
}

bool Section::flag(std::string_view key) {
  const Node* found = take(key);
  return found != nullptr && reader_.flag(*found);
}

std::string Section::choice(std::string_view key, const std::vector<std::string>& choices) {
  const Node* found = take(key);
  if (found == nullptr) return choices.front();
  return reader_.one_of(*found, "value", choices).value_or(choices.front());
}

std::string Section::rule(std::string otherwise) {
  const Node* found = take("rule");
  if (found == nullptr) return otherwise;
  std::vector<std::string> ids;
  for (const RuleText& known : reader_.system.rules) ids.push_back(known.id);
  return reader_.one_of(*found, "rule", ids).value_or("");
}

void Section::finish() {
  for (const Node& entry : entries_) {
    if (among(entry.key, asked_) || is_misplaced(reader_, entry)) continue;
    reader_.mistakes.add(entry.line, "", unknown("setting", entry.key, asked_));
  }
}

std::string label_from(std::string_view name) {
  std::string label = in_words(name);
  if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') label[0] += 'A' - 'a';
  return label;
}

}  // namespace adjutant::rules::packs
