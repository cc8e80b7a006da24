#include <algorithm>
#include <vector>

#include "common/check.hpp"
#include "proto/framing.hpp"

namespace broadside::test {
namespace {

struct Reading {
  std::vector<std::string> messages;
  FrameReader::Status end = FrameReader::Status::incomplete;

  bool operator==(const Reading&) const = default;
};

Reading read_in_pieces(std::string_view bytes, std::size_t piece_bytes, std::size_t bytes_max) {
  Reading reading;
  FrameReader reader;
  for (std::size_t at = 0; at < bytes.size(); at += piece_bytes) {
    reader.feed(bytes.substr(at, piece_bytes));
    auto frame = reader.next(bytes_max);
    for (; frame.status == FrameReader::Status::complete; frame = reader.next(bytes_max)) {
      BROADSIDE_CHECK(frame.message.size() <= bytes_max);
      reading.messages.emplace_back(frame.message);
    }
    reading.end = frame.status;
    if (reading.end != FrameReader::Status::incomplete) break;
  }
  return reading;
}

// However a stream is split it reads the same, and what is framed again is read back.
void check(std::string_view bytes, std::size_t piece_bytes, std::size_t bytes_max) {
  const Reading whole = read_in_pieces(bytes, bytes.size(), bytes_max);
  BROADSIDE_CHECK(read_in_pieces(bytes, piece_bytes, bytes_max) == whole);
  std::string again;
  for (const std::string& message : whole.messages) {
    std::ranges::copy(message, append_frame_of_size(message.size(), again));
  }
  BROADSIDE_CHECK(read_in_pieces(again, again.size(), bytes_max).messages == whole.messages);
}

}  // namespace
}  // namespace broadside::test

// The first byte says how the stream is split, and the second sets the limit.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  broadside::test::check({reinterpret_cast<const char*>(data) + 2, size - 2},
                         std::size_t{data[0]} + 1, std::size_t{1} << data[1] % 40);
  return 0;
}
