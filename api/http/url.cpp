#include "api/http/url.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "api/http/problem.h"

namespace adjutant::api::http {
namespace {

std::vector<std::string_view> pieces(std::string_view text, char separator) {
  std::vector<std::string_view> found;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    if (end > start) found.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return found;
}

char escaped_byte(std::string_view digits) {
  constexpr int kHexadecimal = 16;
  unsigned char byte = 0;
  const char* const end = digits.data() + digits.size();
  if (digits.size() != 2 || std::from_chars(digits.data(), end, byte, kHexadecimal).ptr != end) {
    throw Problem(kBadRequest, "Invalid address",
                  "A % in the address is not followed by two hexadecimal digits. Write %25 for a "
                  "per cent sign.");
  }
  return static_cast<char>(byte);
}

std::string decode(std::string_view text, char plus_means) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '%') {
      decoded += escaped_byte(text.substr(at + 1, 2));
      at += 2;
    } else {
      decoded += text[at] == '+' ? plus_means : text[at];
    }
  }
  return decoded;
}

}  // namespace

std::vector<std::string> path_segments(std::string_view path) {
  std::vector<std::string> segments;
  for (const std::string_view segment : pieces(path, '/')) segments.push_back(decode(segment, '+'));
  return segments;
}

// cpp-httplib's own parser reads `set=rule.dice=7` as `set=7`.
Fields parse_query(std::string_view query) {
  Fields fields;
  for (const std::string_view pair : pieces(query, '&')) {
    const std::size_t equals = pair.find('=');
    const std::string_view value = equals == std::string_view::npos ? "" : pair.substr(equals + 1);
    fields.push_back({decode(pair.substr(0, equals), ' '), decode(value, ' ')});
  }
  return fields;
}

bool is_unreserved(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 ||
         std::string_view("-._~").find(byte) != std::string_view::npos;
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char byte : text) {
    if (is_unreserved(byte)) {
      encoded += byte;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
  }
  return encoded;
}

}  // namespace adjutant::api::http
