#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// What has to be seen in a TOML file's text, because the parser cannot be asked.
namespace broadside {

inline constexpr std::uint64_t toml_bytes_max = 64'000'000;
inline constexpr std::size_t toml_depth_max = 32;
inline constexpr std::uint64_t toml_search_max = 1'000'000'000;

// The first line where brackets, or the parts of one dotted key, go deeper than the limit. The
// parser recurses once for each level, and has no limit of its own on keys.
std::optional<std::size_t> find_line_too_deep(std::string_view text);

// The parser lists each table that a dotted name implies, and each [[list]], and searches those
// lists at every header and every dot in a name. This finds the first line where the tables times
// the searches pass the limit.
std::optional<std::size_t> find_line_too_slow(std::string_view text);

// How to mend a line, counted from 1, that the parser has refused.
std::string syntax_hint(std::string_view text, std::size_t line);

}  // namespace broadside
