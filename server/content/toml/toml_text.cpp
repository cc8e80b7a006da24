#include "server/content/toml/toml_text.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace broadside {
namespace {

constexpr std::size_t shown_line_bytes_max = 200;

// Returns the index of the last character of the string that opens at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const bool multiline = text.substr(start).starts_with(triple);
  for (std::size_t i = start + (multiline ? 3 : 1); i < text.size(); ++i) {
    if (text[i] == '\\' && quote == '"') {
      ++i;
    } else if (!multiline && (text[i] == quote || text[i] == '\n')) {
      return i;
    } else if (multiline && text.substr(i).starts_with(triple)) {
      return std::min(text.find_first_not_of(quote, i), text.size()) - 1;
    }
  }
  return text.size();
}

std::string_view line_of(std::string_view text, std::size_t line) {
  for (; line > 1 && !text.empty(); --line) {
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  }
  return text.substr(0, text.find('\n'));
}

std::string_view likely_hint(std::string_view line) {
  const auto has = [line](std::string_view part) { return line.find(part) != line.npos; };
  if (line.starts_with("```")) return "delete the code fence";
  if (has("“") || has("”") || has("‘") || has("’")) return "use straight quotes in";
  if (has("\u00a0")) return "replace the no-break spaces with plain ones in";
  if (has("\\")) return "write paths with forward slashes in";

  const std::size_t equals = line.find('=');
  const std::size_t start = line.find_first_not_of(" \t-+", equals + 1);
  if (equals == line.npos || start == line.npos) return "write key = value or [table] in place of";
  const std::string_view value = line.substr(start, line.find('#', start) - start);
  if (value.empty() || value.find_first_of("\"'[{") != value.npos) return "fix";
  if (is_digit(value.front()) || value.front() == '.') {
    return "write a number like 1225 or 0.5, with no unit, comma or space, in";
  }
  return "put text in double quotes in";
}

bool is_quote(char letter) { return letter == '"' || letter == '\''; }

}  // namespace

std::string with_comments_blanked(std::string text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (is_quote(text[i])) {
      i = end_of_string(text, i);
    } else if (text[i] == '#') {
      for (; i < text.size() && text[i] != '\n'; ++i) text[i] = ' ';
    }
  }
  return text;
}

std::size_t find_too_deep(std::string_view text) {
  std::size_t brackets = 0;
  std::size_t dots = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char mark = text[i];
    if (is_quote(mark)) i = end_of_string(text, i);
    if (mark == '[' || mark == '{') ++brackets;
    if ((mark == ']' || mark == '}') && brackets > 0) --brackets;
    if (mark == '.') ++dots;
    if (mark == '\n' || mark == '=' || mark == ',') dots = 0;
    if (std::max(brackets, dots) > toml_depth_max) return i;
  }
  return text.npos;
}

std::string syntax_hint(std::string_view text, std::size_t line) {
  const std::string_view words = line_of(text, line);
  const bool is_secret = words.find("secret") != words.npos;  // The message may be logged.
  if (words.empty() || words.size() > shown_line_bytes_max || is_secret) {
    return "check the quotes and brackets up to here";
  }
  return std::string(likely_hint(words)) + " `" + printable(words) + '`';
}

}  // namespace broadside
