#pragma once

#include <charconv>
#include <optional>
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

constexpr bool is_white_space(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\r' || letter == '\n';
}

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_white_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_white_space(text.back())) text.remove_suffix(1);
  return text;
}

// Only the letters of ASCII have a case here.
constexpr char small_letter(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

inline std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = small_letter(letter);
  return lower;
}

// None unless the whole word is a number that fits the type.
template <typename Number>
std::optional<Number> parse_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return value;
}

}  // namespace broadside
