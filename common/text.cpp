#include "common/text.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <optional>

#include <fmt/core.h>
#include <utf8proc.h>

namespace broadside {
namespace {

struct Character {
  char32_t code_point;
  std::size_t bytes;
};

std::optional<Character> first_character(std::string_view text) {
  utf8proc_int32_t code_point = 0;
  const utf8proc_ssize_t bytes = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code_point);
  if (bytes <= 0) return std::nullopt;
  return Character{static_cast<char32_t>(code_point), static_cast<std::size_t>(bytes)};
}

// Matches control characters, line and paragraph separators, and bidirectional overrides.
bool needs_escape(char32_t code_point) {
  return code_point < 0x20 || (code_point >= 0x7f && code_point < 0xa0) ||
         (code_point >= 0x2028 && code_point <= 0x202e) ||
         (code_point >= 0x2066 && code_point <= 0x2069) || code_point == 0xfeff;
}

std::string escape(std::uint32_t code_point) {
  if (code_point == '\n') return "\\n";
  if (code_point == '\r') return "\\r";
  if (code_point == '\t') return "\\t";
  if (code_point < 0x80) return fmt::format("\\x{:02x}", code_point);
  return fmt::format("\\u{:04x}", code_point);
}

}  // namespace

std::size_t find_invalid_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const auto character = first_character(text.substr(at));
    if (!character) return at;
    at += character->bytes;
  }
  return text.npos;
}

std::string composed(std::string_view name) {
  // Reordering a run of accents takes quadratic time. No mesh may have a name this long.
  constexpr std::size_t bytes_max = 4000;
  if (name.empty() || name.size() > bytes_max || !is_valid_utf8(name)) return std::string(name);
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &bytes,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  if (size < 0) throw std::bad_alloc();
  const std::unique_ptr<void, void (*)(void*)> guard(bytes, std::free);
  return {bytes, bytes + size};
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto character = first_character(text);
    if (!character) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else if (needs_escape(character->code_point)) {
      shown += escape(character->code_point);
    } else {
      shown += text.substr(0, character->bytes);
    }
    text.remove_prefix(character ? character->bytes : 1);
  }
  return shown;
}

std::vector<std::string_view> split_at_commas(std::string_view list) {
  std::vector<std::string_view> items;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    items.push_back(list.substr(start, end - start));
    start = end + 1;
  }
  return items;
}

std::string in_quotes(std::string_view text) {
  constexpr int characters_max = 80;
  std::size_t end = 0;
  for (int count = 0; count < characters_max && end < text.size(); ++count) {
    const auto character = first_character(text.substr(end));
    end += character ? character->bytes : 1;
  }
  return fmt::format("\"{}{}\"", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

}  // namespace broadside
