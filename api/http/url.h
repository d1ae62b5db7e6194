// Takes a request's path and query apart. Each piece is decoded after the split, so an encoded
// slash or ampersand stays inside its value. A broken escape throws a 400 Problem.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/http/message.h"

namespace adjutant::api::http {

// Empty segments are dropped, so a doubled or trailing slash changes nothing.
[[nodiscard]] std::vector<std::string> path_segments(std::string_view path);

[[nodiscard]] Fields parse_query(std::string_view query);

// ASCII letters and digits, and "-._~": what needs no escape in any part of an address.
[[nodiscard]] bool is_unreserved(char byte);
// With every other byte escaped.
[[nodiscard]] std::string percent_encoded(std::string_view text);

}  // namespace adjutant::api::http
