// Reads JSON that anyone may have sent, and writes JSON that holds anyone's text.
// To use a Json value, include <nlohmann/json.hpp> as well.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace adjutant::api::http {

// An object keeps its members in the order written. Finding one takes linear time.
using Json = nlohmann::ordered_json;

// Takes UTF-8, with or without a byte-order mark, and UTF-16 with one. Throws a 400 Problem that
// names the place: `line` and `column` for bad syntax or bad UTF-8, and `pointer` for a repeated
// key or nesting past kMaxJsonDepth.
[[nodiscard]] Json parse_json(std::string_view text);

// One line of valid JSON. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string dump_json(const Json& value);

// The text as a JSON string, quotes included, by the same rule.
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace adjutant::api::http
