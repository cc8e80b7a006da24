#include "proto/framing.hpp"

#include <algorithm>

#include <google/protobuf/io/coded_stream.h>

namespace broadside {
namespace {

// Enough for 32 bits, which is more than Protobuf lets a message have.
constexpr std::size_t length_bytes_max = 5;

}  // namespace

std::uint8_t* append_frame_of_size(std::size_t size, std::string& bytes) {
  using google::protobuf::io::CodedOutputStream;
  const std::size_t start = bytes.size();
  bytes.resize(start + CodedOutputStream::VarintSize64(size) + size);
  return CodedOutputStream::WriteVarint64ToArray(size,
                                                 reinterpret_cast<std::uint8_t*>(&bytes[start]));
}

std::string_view take_message(std::string_view& frames) {
  google::protobuf::io::CodedInputStream input(
      reinterpret_cast<const std::uint8_t*>(frames.data()),
      static_cast<int>(std::min(frames.size(), length_bytes_max)));
  std::uint32_t size = 0;
  input.ReadVarint32(&size);
  const std::string_view message = frames.substr(input.CurrentPosition(), size);
  frames.remove_prefix(input.CurrentPosition() + message.size());
  return message;
}

void FrameReader::feed(std::string_view bytes) {
  bytes_.erase(0, read_);
  read_ = 0;
  bytes_.append(bytes);
}

FrameReader::Result FrameReader::next(std::size_t message_bytes_max) {
  const std::string_view unread = std::string_view(bytes_).substr(read_);
  std::uint64_t size = 0;
  for (std::size_t index = 0; index < length_bytes_max; ++index) {
    if (index == unread.size()) return {Status::incomplete};
    const auto byte = static_cast<std::uint8_t>(unread[index]);
    size |= std::uint64_t{byte & 0x7Fu} << (7 * index);
    if (size > message_bytes_max) return {Status::too_large};
    if ((byte & 0x80u) != 0) continue;

    const std::size_t start = index + 1;
    if (unread.size() - start < size) return {Status::incomplete};
    read_ += start + size;
    return {Status::complete, unread.substr(start, size)};
  }
  return {Status::malformed};
}

}  // namespace broadside
