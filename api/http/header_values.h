// The grammar of the header values that we read and write (RFC 9110, section 5.6).
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace adjutant::api::http {

[[nodiscard]] std::string_view without_blanks(std::string_view text);

// The trimmed items between commas, leaving out empty ones. A comma in quotes is part of its item.
[[nodiscard]] std::vector<std::string_view> list_items(std::string_view list);

// Whether the list has this token, in any letter case. Give the token in lower case.
[[nodiscard]] bool has_token(std::string_view list, std::string_view token);

// Whether an Accept-Encoding gives gzip a weight above zero, by its name or by "*".
[[nodiscard]] bool accepts_gzip(std::string_view accept_encoding);

// The text inside a quoted string. Any other value, and an empty string's quotes, stay as they are.
[[nodiscard]] std::string unquoted(std::string_view value);

// A Content-Disposition for a file to be saved under this UTF-8 name (RFC 6266).
[[nodiscard]] std::string attachment(std::string_view name);

}  // namespace adjutant::api::http
