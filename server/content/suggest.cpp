#include "server/content/suggest.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "broadside/input_error.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

constexpr std::size_t word_bytes_max = 100;
constexpr std::size_t listed_max = 20;

// Up to half of a word's letters may be wrong. A prefix, such as a key without its unit, always
// matches.
std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> known) {
  if (word.size() > word_bytes_max) return std::nullopt;
  std::optional<std::string_view> best;
  std::size_t best_distance = std::string::npos;
  for (const std::string_view candidate : known) {
    const bool cut_short = word.size() > 2 && candidate.starts_with(word);
    const std::size_t distance = cut_short ? 1 : edit_distance(word, candidate);
    // If the word is a prefix of several, the shortest is nearest.
    const bool is_nearer = distance < best_distance || (cut_short && distance == best_distance &&
                                                        candidate.size() < best->size());
    if (is_nearer && 2 * distance <= std::max(word.size(), candidate.size())) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (to_lower(letter) == to_lower(b[i - 1]) ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, to_lower, to_lower);
}

std::string suggest(std::string_view word, std::span<const std::string_view> known) {
  if (const auto near = nearest(word, known)) return "did you mean " + in_quotes(*near) + '?';
  if (known.empty()) return "there are none to choose from";
  std::string hint = "use " + in_quotes(known.front());
  for (std::size_t i = 1; i < std::min(known.size(), listed_max); ++i) {
    hint += (i + 1 == known.size() ? " or " : ", ") + in_quotes(known[i]);
  }
  if (known.size() > listed_max) {
    hint += " or one of " + std::to_string(known.size() - listed_max) + " more";
  }
  return hint;
}

std::uint32_t look_up(std::string_view kind, std::string_view name,
                      std::span<const std::string_view> known) {
  auto found = std::ranges::find(known, name);
  if (found == known.end()) {
    found = std::ranges::find_if(
        known, [name](std::string_view one) { return equals_ignoring_case(one, name); });
  }
  if (found != known.end()) return static_cast<std::uint32_t>(found - known.begin());
  const std::string hint = known.empty() ? "the content has none" : suggest(name, known);
  throw InputError("there is no " + std::string(kind) + " named " + in_quotes(name) + "; " + hint);
}

}  // namespace broadside
