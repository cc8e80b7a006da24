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

// Writes as many events as fit in a frame, and removes them from the front of `events`.
std::string take_events(int field, Events& events) {
  std::string bytes;
  while (!events.empty() &&
         (bytes.empty() || bytes.size() + events.front()->size() < event_bytes_per_frame)) {
    append_field(field, WireType::delimited, events.front()->size(), bytes);
    bytes += *events.front();
    events = events.subspan(1);
  }
  return bytes;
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

std::string take_batch_frame(Events& events, std::uint64_t next_number) {
  if (events.empty()) return {};
  std::string body;
  append_field(v1::EventBatch::kFirstNumberFieldNumber, WireType::varint,
               next_number - events.size(), body);
  body += take_events(v1::EventBatch::kEventsFieldNumber, events);
  return server_frame(v1::ServerMessage::kEventBatchFieldNumber, body);
}

std::string take_recap_frame(Events& events, std::uint64_t next_number) {
  std::string body = take_events(v1::Recap::kEventsFieldNumber, events);
  append_field(v1::Recap::kNextEventNumberFieldNumber, WireType::varint, next_number, body);
  return server_frame(v1::ServerMessage::kRecapFieldNumber, body);
}

}  // namespace broadside
