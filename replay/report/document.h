// A report as plain text in blocks, before it is HTML or Markdown. No text here is markup, so each
// writer has one place in which to keep users' text as text.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace adjutant::replay::report {

struct Heading {
  int level = 2;  // the title is 1
  std::string text;
};

struct Paragraph {
  enum class Tone { plain, verdict, notice, aside };
  std::string text;
  Tone tone = Tone::plain;
};

struct Item {
  std::string lead;  // stressed, before the text
  std::string text;
  std::vector<std::string> details;
};

struct List {
  std::vector<Item> items;
  bool ranked = false;
};

struct Column {
  std::string title;
  bool numbers = false;
};

struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;
};

// Lines over the turns. Turn n runs from n - 1 to n.
struct Chart {
  struct Point {
    double turn = 0;
    double value = 0;
  };
  struct Series {
    std::string name;
    std::vector<Point> points;
  };
  std::string caption;
  std::vector<Series> series;
  bool stepped = false;     // a value holds until the next
  std::vector<Point> band;  // shaded this far either side of nothing
  Table table;              // the same by turn, where nothing can be drawn
};

using Block = std::variant<Heading, Paragraph, List, Table, Chart>;

struct Document {
  std::string title;
  std::string subtitle;
  std::vector<Block> blocks;
};

// One file that needs nothing else, and has no script.
std::string as_html(const Document& document);
// CommonMark, with tables.
std::string as_markdown(const Document& document);

// For a page served by itself: it may use its own style, and do nothing else.
inline constexpr const char* kContentSecurityPolicy =
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

}  // namespace adjutant::replay::report
