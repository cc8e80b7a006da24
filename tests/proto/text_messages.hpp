#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <google/protobuf/text_format.h>

#include "proto/framing.hpp"
#include "proto/messages.hpp"

namespace broadside::test {

// A message written in Protobuf's text format.
template <class Message>
Message parse(const std::string& text) {
  Message message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message)) throw std::logic_error(text);
  return message;
}

inline std::string client_bytes(const std::string& text) {
  return parse<v1::ClientMessage>(text).SerializeAsString();
}

inline std::string client_frame(const std::string& text) {
  return to_frame(parse<v1::ClientMessage>(text));
}

// The messages in bytes that must be whole frames.
inline std::vector<v1::ServerMessage> server_messages(std::string_view bytes) {
  FrameReader reader;
  reader.feed(bytes);
  std::vector<v1::ServerMessage> messages;
  std::string again;
  for (auto frame = reader.next(bytes.size()); frame.status == FrameReader::Status::complete;
       frame = reader.next(bytes.size())) {
    messages.emplace_back().ParseFromString(std::string(frame.message));
    append_frame(messages.back(), again);
  }
  if (again != bytes) throw std::logic_error("the bytes are not whole messages");
  return messages;
}

}  // namespace broadside::test
