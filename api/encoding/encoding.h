// The one place where bytes from outside become text, by the C library's iconv. Everything below
// the API and the command line takes UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace adjutant::api {

// A file as an editor or a spreadsheet saved it: UTF-8 or UTF-16, with or without a byte-order
// mark, or Windows-1252. What is a character in none of them becomes U+FFFD.
[[nodiscard]] std::string decode_file(std::string_view bytes);

// For JSON, which is always Unicode. What is malformed stays malformed, for the parser to locate.
[[nodiscard]] std::string decode_unicode(std::string_view bytes);

[[nodiscard]] bool is_utf16(std::string_view bytes);

}  // namespace adjutant::api
