#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>

// What the readers of OBJ and of STL text share.
namespace broadside {

constexpr bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\f'; }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

// Takes the first word off a line. It is empty if there is none.
constexpr std::string_view take_word(std::string_view& line) {
  line = trimmed(line);
  const auto word = line.substr(0, std::ranges::find_if(line, is_blank) - line.begin());
  line.remove_prefix(word.size());
  return word;
}

constexpr std::size_t count_of(std::string_view part, std::string_view text) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++count;
  return count;
}

template <typename Number>
std::optional<Number> parse_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return value;
}

// Throws an InputError that reads "file:line: problem".
[[noreturn]] void refuse_line(const std::filesystem::path& file, std::size_t line,
                              std::string_view problem);

// Reads one file's decimals, which a tool may have written with its locale's comma.
class DecimalReader {
 public:
  explicit DecimalReader(const std::filesystem::path& file) : file_(file) {}

  double read(std::string_view word, std::size_t line);

  // Refuses a file that has both 1,250 and 2.5, since the first could then mean either.
  void finish() const;

 private:
  const std::filesystem::path& file_;
  bool saw_point_ = false;
  std::size_t doubtful_comma_line_ = 0;
};

}  // namespace broadside
