#include "clients/cpp/compact_decoder.hpp"
#include "common/check.hpp"
#include "proto/framing.hpp"

namespace broadside::test {
namespace {

constexpr std::size_t bytes_max = 1 << 16;

// Any stream from a server is refused, or decodes to messages within the limit.
void check(std::string_view bytes) {
  FrameReader frames;
  frames.feed(bytes);
  CompactDecoder decoder({}, 0);
  for (auto frame = frames.next(bytes.size()); frame.status == FrameReader::Status::complete;
       frame = frames.next(bytes.size())) {
    v1::ServerMessage message;
    if (!message.ParseFromArray(frame.message.data(), static_cast<int>(frame.message.size())))
      continue;
    v1::ServerMessage plain;
    try {
      if (message.has_welcome()) decoder = {message.welcome().compact_layout(), bytes_max};
      if (message.has_compact_names()) decoder.add(message.compact_names());
      if (message.has_compact_events()) decoder.decode(message.compact_events(), plain);
      if (message.has_compact_snapshot()) {
        decoder.decode(message.compact_snapshot(), *plain.mutable_snapshot());
      }
    } catch (const CompactDecoder::Malformed&) {
      return;
    }
    BROADSIDE_CHECK(plain.ByteSizeLong() <= 4 * bytes_max);
  }
}

}  // namespace
}  // namespace broadside::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const google::protobuf::LogSilencer silencer;
  broadside::test::check({reinterpret_cast<const char*>(data), size});
  return 0;
}
