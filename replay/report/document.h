// A report as plain text in blocks, before it is HTML or Markdown. No text here is markup, so each
// writer has one place in which to keep users' text as text.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "replay/history/presentation.h"

namespace adjutant::replay::report {

struct Heading {
  int level = 2;  // the title is 1
  std::string text;
};

struct Paragraph {
  enum class Tone { plain, verdict, notice, aside, quote };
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
  bool minor = false;  // left out on a narrow screen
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
  struct Mark {
    double turn = 0;
    std::string label;
  };
  std::string caption;
  std::vector<Series> series;
  bool stepped = false;     // a value holds until the next
  std::vector<Point> band;  // shaded this far either side of nothing
  Table table;              // the same by turn, where nothing can be drawn
  std::vector<Mark> marks;
  std::string band_caption;  // follows the caption where the band is drawn
};

struct Picture {
  std::string jpeg;
  std::string caption;
};

// The table from above, in inches from its far left corner.
struct Map {
  struct Piece {
    enum class State { sound, unsteady, out_of_fight, gone };
    std::string name;
    std::size_t side = 0;
    double x = 0;
    double y = 0;
    int facing = 0;
    int figures = 0;
    int lost = 0;  // in this turn
    State state = State::sound;
  };
  struct Arrow {
    std::size_t from = 0;  // both are places in `pieces`
    std::size_t to = 0;
  };
  double width = 0;
  double depth = 0;
  std::vector<Terrain> terrain;
  std::vector<Piece> pieces;
  std::vector<Arrow> arrows;
  std::string caption;
};

// The address is the program's own, never a user's text.
struct Link {
  std::string text;
  std::string address;
  std::string detail;
};

struct Links {
  std::vector<Link> links;
};

using Block = std::variant<Heading, Paragraph, List, Table, Chart, Picture, Map, Links>;

struct Document {
  std::string title;
  std::string subtitle;
  std::vector<Block> blocks;
  std::vector<Block> appendix;
  std::string backdrop;  // a JPEG file, to lie under every map
  std::vector<Link> navigation;
  std::string kicker = "A journal of the action";  // above the title
};

inline constexpr const char* kAppendixTitle = "Appendix: the full log";

// One file that needs nothing else, and has no script.
std::string as_html(const Document& document);
// CommonMark, with tables. Its pictures are inside it, and its maps have no backdrop.
std::string as_markdown(const Document& document);

// For a page served by itself: it may use its own style and pictures, and do nothing else.
inline constexpr const char* kContentSecurityPolicy =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action "
    "'none'";

}  // namespace adjutant::replay::report
