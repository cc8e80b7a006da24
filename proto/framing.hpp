#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// Messages on a stream of bytes, each behind its length as a varint.
namespace broadside {

// Adds a length to `bytes` and room for a message of that size, and returns where the room is.
std::uint8_t* append_frame_of_size(std::size_t size, std::string& bytes);

template <class Message>
void append_frame(const Message& message, std::string& bytes) {
  message.SerializeWithCachedSizesToArray(append_frame_of_size(message.ByteSizeLong(), bytes));
}

template <class Message>
std::string to_frame(const Message& message) {
  std::string bytes;
  append_frame(message, bytes);
  return bytes;
}

// Removes the first of some whole, valid frames, and returns its message.
std::string_view take_message(std::string_view& frames);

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
