#include "common/read_file.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <iconv.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;

thread_local ReadObserver::OnRead observe_read;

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

// iconv takes the byte order from the byte-order mark, and drops the mark.
std::string from_utf16(std::string bytes, const fs::path& file) {
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    refuse_file(file, "is UTF-16 text, which this system cannot convert; save it as UTF-8");
  }
  std::string text(bytes.size() / 2 * 3, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left > 0) {
    refuse_file(file, "is UTF-16 text that is cut off or damaged; save it again, as UTF-8");
  }
  text.resize(text.size() - out_left);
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

ReadObserver::ReadObserver(OnRead on_read) { observe_read = std::move(on_read); }
ReadObserver::~ReadObserver() { observe_read = nullptr; }

std::string read_file(const fs::path& file, std::uint64_t bytes_max) {
  if (observe_read) observe_read(file);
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
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    bytes = from_utf16(std::move(bytes), file);
  }
  if (bytes.find('\0') != std::string::npos) {
    refuse_file(file,
                "has zero bytes in it, so it is damaged, not text, or UTF-16 without a byte-order "
                "mark; save it as UTF-8 text");
  }
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::size_t start = 0;
  while (std::string_view(bytes).substr(start).starts_with(byte_order_mark)) start += 3;
  bytes.erase(0, start);
  unify_line_ends(bytes);
  return bytes;
}

std::string read_text_file(const fs::path& file, std::uint64_t bytes_max) {
  return decode_text(read_file(file, bytes_max), file);
}

}  // namespace broadside
