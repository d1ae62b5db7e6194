// The Markdown writer.
#include <fmt/core.h>

#include "replay/report/document.h"
#include "rules/text.h"

namespace adjutant::replay::report {
namespace {

// Whether the mark at `i` would open a list or a rule, or make a link of bare text.
bool marks_up_here(std::string_view text, std::size_t i) {
  const std::string_view before = text.substr(0, i);
  const bool after_number = i > 0 && before.find_first_not_of("0123456789") == std::string::npos;
  switch (text[i]) {
    case '-':
    case '+':
    case '=': return i == 0;
    case ')': return after_number;
    case '.': return after_number || before.ends_with("www");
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

std::string plain(std::string_view raw) {
  constexpr std::string_view kAlwaysMarks = "\\`*_[]#|";
  const std::string_view text = rules::trim(raw);
  std::string markdown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (const std::string_view entity = entity_for(c); !entity.empty()) {
      markdown += entity;
      continue;
    }
    if (kAlwaysMarks.find(c) != std::string::npos || marks_up_here(text, i)) markdown += '\\';
    markdown += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return markdown;
}

std::string markdown_of(const Heading& heading) {
  return fmt::format("{} {}\n", std::string(heading.level, '#'), plain(heading.text));
}

std::string markdown_of(const Paragraph& paragraph) {
  const std::string text = plain(paragraph.text);
  if (paragraph.tone == Paragraph::Tone::notice) return fmt::format("> {}\n", text);
  if (paragraph.tone == Paragraph::Tone::aside) return fmt::format("*{}*\n", text);
  return text + '\n';
}

std::string markdown_of(const List& list) {
  std::string markdown;
  int rank = 0;
  for (const Item& item : list.items) {
    const std::string bullet = list.ranked ? fmt::format("{}. ", ++rank) : "- ";
    const std::string lead = item.lead.empty() ? "" : fmt::format("**{}** ", plain(item.lead));
    markdown += fmt::format("{}{}{}\n", bullet, lead, plain(item.text));
    for (const std::string& detail : item.details) {
      markdown += fmt::format("{}- {}\n", std::string(bullet.size(), ' '), plain(detail));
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

std::string markdown_of(const Chart& chart) { return markdown_of(chart.table); }

}  // namespace

std::string as_markdown(const Document& document) {
  std::string markdown =
      fmt::format("# {}\n\n*{}*\n", plain(document.title), plain(document.subtitle));
  for (const Block& block : document.blocks) {
    markdown += '\n' + std::visit([](const auto& one) { return markdown_of(one); }, block);
  }
  return markdown;
}

}  // namespace adjutant::replay::report
