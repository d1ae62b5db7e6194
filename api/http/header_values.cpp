#include "api/http/header_values.h"

#include <algorithm>

#include "api/http/message.h"
#include "api/http/url.h"

namespace adjutant::api::http {
namespace {

// From what follows an item's semicolon. A weight is zero if it has no other digit.
bool weighs_nothing(std::string_view parameter) {
  const std::string weight = lower_case(without_blanks(parameter));
  return weight.starts_with("q=") && weight.find_first_of("123456789") == std::string::npos;
}

}  // namespace

std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view kBlanks = " \t";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::vector<std::string_view> list_items(std::string_view list) {
  std::vector<std::string_view> items;
  bool quoted = false;
  for (std::size_t start = 0, at = 0; at <= list.size(); ++at) {
    if (quoted && at + 1 < list.size() && list[at] == '\\') {
      ++at;
      continue;
    }
    if (at < list.size() && list[at] == '"') quoted = !quoted;
    if (at < list.size() && (quoted || list[at] != ',')) continue;
    const std::string_view item = without_blanks(list.substr(start, at - start));
    if (!item.empty()) items.push_back(item);
    start = at + 1;
  }
  return items;
}

bool has_token(std::string_view list, std::string_view token) {
  const std::vector<std::string_view> items = list_items(list);
  return std::any_of(items.begin(), items.end(),
                     [&](std::string_view item) { return lower_case(item) == token; });
}

bool accepts_gzip(std::string_view accept_encoding) {
  bool accepts_any = false;
  for (const std::string_view item : list_items(accept_encoding)) {
    const std::size_t semicolon = item.find(';');
    const std::string coding = lower_case(without_blanks(item.substr(0, semicolon)));
    const bool accepted =
        semicolon == std::string_view::npos || !weighs_nothing(item.substr(semicolon + 1));
    if (coding == "gzip" || coding == "x-gzip") return accepted;
    if (coding == "*") accepts_any = accepted;
  }
  return accepts_any;
}

std::string unquoted(std::string_view value) {
  if (!value.starts_with('"')) return std::string(value);
  std::string text;
  std::size_t at = 1;
  for (; at < value.size() && value[at] != '"'; ++at) {
    if (value[at] == '\\' && at + 1 < value.size()) ++at;
    text += value[at];
  }
  return at + 1 == value.size() && !text.empty() ? text : std::string(value);
}

std::string attachment(std::string_view name) {
  // For clients that know only `filename`, such as curl -J.
  std::string plain;
  for (const char byte : name) {
    const bool continues_a_character = (byte & 0xC0) == 0x80;
    if (!continues_a_character) plain += is_unreserved(byte) ? byte : '_';
  }
  const std::string header = "attachment; filename=\"" + plain + '"';
  return plain == name ? header : header + "; filename*=UTF-8''" + percent_encoded(name);
}

}  // namespace adjutant::api::http
