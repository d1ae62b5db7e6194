#include "replay/report/html.h"

#include <fmt/core.h>

namespace adjutant::replay::report {
namespace {

std::string element(std::string_view tag, std::string_view text, std::string_view style = "") {
  const std::string attribute = style.empty() ? "" : fmt::format(R"( class="{}")", style);
  return fmt::format("<{0}{1}>{2}</{0}>", tag, attribute, html_text(text));
}

std::string html_of(const Heading& heading) {
  return element(fmt::format("h{}", heading.level), heading.text);
}

std::string html_of(const Paragraph& paragraph) {
  switch (paragraph.tone) {
    case Paragraph::Tone::verdict: return element("p", paragraph.text, "verdict");
    case Paragraph::Tone::notice: return element("p", paragraph.text, "notice");
    case Paragraph::Tone::aside: return element("p", paragraph.text, "aside");
    case Paragraph::Tone::plain: break;
  }
  return element("p", paragraph.text);
}

std::string html_of(const List& list) {
  std::string html;
  for (const Item& item : list.items) {
    html += "<li>";
    if (!item.lead.empty()) html += element("b", item.lead) + " ";
    html += html_text(item.text);
    for (const std::string& detail : item.details) html += element("div", detail, "detail");
    html += "</li>\n";
  }
  return fmt::format("<{0}>\n{1}</{0}>", list.ranked ? "ol" : "ul", html);
}

std::string html_of(const Table& table) {
  const auto style = [](const Column& column) { return column.numbers ? "number" : ""; };
  std::string html = R"(<div class="table"><table><thead><tr>)";
  for (const Column& column : table.columns) html += element("th", column.title, style(column));
  html += "</tr></thead><tbody>\n";
  for (const std::vector<std::string>& row : table.rows) {
    html += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      html += element("td", row[i], style(table.columns.at(i)));
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>";
}

std::string html_of(const Chart& chart) {
  std::string key;
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    key += element("span", chart.series[i].name, fmt::format("ink{}", i % kInks));
  }
  return fmt::format(R"(<figure><div class="key">{}</div>{}{}</figure>)", key, as_svg(chart),
                     element("figcaption", chart.caption));
}

}  // namespace

std::string html_text(std::string_view text) {
  std::string html;
  for (const char c : text) {
    switch (c) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      case '"': html += "&quot;"; break;
      case '\'': html += "&#39;"; break;
      default: html += c;
    }
  }
  return html;
}

std::string as_html(const Document& document) {
  std::string html = fmt::format(
      R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{}">
{}
<style>{}</style>
</head>
<body>
<main>
<header><p class="kicker">A journal of the action</p>{}{}</header>
)",
      kContentSecurityPolicy, element("title", document.title), style_sheet(),
      element("h1", document.title), element("p", document.subtitle, "subtitle"));
  for (const Block& block : document.blocks) {
    html += std::visit([](const auto& one) { return html_of(one); }, block) + '\n';
  }
  return html + "</main>\n</body>\n</html>\n";
}

}  // namespace adjutant::replay::report
