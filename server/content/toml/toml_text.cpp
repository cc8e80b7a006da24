#include "server/content/toml/toml_text.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "common/text.hpp"

namespace broadside {
namespace {

constexpr std::size_t shown_line_bytes_max = 200;

// The index of the last character of the string that opens at `start`.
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
  if (value.empty() || value.find_first_of("\"'[{") != value.npos) return "mend";
  if (is_digit(value.front()) || value.front() == '.') {
    return "write a number like 1225 or 0.5, with no unit, comma or space, in";
  }
  return "put text in double quotes in";
}

// Counts no fewer tables than the parser lists, however their names are spelled.
class SearchTally {
 public:
  // The parts of a name up to each of its dots: "a" and "a.b" of a.b.c.
  using Stems = std::vector<std::string_view>;

  bool is_too_slow() const { return tables_ * searches_ > toml_search_max; }

  void add_key(const Stems& stems, bool is_inline) {
    searches_ += stems.size();
    for (const std::string_view stem : stems) tables_ += is_inline || of_keys_.insert(stem).second;
  }

  void add_header(const Stems& stems) {
    of_keys_.clear();
    searches_ += stems.size() + 1;
    for (std::size_t depth = 0; depth < stems.size(); ++depth) {
      tables_ += (depth == 0 ? outermost_ : inner_).insert(stems[depth]).second;
    }
  }

  // In a list's new item, the same names make new tables.
  void add_list_header(Stems stems, std::string_view name) {
    stems.push_back(name);
    add_header(stems);
    inner_ = {stems.begin() + 1, stems.end()};
  }

 private:
  std::uint64_t tables_ = 0;
  std::uint64_t searches_ = 0;
  std::set<std::string_view> of_keys_;  // Since the last header.
  std::set<std::string_view> outermost_;
  std::set<std::string_view> inner_;
};

}  // namespace

std::optional<std::size_t> find_line_too_deep(std::string_view text) {
  std::size_t brackets = 0;
  std::size_t dots = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    switch (text[i]) {
      case '"':
      case '\'':
        i = end_of_string(text, i);
        break;
      case '#':
        i = std::min(text.find('\n', i), text.size()) - 1;
        break;
      case '[':
      case '{':
        ++brackets;
        break;
      case ']':
      case '}':
        if (brackets > 0) --brackets;
        break;
      case '.':
        ++dots;
        break;
      case '\n':
      case '=':
      case ',':
        dots = 0;
        break;
      default:
        break;
    }
    if (std::max(brackets, dots) > toml_depth_max) {
      return 1 + std::ranges::count(text.substr(0, i), '\n');
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> find_line_too_slow(std::string_view text) {
  SearchTally tally;
  SearchTally::Stems stems;
  std::size_t start = 0;  // Of the name or value at hand.
  std::size_t brackets = 0;
  bool in_value = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char mark = text[i];
    if (mark == '"' || mark == '\'') i = end_of_string(text, i);
    if (mark == '#') i = std::min(text.find('\n', i), text.size()) - 1;
    if (mark == '.') stems.push_back(text.substr(start, i - start));
    if (std::string_view("[]{}=,\n").find(mark) == text.npos) continue;

    if (mark == '=') tally.add_key(stems, std::exchange(in_value, true));
    if (mark == ']' && !in_value) {
      if (brackets == 2) tally.add_list_header(stems, text.substr(start, i - start));
      if (brackets == 1) tally.add_header(stems);
      brackets = 0;
    }
    if (tally.is_too_slow()) return 1 + std::ranges::count(text.substr(0, i), '\n');
    if (mark == '[' || mark == '{') ++brackets;
    if ((mark == ']' || mark == '}') && brackets > 0) --brackets;
    if (mark == '\n' && brackets == 0) in_value = false;
    stems.clear();
    start = i + 1;
  }
  return std::nullopt;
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
