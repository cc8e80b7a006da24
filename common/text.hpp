#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace broadside {

// Returns the offset of the first byte that is not valid UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view text);

inline bool is_valid_utf8(std::string_view text) { return find_invalid_utf8(text) == text.npos; }

// Normalizes a name to Unicode NFC. macOS often stores accents as separate characters, which look
// the same and compare unequal.
std::string composed(std::string_view name);

// Escapes control characters, line separators, bidirectional overrides and invalid UTF-8, as in \n,
// \x1b and \u202e. The result is valid UTF-8, and a second call does not change it.
std::string printable(std::string_view text);

// Formats user input for a message: escaped, in double quotes, and truncated if it is long.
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

// Returns at least one item. Items may be empty, and are not trimmed.
std::vector<std::string_view> split_at_commas(std::string_view list);

// Only ASCII letters are converted.
constexpr char to_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

inline std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = to_lower(letter);
  return lower;
}

// Returns nothing unless the whole word is a number that fits the type.
template <typename Number>
std::optional<Number> parse_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return value;
}

}  // namespace broadside
