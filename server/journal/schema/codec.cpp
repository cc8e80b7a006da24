#include "server/journal/schema/codec.hpp"

#include <bit>

#include <google/protobuf/io/coded_stream.h>

#include "server/journal/schema/conversion.hpp"

namespace broadside {
namespace {

// A message whose first few kilobytes are on the stack, so that most need no allocation.
template <class Message>
class LocalMessage {
 public:
  Message& get() { return *message_; }

  const Message& parse(std::string_view bytes, const char* what) {
    require(message_->ParseFromArray(bytes.data(), static_cast<int>(bytes.size())), what);
    return *message_;
  }

 private:
  alignas(8) std::array<char, 8192> block_;
  google::protobuf::Arena arena_{block_.data(), block_.size()};
  Message* message_ = google::protobuf::Arena::CreateMessage<Message>(&arena_);
};

template <class Message, class Value>
Decoded<Value> decode_message(std::string_view bytes, const char* what) {
  LocalMessage<Message> message;
  MessageReader reader;
  Decoded<Value> decoded;
  reader.read(message.parse(bytes, what), decoded.value);
  decoded.has_unknown_value = reader.has_unknown_value();
  return decoded;
}

template <class Message>
std::string encode_message(const auto& value) {
  LocalMessage<Message> message;
  MessageWriter::write(value, message.get());
  return message.get().SerializeAsString();
}

void require_bytes(std::span<const EncodedEvent> events) {
  for (const EncodedEvent& event : events) require(event.bytes != nullptr, "an event");
}

}  // namespace

void refuse_unknown_value(std::string_view where) {
  throw InputError(std::string(where) +
                   " has a value that this Broadside does not know; use a newer one");
}

std::string encode_header(const RecordingHeader& header) {
  return encode_message<stored::RecordingHeader>(header);
}

Decoded<RecordingHeader> decode_header(std::string_view bytes) {
  return decode_message<stored::RecordingHeader, RecordingHeader>(bytes, "the header");
}

// Protobuf parses concatenated messages as one, whose lists are joined.
void append_tick(std::uint32_t tick, std::span<const Command> commands, std::uint32_t digest,
                 std::string& bytes) {
  LocalMessage<stored::Ticks> local;
  stored::Ticks& message = local.get();
  if (bytes.empty()) message.set_first_tick(tick);
  stored::Tick& added = *message.add_ticks();
  MessageWriter::write_list(commands, *added.mutable_commands());
  added.set_digest(digest);
  message.AppendToString(&bytes);
}

Decoded<std::vector<RecordedTick>> decode_ticks(std::string_view bytes) {
  LocalMessage<stored::Ticks> local;
  const stored::Ticks& message = local.parse(bytes, "a record of ticks");
  Decoded<std::vector<RecordedTick>> decoded;
  std::uint32_t number = message.first_tick();
  for (const stored::Tick& stored_tick : message.ticks()) {
    RecordedTick& tick =
        decoded.value.emplace_back(RecordedTick{.tick = number++, .digest = stored_tick.digest()});
    for (const stored::Command& command : stored_tick.commands()) {
      MessageReader reader;
      reader.read(command, tick.commands.emplace_back());
      if (!reader.has_unknown_value()) continue;
      tick.commands.pop_back();
      decoded.has_unknown_value = true;
    }
  }
  return decoded;
}

std::string encode_events(std::span<const EncodedEvent> events) {
  stored::Events message;
  MessageWriter::write_list(events, *message.mutable_events());
  return message.SerializeAsString();
}

std::vector<EncodedEvent> decode_events(std::string_view bytes) {
  LocalMessage<stored::Events> message;
  std::vector<EncodedEvent> events;
  MessageReader().read_list(message.parse(bytes, "a record of events").events(), events);
  require_bytes(events);
  return events;
}

// The message is reused to spare allocations, but does not keep the memory of a checkpoint.
std::string encode_flush(const RecordedFlush& flush) {
  thread_local stored::RecordedFlush message;
  message.Clear();
  MessageWriter::write(flush, message);
  std::string bytes = message.SerializeAsString();
  std::string().swap(*message.mutable_checkpoint());
  return bytes;
}

Decoded<RecordedFlush> decode_flush(std::string_view bytes) {
  auto decoded = decode_message<stored::RecordedFlush, RecordedFlush>(bytes, "a flush");
  require_bytes(decoded.value.events);
  return decoded;
}

// Protobuf writes fields in the order of their numbers, and these two have the lowest.
FlushTime decode_flush_time(std::string_view bytes) {
  constexpr std::uint32_t tick_tag = stored::RecordedFlush::kTickFieldNumber << 3;  // A varint.
  constexpr std::uint32_t time_tag = stored::RecordedFlush::kUnixSFieldNumber << 3 | 1;  // 64 bits.
  google::protobuf::io::CodedInputStream in(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                            static_cast<int>(bytes.size()));
  std::uint32_t tick = 0;
  std::uint64_t time_bits = 0;
  require(in.ExpectTag(tick_tag) && in.ReadVarint32(&tick) && in.ExpectTag(time_tag) &&
              in.ReadLittleEndian64(&time_bits),
          "a flush's time");
  return {tick, std::bit_cast<double>(time_bits)};
}

std::string encode_checkpoint(const BattleState& state) {
  return encode_message<stored::BattleState>(state);
}

BattleState decode_checkpoint(std::string_view bytes) {
  auto decoded = decode_message<stored::BattleState, BattleState>(bytes, "a checkpoint");
  if (decoded.has_unknown_value) refuse_unknown_value("a checkpoint");
  return std::move(decoded.value);
}

stored::Catalog catalog_to_message(const Catalog& catalog) {
  stored::Catalog message;
  MessageWriter::write(catalog, message);
  return message;
}

Catalog catalog_from_message(const stored::Catalog& message) {
  MessageReader reader;
  Catalog catalog;
  reader.read(message, catalog);
  if (reader.has_unknown_value()) refuse_unknown_value("the stored content");
  check_catalog(catalog);
  return catalog;
}

}  // namespace broadside
