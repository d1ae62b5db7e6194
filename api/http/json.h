// Reads JSON that anyone may have sent. JsonText writes it.
// To use a Json value, include <nlohmann/json.hpp> as well.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace adjutant::api::http {

// An object keeps its members in the order written. Finding one takes linear time.
using Json = nlohmann::ordered_json;

// Takes UTF-8 and UTF-16, with or without a byte-order mark. Throws a 400 Problem that
// names the place: `line` and `column` for bad syntax or bad UTF-8, and `pointer` for a repeated
// key or nesting past kMaxJsonDepth.
[[nodiscard]] Json parse_json(std::string_view bytes);
// The same for an object with one very long list. Each item of the member `list` goes to `take` as
// it is read, and the list is left empty.
Json parse_json(std::string_view bytes, std::string_view list,
                const std::function<void(const Json&)>& take);

}  // namespace adjutant::api::http
