#include "server/wire/event_frames.hpp"

#include <algorithm>
#include <array>

#include <google/protobuf/io/coded_stream.h>

#include "proto/framing.hpp"
#include "proto/messages.hpp"

namespace broadside {
namespace {

using google::protobuf::io::CodedOutputStream;
using Events = std::span<const EventBytes>;

// Every tag in this file fits in one byte.
enum class WireType : std::uint8_t { varint = 0, delimited = 2 };

void append_field(int field, WireType type, std::uint64_t value, std::string& bytes) {
  std::array<std::uint8_t, 11> buffer{
      static_cast<std::uint8_t>(field << 3 | static_cast<int>(type))};
  bytes.append(buffer.data(), CodedOutputStream::WriteVarint64ToArray(value, &buffer[1]));
}

void append_events(int field, Events events, std::string& bytes) {
  for (const EventBytes& event : events) {
    append_field(field, WireType::delimited, event->size(), bytes);
    bytes += *event;
  }
}

std::string server_frame(int field, const std::string& body) {
  std::string head;
  append_field(field, WireType::delimited, body.size(), head);
  std::string frame;
  std::uint8_t* const destination = append_frame_of_size(head.size() + body.size(), frame);
  std::ranges::copy(body, std::ranges::copy(head, destination).out);
  return frame;
}

}  // namespace

std::size_t events_in_frame(Events events) {
  std::size_t count = 0;
  for (std::size_t bytes = 0; count < events.size(); ++count) {
    bytes += events[count]->size() + 4;  // With its tag and length.
    if (count > 0 && bytes >= event_bytes_per_frame) break;
  }
  return count;
}

std::string events_frame(Events events, std::uint64_t number, bool is_recap) {
  std::string body;
  if (is_recap) {
    append_events(v1::Recap::kEventsFieldNumber, events, body);
    append_field(v1::Recap::kNextEventNumberFieldNumber, WireType::varint, number, body);
    return server_frame(v1::ServerMessage::kRecapFieldNumber, body);
  }
  append_field(v1::EventBatch::kFirstNumberFieldNumber, WireType::varint, number, body);
  append_events(v1::EventBatch::kEventsFieldNumber, events, body);
  return server_frame(v1::ServerMessage::kEventBatchFieldNumber, body);
}

}  // namespace broadside
