#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace broadside::test {

// Longer than anything takes on a machine that is badly overloaded. Only a failing test waits it
// out.
inline constexpr int timeout_s = 60;

// A blocking TCP socket on loopback, for a client that does what no library would. Its calls throw
// when they fail or outlast the patience.
class RawSocket {
 public:
  RawSocket();
  RawSocket(const RawSocket&) = delete;
  RawSocket& operator=(const RawSocket&) = delete;
  ~RawSocket();

  // Before connecting: makes the kernel hold little for a client that does not read.
  void shrink_receive_buffer() const;

  void connect(std::uint16_t port) const;
  void write(std::string_view bytes) const;
  void stop_writing() const;
  std::string read() const;  // Empty at the end of the stream.
  std::string read_to_end() const;

  // In place of connecting: holds a free port, where connections are refused, and returns it.
  std::uint16_t hold_port() const;

  int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

}  // namespace broadside::test
