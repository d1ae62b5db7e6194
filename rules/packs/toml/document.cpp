#include "rules/packs/toml/document.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/packs/mistakes.h"
#include "rules/packs/toml/toml_library.h"
#include "rules/text.h"

namespace adjutant::rules::packs {
namespace {

// Each dot of a key is a level of the tree, which the library walks by recursion.
constexpr std::ptrdiff_t kMostDotsInALine = 100;
// Each one costs two more readings of the file.
constexpr int kMostSyntaxErrors = 20;

Node node_of(const toml::node& from, std::string_view key, int line) {
  Node node{.kind = Node::Kind::other, .line = line, .key = std::string(key)};
  if (const auto* table = from.as_table()) {
    node.kind = Node::Kind::table;
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [name, value] : *table) entries.emplace_back(&name, &value);
    std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
      return a.first->source().begin < b.first->source().begin;
    });
    for (const auto& [name, value] : entries) {
      const auto at = static_cast<int>(name->source().begin.line);
      node.items.push_back(node_of(*value, composed(name->str()), at));
    }
  } else if (const auto* list = from.as_array()) {
    node.kind = Node::Kind::list;
    for (const toml::node& item : *list) {
      node.items.push_back(node_of(item, key, static_cast<int>(item.source().begin.line)));
    }
  } else if (const auto* text = from.as_string()) {
    node.kind = Node::Kind::text;
    node.text = text->get();
  } else if (const auto* number = from.as_integer()) {
    node.kind = Node::Kind::number;
    node.number = number->get();
  } else if (const auto* flag = from.as_boolean()) {
    node.kind = Node::Kind::flag;
    node.number = flag->get() ? 1 : 0;
  }
  return node;
}

// Where each line starts, and then where the text ends.
std::vector<std::size_t> line_starts(std::string_view text) {
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n') starts.push_back(i + 1);
  }
  return starts;
}

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// The usual slips in plain words, and anything else in the library's.
std::string explain(std::string_view line, std::string_view description) {
  if (holds(description, "redefine") || holds(description, "cannot insert")) {
    return "this name is given twice. Steps and examples each start with two brackets: [[...]]";
  }
  if (holds(line, "“") || holds(line, "”")) return R"(use straight quotes ("), not curly ones)";
  if (std::count(line.begin(), line.end(), '"') % 2 == 1 && !holds(line, R"(""")")) {
    return "a quotation mark is missing";
  }
  if (holds(description, "inline table") && holds(line, "{") && !holds(line, "}")) {
    return "a { must be closed by a } on the same line";
  }
  if (holds(description, "parsing array")) {
    return "a list needs a comma between its items, and a ] at its end. Look here and just above";
  }
  if (line.starts_with('[') && holds(description, "header")) {
    return "a heading is names with dots between them, in brackets: [actions.shoot]";
  }
  if (holds(description, "expected '='")) {
    return "write name = value, with no space inside the name. A remark starts with #";
  }
  const std::size_t equals = line.find('=');
  const std::string_view value = equals == line.npos ? "" : trim(line.substr(equals + 1));
  if (same_word(value, "yes") || same_word(value, "no")) return "write true or false";
  if (!value.empty() && value.find_first_of("\"'[{") == value.npos) {
    return fmt::format("words, dice and formulas go in quotes: {}", in_quotes(value));
  }
  std::string detail(description.substr(description.rfind(": ") + 1));
  std::replace_if(
      detail.begin(), detail.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  return fmt::format("this line cannot be read ({})", shortened(trim(detail), 120));
}

bool is_toml(std::string_view text) {
  try {
    static_cast<void>(toml::parse(text));
    return true;
  } catch (const toml::parse_error&) {
    return false;
  }
}

// Whether the rest of the file means the same without this line.
bool stands_alone(std::string_view before, std::string_view line) {
  const bool opens = holds(line, R"(""")") || holds(line, "'''") || line.ends_with('[') ||
                     line.ends_with('{') || line.ends_with(',');
  return !line.empty() && !line.starts_with('[') && !opens && is_toml(before);
}

}  // namespace

Node read_document(std::string_view saved) {
  std::string text = plain_spaces(saved);
  const std::vector<std::size_t> starts = line_starts(text);
  const int lines = static_cast<int>(starts.size()) - 1;
  const auto line_at = [&](int number) {
    return std::string_view(text).substr(starts[number - 1],
                                         starts[number] - starts[number - 1] - 1);
  };
  Mistakes mistakes;
  for (int number = 1; number <= lines; ++number) {
    const std::string_view line = line_at(number);
    if (!is_utf8(line) || holds(line, std::string_view("\0", 1))) {
      mistakes.add(number, "", "this is not UTF-8 text. Save the file again, with that encoding");
      break;
    }
    if (std::count(line.begin(), line.end(), '.') > kMostDotsInALine) {
      mistakes.add(number, "", fmt::format("over the limit of {} dots a line", kMostDotsInALine));
    }
  }
  mistakes.throw_if_any();

  // The library stops at the first bad line, so that is blanked and the reading starts again.
  Node document;
  for (int errors = 0; errors < kMostSyntaxErrors; ++errors) {
    try {
      document = node_of(toml::parse(std::string_view(text)), "", 1);
      break;
    } catch (const toml::parse_error& error) {
      const int number = std::clamp(static_cast<int>(error.source().begin.line), 1, lines);
      const std::string_view line = line_at(number);
      mistakes.add(number, "", explain(trim(line), error.description()));
      if (!stands_alone(std::string_view(text).substr(0, starts[number - 1]), trim(line))) break;
      text.replace(starts[number - 1], line.size(), line.size(), ' ');
    }
  }
  mistakes.throw_if_any();
  return document;
}

}  // namespace adjutant::rules::packs
