#include "server/content/shells/sheet_numbers.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "common/text.hpp"

namespace broadside {
namespace {

// Replaces no-break, narrow and thin spaces and apostrophes with a plain space.
std::string with_plain_spaces(std::string_view cell) {
  std::string text(cell);
  for (const std::string_view mark : {"\u00a0", "\u202f", "\u2009", "\u2019", "'"}) {
    for (std::size_t at = text.find(mark); at != text.npos; at = text.find(mark, at)) {
      text.replace(at, mark.size(), " ");
    }
  }
  return text;
}

// Returns nothing if the marks do not separate groups of three digits.
std::optional<std::string> ungrouped(std::string_view whole, std::string_view group_marks) {
  const std::size_t first = whole.find_first_of(group_marks);
  if (first == whole.npos) return std::string(whole);
  if (first == 0 || first > 3 || whole.front() == '0') return std::nullopt;
  std::string digits(whole.substr(0, first));
  for (std::string_view rest = whole.substr(first); !rest.empty(); rest.remove_prefix(4)) {
    if (rest.size() < 4 || rest.front() != whole[first]) return std::nullopt;
    digits += rest.substr(1, 3);
  }
  return std::ranges::all_of(digits, is_digit) ? std::optional(digits) : std::nullopt;
}

}  // namespace

std::optional<double> read_sheet_number(std::string_view cell, char decimal_mark) {
  constexpr std::size_t number_bytes_max = 64;
  if (cell.size() > number_bytes_max) return std::nullopt;
  const std::string plain = with_plain_spaces(cell);
  std::string_view text = trimmed(plain);
  const bool is_percent = text.ends_with('%');
  if (is_percent) text = trimmed(text.substr(0, text.size() - 1));

  const std::size_t mark = text.find(decimal_mark);
  std::optional<std::string> digits =
      ungrouped(text.substr(0, mark), decimal_mark == '.' ? ", " : ". ");
  if (!digits) return std::nullopt;
  if (mark != text.npos) *digits += '.' + std::string(text.substr(mark + 1));
  const std::optional<double> number = parse_number<double>(*digits + (is_percent ? "e-2" : ""));
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace broadside
