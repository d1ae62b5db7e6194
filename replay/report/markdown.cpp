// The Markdown writer.
#include <fmt/core.h>

#include <array>
#include <utility>

#include "replay/report/document.h"
#include "replay/report/html.h"
#include "rules/text.h"

namespace adjutant::replay::report {
namespace {

// Whether the mark at `i` would open a list or a rule, or make a link of bare text.
bool marks_up_here(std::string_view text, std::size_t i) {
  const std::string_view before = text.substr(0, i);
  const auto after_number = [&] {
    return i > 0 && before.find_first_not_of("0123456789") == std::string::npos;
  };
  switch (text[i]) {
    case '-':
    case '+':
    case '=': return i == 0;
    case ')': return after_number();
    case '.': return after_number() || before.ends_with("www");
    case ':': return text.substr(i).starts_with("://");
    default: return false;
  }
}

// Blogs differ over a backslash before these, and some run templates in braces.
std::string_view entity_for(char c) {
  switch (c) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '{': return "&#123;";
    case '~': return "&#126;";
    case '$': return "&#36;";
    default: return "";
  }
}

constexpr std::string_view kAlwaysMarks = "\\`*_[]#|";
// Most bytes never need escaping, and are copied in runs.
constexpr auto kMayMarkUp = [] {
  std::array<bool, 256> marks{};
  for (std::size_t control = 0; control < ' '; ++control) marks[control] = true;
  for (const unsigned char c : kAlwaysMarks) marks[c] = true;
  for (const unsigned char c : std::string_view("-+=).:&<>{~$")) marks[c] = true;
  return marks;
}();

void add_plain(std::string& markdown, std::string_view raw) {
  const std::string_view text = rules::trim(raw);
  std::size_t written = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (!kMayMarkUp[static_cast<unsigned char>(c)]) continue;
    markdown.append(text, written, i - written);
    written = i + 1;
    if (const std::string_view entity = entity_for(c); !entity.empty()) {
      markdown += entity;
      continue;
    }
    if (kAlwaysMarks.find(c) != std::string::npos || marks_up_here(text, i)) markdown += '\\';
    markdown += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  markdown.append(text, written);
}

std::string plain(std::string_view raw) {
  std::string markdown;
  add_plain(markdown, raw);
  return markdown;
}

std::string markdown_of(const Heading& heading) {
  return fmt::format("{} {}\n", std::string(heading.level, '#'), plain(heading.text));
}

std::string markdown_of(const Paragraph& paragraph) {
  const std::string text = plain(paragraph.text);
  if (paragraph.tone == Paragraph::Tone::notice || paragraph.tone == Paragraph::Tone::quote)
    return fmt::format("> {}\n", text);
  if (paragraph.tone == Paragraph::Tone::aside) return fmt::format("*{}*\n", text);
  return text + '\n';
}

std::string markdown_of(const List& list) {
  std::string markdown;
  int rank = 0;
  for (const Item& item : list.items) {
    const std::string bullet = list.ranked ? fmt::format("{}. ", ++rank) : "- ";
    markdown += bullet;
    if (!item.lead.empty()) markdown += fmt::format("**{}** ", plain(item.lead));
    add_plain(markdown, item.text);
    markdown += '\n';
    for (const std::string& detail : item.details) {
      markdown.append(bullet.size(), ' ').append("- ");
      add_plain(markdown, detail);
      markdown += '\n';
    }
  }
  return markdown;
}

// A signed or decimal number opens no list inside a cell, and reads better without a backslash.
std::string cell_of(const std::string& text) {
  return text.find_first_not_of("+-.0123456789") == std::string::npos ? text : plain(text);
}

std::string markdown_of(const Table& table) {
  std::string titles = "|";
  std::string rule = "|";
  for (const Column& column : table.columns) {
    titles += fmt::format(" {} |", plain(column.title));
    rule += column.numbers ? " ---: |" : " --- |";
  }
  std::string markdown = fmt::format("{}\n{}\n", titles, rule);
  for (const std::vector<std::string>& row : table.rows) {
    markdown += '|';
    for (const std::string& cell : row) markdown += fmt::format(" {} |", cell_of(cell));
    markdown += '\n';
  }
  return markdown;
}

std::string markdown_of(const Chart& chart) {
  return fmt::format("{}\n*{}*\n", markdown_of(chart.table), plain(chart.caption));
}

std::string markdown_of(const Links& list) {
  std::string markdown;
  for (const Link& link : list.links) {
    markdown += fmt::format("- [{}]({}) {}\n", plain(link.text), link.address, plain(link.detail));
  }
  return markdown;
}

// Pictures are referred to by number and defined at the end, so that the text stays readable.
class MarkdownWriter {
 public:
  explicit MarkdownWriter(std::string opening) : text_(std::move(opening)) {}

  void add(const std::vector<Block>& blocks) {
    for (const Block& block : blocks) text_.append("\n").append(std::visit(*this, block));
  }
  [[nodiscard]] std::string text() && {
    if (!definitions_.empty()) text_.append("\n").append(definitions_);
    return std::move(text_);
  }

  std::string operator()(const Picture& picture) {
    return image("Photo", data_address("image/jpeg", picture.jpeg), picture.caption);
  }
  std::string operator()(const Map& map) {
    return image("Map", data_address("image/svg+xml", as_svg(map, false)), map.caption);
  }
  template <class Other>
  std::string operator()(const Other& block) {
    return markdown_of(block);
  }

 private:
  std::string image(std::string_view what, const std::string& address, const std::string& caption) {
    definitions_ += fmt::format("[{}]: {}\n", ++images_, address);
    const std::string shown = fmt::format("![{}][{}]\n", what, images_);
    return caption.empty() ? shown : fmt::format("{}\n*{}*\n", shown, plain(caption));
  }

  std::string text_;
  std::string definitions_;
  int images_ = 0;
};

}  // namespace

std::string as_markdown(const Document& document) {
  MarkdownWriter writer(
      fmt::format("# {}\n\n*{}*\n", plain(document.title), plain(document.subtitle)));
  writer.add(document.blocks);
  if (!document.appendix.empty()) writer.add({Heading{1, kAppendixTitle}});
  writer.add(document.appendix);
  return std::move(writer).text();
}

}  // namespace adjutant::replay::report
