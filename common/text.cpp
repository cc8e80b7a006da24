#include "common/text.hpp"

#include <array>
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
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return Character{lead, 1};
  if (lead < 0xc0 || lead >= 0xf8) return std::nullopt;
  const std::size_t bytes = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (text.size() < bytes) return std::nullopt;

  char32_t code_point = lead & (0x7fU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if ((byte & 0xc0) != 0x80) return std::nullopt;
    code_point = code_point << 6 | (byte & 0x3fU);
  }
  constexpr std::array<char32_t, 5> least_by_bytes{0, 0, 0x80, 0x800, 0x10000};
  if (code_point < least_by_bytes[bytes] || code_point > 0x10ffff) return std::nullopt;
  if (code_point >= 0xd800 && code_point <= 0xdfff) return std::nullopt;
  return Character{code_point, bytes};
}

// The controls, the line and paragraph separators, and the overrides of writing direction.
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

bool is_valid_utf8(std::string_view text) {
  while (!text.empty()) {
    const auto character = first_character(text);
    if (!character) return false;
    text.remove_prefix(character->bytes);
  }
  return true;
}

void append_utf8(std::string& text, char32_t code_point) {
  if (code_point < 0x80) {
    text += static_cast<char>(code_point);
    return;
  }
  const int following = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xff80U >> following | code_point >> (6 * following));
  for (int left = following - 1; left >= 0; --left) {
    text += static_cast<char>(0x80 | (code_point >> (6 * left) & 0x3f));
  }
}

std::string composed(std::string_view name) {
  // No mesh has so long a name, and sorting a run of accents takes quadratic time.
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
