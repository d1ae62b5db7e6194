// What the rules need to know of Unicode. Its source file is their only use of utf8proc, so a build
// that lacks the library, such as one for a browser, has just these functions to supply.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace adjutant::rules::unicode {

// Takes the first character off the text. Nothing, and the text is left alone, if it is malformed.
std::optional<char32_t> take_character(std::string_view& text);
void append(std::string& text, char32_t character);

// The general categories L, M and Nd; Zs; and Pd.
bool is_letter_or_digit(char32_t character);
bool is_space(char32_t character);
bool is_dash(char32_t character);
char32_t lower(char32_t character);

// Normalization form C. Nothing if the text is malformed.
std::optional<std::string> composed(std::string_view text);

}  // namespace adjutant::rules::unicode
