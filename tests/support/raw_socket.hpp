#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace broadside::test {

// This is longer than anything takes on a badly overloaded machine. Only a failing test reaches it.
inline constexpr int timeout_s = 60;

// A blocking TCP socket on loopback, for a client that does what no library would. Its calls throw
// when they fail or exceed `timeout_s`.
class RawSocket {
 public:
  RawSocket();
  RawSocket(const RawSocket&) = delete;
  RawSocket& operator=(const RawSocket&) = delete;
  ~RawSocket();

  // Call before connecting. It makes the kernel buffer little for a client that does not read.
  void shrink_receive_buffer() const;

  void connect(std::uint16_t port) const;
  void write(std::string_view bytes) const;
  void stop_writing() const;
  std::string read() const;  // Empty at the end of the stream.
  std::string read_to_end() const;

  // Call instead of connecting. It reserves a free port that refuses connections, and returns it.
  std::uint16_t hold_port() const;

  int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

}  // namespace broadside::test
