#include "common/read_file.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <fstream>
#include <optional>
#include <system_error>

#include <fmt/core.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;

// Opening a pipe would wait for a writer, and a device may never end.
void require_regular_file(const fs::path& file) {
  if (file.native().find('\0') != std::string::npos) refuse_file(file, "no such file");
  std::error_code error;
  const fs::file_type type = fs::status(file, error).type();
  if (type == fs::file_type::regular) return;
  if (type == fs::file_type::not_found) refuse_file(file, "no such file; check the path");
  if (error) refuse_file(file, "cannot be read: " + error.message());
  if (type == fs::file_type::directory) refuse_file(file, "is a directory; name a file in it");
  refuse_file(file, "is a pipe, socket or device; save the data to a file and name that");
}

// Without a mark it shows in the zero bytes: our formats are mostly ASCII, and hold no U+0000.
std::optional<std::endian> utf16_order(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe")) return std::endian::little;
  if (bytes.starts_with("\xfe\xff")) return std::endian::big;
  const std::size_t units = std::min<std::size_t>(bytes.size() / 2, 512);
  std::size_t as_little = 0;
  std::size_t as_big = 0;
  for (std::size_t unit = 0; unit < units; ++unit) {
    const bool first_is_zero = bytes[2 * unit] == 0;
    if (first_is_zero != (bytes[2 * unit + 1] == 0)) ++(first_is_zero ? as_big : as_little);
  }
  if (3 * std::max(as_little, as_big) <= units) return std::nullopt;
  return as_little > as_big ? std::endian::little : std::endian::big;
}

std::string from_utf16(std::string_view bytes, std::endian order, const fs::path& file) {
  constexpr std::string_view damaged =
      "is UTF-16 text that is cut off or damaged; save it again, as UTF-8";
  std::size_t at = 0;
  const auto next_unit = [&]() -> char32_t {
    if (bytes.size() - at < 2) refuse_file(file, damaged);
    const auto first = static_cast<unsigned char>(bytes[at++]);
    const auto second = static_cast<unsigned char>(bytes[at++]);
    return order == std::endian::little ? second << 8 | first : first << 8 | second;
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  while (at < bytes.size()) {
    char32_t code_point = next_unit();
    if (code_point >= 0xd800 && code_point <= 0xdfff) {
      const char32_t low = next_unit();
      if (code_point >= 0xdc00 || low < 0xdc00 || low > 0xdfff) refuse_file(file, damaged);
      code_point = 0x10000 + ((code_point - 0xd800) << 10) + (low - 0xdc00);
    }
    append_utf8(text, code_point);
  }
  return text;
}

void append_windows_1252(std::string& text, std::string_view bytes) {
  // It is Latin-1 but for these, from 0x80.
  constexpr std::u16string_view extras = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
  static_assert(extras.size() == 32);
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    append_utf8(text, code >= 0x80 && code < 0xa0 ? extras[code - 0x80] : char32_t{code});
  }
}

// Line by line, so that one comment typed in another editor does not garble every name.
std::string with_stray_lines_converted(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const auto line = bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1);
    if (is_valid_utf8(line)) {
      text += line;
    } else {
      append_windows_1252(text, line);
    }
    bytes.remove_prefix(line.size());
  }
  return text;
}

void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  bool after_return = false;
  for (const char byte : std::string_view(text).substr(kept)) {
    if (byte != '\n' || !after_return) text[kept++] = byte == '\r' ? '\n' : byte;
    after_return = byte == '\r';
  }
  text.resize(kept);
}

}  // namespace

void refuse_file(const fs::path& file, std::string_view problem) {
  throw InputError(printable(fmt::format("{}: {}", file.string(), problem)));
}

std::string read_file(const fs::path& file, std::uint64_t bytes_max) {
  require_regular_file(file);
  std::ifstream stream(file, std::ios::binary);
  if (!stream) refuse_file(file, "cannot be read: " + std::generic_category().message(errno));

  std::error_code error;
  const std::uint64_t size = fs::file_size(file, error);
  if (error) refuse_file(file, "cannot be read: " + error.message());
  if (size > bytes_max) {
    refuse_file(file,
                fmt::format("has {} bytes, and the limit is {}; make it smaller", size, bytes_max));
  }
  std::string bytes(size, '\0');
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size)) ||
      stream.peek() != std::ifstream::traits_type::eof()) {
    refuse_file(file, "could not be read whole; if it is still being written, try again");
  }
  return bytes;
}

std::string decode_text(std::string bytes, const fs::path& file) {
  if (const auto order = utf16_order(bytes)) bytes = from_utf16(bytes, *order, file);
  if (bytes.find('\0') != std::string::npos) {
    refuse_file(file, "has zero bytes in it, so it is damaged or not text; save it as UTF-8 text");
  }
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::size_t start = 0;
  while (std::string_view(bytes).substr(start).starts_with(byte_order_mark)) start += 3;
  bytes.erase(0, start);
  unify_line_ends(bytes);
  if (!is_valid_utf8(bytes)) return with_stray_lines_converted(bytes);
  return bytes;
}

std::string read_text_file(const fs::path& file, std::uint64_t bytes_max) {
  return decode_text(read_file(file, bytes_max), file);
}

}  // namespace broadside
