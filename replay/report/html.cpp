#include "replay/report/html.h"

#include <fmt/core.h>

#include <array>
#include <cstdint>

namespace adjutant::replay::report {
namespace {

constexpr auto kHtmlEntities = [] {
  std::array<const char*, 256> entities{};
  entities['&'] = "&amp;";
  entities['<'] = "&lt;";
  entities['>'] = "&gt;";
  entities['"'] = "&quot;";
  entities['\''] = "&#39;";
  return entities;
}();

void add_text(std::string& html, std::string_view text) {
  std::size_t written = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char* entity = kHtmlEntities[static_cast<unsigned char>(text[i])];
    if (entity == nullptr) continue;
    html.append(text, written, i - written).append(entity);
    written = i + 1;
  }
  html.append(text, written);
}

void add_element(std::string& html, std::string_view tag, std::string_view text,
                 std::string_view style = "") {
  html.append("<").append(tag);
  if (!style.empty()) html.append(R"( class=")").append(style).push_back('"');
  html.push_back('>');
  add_text(html, text);
  html.append("</").append(tag).push_back('>');
}

std::string element(std::string_view tag, std::string_view text, std::string_view style = "") {
  std::string html;
  add_element(html, tag, text, style);
  return html;
}

std::string html_of(const Heading& heading) {
  return element(fmt::format("h{}", heading.level), heading.text);
}

std::string html_of(const Paragraph& paragraph) {
  switch (paragraph.tone) {
    case Paragraph::Tone::verdict: return element("p", paragraph.text, "verdict");
    case Paragraph::Tone::notice: return element("p", paragraph.text, "notice");
    case Paragraph::Tone::aside: return element("p", paragraph.text, "aside");
    case Paragraph::Tone::quote: return element("blockquote", paragraph.text);
    case Paragraph::Tone::plain: break;
  }
  return element("p", paragraph.text);
}

std::string html_of(const List& list) {
  std::string html = list.ranked ? "<ol>\n" : "<ul>\n";
  for (const Item& item : list.items) {
    html += "<li>";
    if (!item.lead.empty()) html += element("b", item.lead) + " ";
    add_text(html, item.text);
    for (const std::string& detail : item.details) add_element(html, "div", detail, "detail");
    html += "</li>\n";
  }
  html += list.ranked ? "</ol>" : "</ul>";
  return html;
}

std::string html_of(const Table& table) {
  const auto style = [](const Column& column) {
    return column.minor ? "minor" : column.numbers ? "number" : "";
  };
  std::string html = R"(<div class="table"><table><thead><tr>)";
  for (const Column& column : table.columns) html += element("th", column.title, style(column));
  html += "</tr></thead><tbody>\n";
  for (const std::vector<std::string>& row : table.rows) {
    html += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      add_element(html, "td", row[i], style(table.columns.at(i)));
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
  return fmt::format(R"(<figure class="chart"><div class="key">{}</div>{}{}</figure>)", key,
                     as_svg(chart), element("figcaption", chart.caption + chart.band_caption));
}

std::string html_of(const Picture& picture) {
  return fmt::format(R"(<figure class="photo"><img src="{}" alt="{}">{}</figure>)",
                     data_address("image/jpeg", picture.jpeg),
                     html_text(picture.caption.empty() ? "A photo of the game" : picture.caption),
                     picture.caption.empty() ? "" : element("figcaption", picture.caption));
}

std::string anchor(const Link& link) {
  return fmt::format(R"(<a href="{}">{}</a>)", html_text(link.address), html_text(link.text));
}

std::string html_of(const Links& list) {
  std::string html = "<ul class=\"links\">\n";
  for (const Link& link : list.links) {
    html += fmt::format("<li>{}{}</li>\n", anchor(link),
                        link.detail.empty() ? "" : element("div", link.detail, "aside"));
  }
  return html + "</ul>";
}

void add_blocks(std::string& html, const std::vector<Block>& blocks, bool over_backdrop) {
  const auto write = rules::Overloaded{[&](const Map& map) {
                                         return fmt::format(R"(<figure class="map">{}{}</figure>)",
                                                            as_svg(map, over_backdrop),
                                                            element("figcaption", map.caption));
                                       },
                                       [](const auto& block) { return html_of(block); }};
  for (const Block& block : blocks) html.append(std::visit(write, block)).push_back('\n');
}

std::string navigation_of(const Document& document) {
  if (document.navigation.empty()) return "";
  std::string html = "<nav>";
  for (const Link& link : document.navigation) html += anchor(link);
  return html + "</nav>\n";
}

}  // namespace

std::string data_address(std::string_view media_type, std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string address = fmt::format("data:{};base64,", media_type);
  const std::size_t start = address.size();
  address.resize(start + (bytes.size() + 2) / 3 * 4);
  char* digit = address.data() + start;
  const auto byte = [&](std::size_t at) -> std::uint32_t {
    return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
  };
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::uint32_t bits = byte(at) << 16 | byte(at + 1) << 8 | byte(at + 2);
    *digit++ = kDigits[bits >> 18];
    *digit++ = kDigits[bits >> 12 & 63];
    *digit++ = at + 1 < bytes.size() ? kDigits[bits >> 6 & 63] : '=';
    *digit++ = at + 2 < bytes.size() ? kDigits[bits & 63] : '=';
  }
  return address;
}

std::string html_text(std::string_view text) {
  std::string html;
  add_text(html, text);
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
{}<header>{}{}{}</header>
)",
      kContentSecurityPolicy, element("title", document.title), style_sheet(),
      navigation_of(document), element("p", document.kicker, "kicker"),
      element("h1", document.title), element("p", document.subtitle, "subtitle"));
  const bool over_backdrop = !document.backdrop.empty();
  if (over_backdrop) html += backdrop_definition(document.backdrop);
  add_blocks(html, document.blocks, over_backdrop);
  if (!document.appendix.empty()) {
    html += "<details>" + element("summary", kAppendixTitle) + '\n';
    add_blocks(html, document.appendix, over_backdrop);
    html += "</details>\n";
  }
  html += "</main>\n</body>\n</html>\n";
  return html;
}

}  // namespace adjutant::replay::report
