// A pack's charts. Those cells that it leaves as "?" are the club's to enter.
#include <algorithm>

#include "rules/packs/reader/parts.h"
#include "rules/text.h"

namespace adjutant::rules::packs {
namespace {

constexpr std::string_view kBlankCell = "?";

// "3", "1-4", or "5+".
std::optional<Bounds> band_in(std::string_view heading) {
  const bool open = heading.ends_with('+');
  if (open) heading.remove_suffix(1);
  const std::size_t dash = open ? heading.npos : heading.find('-', 1);
  const std::optional<int> low = whole_number(heading.substr(0, dash));
  const std::optional<int> high =
      dash == heading.npos ? low : whole_number(heading.substr(dash + 1));
  if (!low || !high || std::max(*low, *high) > kMaxNumber) return std::nullopt;
  return Bounds{*low, open ? kMaxNumber : *high};
}

// Each node's text is one heading.
Headings read_headings(Reader& reader, const std::vector<Node>& nodes) {
  const auto is_band = [](const Node& node) { return band_in(node.text).has_value(); };
  Headings headings;
  if (!std::all_of(nodes.begin(), nodes.end(), is_band)) {
    const Node list{.kind = Node::Kind::list, .items = nodes};
    headings.names = reader.words(&list);
    headings.names.resize(nodes.size());
    headings.type = reader.pack.words.type_of(headings.names);
    return headings;
  }
  for (const Node& node : nodes) {
    const Bounds band = band_in(node.text).value();
    if (band.low > band.high ||
        (!headings.highest.empty() && band.low != headings.highest.back() + 1)) {
      reader.mistake(node, "bands of numbers go upwards, with no gap and no overlap: 1-4, 5-7, 8+");
    }
    headings.names.push_back(node.text);
    headings.highest.push_back(band.high);
  }
  return headings;
}

Node heading_of(const Node& node, const std::string& text) {
  return {Node::Kind::text, node.line, node.key, plain_dashes(text)};
}

bool is_blank(const Node& cell) { return cell.kind == Node::Kind::text && cell.text == kBlankCell; }

Nodes cells_of(Reader& reader, const Node& row, std::size_t columns) {
  if (is_blank(row)) return {};
  const Nodes cells = row.kind == Node::Kind::list ? reader.items(&row) : Nodes(&row, 1);
  if (cells.size() == columns) return cells;
  reader.mistake(row, "this row needs " + counted(static_cast<int>(columns), "value", "values") +
                          R"(. Write "?" for one that the club will enter)");
  return {};
}

void read_chart(Reader& reader, const Node& node) {
  Section section(reader, node);
  ChartType chart{node.key, section.text("label", label_from(node.key)), section.rule()};
  ChartShape shape{node.key};

  const Nodes rows = reader.entries(section.need("rows", "the rows, under [charts.NAME.rows]"));
  std::vector<Node> headings;
  for (const Node& row : rows) headings.push_back(heading_of(row, row.key));
  shape.headings.push_back(read_headings(reader, headings));
  chart.row = field::choice("row", section.text("row-label", "Row"), shape.headings.back().names);
  headings.clear();
  for (const Node& column : reader.items(section.take("columns"))) {
    const bool number = column.kind == Node::Kind::number;
    headings.push_back(
        heading_of(column, number ? std::to_string(column.number) : reader.text(column)));
  }
  const std::string column_label = section.text("column-label", "Column");
  if (!headings.empty()) {
    shape.headings.push_back(read_headings(reader, headings));
    chart.column = field::choice("column", column_label, shape.headings.back().names);
  }

  const std::string holds = section.text("cell-label", "its value");
  if (const Node* choices = section.take("choices")) {
    chart.value = field::choice("value", holds, reader.words(choices));
    shape.type = reader.pack.words.type_of(chart.value.choices);
    if (chart.value.choices.empty()) reader.mistake(*choices, "list at least one");
  } else {
    const int least = section.number("min").value_or(-kMaxFigures);
    const int most = section.number("max", least).value_or(std::max(least, kMaxFigures));
    chart.value = field::number("value", holds, least, most).or_more();
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Nodes cells = cells_of(reader, rows[row], std::max<std::size_t>(headings.size(), 1));
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const Node& cell = cells[column];
      if (is_blank(cell)) continue;
      if (shape.type.is(Type::Kind::number) && is_word(cell.text) && !whole_number(cell.text)) {
        reader.mistake(cell, R"(a chart of words lists them first: choices = ["holds", "runs"])");
        shape.type = {Type::Kind::mistaken};
      }
      const auto value =
          shape.type.is(Type::Kind::mistaken) ? std::nullopt : reader.value(cell, chart.value);
      if (!value) continue;
      chart.published.push_back(
          {chart.row.choices[row], chart.column ? chart.column->choices[column] : "", *value});
    }
  }
  section.finish();
  if (rows.empty()) {
    if (const Node* empty = section.take("rows"))
      reader.mistake(*empty, "a chart needs at least one row");
    shape.type = {Type::Kind::mistaken};
  }
  reader.is_name(node, node.key);
  reader.pack.charts.push_back(std::move(shape));
  reader.system.charts.push_back(std::move(chart));
}

}  // namespace

void read_charts(Reader& reader, const Node* charts) {
  for (const Node& node : reader.entries(charts)) read_chart(reader, node);
}

}  // namespace adjutant::rules::packs
