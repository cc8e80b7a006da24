#include "server/content/ships/thickness_in_name.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "armor_meshes/import/text_numbers.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

// What makes a range, a sum, a product, a fraction or one longer number of two numbers.
constexpr auto joiners = std::to_array<std::string_view>(
    {"-",  "--",     "\u2013", "\u2014", "\u2212", "~",      "..", "...", "to",
     "or", "+",      "&",      "and",    "plus",   "\u00b1", "+-", "+/-", "x",
     "*",  "\u00d7", "/",      ".",      ",",      "'",      "e"});

// Digits with at most one decimal point or comma, and the text between it and its neighbors.
struct Number {
  std::string_view before;
  std::string_view text;
  std::string_view after;
};

std::vector<Number> numbers_in(std::string_view name) {
  const auto end_of_digits = [&](std::size_t from) {
    return std::min(name.find_first_not_of(decimal_digits, from), name.size());
  };
  std::vector<Number> numbers;
  std::size_t last_end = 0;
  for (std::size_t start = name.find_first_of(decimal_digits); start != name.npos;) {
    std::size_t end = end_of_digits(start);
    if (end < name.size() && (name[end] == '.' || name[end] == ',')) {
      const bool has_fraction = end_of_digits(end + 1) > end + 1;
      if (has_fraction || name.substr(end + 1).starts_with("mm")) end = end_of_digits(end + 1);
    }
    const std::size_t next = name.find_first_of(decimal_digits, end);
    numbers.push_back({name.substr(last_end, start - last_end), name.substr(start, end - start),
                       name.substr(end, next - end)});
    last_end = end;
    start = next;
  }
  return numbers;
}

bool is_letter(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_space(char letter) { return letter == ' ' || letter == '_'; }

std::string without_spaces(std::string_view text) {
  std::string kept(text);
  std::erase_if(kept, is_space);
  return kept;
}

bool starts_with_unit(std::string_view text) {
  if (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text.starts_with("mm") && (text.size() == 2 || !is_letter(text[2]));
}

// In skin_.5mm the point may start the number, but in skin.5mm it ends the word.
bool may_start_at_point(std::string_view before) {
  if (!before.ends_with('.')) return false;
  return before.size() == 1 || is_space(before[before.size() - 2]);
}

bool may_be_joined(const Number& first, const Number& second) {
  // Game engines rename deck_50.8mm to deck_50_8mm.
  const bool may_be_decimal = first.after == "_" && second.text.size() == 1 &&
                              first.text.size() > 1 && first.text.front() != '0';
  return may_be_decimal || std::ranges::count(joiners, without_spaces(first.after)) > 0;
}

// A number after the unit is usually a copy's, as in hull_25mm-2, but not in deck_38mm+152.
bool is_continued(std::string_view after) {
  const std::string rest = without_spaces(after);
  return rest == "mm+" || rest == "mmto";
}

double value_of(std::string_view number) {
  std::string text(number);
  std::ranges::replace(text, ',', '.');
  return parse_number<double>(text).value_or(0);
}

}  // namespace

std::optional<NamedThickness> thickness_in_name(std::string_view name) {
  const std::string lower = lowered(name);
  const std::vector<Number> numbers = numbers_in(lower);
  std::optional<NamedThickness> found;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Number& number = numbers[i];
    if (!starts_with_unit(number.after)) continue;
    const bool is_ambiguous = found.has_value() || could_group_thousands(number.text) ||
                              may_start_at_point(number.before) ||
                              (i > 0 && may_be_joined(numbers[i - 1], number)) ||
                              (i + 1 < numbers.size() && is_continued(number.after));
    found = {value_of(number.text), is_ambiguous};
  }
  return found;
}

}  // namespace broadside
