#pragma once

#include <string>
#include <string_view>

namespace broadside {

// Overlong forms, surrogates and code points past U+10FFFF are not valid.
bool is_valid_utf8(std::string_view text);

// `code_point` must be at most U+10FFFF, and no surrogate.
void append_utf8(std::string& text, char32_t code_point);

// A name with its accents joined to their letters (Unicode's NFC). macOS often stores them apart,
// which looks the same.
std::string composed(std::string_view name);

// The text with all that could end a line, steer a terminal or reorder what follows written as an
// escape: \n, \x1b, \u202e. So are bytes that are not UTF-8. What comes back is valid UTF-8, and
// comes back unchanged from a second call.
std::string printable(std::string_view text);

// A user's word for a message: printable, in double quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

}  // namespace broadside
