// Text as people type and save it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::rules {

// With "\n" for every kind of line end, and no mark of the start or the end of a file.
std::string plain_lines(std::string_view saved);

bool is_utf8(std::string_view text);
// Letters and digits of any script, "-" and "_".
bool is_word(std::string_view text);
// An accented or full-width letter has one spelling, however it was keyed.
std::string composed(std::string_view text);
// Undoes a keyboard's substitutions for "-", such as the minus sign and the en dash.
std::string plain_dashes(std::string_view text);
// The same for " ", such as the no-break space that comes with text pasted from a web page.
std::string plain_spaces(std::string_view text);

// For searching: composed, and in lower case in any script.
std::string caseless(std::string_view text);
// These two treat only A to Z as having case.
std::string lower(std::string_view text);
bool same_word(std::string_view a, std::string_view b);

std::string_view trim(std::string_view text);
// At most `bytes` long, ending in "..." if cut, and never cut inside a character.
std::string shortened(std::string_view text, std::size_t bytes);
// The trimmed pieces between any of the separators, leaving out empty ones.
std::vector<std::string> split(std::string_view text, std::string_view separators);
// Removes the first piece, and the separator after it, from the text. Gives that piece, trimmed.
std::string_view take_piece(std::string_view& text, std::string_view separators);
std::string join(const std::vector<std::string>& words, std::string_view separator);
std::string join(const std::vector<int>& numbers, std::string_view separator);

std::optional<int> whole_number(std::string_view text);
// "1 die", "7 dice".
std::string counted(int number, std::string_view one, std::string_view many);

}  // namespace adjutant::rules
