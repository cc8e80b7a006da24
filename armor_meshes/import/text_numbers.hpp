#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string_view>

#include "common/text.hpp"

// Helpers that the OBJ and text STL readers share.
namespace broadside {

constexpr bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\f'; }

// Takes the first word off a line. It is empty if there is none.
constexpr std::string_view take_word(std::string_view& line) {
  line = trimmed(line);
  const auto word = line.substr(0, std::ranges::find_if(line, is_blank) - line.begin());
  line.remove_prefix(word.size());
  return word;
}

// Takes the first line off a text. Files that were joined end to end keep their byte-order marks,
// so it drops one from the start of the line.
constexpr std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line.substr(line.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

constexpr std::size_t count_of(std::string_view part, std::string_view text) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++count;
  return count;
}

// Whether the comma could be there to group thousands: 1,250 is 1250 in some countries, and 1.25 in
// others.
bool could_group_thousands(std::string_view word);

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
  std::size_t ambiguous_comma_line_ = 0;
};

}  // namespace broadside
