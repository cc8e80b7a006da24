#include "server/wire/event_frames.hpp"

#include <algorithm>
#include <array>

#include <google/protobuf/io/coded_stream.h>

#include "proto/framing.hpp"
#include "proto/messages.hpp"

namespace broadside {
namespace {

using google::protobuf::io::CodedOutputStream;
using Events = std::span<const std::string_view>;

// The tags here all take one byte.
enum class WireType : std::uint8_t { varint = 0, delimited = 2 };

void append_field(int field, WireType type, std::uint64_t value, std::string& bytes) {
  std::array<std::uint8_t, 11> buffer{
      static_cast<std::uint8_t>(field << 3 | static_cast<int>(type))};
  bytes.append(buffer.data(), CodedOutputStream::WriteVarint64ToArray(value, &buffer[1]));
}

// Writes as many events as fit a frame, and takes them off the front of `events`.
std::string take_events(int field, Events& events) {
  std::string bytes;
  while (!events.empty() &&
         (bytes.empty() || bytes.size() + events.front().size() < event_bytes_per_frame)) {
    append_field(field, WireType::delimited, events.front().size(), bytes);
    bytes += events.front();
    events = events.subspan(1);
  }
  return bytes;
}

void append_server_message(int field, const std::string& body, std::string& frames) {
  std::string head;
  append_field(field, WireType::delimited, body.size(), head);
  std::uint8_t* const room = append_frame_of_size(head.size() + body.size(), frames);
  std::ranges::copy(body, std::ranges::copy(head, room).out);
}

}  // namespace

std::string batch_frames(std::uint64_t first_number, Events events) {
  const std::uint64_t end_number = first_number + events.size();
  std::string frames;
  while (!events.empty()) {
    std::string body;
    append_field(v1::EventBatch::kFirstNumberFieldNumber, WireType::varint,
                 end_number - events.size(), body);
    body += take_events(v1::EventBatch::kEventsFieldNumber, events);
    append_server_message(v1::ServerMessage::kEventBatchFieldNumber, body, frames);
  }
  return frames;
}

std::string recap_frames(std::uint64_t next_event_number, Events events) {
  std::string frames;
  while (frames.empty() || !events.empty()) {
    std::string body = take_events(v1::Recap::kEventsFieldNumber, events);
    append_field(v1::Recap::kNextEventNumberFieldNumber, WireType::varint, next_event_number, body);
    append_server_message(v1::ServerMessage::kRecapFieldNumber, body, frames);
  }
  return frames;
}

}  // namespace broadside
