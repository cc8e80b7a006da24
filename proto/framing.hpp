#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace google::protobuf {
class MessageLite;
}

// Messages on a stream of bytes, each behind its length as a varint.
namespace broadside {

void append_frame(const google::protobuf::MessageLite& message, std::string& bytes);

std::string to_frame(const google::protobuf::MessageLite& message);

// Cuts a stream into messages, however it was split on the way.
class FrameReader {
 public:
  enum class Status {
    complete,
    incomplete,  // Feed it more.
    too_large,   // Known from the length alone, before the message has come.
    malformed,   // The length is no varint.
  };

  struct Result {
    Status status;
    std::string_view message;  // It lasts until the next `feed`.
  };

  void feed(std::string_view bytes);

  // A stream cannot be read past a frame that is too large or malformed.
  Result next(std::size_t message_bytes_max);

 private:
  std::string bytes_;
  std::size_t read_ = 0;
};

}  // namespace broadside
