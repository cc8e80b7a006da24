#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// Checks on a TOML file's text that toml++ does not offer.
namespace broadside {

// toml++ takes time quadratic in the number of tables that dotted keys create, so the size limit
// also bounds the time: 16 s for the worst crafted file known. The largest map that the other
// limits allow takes about 200 KB.
inline constexpr std::uint64_t toml_bytes_max = 1'000'000;
inline constexpr std::size_t toml_depth_max = 32;

// Replaces each comment with spaces, because toml++ refuses invalid UTF-8 even in a comment.
std::string with_comments_blanked(std::string text);

// Returns the offset at which brackets, or the parts of one dotted key, first exceed the depth
// limit, or npos. toml++ recurses once for each level, and has no limit of its own on keys. The
// text must have no comments.
std::size_t find_too_deep(std::string_view text);

// Suggests a fix for a line, counted from 1, that the parser has refused.
std::string syntax_hint(std::string_view text, std::size_t line);

}  // namespace broadside
